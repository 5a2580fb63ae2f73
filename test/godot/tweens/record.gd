## Plays the scripts of scripts.ts in the engine's own frame loop, and samples every curve.
extends SceneTree

var events: Array
var named: Dictionary
var frame: int


func _initialize() -> void:
	physics_frame.connect(record, CONNECT_ONE_SHOT)


func record() -> void:
	var questions: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var results := {curves = [], scripts = {}}
	for curve in 48:
		results.curves.append(questions.fractions.map(func(at): return plain(Tween.interpolate_value(0.0, 1.0, at, 1.0, curve / 4, curve % 4))))
	for name: String in questions.scripts:
		results.scripts[name] = await play(questions.scripts[name], questions.frames)
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results, "", false))
	quit()


func play(script: Dictionary, frames: int) -> Dictionary:
	var holder := Node.new()
	named = {Body = Node2D.new(), Sign = Label.new()}
	for node: Node in named.values():
		holder.add_child(node)
	root.add_child(holder)
	events = []
	var values := []
	for index in frames:
		frame = index
		for line: Array in script.lines:
			if line[0] == frame:
				run(line[1], line[2], line.slice(3))
		await physics_frame
		values.append(script.watch.map(read))
	var result := {values = values, events = events}
	holder.free()
	paused = false
	Engine.time_scale = 1
	await physics_frame
	return result


func run(receiver: String, method: String, args: Array) -> void:
	var result: Variant = find(receiver).callv(method, args.map(argument))
	if result is Tweener:
		named["."] = result
	elif result is bool:
		report("%s.%s" % [receiver, method], [result])


func find(name: String) -> Object:
	if name == "tree":
		return self
	if not named.has(name):
		named[name] = named.Body.create_tween()
		for event in ["finished", "loop_finished", "step_finished"]:
			named[name].connect(event, func(...args): report("%s.%s" % [name, event], args))
	return named[name]


func argument(value: Variant) -> Variant:
	if value is Array:
		return Vector2(value[0], value[1]) if value.size() == 2 else Color(value[0], value[1], value[2], value[3])
	if value is String and value.begins_with("$"):
		return find(value.substr(1))
	if value is String and value.begins_with("&"):
		return func(...args): report(value, args)
	return value


func read(channel: String) -> Variant:
	var parts := channel.split(" ")
	if not is_instance_valid(named.get(parts[0])):
		return null
	var owner: Object = named[parts[0]]
	return plain(owner.call(parts[1]) if owner is Tween else owner.get_indexed(parts[1]))


func report(name: String, args: Array) -> void:
	events.append([frame, name] + args.map(plain))


func plain(value: Variant) -> Variant:
	if value is Vector2:
		return [value.x, value.y].map(plain)
	if value is Color:
		return [value.r, value.g, value.b, value.a].map(plain)
	return snappedf(value, 0.00001) if value is float else value
