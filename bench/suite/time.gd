## Times a workload as the benchmark's own side does, and writes microseconds and bytes for one copy.
extends Node


func _ready() -> void:
	ResourceLoader.set_abort_on_missing_resources(false)
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var packed: PackedScene = load(job.scene)
	var trees: Array[AnimationTree] = []
	var spawning := INF
	for copy in int(job.copies):
		var began := Time.get_ticks_usec()
		trees.append(spawn(packed, job, copy))
		spawning = minf(spawning, Time.get_ticks_usec() - began)
	var update := INF
	for batch in 30:
		await get_tree().process_frame
		var began := Time.get_ticks_usec()
		for step in 4:
			for tree in trees:
				tree.advance(1.0 / 60)
		update = minf(update, float(Time.get_ticks_usec() - began) / (4 * trees.size()))
	var before := resident_bytes()
	for copy in int(job.copies):
		spawn(packed, job, copy)
	var bytes := (resident_bytes() - before) / float(job.copies)
	FileAccess.open(job.out, FileAccess.WRITE).store_string(JSON.stringify({update = update, spawn = spawning, bytes = bytes}))
	get_tree().quit()


func spawn(packed: PackedScene, job: Dictionary, copy: int) -> AnimationTree:
	var scene := packed.instantiate()
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	var tree: AnimationTree = scene.get_node(job.tree)
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	tree.active = true
	add_child(scene)
	for parameter: String in job.parameters:
		var value: Variant = job.parameters[parameter]
		tree.set(parameter, Vector2(value[0], value[1]) if value is Array else value)
	tree.advance(0)
	tree.advance(copy * job.stagger)
	return tree


## A release build keeps no count of its own, so Linux is asked.
func resident_bytes() -> int:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return status.get_line().get_slice(" ", 1).to_int() * 4096 if status else OS.get_static_memory_usage()
