extends Area2D

signal collected

const Parts := preload("res://survival/parts.gd")
const SPEED := 400.0

var is_flying := false
var player: Node2D

func _init() -> void:
	Parts.add_sprite(self)
	Parts.add_circle(self, 4.0, Parts.GEMS, 0)

func _physics_process(dt: float) -> void:
	if not is_flying:
		return
	position = position.move_toward(player.position, SPEED * dt)
	if position.distance_to(player.position) < 10.0:
		collected.emit()
		queue_free()
