extends Node2D

const Hunter := preload("res://hunter.gd")

var hits := 0

func populate(count: int) -> void:
	for i in count:
		var hunter := Hunter.new()
		hunter.position = Vector2(i % 50, i / 50) * 32.0
		add_child(hunter)
		hunter.struck.connect(func(damage: int) -> void: hits += damage)
	for i in count:
		get_child(i).prey = get_child((i * 7 + 3) % count)

func checksum() -> float:
	var sum := hits
	for i in get_child_count():
		sum += get_child(i).hp * (i % 7)
	return sum
