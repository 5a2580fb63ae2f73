## Finds and reads a trace's channels. The engine says what its tracks reach, so a track that animtree lost shows up.

const Paths = preload("paths.gd")
const TRANSFORM_PARTS := {
	Animation.TYPE_POSITION_3D: "position", Animation.TYPE_ROTATION_3D: "rotation",
	Animation.TYPE_SCALE_3D: "scale", Animation.TYPE_BLEND_SHAPE: "blend_shape",
}


static func of_tracks(scene: Node, mixer_paths: Array) -> Array:
	var names := []
	for mixer_path: String in mixer_paths:
		for track in Paths.tracks(scene.get_node(mixer_path)):
			var where := str(scene.get_path_to(track.node))
			var subnames := str(track.path.get_concatenated_subnames())
			var type: int = track.animation.track_get_type(track.index)
			if type in [Animation.TYPE_VALUE, Animation.TYPE_BEZIER]:
				if subnames and Paths.property(track.node, subnames.split(":")):
					names.append(where + ":" + subnames)
			elif type in TRANSFORM_PARTS and has_part(track.node, type, subnames):
				names.append(where + (":" + subnames if subnames else "") + "@" + TRANSFORM_PARTS[type])
	return names


static func has_part(node: Node, type: int, name: String) -> bool:
	if type == Animation.TYPE_BLEND_SHAPE:
		return node is MeshInstance3D and node.mesh and node.find_blend_shape_by_name(name) >= 0
	return node is Skeleton3D and node.find_bone(name) >= 0 if name else node is Node3D


static func receiver(scene: Node, address: String) -> Object:
	var parts := address.split(":", true, 1)
	var node := scene.get_node(parts[0])
	return node.get(parts[1]) if parts.size() > 1 else node


static func read(scene: Node, channel: String) -> Variant:
	var parts := channel.rsplit("@", true, 1)
	var names := parts[0].split(":")
	var node := scene.get_node(names[0])
	if parts.size() == 1:
		return node.get_indexed(":".join(names.slice(1)))
	var part := names[1] if names.size() > 1 else ""
	match parts[1]:
		"blend_shape":
			return node.get_blend_shape_value(node.find_blend_shape_by_name(part))
		"position", "rotation", "scale":
			if part:
				return node.call("get_bone_pose_" + parts[1], node.find_bone(part))
			return Quaternion.from_euler(node.get_rotation()) if parts[1] == "rotation" else node.call("get_" + parts[1])
		"get_current_animation_position":
			return node.current_animation_position if node.is_playing() else null
	return receiver(scene, parts[0]).call(parts[1])
