extends Node2D

class Meter extends Node2D:
	signal hp_changed(hp: int)

	var shown := 0
	var hp := 0:
		set(value):
			hp = value
			hp_changed.emit(value)

	func _ready() -> void:
		hp_changed.connect(func(value: int) -> void: shown += value)

var ticks := 0
var meters: Array[Meter] = []

func populate(count: int) -> void:
	for i in count:
		meters.append(Meter.new())
		add_child(meters[i])

func _physics_process(_dt: float) -> void:
	for i in range(ticks % 10, meters.size(), 10):
		meters[i].hp += 1 + i % 3
	ticks += 1

func checksum() -> float:
	var sum := 0
	for i in get_child_count():
		var node: Meter = get_child(i)
		sum += node.shown * (1 + i % 7)
	return sum
