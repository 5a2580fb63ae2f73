## Plays the scripts of scripts.ts side by side, and notes when each emitter starts, stops and finishes.
extends SceneTree

var frame := 0


func _initialize() -> void:
	physics_frame.connect(record, CONNECT_ONE_SHOT)


func record() -> void:
	# The engine's very first frame follows one of no length, which would take away an emitter's head start.
	await physics_frame
	var questions: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://questions.json"))
	var results := {}
	for type: String in questions.classes:
		for name: String in questions.scripts:
			var events := []
			results["%s: %s" % [type, name]] = events
			play(ClassDB.instantiate(type), questions.scripts[name], events)
	while frame < questions.frames:
		await physics_frame
		frame += 1
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results, "", false))
	quit()


func play(node: Node2D, script: Dictionary, events: Array) -> void:
	for setting: String in script.settings:
		node.set(setting, script.settings[setting])
	node.finished.connect(func(): events.append("%d finished" % frame))
	root.add_child(node)
	var was_emitting := false
	var own_frame := 0
	while true:
		for call: Array in script.calls:
			if call[0] == own_frame:
				node.callv(call[1], call.slice(2))
		await physics_frame
		if node.emitting != was_emitting:
			was_emitting = node.emitting
			events.append("%d %s" % [own_frame, "on" if was_emitting else "off"])
		own_frame += 1
