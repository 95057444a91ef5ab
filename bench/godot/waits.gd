extends Node2D

class Walker extends Node2D:
	var stride := 1
	var distance := 0

	func _ready() -> void:
		var steps := 0
		while true:
			await get_tree().physics_frame
			steps += 1
			distance += stride + steps % 3

func populate(count: int) -> void:
	for i in count:
		var walker := Walker.new()
		walker.stride = 1 + i % 5
		add_child(walker)

func checksum() -> float:
	var sum := 0
	for i in get_child_count():
		var node: Walker = get_child(i)
		sum += node.distance * (1 + i % 7)
	return sum
