extends Area2D
## A checkpoint, which lights up as the hero passes.

signal lit(at: Vector2)


func _on_body_entered(_hero: Hero) -> void:
	if $AnimationPlayer.is_playing():
		return
	$AnimationPlayer.play("burn")
	$Sparks.restart()
	$Sound.play()
	lit.emit(position)
