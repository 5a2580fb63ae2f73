extends Node2D

const GEM := preload("gem.tscn")
const SLIME := preload("slime.tscn")

var gems := 0

@onready var hero: Hero = $Hero
## Each slime has swallowed one.
@onready var all_gems := $GemSpots.get_child_count() + $SlimeSpots.get_child_count()


func _ready() -> void:
	for spot: Marker2D in $GemSpots.get_children():
		spawn_gem(spot.position)
	for spot: Marker2D in $SlimeSpots.get_children():
		var slime: Slime = SLIME.instantiate()
		slime.position = spot.position
		$Actors.add_child(slime)
		slime.squashed.connect(drop_gem, CONNECT_DEFERRED)


func spawn_gem(at: Vector2) -> Gem:
	var gem: Gem = GEM.instantiate()
	gem.position = at
	$Actors.add_child(gem)
	gem.collected.connect(_on_gem_collected)
	return gem


func drop_gem(at: Vector2) -> void:
	var gem := spawn_gem(at)
	var tween := gem.create_tween().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	tween.tween_property(gem, "position:y", at.y - 40, 0.5)


func score() -> String:
	return "%d of %d gems" % [gems, all_gems]


func _on_gem_collected() -> void:
	gems += 1
	$Hud.show_gems(gems)


func _on_lantern_lit(at: Vector2) -> void:
	hero.checkpoint = at


func _on_hero_hearts_changed(hearts: int) -> void:
	$Hud.show_hearts(hearts)
	if hearts == 0:
		$Menu.open("Lost in the dark", score(), false)


func _on_pause_requested() -> void:
	$Menu.open("Paused", score(), true)


func _on_goal_body_entered(_hero: Hero) -> void:
	hero.has_control = false
	$Cutscene.play("ending")


func _on_cutscene_animation_finished(_clip: StringName) -> void:
	$Menu.open("The beacon is lit!", score(), false)
