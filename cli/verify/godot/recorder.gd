## Records one case: gives the scene its input, and notes channels and signals. A subclass says how time passes.
extends RefCounted

const Channels = preload("channels.gd")
const Paths = preload("paths.gd")
const Values = preload("values.gd")
const SIGNALS: Array[String] = ["animation_started", "animation_finished", "state_started", "state_finished"]

var tree: SceneTree
var case: Dictionary
var scene: Node
var context: Node
var events := []
var frame := -1


## Returns the trace, or null if the scene cannot be played. The marks among the engine's errors tell on which frame
## each came.
func record(in_tree: SceneTree, to_play: Dictionary, number: int) -> Variant:
	tree = in_tree
	case = to_play
	printerr("animtree: case %d frame -1" % number)
	var packed: PackedScene = ResourceLoader.load(case.scene, "", ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	scene = packed.instantiate() if packed else null
	if scene == null:
		return null
	if not case.mixers.all(func(path): return scene.get_node_or_null(path) is AnimationMixer):
		printerr("ERROR: the scene has no mixer at %s." % " or ".join(case.mixers))
		scene.free()
		return null
	var channels := {}
	for name: String in channel_names():
		channels[name] = []
	add_context(case.get("variables", {}))
	await start(case.mixers.map(func(path): return scene.get_node(path)))

	for index in int(case.frames):
		frame = index
		printerr("animtree: case %d frame %d" % [number, frame])
		for action: Dictionary in case.actions:
			if action.frame == frame:
				act(action)
		await step()
		for name: String in channels:
			channels[name].append(Values.to_json(read(name)) if exists(name) else null)
	frame = -1
	printerr("animtree: case %d frame -1" % number)
	finish()
	return {channels = channels, events = events}


func channel_names() -> Array:
	return Channels.of_tracks(scene, case.mixers) + case.watch


## Puts the scene into the tree, ready for its first frame.
func start(_mixers: Array) -> void:
	pass


## Lets one frame pass.
func step() -> void:
	pass


func read(channel: String) -> Variant:
	return Channels.read(scene, channel)


func finish() -> void:
	scene.free()


## Whether the node of a channel or an action is there. A method key may have freed it.
func exists(address: String) -> bool:
	return is_instance_valid(scene) and scene.has_node(address.get_slice("@", 0).get_slice(":", 0))


## The node that advance expressions run on. A variable named "f()" becomes a function, and its parent has the
## members of "get_parent()".
func add_context(variables: Dictionary) -> void:
	var code := "extends Node\nvar _values := {}\nfunc _get(name): return _values.get(str(name))\n"
	for name: String in variables:
		if name.ends_with("()") and name != "get_parent()":
			code += "func %s: return _values[\"%s\"]\n" % [name, name]
	context = scripted_node(code)
	for name: String in variables:
		context._values[name] = Values.from_json(variables[name])
	var holder := scripted_node("extends Node\nvar _values := {}\n"
			+ "func _get(name): return _values.get(\"get_parent()\", {}).get(str(name))\n")
	holder._values = context._values
	holder.add_child(context, true)
	scene.add_child(holder, true)


func scripted_node(code: String) -> Node:
	var script := GDScript.new()
	script.source_code = code
	script.reload()
	return script.new()


## Has a tree's expressions read the case's variables, and leaves nothing in it to chance.
func control(animation_tree: AnimationTree) -> void:
	animation_tree.advance_expression_base_node = animation_tree.get_path_to(context)
	remove_randomness(animation_tree.tree_root)


func remove_randomness(node: AnimationNode) -> void:
	if node is AnimationNodeOneShot:
		node.autorestart_random_delay = 0.0
	for property in node.get_property_list() if node else []:
		if property.type == TYPE_OBJECT and node.get(property.name) is AnimationNode:
			remove_randomness(node.get(property.name))


func listen(mixer: AnimationMixer) -> void:
	var where := str(scene.get_path_to(mixer))
	var sources := {where: mixer}
	for property in mixer.get_property_list():
		if property.name.begins_with("parameters/") and property.type == TYPE_OBJECT:
			sources[where + ":" + property.name] = mixer.get(property.name)
	for address: String in sources:
		for name in SIGNALS:
			if sources[address].has_signal(name):
				sources[address].connect(name, func(subject): report(address + "@" + name, [subject]))
	if mixer is AnimationPlayer:
		mixer.animation_changed.connect(func(from, to): report(where + "@animation_changed", [from, to]))


func report(address: String, args: Array) -> void:
	if frame >= 0:
		events.append([frame, address] + Values.to_json(args))


func act(action: Dictionary) -> void:
	if action.has("variable"):
		context._values[action.variable] = Values.from_json(action.value)
	elif not exists(action.get("set", action.get("call"))):
		return
	elif action.has("set"):
		var parts: PackedStringArray = action["set"].split(":", true, 1)
		scene.get_node(parts[0]).set(parts[1], Values.from_json(action.value))
	else:
		var parts: PackedStringArray = action["call"].rsplit("@", true, 1)
		Channels.receiver(scene, parts[0]).callv(parts[1], Values.from_json(action.get("args", [])))
