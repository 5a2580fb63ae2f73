## Plays the job's scene, or else nothing at all.
extends "side.gd"


func prepare() -> bool:
	if job.has("scene"):
		var packed: PackedScene = load(job.scene)
		if not packed:
			return false
		add_child(packed.instantiate())
	return true
