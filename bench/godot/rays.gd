extends Node2D

const Bodies := preload("res://bodies.gd")
const CELL := 64.0
const REACH := 400.0

var ticks := 0
var side := 0
var distances := PackedFloat64Array()
var query := PhysicsRayQueryParameters2D.new()

func populate(count: int) -> void:
	side = ceili(sqrt(count))
	for y in side + 1:
		for x in side + 1:
			add_child(Bodies.wall(Vector2(x, y) * CELL, Vector2(24, 24)))
	distances.resize(count)

func origin(i: int) -> Vector2:
	return Vector2(i % side + 0.5, i / side + 0.5) * CELL

func reach(i: int, tick: int) -> Vector2:
	return Vector2(REACH, 0).rotated(i * 0.1 + tick * 0.02)

func _physics_process(_dt: float) -> void:
	var space := get_world_2d().direct_space_state
	for i in distances.size():
		var from := origin(i)
		query.from = from
		query.to = from + reach(i, ticks)
		var hit := space.intersect_ray(query)
		distances[i] = REACH if hit.is_empty() else from.distance_to(hit.position)
	ticks += 1

func report() -> void:
	for i in distances.size():
		var from := origin(i)
		var to := from + reach(i, ticks - 1)
		print("%.6f %.6f %.6f %.6f %.6f" % [from.x, from.y, to.x, to.y, distances[i]])
