## AnimationPlayer's topics.
extends "kit.gd"

const NAMES := ["a", "b", "c"]


func sections() -> void:
	var clips := clips_of(NAMES, add_body())
	for clip: Animation in clips.values():
		clip.add_marker("in", between(0, 0.1, 0.05))
		clip.add_marker("mid", between(0.15, 0.25, 0.05))
		clip.add_marker("out", between(0.3, 0.7, 0.05))
	add_player("Player", clips)
	watch("Player@", ["has_section", "get_section_start_time", "get_section_end_time", "get_current_animation_length"])
	var markers := func(): return pick([["in", "mid"], ["mid", "out"], ["in", "out"], ["", "mid"], ["mid", ""]])
	var times := func(): return [pick([-1, 0.1, 0.15]), pick([-1, 0.3, 0.5, 2])]
	may_play("Player", NAMES)
	for ending: String in ["", "_backwards"]:
		may_call("Player@play_section_with_markers" + ending, func(): return [pick(NAMES)] + markers.call() + [pick([-1, 0.2])], 2)
		may_call("Player@play_section" + ending, func(): return [pick(NAMES + [""])] + times.call())
	may_call("Player@set_section_with_markers", markers, 2)
	may_call("Player@set_section", times)
	may_call("Player@reset_section")
	may_call("Player@pause")


## Every transition with every ease, in turn.
func curves() -> void:
	add("Body", Node2D.new())
	var clips := {left = Animation.new(), right = Animation.new()}
	for name: String in clips:
		var index: int = clips[name].add_track(Animation.TYPE_VALUE)
		clips[name].track_set_path(index, "Body:position:x")
		clips[name].value_track_set_update_mode(index, Animation.UPDATE_CAPTURE)
		clips[name].track_insert_key(index, 0, -1.0 if name == "left" else 1.0)
	add_player("Player", clips)
	case.merge({frames = 48 * 12, deltas = [1.0 / 30], watch = ["Body:position:x"]}, true)
	for i in 48:
		call_at(i * 12, "Player@play_with_capture", [clips.keys()[i % 2], 0.39, -1, 1, false, i >> 2, i % 4])


func capture() -> void:
	add("Body", Sprite2D.new()).position = vector2()
	var values := {position = vector2, modulate = colour, rotation = between.bind(-4, 4), "scale:x" = between.bind(0, 2),
			z_index = rng.randi_range.bind(0, 99), visible = chance.bind(0.5)}
	var clips := clips_of(NAMES + (["RESET"] if chance(0.5) else []), func(clip: Animation):
		for name: String in values:
			if chance(0.8):
				var index := track(clip, "Body:" + name, values[name], pick([0, 2, 2]))
				clip.track_set_interpolation_type(index, pick([1, 3]) if name == "rotation" else 1))
	watch("Body:", values.keys())
	var mixer := mix(clips)
	may_call(mixer.name + "@capture", func(): return [pick(NAMES), pick([0.2, 0.5]), rng.randi() % 12, rng.randi() % 4])
	if mixer is AnimationPlayer:
		mixer.playback_auto_capture_duration = pick([-1, 0.3])
		mixer.playback_auto_capture_transition_type = rng.randi() % 12
		mixer.playback_auto_capture_ease_type = rng.randi() % 4
		may_set("Player:playback_auto_capture", [true, true, false])
		may_set("Player:speed_scale", [1, 2, -1])


## The members that change a player while it runs.
func settings() -> void:
	var player := add_player("Player", clips_of(NAMES, add_body()))
	player.autoplay = "b"
	player.deterministic = chance(0.3)
	watch("Player@", ["get_playing_speed", "is_animation_active", "get_queue"])
	may_play("Player", NAMES)
	case.actions.clear()
	may_call("Player@play")
	may_call("Player@queue", func(): return [pick(NAMES)], 2)
	may_call("Player@stop", func(): return [chance(0.5)])
	may_call("Player@advance", func(): return [pick([0, 0.3, -0.1, 2.5])])
	may_call("Player@animation_set_next", func(): return [pick(NAMES), pick(NAMES + [""])])
	may_call("Player@set_blend_time", func(): return [pick(NAMES), pick(NAMES), pick([0, 0.3])])
	for method: String in ["pause", "clear_queue", "clear_caches"]:
		may_call("Player@" + method)
	may_set("Player:current_animation", NAMES + ["", "[stop]"])
	may_set("Player:assigned_animation", NAMES)
	may_set("Player:playback_default_blend_time", [0, 0.25])
	may_set("Player:speed_scale", [1, 0, 3, -1])
	may_set("Player:callback_mode_method", [0, 1])
	may_set("Player:active", [true, true, true, false])


## Playback tracks, two deep.
func playback() -> void:
	var drive := func(clip: Animation, path: String):
		track(clip, path, pick.bind(NAMES + ["[stop]"]), 0, Animation.TYPE_ANIMATION)
	var fill := add_body()
	add("Arm", Node2D.new())
	watch("Arm:", ["position"])
	if mix(clips_of(NAMES, drive.bind("Middle"))) is AnimationPlayer:
		may_call("Player@stop", func(): return [chance(0.5)])
		may_call("Player@pause")
	add_player("Middle", clips_of(NAMES, func(clip: Animation):
		track(clip, "Arm:position", vector2)
		drive.call(clip, "Inner")))
	add_player("Inner", clips_of(NAMES, fill)).autoplay = pick(["", "a"])
	if chance(0.3):
		case.mixers.reverse()
