extends Node2D

const DEPTH := 50

var stride := 1
var ticks := 0
var joints: Array[Node2D] = []
var sum := 0.0

func populate(count: int) -> void:
	for i in count:
		var joint := Node2D.new()
		joint.position = Vector2(8, i % 3)
		joint.rotation = 0.01
		var parent := self if i % DEPTH == 0 else joints[i - 1]
		parent.add_child(joint)
		joints.append(joint)

func _physics_process(_dt: float) -> void:
	var count := joints.size()
	position += Vector2(1, 0.5)
	for i in range(0, count, 5):
		joints[i].rotation = sin(ticks * 0.05 + i % 11) * 0.3
	for i in count:
		var at := joints[i * stride % count].global_position
		sum += at.x + at.y
	ticks += 1

func checksum() -> float:
	return sum / (joints.size() * ticks)
