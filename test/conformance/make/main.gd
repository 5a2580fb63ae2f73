## Has the engine save a scene for each name given, such as `values-3`: a topic and a seed. Its case goes beside it.
##     godot --headless --path test/conformance --script make/main.gd -- values-3 groups-1
extends SceneTree

const TOPICS := [preload("players.gd"), preload("tracks.gd"), preload("trees.gd")]


func _initialize() -> void:
	for name in OS.get_cmdline_user_args():
		var topic := name.rsplit("-", true, 1)[0].replace("-", "_")
		for script: GDScript in TOPICS:
			var maker: RefCounted = script.new()
			if maker.has_method(topic):
				maker.begin(name)
				maker.call(topic)
				maker.save(name)
	quit()
