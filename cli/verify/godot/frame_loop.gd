## Lets the engine's own loop run the whole scene, with real nodes. Only physics, sound and chance are taken out.
extends "recorder.gd"

## As the command line's --fixed-fps has it.
const FRAMES_PER_SECOND := 60
const SPRITE_SIGNALS: Array[String] = ["animation_finished", "animation_looped"]
## Their signals follow the audio device or the renderer, and a connection would pass that on to other nodes.
const MUTED_CLASSES: Array[String] = [
	"AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D",
	"GPUParticles2D", "CPUParticles2D", "GPUParticles3D", "CPUParticles3D",
]

## Gives controls the project's window to lay themselves out in.
var viewport: SubViewport


## A script's variables are not there to read, since the scripts have been detached.
func channel_names() -> Array:
	return super().filter(func(channel: String):
		var names := channel.split(":")
		return "@" in channel or names[1] in scene.get_node(names[0]))


func start(mixers: Array) -> void:
	PhysicsServer2D.set_active(false)
	PhysicsServer3D.set_active(false)
	for node: Node in [scene] + scene.find_children("*", "", true, false):
		isolate(node)
	for mixer: AnimationMixer in mixers:
		listen(mixer)
	for channel: String in channel_names():
		var path := channel.trim_suffix(":animation")
		if path != channel and scene.get_node(path) is AnimatedSprite2D:
			for name in SPRITE_SIGNALS:
				scene.get_node(path).connect(name, report.bind(path + "@" + name, []))
	# The engine reads the scale as a frame begins, so the case starts with the next frame.
	Engine.time_scale = case.deltas[0] * FRAMES_PER_SECOND
	await tree.physics_frame
	viewport = SubViewport.new()
	viewport.size = Vector2i(ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height"))
	viewport.add_child(scene)
	tree.root.add_child(viewport)


## The signal comes before any node's physics step, so a whole frame lies between two of them.
func step() -> void:
	await tree.physics_frame


func finish() -> void:
	viewport.free()
	Engine.time_scale = 1.0


func isolate(node: Node) -> void:
	if node is AnimationTree:
		control(node)
	elif node is AnimatableBody2D or node is AnimatableBody3D:
		node.sync_to_physics = false
	elif node is VisibleOnScreenEnabler2D or node is VisibleOnScreenEnabler3D:
		node.enable_node_path = NodePath()
	elif node.get_class() in MUTED_CLASSES:
		node.set_block_signals(true)
