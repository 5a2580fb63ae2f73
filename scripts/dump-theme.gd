## Writes the figures of the engine's default theme to results.json, for the types in types.json. dump-theme.ts runs this.
extends SceneTree

var styles := {}
var style_names := {}


func _init() -> void:
	var theme := ThemeDB.get_default_theme()
	var items := {}
	for type: String in JSON.parse_string(FileAccess.get_file_as_string("types.json")):
		if theme.get_type_variation_base(type):
			items[type + "/base_type"] = theme.get_type_variation_base(type)
		for item in theme.get_color_list(type):
			items["%s/colors/%s" % [type, item]] = plain(theme.get_color(item, type))
		for item in theme.get_constant_list(type):
			items["%s/constants/%s" % [type, item]] = theme.get_constant(item, type)
		for item in theme.get_font_size_list(type):
			if theme.get_font_size(item, type) != theme.default_font_size:
				items["%s/font_sizes/%s" % [type, item]] = theme.get_font_size(item, type)
		for item in theme.get_icon_list(type):
			items["%s/icons/%s" % [type, item]] = plain(theme.get_icon(item, type).get_size())
		for item in theme.get_stylebox_list(type):
			items["%s/styles/%s" % [type, item]] = name_of(theme.get_stylebox(item, type), type + "/" + item)
	FileAccess.open("results.json", FileAccess.WRITE).store_string(JSON.stringify({"items": items, "styles": styles}))
	quit()


## A style box that several items share is named after the first of them.
func name_of(style: StyleBox, item: String) -> String:
	if style not in style_names:
		var properties := {}
		for property in ClassDB.class_get_property_list(style.get_class()):
			var value: Variant = style.get(property.name)
			var is_stored: bool = property.usage & PROPERTY_USAGE_STORAGE and not value is Object
			if is_stored and value != ClassDB.class_get_property_default_value(style.get_class(), property.name):
				properties[property.name] = plain(value)
		style_names[style] = item
		styles[item] = {"type": style.get_class(), "properties": properties}
	return style_names[style]


func plain(value: Variant) -> Variant:
	if value is Color:
		return [value.r, value.g, value.b, value.a].map(func(channel): return snappedf(channel, 0.000001))
	if value is Vector2:
		return [value.x, value.y]
	return value
