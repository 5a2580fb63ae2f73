class_name Gem
extends Area2D

signal collected

var is_taken := false


func _on_body_entered(_hero: Hero) -> void:
	if is_taken:
		return
	is_taken = true
	collected.emit()
	$Sparks.restart()
	$Sound.play()
	$Halo.hide()
	var tween := create_tween().set_parallel()
	tween.tween_property($Stone, "offset:y", -90.0, 0.4).set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	tween.tween_property($Stone, "modulate:a", 0.0, 0.3).set_delay(0.2)
	tween.chain().tween_callback(queue_free)
