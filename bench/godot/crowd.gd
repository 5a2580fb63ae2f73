## The same crowd as in crowd/workload.ts.
extends "side.gd"

var packed: PackedScene
var mixers: Array[AnimationMixer] = []
var frame := 0


func prepare() -> bool:
	packed = load(job.scene)
	if not packed:
		return false
	for copy in int(job.copies):
		mixers.append(spawn(copy, self))
	return true


## The microseconds for one copy's update.
func advance(count: int) -> float:
	var began := processor_time()
	for step in count:
		if job.has("changes"):
			change_some()
		for mixer in mixers:
			mixer.advance(1.0 / 60)
	return (processor_time() - began) / (count * mixers.size())


## The microseconds for one new copy.
func spawn_some(count: int) -> float:
	var holder := Node.new()
	add_child(holder)
	var began := processor_time()
	for copy in count:
		spawn(copy, holder)
	var cost := (processor_time() - began) / count
	holder.free()
	return cost


## The bytes that one more copy takes.
func weigh(count: int) -> float:
	var before := resident_bytes()
	for copy in count:
		spawn(copy, self)
	return float(resident_bytes() - before) / count


func change_some() -> void:
	var period: int = job.period
	var names: Array = job.changes.names
	for copy in range(frame % period, mixers.size(), period):
		var next: StringName = names[(frame / period + copy) % names.size()]
		if mixers[copy] is AnimationPlayer:
			mixers[copy].play(next, job.changes.fade)
		else:
			mixers[copy].get(&"parameters/playback").travel(next)
	frame += 1


func spawn(copy: int, parent: Node) -> AnimationMixer:
	var scene := packed.instantiate()
	scene.process_mode = Node.PROCESS_MODE_DISABLED
	var mixer: AnimationMixer = scene.get_node(job.mixer)
	for other: AnimationMixer in scene.find_children("*", "AnimationMixer"):
		other.active = other == mixer
	mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	parent.add_child(scene)
	for parameter: String in job.parameters:
		var value: Variant = job.parameters[parameter]
		mixer.set(parameter, Vector2(value[0], value[1]) if value is Array else value)
	mixer.advance(0)
	mixer.advance(copy * job.stagger)
	return mixer


## A release build keeps no count of its own, so Linux is asked.
func resident_bytes() -> int:
	var status := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return status.get_line().get_slice(" ", 1).to_int() * 4096 if status else OS.get_static_memory_usage()
