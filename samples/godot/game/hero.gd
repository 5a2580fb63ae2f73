class_name Hero
extends CharacterBody2D

signal hearts_changed(hearts: int)

const TOP_SPEED := 300.0
const ACCELERATION := 2000.0
const GRAVITY := 2000.0
const JUMP_SPEED := 810.0
## A jump still counts this many seconds after leaving a ledge, or before landing.
const GRACE := 0.1
const PIT_DEPTH := 800.0

var hearts := 3
var has_control := true
## The AnimationTree's transitions read this.
var airborne := false
var air_time := 0.0
var jump_wish := 0.0
var safe_time := 0.0

@onready var checkpoint := position
@onready var rig: Node2D = $Rig
@onready var tree: AnimationTree = $AnimationTree


func _physics_process(delta: float) -> void:
	var direction := Input.get_axis("move_left", "move_right") if has_control else 0.0
	jump_wish = GRACE if has_control and Input.is_action_just_pressed("jump") else jump_wish - delta
	air_time = 0.0 if is_on_floor() else air_time + delta
	safe_time -= delta
	if jump_wish > 0 and air_time < GRACE:
		jump()

	# Letting go of the key cuts a jump short.
	var weight := 2.2 if velocity.y < 0 and not Input.is_action_pressed("jump") else 1.0
	velocity.x = move_toward(velocity.x, direction * TOP_SPEED, ACCELERATION * delta)
	velocity.y += GRAVITY * weight * delta
	move_and_slide()
	if airborne and is_on_floor():
		$Dust.restart()
	airborne = not is_on_floor()
	if position.y > PIT_DEPTH and hearts > 0:
		fall()

	if direction:
		rig.scale.x = direction * rig.scale.y
	tree["parameters/Move/Ground/blend_position"] = absf(velocity.x) / TOP_SPEED
	tree["parameters/Move/Air/blend_position"] = velocity.y / 400


func jump() -> void:
	velocity.y = -JUMP_SPEED
	jump_wish = 0.0
	air_time = GRACE
	$JumpSound.play()


func bounce() -> void:
	velocity.y = -JUMP_SPEED * 0.85


func hurt(from_x: float) -> void:
	if safe_time > 0:
		return
	velocity = Vector2(signf(position.x - from_x) * 480, -480)
	lose_heart()


func fall() -> void:
	lose_heart()
	if hearts > 0:
		position = checkpoint
		velocity = Vector2.ZERO


func lose_heart() -> void:
	hearts -= 1
	safe_time = 1.2
	$HitSound.play()
	var blink := create_tween().set_loops(4)
	blink.tween_property(rig, "material:shader_parameter/flash", 0.0, 0.3).from(1.0)
	hearts_changed.emit(hearts)
