## Makes the scenes of this folder, and writes down in answers.json what Godot says of their cells and collisions.
##     godot --headless --path test/films/tiles --script make.gd
extends SceneTree

const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE
const MIRRORS := [0, FLIP_H, FLIP_V, FLIP_H | FLIP_V, TRANSPOSE, TRANSPOSE | FLIP_H, TRANSPOSE | FLIP_V, TRANSPOSE | FLIP_H | FLIP_V]
const LARGE := Vector2i(0, 2)
const ANIMATED := Vector2i(2, 1)
const CORNER := [Vector2(-8, -8), Vector2(0, -8), Vector2(0, 2), Vector2(8, 2), Vector2(8, 8), Vector2(-8, 8)]

var picture: Texture2D
var answers := {grids = {}, cells = {}}


func _initialize() -> void:
	picture = draw_atlas()
	var tiles := tile_set()
	for make: Callable in [grids, looks, sorting, old_map, scenes, wide]:
		var scene := Node2D.new()
		scene.name = "Level"
		make.call(scene, tiles)
		save(scene, make.get_method().replace("_", "-"))
		scene.free()
	var level := Node2D.new()
	level.name = "Level"
	collisions(level, tiles)
	save(level, "collisions")
	root.add_child(level)
	for _frame in 3:
		await physics_frame
	answers.solid = solid_points(level)
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers) + "\n")
	quit()


## Six by four tiles with margins and gaps, each of its own colour and with an F, which no flip leaves as it is.
func draw_atlas() -> Texture2D:
	var image := Image.create_empty(104, 76, false, Image.FORMAT_RGBA8)
	image.fill(Color.MAGENTA)
	for index in 24:
		var at := Vector2i(2 + index % 6 * 17, 3 + index / 6 * 18)
		image.fill_rect(Rect2i(at, Vector2i(16, 16)), Color.from_hsv(fmod(index * 0.38, 1), 0.7, 0.9))
		for bar in [Rect2i(2, 2, 3, 12), Rect2i(2, 2, 11, 3), Rect2i(2, 7, 7, 3)]:
			image.fill_rect(Rect2i(at + bar.position, bar.size), Color.BLACK)
		if index % 6 == 1:
			image.fill_rect(Rect2i(at + Vector2i(10, 10), Vector2i(6, 6)), Color.TRANSPARENT)
	image.save_png("res://atlas.png")
	var texture := ImageTexture.create_from_image(image)
	texture.take_over_path("res://atlas.png")
	return texture


func atlas_of(tiles: TileSet, count: int) -> TileSetAtlasSource:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = picture
	atlas.margins = Vector2i(2, 3)
	atlas.separation = Vector2i(1, 2)
	tiles.add_source(atlas, 3)
	for x in count:
		atlas.create_tile(Vector2i(x, 0))
	return atlas


func tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	tiles.add_physics_layer()
	tiles.set_physics_layer_collision_layer(1, 6)
	for entry in [["damage", TYPE_INT], ["ground", TYPE_STRING], ["push", TYPE_VECTOR2]]:
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(tiles.get_custom_data_layers_count() - 1, entry[0])
		tiles.set_custom_data_layer_type(tiles.get_custom_data_layers_count() - 1, entry[1])
	var atlas := atlas_of(tiles, 6)
	atlas.create_tile(LARGE, Vector2i(1, 2))
	atlas.get_tile_data(LARGE, 0).texture_origin = Vector2i(2, 8)
	atlas.get_tile_data(LARGE, 0).y_sort_origin = 5
	atlas.create_tile(ANIMATED)
	atlas.set_tile_animation_columns(ANIMATED, 2)
	atlas.set_tile_animation_separation(ANIMATED, Vector2i(1, 0))
	atlas.set_tile_animation_frames_count(ANIMATED, 3)
	atlas.set_tile_animation_frame_duration(ANIMATED, 1, 2.5)
	atlas.set_tile_animation_speed(ANIMATED, 22)
	var adds := CanvasItemMaterial.new()
	adds.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	for settings: Dictionary in [
		{flip_h = true}, {transpose = true, flip_v = true, texture_origin = Vector2i(3, -1)},
		{modulate = Color(1.5, 0.5, 1, 0.6)}, {material = adds, texture_origin = Vector2i(6, 0)},
		{z_index = 1, texture_origin = Vector2i(-6, 0)}, {z_index = -1, texture_origin = Vector2i(6, 0)},
	]:
		var data := atlas.get_tile_data(Vector2i.ZERO, atlas.create_alternative_tile(Vector2i.ZERO))
		for name: String in settings:
			data.set(name, settings[name])
	var solid := atlas.get_tile_data(Vector2i(1, 0), 0)
	solid.add_collision_polygon(0)
	solid.set_collision_polygon_points(0, 0, CORNER)
	solid.set_custom_data("damage", 7)
	solid.set_custom_data("push", Vector2(0.5, -2))
	var ledge := atlas.get_tile_data(Vector2i(2, 0), 0)
	ledge.add_collision_polygon(1)
	ledge.set_collision_polygon_points(1, 0, [Vector2(-8, -8), Vector2(-8, -2), Vector2(8, -8)])
	ledge.set_collision_polygon_one_way(1, 0, true)
	ledge.set_custom_data("ground", "ice")
	var prop := sprite(null, "Prop", Vector2(3, 1))
	var props := TileSetScenesCollectionSource.new()
	props.create_scene_tile(save(prop, "prop"), 1)
	prop.free()
	tiles.add_source(props, 5)
	ResourceSaver.save(tiles, "res://tiles.tres")
	tiles.take_over_path("res://tiles.tres")
	return tiles


