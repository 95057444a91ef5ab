extends Node2D

const Bodies := preload("res://bodies.gd")
const ROWS := 10
const SPACING := 24.0

var bodies: Array[RigidBody2D] = []

func populate(count: int) -> void:
	PhysicsServer2D.area_set_param(get_world_2d().space, PhysicsServer2D.AREA_PARAM_GRAVITY, 1200.0)
	var columns := (count + ROWS - 1) / ROWS
	var width := (columns + 1) * SPACING
	add_child(Bodies.wall(Vector2(width / 2.0, 16), Vector2(width + 64.0, 32)))
	for x: float in [-16.0, width + 16.0]:
		add_child(Bodies.wall(Vector2(x, -256), Vector2(32, 512)))
	var box := Bodies.box(Vector2(16, 16))
	var circle := Bodies.circle(8.0)
	for i in count:
		var row := i / columns
		var body := RigidBody2D.new()
		body.position = Vector2(i % columns + 1, -1 - row) * SPACING + Vector2(sin(i * 2.4) * 3.0 + row % 2 * 8.0, 0)
		Bodies.attach(body, box if i % 3 == 0 else circle)
		add_child(body)
		bodies.append(body)

func report() -> void:
	for body in bodies:
		print("%.3f %.3f" % [body.position.x, body.position.y])
