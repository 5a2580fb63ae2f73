extends CanvasLayer

signal pause_requested


func _physics_process(_delta: float) -> void:
	if visible and Input.is_action_just_pressed("pause"):
		pause_requested.emit()


func show_hearts(hearts: int) -> void:
	for heart: Control in %Hearts.get_children().slice(hearts):
		# The last heart goes as the game pauses, and should still fade.
		var tween := create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
		tween.tween_property(heart, "modulate", Color(0.2, 0.2, 0.4, 0.6), 0.3)


func show_gems(gems: int) -> void:
	%Gems.text = str(gems)
	create_tween().tween_property(%Gems, "modulate", Color.WHITE, 0.4).from(Color(1, 0.8, 0.2))


func _on_pause_pressed() -> void:
	pause_requested.emit()
