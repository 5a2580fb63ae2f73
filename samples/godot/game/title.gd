extends Node2D

## The fox's AnimationTree reads this.
var airborne := false


func _ready() -> void:
	%Play.grab_focus()


func _on_play_pressed() -> void:
	get_tree().call_group("main", "show_level")


func _on_wave_timer_timeout() -> void:
	$Fox/AnimationTree["parameters/Wave/request"] = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
