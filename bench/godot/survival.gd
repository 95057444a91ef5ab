extends Node2D
## The game in games/survival as it plays itself. Enemies and gems are sensed, and sense nothing.

const Player := preload("res://survival/player.gd")
const Enemy := preload("res://survival/enemy.gd")
const Gem := preload("res://survival/gem.gd")
const GOLDEN_ANGLE := 2.399963

var size := 0
var spawned := 0
var kills := 0
var gems := 0
var player := Player.new()
var enemies := Node2D.new()
var health := ProgressBar.new()
var score := Label.new()

func populate(count: int) -> void:
	size = count
	for child: Node in [player, enemies, health, score]:
		add_child(child)
	for i in size:
		spawn()

func spawn() -> void:
	var enemy := Enemy.new()
	var distance := 150.0 + 28.0 * sqrt(mini(spawned, size))
	enemy.position = player.position + Vector2.from_angle(spawned * GOLDEN_ANGLE) * distance
	enemy.player = player
	# Areas cannot be added while the physics server is sending its signals.
	enemy.died.connect(reward, CONNECT_DEFERRED)
	spawned += 1
	enemies.add_child(enemy)

func reward(at: Vector2) -> void:
	kills += 1
	var gem := Gem.new()
	gem.position = at
	gem.player = player
	gem.collected.connect(func() -> void: gems += 1)
	add_child(gem)
	spawn()

func _physics_process(_dt: float) -> void:
	health.value = player.health
	score.text = "Kills %d   Best %d" % [kills, 0]

func report() -> void:
	var distance := 0.0
	for enemy: Enemy in enemies.get_children():
		distance += enemy.position.length()
	var count := enemies.get_child_count()
	print("%d %.3f %d %d %.3f" % [count, distance / count, kills, gems, 100.0 - player.health])
