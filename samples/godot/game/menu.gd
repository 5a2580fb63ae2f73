extends CanvasLayer
## Pauses the level, and asks what comes next.

## The key that opens the menu must not close it in the same frame.
var was_visible := false


func _physics_process(_delta: float) -> void:
	if was_visible and %Resume.visible and Input.is_action_just_pressed("pause"):
		_on_resume_pressed()
	was_visible = visible


func open(heading: String, detail: String, can_resume: bool) -> void:
	get_tree().paused = true
	%Heading.text = heading
	%Detail.text = detail
	%Resume.visible = can_resume
	show()
	(%Resume if can_resume else %Restart).grab_focus()
	create_tween().tween_property($Shade, "modulate:a", 1.0, 0.2).from(0.0)


func _on_resume_pressed() -> void:
	hide()
	get_tree().paused = false


func _on_restart_pressed() -> void:
	get_tree().call_group("main", "show_level")


func _on_quit_pressed() -> void:
	get_tree().call_group("main", "show_title")
