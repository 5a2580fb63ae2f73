## Mixes its two inputs, and holds them at a time that the game sets.
extends AnimationNode

@export var lead := 0.0


func _init() -> void:
	add_input("a")
	add_input("b")


func _get_parameter_list() -> Array:
	return [{name = "at", type = TYPE_FLOAT}]


func _get_parameter_default_value(_name: StringName) -> Variant:
	return 0.1


func _has_filter() -> bool:
	return true


func _process(_time: float, _seek: bool, _external: bool, _test_only: bool) -> float:
	var at: float = get_parameter("at")
	blend_input(0, at, true, true, 1 - at, FILTER_BLEND)
	blend_input(1, at + lead, true, true, at, FILTER_PASS)
	return 0
