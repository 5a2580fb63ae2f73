# Gives the engine's window each size and each set of stretch settings, and notes how it fits the game in.
extends SceneTree


func _process(_delta: float) -> bool:
	var cases: Array = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
	for case: Dictionary in cases:
		root.content_scale_factor = 1
		root.content_scale_size = Vector2i(320, 180)
		root.content_scale_mode = ["disabled", "canvas_items", "viewport"].find(case.mode)
		root.content_scale_aspect = ["ignore", "keep", "keep_width", "keep_height", "expand"].find(case.aspect)
		root.content_scale_stretch = ["fractional", "integer"].find(case.scale_mode)
		root.content_scale_factor = case.scale
		root.size = Vector2i(case.room[0], case.room[1])
		var size := root.get_visible_rect().size
		var shown := root.get_final_transform() * root.get_visible_rect()
		case.size = [size.x, size.y]
		case.shown = [shown.position.x, shown.position.y, shown.size.x, shown.size.y].map(roundi)
	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(cases))
	return true
