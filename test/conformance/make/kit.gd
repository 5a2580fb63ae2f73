## What the topics build their scenes and cases from.

var rng := RandomNumberGenerator.new()
var scene: Node2D
var case := {mixers = [], frames = 150, deltas = [], actions = [], watch = []}
var moves: Array[Callable] = []


func begin(name: String) -> void:
	rng.seed = hash(name)
	scene = Node2D.new()
	scene.name = "Scene"
	case.deltas = pick([[1.0 / 30], [0.016, 0.05, 0.033, 0.008, 0.1]])


## Fills the case with the moves, drawn at random, and writes both files.
func save(name: String) -> void:
	var frame := 1
	while moves and frame < case.frames:
		case.actions.append({frame = frame}.merged(pick(moves).call()))
		frame += rng.randi_range(0, 8)
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://written/%s.tscn" % name)
	scene.free()
	var json := {project = "..", scene = "res://written/%s.tscn" % name}.merged(case)
	var text := JSON.stringify(json, "", false, true).replace('{"frame"', '\n{"frame"').replace('"watch"', '\n"watch"')
	FileAccess.open("res://written/%s.case.json" % name, FileAccess.WRITE).store_line(text)


func chance(probability: float) -> bool:
	return rng.randf() < probability


func pick(options: Array) -> Variant:
	return options[rng.randi() % options.size()]


func between(low: float, high: float, step := 0.01) -> float:
	return snappedf(rng.randf_range(low, high), step)


func vector2() -> Vector2:
	return Vector2(between(-9, 9), between(-9, 9))


func vector3(low := -2.0, high := 2.0) -> Vector3:
	return Vector3(between(low, high), between(low, high), between(low, high))


func colour() -> Color:
	return Color(between(0, 1), between(0, 1), between(0, 1), between(0, 1))


func add(path: String, node: Node) -> Node:
	node.name = path.get_file()
	scene.get_node(path.get_base_dir() if "/" in path else ".").add_child(node)
	node.owner = scene
	return node


func add_player(path: String, clips: Dictionary, runs := true) -> AnimationPlayer:
	var player: AnimationPlayer = add(path, AnimationPlayer.new())
	player.add_animation_library("", library(clips))
	if runs:
		case.mixers.append(path)
		watch(path + "@", ["get_current_animation", "get_assigned_animation", "get_current_animation_position"])
	return player


func add_tree(clips: Dictionary, graph: AnimationRootNode) -> AnimationTree:
	var tree: AnimationTree = add("Tree", AnimationTree.new())
	tree.add_animation_library("", library(clips))
	tree.tree_root = graph
	case.mixers.append("Tree")
	return tree


func library(clips: Dictionary) -> AnimationLibrary:
	var result := AnimationLibrary.new()
	for name: String in clips:
		result.add_animation(name, clips[name])
	return result


## Clips by name. `fill` gives each its tracks.
func clips_of(names: Array, fill: Callable, loop_modes := [0, 0, 1, 2]) -> Dictionary:
	var clips := {}
	for name: String in names:
		clips[name] = Animation.new()
		clips[name].length = pick([0.4, 0.6, 1.0])
		clips[name].loop_mode = pick(loop_modes)
		fill.call(clips[name])
	return clips


func track(clip: Animation, path: String, value: Callable, update := 0, type := Animation.TYPE_VALUE) -> int:
	var index := clip.add_track(type)
	clip.track_set_path(index, path)
	if type == Animation.TYPE_VALUE:
		clip.value_track_set_update_mode(index, update)
	for i in rng.randi_range(2, 4):
		clip.track_insert_key(index, 0.0 if i == 0 and chance(0.7) else between(0, clip.length, 0.05), value.call())
	return index


## One track of each kind of timing, on `Body`.
func add_body() -> Callable:
	add("Body", Sprite2D.new())
	watch("Body:", ["position", "frame"])
	return func(clip: Animation):
		track(clip, "Body:position", vector2)
		track(clip, "Body:frame", rng.randi_range.bind(0, 9), Animation.UPDATE_DISCRETE)
		track(clip, "Body", func(): return {method = &"hit", args = [rng.randi() % 9]}, 0, Animation.TYPE_METHOD)


func leaf(clip: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip
	return node


## `links` gives the inputs of each node, and of `output`.
func blend_tree(nodes: Dictionary, links: Dictionary) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	for name: String in nodes:
		graph.add_node(name, nodes[name])
	for name: String in links:
		for input: int in links[name].size():
			graph.connect_node(name, input, links[name][input])
	return graph


func watch(prefix: String, names: Array) -> void:
	for name: String in names:
		case.watch.append(prefix + name)


func call_at(frame: int, address: String, args: Array) -> void:
	case.actions.append({"frame": frame, "call": address, "args": args})


func may_call(address: String, args := func(): return [], weight := 1) -> void:
	for i in weight:
		moves.append(func(): return {"call": address, "args": args.call()})


func may_set(address: String, values: Array) -> void:
	moves.append(func(): return {"set": address, "value": pick(values)})


func may_play(path: String, names: Array) -> void:
	call_at(0, path + "@play", [names[0]])
	may_call(path + "@play", func(): return [pick(names), pick([-1, 0.2, 0.4]), pick([1, 1, 2])], 3)
	may_call(path + "@play_backwards", func(): return [pick(names)])
	may_call(path + "@seek", func(): return [between(0, 0.4, 0.05), chance(0.5), chance(0.3)])


## Plays the clips a, b and c, by a player or through every kind of blend.
func mix(clips: Dictionary) -> AnimationMixer:
	if chance(0.5):
		may_play("Player", ["a", "b", "c"])
		return add_player("Player", clips)
	var kind: String = pick(["Add", "Sub"])
	var nodes := {a = leaf("a"), b = leaf("b"), c = leaf("c"), mix = AnimationNodeBlend2.new()}
	nodes.extra = ClassDB.instantiate("AnimationNode%s2" % kind)
	may_set("Tree:parameters/mix/blend_amount", [0, 1, 0.23, 0.61])
	may_set("Tree:parameters/extra/%s_amount" % kind.to_lower(), [0, 0, 1, 0.37])
	var tree := add_tree(clips, blend_tree(nodes, {mix = ["a", "b"], extra = ["mix", "c"], output = ["extra"]}))
	tree.callback_mode_discrete = pick([0, 1, 2, 2])
	return tree
