## The same tweens as in effects.ts.
extends "side.gd"


func prepare() -> bool:
	for i in int(job.tweens):
		var node := Node2D.new()
		add_child(node)
		var tween := node.create_tween().set_loops().set_trans(i % 12).set_ease(i % 4)
		tween.tween_property(node, "position", Vector2(100, i), 0.5 + i / 1000.0)
		tween.tween_property(node, "modulate:a", 0.0, 0.5).from(1.0)
	return true
