## Plays a clip by a clock of its own, in steps of a tenth of a second.
extends AnimationNodeExtension

@export var clip := ""


func _get_parameter_list() -> Array:
	return [{name = "clock", type = TYPE_FLOAT}]


func _get_parameter_default_value(_name: StringName) -> Variant:
	return 0.0


func _process_animation_node(info: PackedFloat64Array, _test_only: bool) -> PackedFloat32Array:
	var before: float = get_parameter("clock")
	var now := before + info[1]
	set_parameter("clock", now)
	blend_animation(clip, floorf(now * 10) / 10, (floorf(now * 10) - floorf(before * 10)) / 10, info[4] > 0, false, 1)
	return [0, 0, 0, 0, 0, 0]
