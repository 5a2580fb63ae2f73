# Writes results.json: the pixels and samples that Godot has for each picture and sound. Saves embedded ones as .tres.
extends SceneTree

var results := {}


func pixels(image: Image) -> Dictionary:
	image.convert(Image.FORMAT_RGBA8)
	return {"size": [image.get_width(), image.get_height()], "pixels": Array(image.get_data())}


# The left and right samples of uncompressed 16-bit sound, or of any sound as the mixer decodes it.
func samples(stream: AudioStreamWAV) -> Dictionary:
	var levels := []
	if stream.format == AudioStreamWAV.FORMAT_16_BITS:
		for at in range(0, stream.data.size(), 2):
			levels.append(stream.data.decode_s16(at))
	elif stream.format == AudioStreamWAV.FORMAT_8_BITS:
		for at in stream.data.size():
			levels.append(256 * stream.data.decode_s8(at))
	else:
		var playback := stream.instantiate_playback()
		playback.start()
		# The mixer's resampler lags by two frames.
		for frame in playback.mix_audio(1.0, 302).slice(2):
			levels.append_array([roundi(frame.x * 32767), roundi(frame.y * 32767)])
	return {"rate": stream.mix_rate, "loop": [stream.loop_mode, stream.loop_begin, stream.loop_end], "samples": levels}


func embed(name: String, resource: Resource) -> void:
	ResourceSaver.save(resource, "res://" + name + ".tres")
	if resource is Texture2D:
		results[name + ".tres"] = {"size": [resource.get_width(), resource.get_height()]}
	elif resource is AudioStreamWAV:
		results[name + ".tres"] = samples(resource)


func _init() -> void:
	for file in DirAccess.get_files_at("res://"):
		if file.get_extension() in ["png", "svg", "tga"]:
			results[file] = pixels(load("res://" + file).get_image())
			if file.get_extension() == "svg":
				results[file].erase("pixels")
		elif file.get_extension() == "wav":
			results[file] = samples(load("res://" + file))

	embed("adpcm", AudioStreamWAV.load_from_file("res://plain.wav", {"compress/mode": 1}))
	embed("qoa", AudioStreamWAV.load_from_file("res://plain.wav", {"compress/mode": 2}))
	embed("vorbis", AudioStreamOggVorbis.load_from_file("res://tone.ogg"))
	embed("dpi", DPITexture.create_from_string(FileAccess.get_file_as_string("res://half.svg"), 2.5))

	var image := Image.load_from_file("res://plain.png")
	var portable := PortableCompressedTexture2D.new()
	portable.keep_compressed_buffer = true
	portable.create_from_image(image, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	embed("portable", portable)
	results["portable.tres"] = pixels(image.duplicate())
	for format in [Image.FORMAT_LA8, Image.FORMAT_RG8, Image.FORMAT_RGBAF]:
		var converted: Image = image.duplicate()
		converted.convert(format)
		embed("image-%d" % format, ImageTexture.create_from_image(converted))
		results["image-%d.tres" % format] = pixels(converted.duplicate())

	FileAccess.open("res://results.json", FileAccess.WRITE).store_string(JSON.stringify(results))
	quit()
