# Makes maps.tscn in Godot 3.2, and records its picture and its collisions as ../make.gd does for Godot 4.
#   godot3-runner --path test/films/tiles/godot3 -s make.gd
extends SceneTree

var level = Node2D.new()


func _init():
	level.name = "Level"
	var tiles = tile_set()
	var settings = [{}, {centered_textures = true}, {cell_y_sort = true, cell_tile_origin = 2}, {mode = 1},
		{cell_half_offset = 0}, {cell_half_offset = 1}, {cell_half_offset = 3}, {cell_half_offset = 4}]
	for index in settings.size():
		var map = TileMap.new()
		map.name = "Map%d" % index
		map.tile_set = tiles
		map.cell_size = Vector2(16, 20)
		map.position = Vector2(20 + index % 4 * 76, 12 + index / 4 * 100)
		for name in settings[index]:
			map.set(name, settings[index][name])
		for cell in 8:
			map.set_cell(cell % 3, cell / 3, 4 if cell % 3 == index % 3 else 1, cell & 1, cell & 2, cell & 4, Vector2(cell % 2, 0))
		level.add_child(map)
		map.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	ResourceSaver.save("res://maps.tscn", packed)
	root.add_child(level)
	for _frame in 5:
		yield(self, "physics_frame")
	var rows = []
	for y in 20:
		rows.append("")
		for x in 107:
			rows[y] += str(min(level.get_world_2d().direct_space_state.intersect_point(Vector2(x * 3 + 0.37, y * 3 + 12.61)).size(), 1))
	var file = File.new()
	file.open("res://solid.json", File.WRITE)
	file.store_line(to_json(rows))
	file.close()
	yield(VisualServer, "frame_post_draw")
	var image = root.get_texture().get_data()
	image.flip_y()
	image.convert(Image.FORMAT_RGB8)
	image.save_png("res://maps-0.png")
	quit()


func tile_set():
	var image = Image.new()
	image.load("atlas.png")
	var picture = ImageTexture.new()
	picture.create_from_image(image, 0)
	picture.take_over_path("res://atlas.png")
	var tiles = TileSet.new()
	var slope = ConvexPolygonShape2D.new()
	slope.points = [Vector2(0, 0), Vector2(12, 16), Vector2(0, 16)]
	var box = RectangleShape2D.new()
	box.extents = Vector2(3, 5)
	for id in [1, 4]:
		tiles.create_tile(id)
		tiles.tile_set_texture(id, picture)
	tiles.tile_set_tile_mode(1, TileSet.ATLAS_TILE)
	tiles.tile_set_region(1, Rect2(2, 3, 33, 16))
	tiles.autotile_set_size(1, Vector2(16, 16))
	tiles.autotile_set_spacing(1, 1)
	tiles.autotile_set_z_index(1, Vector2(1, 0), 1)
	tiles.tile_add_shape(1, slope, Transform2D(), false, Vector2(1, 0))
	tiles.tile_set_region(4, Rect2(36, 21, 16, 26))
	tiles.tile_set_texture_offset(4, Vector2(2, -4))
	tiles.tile_set_modulate(4, Color(1, 1, 0.5))
	tiles.tile_add_shape(4, box, Transform2D(0, Vector2(5, 8)))
	return tiles
