extends Node2D

const Bodies := preload("res://bodies.gd")
const CELL := 32.0

class Sensor extends Area2D:
	const SPEED := 120.0

	var clock := 0.0
	var entries := 0
	var exits := 0

	func _ready() -> void:
		area_entered.connect(func(_other: Area2D) -> void: entries += 1)
		area_exited.connect(func(_other: Area2D) -> void: exits += 1)

	func _physics_process(dt: float) -> void:
		clock += dt * 2.0
		position += Vector2(cos(clock), sin(clock)) * SPEED * dt

func populate(count: int) -> void:
	var side := ceili(sqrt(count))
	var circle := Bodies.circle(8.0)
	for i in count:
		var sensor := Sensor.new()
		sensor.position = Vector2(i % side, i / side) * CELL
		sensor.clock = i * 2.4
		Bodies.attach(sensor, circle)
		add_child(sensor)

func report() -> void:
	for sensor: Sensor in get_children():
		print("%.3f %.3f %d %d" % [sensor.position.x, sensor.position.y, sensor.entries, sensor.exits])
