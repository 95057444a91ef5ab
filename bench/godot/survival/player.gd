extends CharacterBody2D

const Parts := preload("res://survival/parts.gd")
const Bullet := preload("res://survival/bullet.gd")
const Enemy := preload("res://survival/enemy.gd")
const Gem := preload("res://survival/gem.gd")
const SPREAD := 0.15

var speed := 180.0
var reload := 0.075
var health := 100.0
var cooldown := 0.0
var tick := 0
var sprite := Parts.add_sprite(self)
var hurtbox := Area2D.new()

func _init() -> void:
	motion_mode = MOTION_MODE_FLOATING
	Parts.add_circle(self, 9.0, 1, 1)
	Parts.add_circle(hurtbox, 9.0, 0, Parts.ENEMIES)
	var magnet := Area2D.new()
	Parts.add_circle(magnet, 120.0, 0, Parts.GEMS)
	magnet.area_entered.connect(func(gem: Gem) -> void: gem.is_flying = true)
	for child: Node in [hurtbox, magnet, Camera2D.new()]:
		add_child(child)

func _physics_process(dt: float) -> void:
	tick += 1
	velocity = Vector2.from_angle(tick * 0.02) * speed
	move_and_slide()
	cooldown -= dt
	if cooldown <= 0.0:
		shoot(tick * 0.05)
	for enemy: Enemy in hurtbox.get_overlapping_areas():
		health -= enemy.damage * dt

func shoot(angle: float) -> void:
	cooldown = reload
	sprite.rotation = angle
	for side in range(-1, 2):
		var bullet := Bullet.new()
		bullet.position = position
		bullet.rotation = angle + side * SPREAD
		get_parent().add_child(bullet)
