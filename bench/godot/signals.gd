extends Node2D

signal hour(number: int)

class Bell extends Node2D:
	signal rang(loudness: int)

	var heard := 0

	func hear(amount: int) -> void:
		heard += amount

var ticks := 0
var bells: Array[Bell] = []
var rings := 0

func populate(count: int) -> void:
	for i in count:
		var bell := Bell.new()
		add_child(bell)
		bell.rang.connect(func(loudness: int) -> void: rings += loudness)
		bells.append(bell)
	for i in count:
		bells[(i * 7 + 3) % count].rang.connect(bells[i].hear)
		hour.connect(bells[i].hear)

func _physics_process(_dt: float) -> void:
	for i in bells.size():
		bells[i].rang.emit((i + ticks) % 5)
	hour.emit(ticks % 12)
	ticks += 1

func checksum() -> float:
	var sum := rings
	for i in bells.size():
		sum += bells[i].heard * (i % 7)
	return sum
