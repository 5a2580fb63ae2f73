## A game's script, whose handlers call back into the mixers. scripted.test.ts has its port.
extends Node2D

signal noted(what: String, args: Array)

@export var charge := 0.0
var swings := 0

@onready var player: AnimationPlayer = $Player
@onready var playback: AnimationNodeStateMachinePlayback = $Tree["parameters/playback"]


func _ready() -> void:
	player.play("intro")
	playback.state_started.connect(func(state):
		noted.emit("state_started", [state])
		if state == "jump":
			playback.travel("land"))
	playback.state_finished.connect(func(state):
		noted.emit("state_finished", [state])
		if state == "land":
			playback.travel("jump"))


func strike(damage: int) -> void:
	noted.emit("strike", [damage, charge])
	swings += 1
	if swings == 2:
		player.seek(0.35)
	elif swings == 3:
		player.play("rest", 0.2)
		player.queue("swing")
	elif swings == 4:
		player.play_backwards("swing")


func _on_player_animation_finished(clip: StringName) -> void:
	noted.emit("finished", [clip, charge])
	if clip == "swing":
		player.play("swing" if swings < 4 else "outro")


func _on_player_current_animation_changed(clip: StringName) -> void:
	noted.emit("current", [clip])


func _on_tree_animation_finished(label: String) -> void:
	noted.emit(label, [])
	playback.travel("jump")
