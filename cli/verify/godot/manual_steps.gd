## Advances only the case's mixers, by hand. What they write and call is noted, and never reaches the nodes.
extends "recorder.gd"

const Spy = preload("spy.gd")


## Stands in for an audio key's stream. The mixer asks its length once each time that the key fires.
class SoundSpy extends AudioStream:
	var report: Callable
	var silence := AudioStreamWAV.new()

	func _get_length() -> float:
		report.call()
		return 0.0

	func _instantiate_playback() -> AudioStreamPlayback:
		return silence.instantiate_playback()


var mixers: Array


func start(chosen: Array) -> void:
	mixers = chosen
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	for mixer: AnimationMixer in Paths.mixers(scene):
		mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		mixer.active = mixer in mixers
		if mixer is AnimationPlayer and mixer not in mixers:
			mixer.autoplay = ""
	var rewritten := {}
	for mixer: AnimationMixer in mixers:
		mixer.audio_max_polyphony = 127
		if mixer is AnimationTree:
			control(mixer)
		for track in Paths.tracks(mixer):
			spy_on_track(track, not rewritten.has([track.animation, track.index]))
			rewritten[[track.animation, track.index]] = true
	tree.root.add_child(scene)
	await tree.process_frame
	for mixer: AnimationMixer in mixers:
		listen(mixer)


func step() -> void:
	for mixer: AnimationMixer in mixers:
		mixer.advance(case.deltas[frame % case.deltas.size()])
	await tree.process_frame


func read(channel: String) -> Variant:
	if "@" in channel:
		return super(channel)
	var names := channel.split(":")
	var target := Paths.property(scene.get_node(names[0]), names.slice(1))
	if target.is_empty():
		return null
	if target[0] is not AnimationMixer:
		if target[0].get_script() != Spy or target[0]._spy_written.get(StringName(target[1][0])) == null:
			return null
	return target[0].get_indexed(":".join(target[1]))


func spy_on_track(track: Dictionary, rewrite: bool) -> void:
	var animation: Animation = track.animation
	var where := str(scene.get_path_to(track.node))
	var keys := animation.track_get_key_count(track.index) if rewrite else 0
	match animation.track_get_type(track.index):
		Animation.TYPE_VALUE, Animation.TYPE_BEZIER:
			var target := Paths.property(track.node, str(track.path.get_concatenated_subnames()).split(":"))
			if target and target[0] is not AnimationMixer:
				spy(target[0])._spy_keeps_writes = true
		Animation.TYPE_METHOD:
			spy(track.node)._spy_report = func(method, args): report(where + "@call", [method, args])
			for key in keys:
				var original: Dictionary = animation.track_get_key_value(track.index, key)
				animation.track_set_key_value(track.index, key,
						{"method": &"_spy_call", "args": [original.method, original.args]})
		Animation.TYPE_AUDIO:
			for key in keys:
				var stream := animation.audio_track_get_key_stream(track.index, key)
				if stream:
					var sound := SoundSpy.new()
					sound.report = report.bind(where + "@sound", [stream.resource_path])
					animation.audio_track_set_key_stream(track.index, key, sound)


func spy(target: Object) -> Object:
	if target.get_script() != Spy:
		target.set_script(Spy)
	return target
