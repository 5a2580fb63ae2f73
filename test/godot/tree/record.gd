extends SceneTree

class Reporter extends Marker2D:
	func _physics_process(_delta):
		get_tree().report(get_meta("label") + " physics")

	func _process(_delta):
		get_tree().report(get_meta("label") + " idle", " %.1f %.1f" % [global_position.x, global_position.y] if name == "Tip" else "")

var level: Node
var removed: Node
var lines := []
var frames := []
var frame := -1

func _initialize():
	var questions = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	for file in questions.scenes:
		FileAccess.open("res://" + file, FileAccess.WRITE).store_string(questions.scenes[file])
	var results := {}
	for title in questions.scripts:
		results[title] = await play(questions.scripts[title], questions.frames)
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results, "  ", false))
	quit()

func play(script: Array, count: int) -> Array:
	await physics_frame
	lines = script
	frames = []
	frame = -1
	# A time scale counts from the frame after it is set.
	act("start")
	await physics_frame
	level = make("level", "")
	root.add_child(level)
	for index in count:
		frame = index
		frames.append([])
		act("start")
		await physics_frame
	frame = -1
	lines = []
	paused = false
	Engine.time_scale = 1
	level.free()
	return frames.map(func(events): return ", ".join(events))

func make(scene: String, prefix: String) -> Node:
	var made: Node = load("res://%s.tscn" % scene).instantiate()
	for node in [made] + made.find_children("*"):
		var label = (prefix + "/" + str(made.get_path_to(node))).trim_suffix("/.").trim_prefix("/")
		node.set_meta("label", label)
		if node is Marker2D:
			node.set_script(Reporter)
		for name in ["tree_entered", "tree_exiting", "tree_exited", "timeout", "animation_finished"]:
			if node.has_signal(name):
				node.connect(name, func(_clip = ""): report(label + " " + name))
	return made

func report(event: String, detail := ""):
	if frame >= 0:
		frames[frame].append(event + detail)
		act(event)

func act(event: String):
	for line in lines:
		if line[0] == frame and line[1] == event:
			callv("do_" + line[2], line.slice(3))

func do_spawn(path, is_readable = false):
	level.get_node(path).add_child(make("shot", path + "/Shot"), is_readable)

func do_queue_free(path):
	level.get_node(path).queue_free()

func do_remove(path):
	removed = level.get_node(path)
	removed.get_parent().remove_child(removed)

func do_put_back(path):
	level.get_node(path).add_child(removed)

func do_reparent(path, to):
	level.get_node(path).reparent(level.get_node(to))

func do_set(path, property, value):
	level.get_node(path).set(property, value)

func do_list(group):
	report(" ".join(get_nodes_in_group(group).map(func(node): return str(level.get_path_to(node)))))

func do_pause(is_paused):
	paused = is_paused

func do_time_scale(scale):
	Engine.time_scale = scale

func do_timer(seconds, always):
	create_timer(seconds, always).timeout.connect(report.bind("timer timeout"))
