extends Node
## Shows one screen at a time, and fades between them.

const TITLE := preload("title.tscn")
const LEVEL := preload("level.tscn")

var screen: Node
var fading: Tween

@onready var fade: ColorRect = $Curtain/Fade


func _ready() -> void:
	screen = TITLE.instantiate()
	add_child(screen)
	fade.create_tween().tween_property(fade, "color:a", 0.0, 0.4)


func show_title() -> void:
	fade_to(TITLE)


func show_level() -> void:
	fade_to(LEVEL)


func fade_to(next: PackedScene) -> void:
	if fading and fading.is_running():
		return
	fading = fade.create_tween()
	fading.tween_property(fade, "color:a", 1.0, 0.25)
	fading.tween_callback(screen.queue_free)
	fading.tween_interval(0.05)
	fading.tween_callback(func() -> void:
		get_tree().paused = false
		screen = next.instantiate()
		add_child(screen))
	fading.tween_property(fade, "color:a", 0.0, 0.3)