func save(scene: Node, name: String) -> PackedScene:
	for node in scene.find_children("*", "", true, false):
		if not node.get_parent() is TileMap or not node is TileMapLayer:
			node.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://%s.tscn" % name)
	packed.take_over_path("res://%s.tscn" % name)
	return packed


func add(parent: Node, node: Node, name: String, properties: Dictionary) -> Node:
	node.name = name
	for property: String in properties:
		node.set(property, properties[property])
	if parent:
		parent.add_child(node)
	return node


func sprite(parent: Node, name: String, position: Vector2) -> Node:
	var properties := {texture = picture, region_enabled = true, region_rect = Rect2(87, 57, 16, 16), position = position}
	return add(parent, Sprite2D.new(), name, properties)


func fill(layer: TileMapLayer, block: Rect2i, kinds: int) -> void:
	for y in range(block.position.y, block.end.y):
		for x in range(block.position.x, block.end.x):
			layer.set_cell(Vector2i(x, y), 3, Vector2i(posmod(x * x + y * 3, kinds), 0))


func pairs(list: Array) -> Array:
	return list.map(func(vector): return [vector.x, vector.y])


## Every shape, layout and axis. The tiles are larger than the cells, so the order of drawing shows.
func grids(scene: Node, _tiles: TileSet) -> void:
	for index in 37:
		var tiles := TileSet.new()
		tiles.tile_shape = 0 if index == 36 else 1 + index / 12
		tiles.tile_offset_axis = index / 6 % 2
		tiles.tile_layout = index % 6
		tiles.tile_size = Vector2i(16, 8) if index < 12 else Vector2i(12, 8)
		atlas_of(tiles, 2)
		var position := Vector2(40 + index % 8 * 72, 32 + index / 8 * 60)
		var layer := add(scene, TileMapLayer.new(), "Grid%d" % index, {tile_set = tiles, position = position})
		fill(layer, Rect2i(-1, -1, 3, 3), 2)
		var cells := [Vector2i(0, 0), Vector2i(-3, 2), Vector2i(4, -5), Vector2i(-1, -1)]
		# Half of the points lie on whole pixels, and so many are on the edges between cells.
		var points := range(40).map(func(i): return Vector2(i * 7 % 20 * 2 - 20, i * 3 % 13 * 2 - 12) + Vector2(0.3, 0.7) * (i / 20))
		answers.cells = pairs(cells)
		answers.points = pairs(points)
		answers.grids[layer.name] = {
			map_to_local = pairs(cells.map(layer.map_to_local)),
			local_to_map = pairs(points.map(layer.local_to_map)),
			get_surrounding_cells = cells.map(func(cell): return pairs(layer.get_surrounding_cells(cell))),
		}


func looks(scene: Node, tiles: TileSet) -> void:
	var layer := add(scene, TileMapLayer.new(), "Tiles", {tile_set = tiles, position = Vector2(8, 8)})
	for index in 8:
		layer.set_cell(Vector2i(index * 2, 0), 3, Vector2i.ZERO, MIRRORS[index] | 1)
		layer.set_cell(Vector2i(index * 2, 2), 3, Vector2i.ZERO, MIRRORS[index] | 2)
		layer.set_cell(Vector2i(index * 2, 4), 3, LARGE, MIRRORS[index])
		layer.set_cell(Vector2i(index * 2, 7), 3, Vector2i(index % 6, 0))
		layer.set_cell(Vector2i(index * 2 + 1, 7), 3, Vector2i.ZERO, index % 7)
	layer.set_cell(Vector2i(1, 0), 3, ANIMATED)
	layer.set_cell(Vector2i(3, 0), 9, Vector2i.ZERO)
	var smooth := {tile_set = tiles, position = Vector2(8.5, 140.25), scale = Vector2(3.3, 1.7), texture_filter = 2, self_modulate = Color(1, 1, 0.5)}
	fill(add(scene, TileMapLayer.new(), "Smooth", smooth), Rect2i(0, 0, 4, 1), 6)
	answers.used_cells = pairs(layer.get_used_cells())
	answers.used_rect = pairs([layer.get_used_rect().position, layer.get_used_rect().size])
	answers.tiles = layer.get_used_cells().map(func(cell):
		var data: TileData = layer.get_cell_tile_data(cell) if layer.get_cell_source_id(cell) == 3 else null
		var custom = [data.get_custom_data("damage"), data.get_custom_data("ground"), pairs([data.get_custom_data("push")])[0]] if data else null
		return [layer.get_cell_source_id(cell), pairs([layer.get_cell_atlas_coords(cell)])[0], layer.get_cell_alternative_tile(cell), custom])


