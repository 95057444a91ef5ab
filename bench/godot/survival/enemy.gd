extends Area2D

signal died(at: Vector2)

const Parts := preload("res://survival/parts.gd")

var speed := 60.0
var health := 1
var damage := 10.0
var player: Node2D
var sprite := Parts.add_sprite(self)

func _init() -> void:
	Parts.add_circle(self, 7.0, Parts.ENEMIES, 0)

func _physics_process(dt: float) -> void:
	var way := position.direction_to(player.position)
	position += way * speed * dt
	sprite.flip_h = way.x < 0.0

func hurt(amount: int) -> void:
	health -= amount
	if health <= 0:
		died.emit(position)
		queue_free()
