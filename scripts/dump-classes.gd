## Writes the engine's node and resource classes to the file named after `--`. dump-classes.ts runs this.
extends SceneTree

const HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP


func _init() -> void:
	var classes := {}
	for type in ClassDB.get_class_list():
		var wanted := ClassDB.is_parent_class(type, "Node") or ClassDB.is_parent_class(type, "Resource")
		if (wanted or type in ["Object", "RefCounted"]) and ClassDB.class_get_api_type(type) == ClassDB.API_CORE:
			classes[type] = {"extends": ClassDB.get_parent_class(type), "defaults": defaults(type), "signals": signals(type)}
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(var_to_str(classes))
	quit()


## Every property of the class, inherited ones too. An abstract class is asked through its nearest concrete heir.
func defaults(type: String) -> Dictionary:
	var concrete := nearest_concrete(type)
	if concrete.is_empty():
		return {}
	var first: Object = ClassDB.instantiate(concrete)
	var second: Object = ClassDB.instantiate(concrete)
	var values := {}
	for property in first.get_property_list() if concrete == type else ClassDB.class_get_property_list(type):
		if property.usage & HEADINGS:
			continue
		var value: Variant = first.get(property.name)
		if value is Object:
			value = null
		elif var_to_str(value) != var_to_str(second.get(property.name)):
			value = type_convert(null, typeof(value))  # Random for each instance, as a particle seed is.
		values[property.name] = value
	return values


func signals(type: String) -> Array:
	var is_node := ClassDB.is_parent_class(type, "Node")
	return ClassDB.class_get_signal_list(type, true).map(func(entry): return entry.name) if is_node else []


func nearest_concrete(type: String) -> String:
	var queue := [type]
	for candidate: String in queue:
		if ClassDB.can_instantiate(candidate) and ClassDB.class_get_api_type(candidate) == ClassDB.API_CORE:
			return candidate
		var heirs := Array(ClassDB.get_inheriters_from_class(candidate))
		heirs.sort()
		queue.append_array(heirs.filter(func(heir): return ClassDB.get_parent_class(heir) == candidate))
	return ""
