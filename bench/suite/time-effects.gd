## Writes the microseconds that tweens, and then particles, add to the least of many frames.
extends Node


func _ready() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var holder := Node2D.new()
	add_child(holder)
	for i in int(job.tweens):
		holder.add_child(Node2D.new())
	var empty := await least_frame()
	for node: Node in holder.get_children():
		var i := node.get_index()
		var tween := node.create_tween().set_loops().set_trans(i % 12).set_ease(i % 4)
		tween.tween_property(node, "position", Vector2(100, i), 0.5 + i / 1000.0)
		tween.tween_property(node, "modulate:a", 0.0, 0.5).from(1.0)
	var tweens := await least_frame() - empty
	holder.free()
	add_child(load("res://particles.tscn").instantiate())
	var particles := await least_frame() - empty
	FileAccess.open(job.out, FileAccess.WRITE).store_string(JSON.stringify({tweens = tweens, particles = particles}))
	get_tree().quit()


func least_frame() -> float:
	var least := INF
	# By then the tweens are out of step with each other, as they are on the benchmark's own side.
	for frame in 300:
		await get_tree().process_frame
	for frame in 300:
		var began := Time.get_ticks_usec()
		await get_tree().process_frame
		least = minf(least, Time.get_ticks_usec() - began)
	return least
