extends Area2D

const Parts := preload("res://survival/parts.gd")
const Enemy := preload("res://survival/enemy.gd")

var speed := 480.0
var damage := 1

func _init() -> void:
	Parts.add_sprite(self)
	Parts.add_circle(self, 3.0, 0, Parts.ENEMIES)

func _ready() -> void:
	area_entered.connect(hit)
	get_tree().create_timer(1.0, false, true).timeout.connect(queue_free)

func _physics_process(dt: float) -> void:
	position += Vector2.from_angle(rotation) * speed * dt

func hit(enemy: Enemy) -> void:
	if not is_queued_for_deletion() and not enemy.is_queued_for_deletion():
		enemy.hurt(damage)
		queue_free()
