## The topics of value types and paths.
extends "kit.gd"

const NAMES := ["a", "b", "c"]


func whole() -> int:
	return rng.randi_range(-40, 40)


func turn() -> Quaternion:
	return Quaternion.from_euler(vector3(-0.7, 0.7))


func transform2() -> Transform2D:
	return Transform2D(between(-1, 1), Vector2(between(0.7, 1.4), between(0.7, 1.4)), between(-0.2, 0.2), vector2())


func transform3() -> Transform3D:
	return Transform3D(Basis(turn()) * Basis.from_scale(vector3(0.8, 1.3)), vector3())


func several(item: Callable) -> Array:
	return range(rng.randi_range(1, 3)).map(func(_i): return item.call())


func animate(values: Dictionary, prefix := "") -> AnimationMixer:
	case.frames = 70
	watch(prefix, values.keys())
	return mix(clips_of(NAMES + (["RESET"] if chance(0.5) else []), func(clip: Animation):
		for path: String in values:
			if chance(0.85):
				var index := track(clip, prefix + path, values[path], pick([0, 0, 0, 1]))
				# The engine's cubic interpolation transposes a basis, and we do not follow it there.
				var has_basis := typeof(clip.track_get_key_value(index, 0)) in [TYPE_BASIS, TYPE_TRANSFORM3D]
				clip.track_set_interpolation_type(index, pick([0, 1, 1, 1 if has_basis else 2]))))


## A node takes any property in a recording, so these are named for their types.
func vectors() -> void:
	add("Bag", Node.new())
	animate({
		vector2i = func(): return Vector2i(whole(), whole()),
		vector3i = func(): return Vector3i(whole(), whole(), whole()),
		vector4 = func(): return Vector4(whole(), between(0, 1), whole(), between(0, 1)),
		vector4i = func(): return Vector4i(whole(), whole(), whole(), whole()),
		rect2 = func(): return Rect2(vector2(), vector2()),
		rect2i = func(): return Rect2i(whole(), whole(), whole(), whole()),
		aabb = func(): return AABB(vector3(), vector3()),
		quaternion = turn, transform2d = transform2, transform3d = transform3,
		basis = func(): return transform3().basis,
		number = func(): return whole() if chance(0.5) else between(-9, 9),
	}, "Bag:")


func lists() -> void:
	add("Bag", Node.new())
	animate({
		text = pick.bind(["", "Go", "Ready, steady", "Größe 行く"]),
		string_name = pick.bind([&"idle", &"run", &"attack"]),
		bytes = func(): return PackedByteArray(several(rng.randi_range.bind(0, 99))),
		ints = func(): return PackedInt32Array(several(whole)),
		longs = func(): return PackedInt64Array(several(whole)),
		floats = func(): return PackedFloat32Array(several(between.bind(-9, 9))),
		doubles = func(): return PackedFloat64Array(several(between.bind(-9, 9))),
		points = func(): return PackedVector2Array(several(vector2)),
		vertices = func(): return PackedVector3Array(several(vector3)),
		colours = func(): return PackedColorArray(several(colour)),
		array = several.bind(between.bind(-9, 9)),
	}, "Bag:")


## Values that cannot blend.
func steps() -> void:
	add("Bag", Node.new())
	var resources := [Gradient.new(), PlaceholderTexture2D.new(), load("res://red.tres")]
	animate({
		resource = pick.bind(resources),
		resource_or_null = pick.bind(resources + [null]),
		path = pick.bind([^"Bag", ^"../Other:position"]),
		dictionary = func(): return {"hp": whole(), 3: vector2()},
	}, "Bag:")


func parts() -> void:
	for name: String in ["Hue", "Tint", "Region"]:
		add(name, Sprite2D.new()).modulate = colour()
	add("Frame", Node2D.new())
	add("Shape", CollisionShape2D.new()).shape = RectangleShape2D.new()
	add("View", SubViewport.new())
	var fraction := between.bind(0.05, 0.95)
	animate({
		"Hue:modulate:h": fraction, "Hue:self_modulate:s": fraction, "Tint:modulate:v": fraction,
		"Region:modulate:g": fraction,
		"Region:region_rect:position": vector2, "Region:region_rect:size:x": fraction,
		"Region:offset:y": whole, "Frame:transform:origin:x": fraction, "Frame:transform:x": vector2,
		"Shape:shape:size:y": fraction, "View:size:x": rng.randi_range.bind(2, 99),
	})


## Value tracks on 3D nodes, where transform tracks are the rule.
func spatial() -> void:
	for name: String in ["Euler", "Turned", "Whole", "Part"]:
		add(name, Node3D.new()).position = vector3()
	animate({
		"Euler:position": vector3, "Euler:rotation": vector3, "Euler:scale": vector3.bind(0.5, 2),
		"Turned:quaternion": turn, "Whole:transform": transform3, "Part:rotation:y": between.bind(-3, 3),
		"Part:position:z": between.bind(-3, 3), "Turned:transform:origin": vector3,
	})


## Unique names, a root node that is not the parent, and two spellings of one node.
func paths() -> void:
	add("Rig", Node2D.new())
	add("Rig/Arm", Node2D.new()).unique_name_in_owner = true
	add("Rig/Arm/Hand", Node2D.new())
	add("Shadow", Node2D.new()).unique_name_in_owner = true
	var mixer := animate({"%Arm:position": vector2, "Arm:scale": vector2, "%Arm/Hand:position": vector2,
			"../Shadow:position": vector2, "%Shadow:scale": vector2, ".:position": vector2, "..:position": vector2,
			":scale": vector2, "Arm/Hand/..:position": vector2})
	mixer.root_node = ^"../Rig"
	case.watch = []
	for node: String in [".", "Rig", "Rig/Arm", "Rig/Arm/Hand", "Shadow"]:
		watch(node, [":position", ":scale"])


## Root motion with all its accumulators, on a Node3D, also in steps that go backwards or over several loops.
func motion() -> void:
	add("Root", Node3D.new())
	var values := [null, vector3, turn, vector3.bind(0.8, 1.3)]
	var mixer := mix(clips_of(NAMES, func(clip: Animation):
		for type: int in [Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D]:
			if chance(0.9):
				track(clip, "Root", values[type], 0, type)))
	mixer.root_motion_track = ^"Root"
	mixer.root_motion_local = chance(0.5)
	case.frames = 100
	case.deltas = [0.033, 0.05, 0.016, -0.04, 0.033, 0.02, 0.033, 1.3, 0.033, 0.0, 0.033]
	if mixer is AnimationPlayer:
		may_call("Player@play_section", func(): return [pick(NAMES), 0.1, 0.35])
	for part: String in ["position", "rotation", "scale"]:
		watch(mixer.name + "@get_root_motion_" + part, ["", "_accumulator"])