func sorting(scene: Node, tiles: TileSet) -> void:
	scene.y_sort_enabled = true
	sprite(scene, "Walker", Vector2(22, 24))
	for index in 3:
		var properties := {tile_set = tiles, position = Vector2(index * 56 + 8, 16), y_sort_enabled = index < 2, y_sort_origin = index * -9, x_draw_order_reversed = index == 1}
		var layer := add(scene, TileMapLayer.new(), "Trees%d" % index, properties)
		for cell in [Vector2i(0, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(0, 2)]:
			layer.set_cell(cell, 3, LARGE, FLIP_H * (1 - cell.x))
		sprite(layer, "Child", Vector2(16, 18))
		sprite(scene, "Beside%d" % index, Vector2(index * 56 + 10, 52))


func old_map(scene: Node, tiles: TileSet) -> void:
	var map := add(scene, TileMap.new(), "Map", {tile_set = tiles, position = Vector2(24, 24), y_sort_enabled = true})
	for index in 4:
		if index > 0:
			map.add_layer(index)
		for x in range(-1, 4):
			map.set_cell(index, Vector2i(x + index, x % 2), 3, LARGE if index == 2 else Vector2i(index, 0))
	map.set_layer_z_index(0, 1)
	map.set_layer_modulate(1, Color(0.5, 1, 1, 0.8))
	map.set_layer_y_sort_enabled(2, true)
	map.set_layer_y_sort_origin(2, -4)
	map.set_layer_enabled(3, false)
	sprite(map, "Walker", Vector2(84, 14))


func scenes(scene: Node, tiles: TileSet) -> void:
	var layer := add(scene, TileMapLayer.new(), "Tiles", {tile_set = tiles, position = Vector2(8, 8)})
	for index in 8:
		layer.set_cell(Vector2i(index * 2, 0), 5, Vector2i.ZERO, MIRRORS[index] | 1)
		layer.set_cell(Vector2i(index * 2 + 1, 0), 3, Vector2i(2, 0))


## It has so many cells that only those near the screen are drawn.
func wide(scene: Node, tiles: TileSet) -> void:
	var layer := add(scene, TileMapLayer.new(), "Tiles", {tile_set = tiles})
	fill(layer, Rect2i(-18, -15, 36, 30), 6)
	for x in range(-18, 18, 3):
		layer.set_cell(Vector2i(x, x / 3), 3, LARGE)


func collisions(scene: Node, tiles: TileSet) -> void:
	var layer := add(scene, TileMapLayer.new(), "Tiles", {tile_set = tiles, position = Vector2(4, 2), scale = Vector2(1.25, 1)})
	for index in 8:
		layer.set_cell(Vector2i(index, 0), 3, Vector2i(1, 0), MIRRORS[index])
		layer.set_cell(Vector2i(index, 1), 3, Vector2i(2, 0), MIRRORS[index])
	var body := add(scene, StaticBody2D.new(), "Body", {position = Vector2(20, 50), rotation = 0.1, collision_layer = 4})
	var shapes := [RectangleShape2D.new(), CircleShape2D.new(), CapsuleShape2D.new(), ConvexPolygonShape2D.new(), CircleShape2D.new()]
	shapes[0].size = Vector2(24, 10)
	shapes[2].radius = 5
	shapes[3].points = [Vector2(-9, -9), Vector2(9, 0), Vector2(-4, 9)]
	for index in shapes.size():
		var properties := {shape = shapes[index], position = Vector2(index * 26, 0), rotation = index * 0.4, disabled = index == 4}
		add(body, CollisionShape2D.new(), "Shape%d" % index, properties)
	add(body, CollisionPolygon2D.new(), "Polygon", {polygon = CORNER, position = Vector2(128, 0), scale = Vector2(-1.5, 1.5)})
	add(scene, CollisionShape2D.new(), "Stray", {shape = shapes[0], position = Vector2(20, 70)})


## For points 3 pixels apart, the collision layers of what the physics engine finds there, one digit each.
func solid_points(level: Node2D) -> Array:
	var rows := []
	for y in 27:
		var row := ""
		for x in 57:
			var query := PhysicsPointQueryParameters2D.new()
			query.position = Vector2(x * 3 + 0.37, y * 3 + 0.61)
			var layers := 0
			for hit in level.get_world_2d().direct_space_state.intersect_point(query):
				layers |= PhysicsServer2D.body_get_collision_layer(hit.rid)
			row += str(layers)
		rows.append(row)
	return rows
