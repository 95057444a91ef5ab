extends Node2D

class Guard extends Node2D:
	var steps := 2
	var rest := 0.1
	var walked := 0

	func _ready() -> void:
		while true:
			var leg: int = await walk(steps)
			walked += leg
			# A timer counts the tick that it is made in, which Hotfoot's does not.
			await get_tree().create_timer(rest + 1.0 / 60.0, true, true).timeout

	func walk(count: int) -> int:
		for step in count:
			await get_tree().physics_frame
			position.x += 1
		return count

func populate(count: int) -> void:
	for i in count:
		var guard := Guard.new()
		guard.steps = 2 + i % 4
		guard.rest = (2.5 + i % 9) / 60.0
		add_child(guard)

func checksum() -> float:
	var sum := 0
	for i in get_child_count():
		var node: Guard = get_child(i)
		sum += node.walked * (1 + i % 7)
	return sum
