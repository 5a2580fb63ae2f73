class_name Slime
extends CharacterBody2D

signal squashed(at: Vector2)

const SPEED := 60.0
## How far it strays from where it was spawned.
const REACH := 90.0

var direction := -1.0
var is_alive := true

@onready var home := position.x


func _physics_process(delta: float) -> void:
	if not is_alive:
		return
	if is_on_wall() or (position.x - home) * direction > REACH:
		direction = -direction
	$Facing.scale.x = direction
	velocity.x = direction * SPEED
	velocity.y += Hero.GRAVITY * delta
	move_and_slide()


func _on_hitbox_body_entered(hero: Hero) -> void:
	if not is_alive:
		return
	if hero.velocity.y <= 0:
		hero.hurt(position.x)
		return
	is_alive = false
	hero.bounce()
	$AnimationPlayer.play("squash")
	$Sparks.restart()
	$Sound.play()
	squashed.emit(position)
