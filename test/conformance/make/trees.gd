## AnimationTree's topics.
extends "kit.gd"

const NAMES := ["a", "b", "c"]
const GETTERS := ["get_current_node", "get_current_play_position", "get_current_length", "get_fading_from_node",
		"get_fading_from_play_position", "get_fading_from_length", "get_fading_position", "get_fading_length",
		"get_travel_path", "is_playing"]
const TIMES := ["current_length", "current_position", "current_delta"]


func transition(automatic: bool) -> AnimationNodeStateMachineTransition:
	var result := AnimationNodeStateMachineTransition.new()
	result.advance_mode = 2 if automatic else 1
	return result


func link(machine: AnimationNodeStateMachine, from: String, to: String) -> void:
	var result := transition(chance(0.3))
	result.switch_mode = 2 if result.advance_mode == 2 else pick([0, 0, 1, 2])
	result.xfade_time = pick([0, 0.1, 0.25])
	result.break_loop_at_end = chance(0.7)
	result.reset = chance(0.8)
	machine.add_transition(from, to, result)


## A ring of states, of which one holds a machine again. `states` gathers the addresses that its root can travel to.
func ring(depth: int, type: int, inner_type: int, base: String, prefix := "", states := []) -> AnimationNodeStateMachine:
	var machine := AnimationNodeStateMachine.new()
	machine.state_machine_type = type
	var names := ["first%d" % depth, "second%d" % depth, "third%d" % depth]
	var holder: String = pick(names if type else names.slice(1)) if depth > 0 else ""
	for name: String in names:
		var node: AnimationRootNode = leaf(pick(NAMES))
		if name == holder:
			var grouped := inner_type == machine.STATE_MACHINE_TYPE_GROUPED
			node = ring(depth - 1, inner_type, inner_type, base + name + "/", prefix + name + "/" if grouped else "", states if grouped else [])
		machine.add_node(name, node, vector2() * 40)
		states.append(prefix + name)
	machine.add_transition("Start", names[0], transition(true))
	link(machine, names[0], names[1])
	link(machine, names[1], names[2])
	link(machine, names[2], "End" if type else names[0])
	watch(base + "playback@", GETTERS)
	if type != machine.STATE_MACHINE_TYPE_GROUPED:
		may_call(base + "playback@travel", func(): return [pick(states), chance(0.8)], 5)
		may_call(base + "playback@start", func(): return [pick(states), chance(0.8)])
		may_call(base + "playback@next")
	return machine


func groups() -> void:
	add_tree(clips_of(NAMES, add_body()), ring(3, 0, 2, "Tree:parameters/"))
	case.frames = 300


func getters() -> void:
	add_tree(clips_of(NAMES, add_body()), ring(1, 0, pick([0, 1]), "Tree:parameters/"))
	watch("Tree:parameters/", TIMES)
	may_call("Tree:parameters/playback@stop")
	may_set("Tree:active", [true, true, true, false])


func layers() -> AnimationNodeBlendTree:
	var space := AnimationNodeBlendSpace2D.new()
	for i in 3:
		space.add_blend_point(leaf(NAMES[i]), Vector2.from_angle(i * 2))
	var switch := AnimationNodeTransition.new()
	switch.xfade_time = 0.2
	switch.add_input("moving")
	switch.add_input("still")
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = 0.1
	shot.fadeout_time = 0.15
	return blend_tree(
			{space = space, a = leaf("a"), b = leaf("b"), switch = switch, shot = shot,
					speed = AnimationNodeTimeScale.new(), seek = AnimationNodeTimeSeek.new()},
			{switch = ["space", "a"], shot = ["switch", "b"], speed = ["shot"], seek = ["speed"], output = ["seek"]})


## Every parameter that a game can read, and loosely typed writes.
func parameters() -> void:
	add_tree(clips_of(NAMES, add_body()), layers()).set("parameters/switch/transition_request", "moving")
	for node: String in ["", "space/", "space/1/", "b/", "switch/", "shot/", "speed/"]:
		watch("Tree:parameters/" + node, TIMES)
	watch("Tree:parameters/", ["switch/current_state", "switch/current_index", "switch/transition_request",
			"shot/active", "shot/internal_active", "shot/request", "seek/seek_request", "speed/scale", "b/backward"])
	may_set("Tree:parameters/shot/request", [1, {"int": 1}, 2, 3])
	may_set("Tree:parameters/speed/scale", [1, {"int": 2}, 0.5, -1])
	may_set("Tree:parameters/seek/seek_request", [{"int": 0}, 0.3])
	may_set("Tree:parameters/switch/transition_request", ["moving", "still"])
	may_set("Tree:parameters/space/blend_position", [{"Vector2": [0.3, 0.1]}, {"Vector2": [-1, 0.4]}])
	may_set("Tree:active", [true, true, true, false])


## Tracks that animate a tree's parameters, another player's properties, and their own player's speed.
func directed() -> void:
	var point := pick([":x", ":y", ""]) as String
	add_player("Director", clips_of(NAMES, func(clip: Animation):
		track(clip, "Director:speed_scale", between.bind(0.5, 2), pick([0, 1]))
		track(clip, "Tree:parameters/space/blend_position" + point, between.bind(-1, 1) if point else vector2)
		track(clip, "Tree:parameters/speed/scale", between.bind(0.5, 2))
		track(clip, "Tree:parameters/shot/request", pick.bind([1, 1, 3]), 1)
		track(clip, "Tree:parameters/switch/transition_request", pick.bind(["moving", "still"]), 1)
		track(clip, "Tree:active", chance.bind(0.85), 1)
		track(clip, "Other:current_animation", pick.bind(NAMES + ["[stop]"]), 1)))
	may_play("Director", NAMES)
	var tree := add_tree(clips_of(NAMES, add_body()), layers())
	tree.set("parameters/space/blend_position", Vector2(0.2, 0.3))
	may_set("Tree:parameters/space/blend_position", [{"Vector2": [0.3, 0.1]}, {"Vector2": [-1, 0.4]}])
	add("Arm", Node2D.new())
	add_player("Other", clips_of(NAMES, func(clip: Animation): track(clip, "Arm:position", vector2)))
	watch("", ["Arm:position", "Director:speed_scale", "Tree:active", "Tree:parameters/space/blend_position"])


## Steps that go backwards, stand still or span several loops.
func strides() -> void:
	if chance(0.5):
		parameters()
	else:
		getters()
	case.deltas = [0.033, 0.05, 0.0, -0.04, 0.033, 0.02, 0.033, 1.3, 0.033, -0.7, 0.033, 0.1, 0.1]
