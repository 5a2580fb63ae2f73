## Godot's side of a benchmark. Each line of input names a function and a count, and is answered with a cost.
extends Node

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://.bench/job.json"))


func _ready() -> void:
	if not prepare():
		get_tree().quit(1)
		return
	var request := OS.read_string_from_stdin().split(" ")
	while request.size() == 2:
		await get_tree().process_frame
		print("answer ", await call(request[0], request[1].to_int()))
		request = OS.read_string_from_stdin().split(" ")
	get_tree().quit()


## Sets up what is to be timed, and says whether it could.
func prepare() -> bool:
	return false


## The microseconds that one of the engine's own frames takes. No script runs in between.
func frames(count: int) -> float:
	var first := Engine.get_process_frames()
	var began := processor_time()
	await get_tree().create_timer(count / 60.0).timeout
	return (processor_time() - began) / (Engine.get_process_frames() - first)


## The microseconds that this thread has run for, where Linux tells, and else the clock's.
func processor_time() -> float:
	# Linux brings the figure up to date when the thread sleeps.
	OS.delay_usec(1)
	var statistics := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return statistics.get_line().get_slice(" ", 0).to_int() / 1000.0 if statistics else float(Time.get_ticks_usec())
