extends "res://dice.gd"

const SIDE := 96
const DIRECTIONS: Array[Vector2i] = [Vector2i.RIGHT, Vector2i.LEFT, Vector2i.DOWN, Vector2i.UP]

class Entry:
	var cell: Vector2i
	var cost: int
	var priority: int

	func _init(p_cell: Vector2i, p_cost: int, p_priority: int) -> void:
		cell = p_cell
		cost = p_cost
		priority = p_priority

var open: Array[Entry] = []

func enqueue(entry: Entry) -> void:
	var at := open.size()
	open.append(entry)
	while at > 0:
		var parent := (at - 1) / 2
		if open[parent].priority <= entry.priority:
			break
		open[at] = open[parent]
		at = parent
	open[at] = entry

func dequeue() -> Entry:
	var first := open[0]
	var last: Entry = open.pop_back()
	var count := open.size()
	if count == 0:
		return first
	var at := 0
	while 2 * at + 1 < count:
		var child := 2 * at + 1
		if child + 1 < count and open[child + 1].priority < open[child].priority:
			child += 1
		if last.priority <= open[child].priority:
			break
		open[at] = open[child]
		at = child
	open[at] = last
	return first

func route(tolls: PackedInt32Array, start: Vector2i, goal: Vector2i) -> int:
	var best: Dictionary[Vector2i, int] = {start: 0}
	open.clear()
	enqueue(Entry.new(start, 0, 0))
	while true:
		var entry := dequeue()
		var cell := entry.cell
		if cell == goal:
			break
		if entry.cost > best[cell]:
			continue
		for direction in DIRECTIONS:
			var next := cell + direction
			if next.x < 0 or next.y < 0 or next.x >= SIDE or next.y >= SIDE:
				continue
			var cost := entry.cost + tolls[next.y * SIDE + next.x]
			if next in best and best[next] <= cost:
				continue
			best[next] = cost
			var left := (goal - next).abs()
			enqueue(Entry.new(next, cost, cost + left.x + left.y))
	return best[goal] + best.size()

func run(routes: int) -> float:
	var tolls := PackedInt32Array()
	for i in SIDE * SIDE:
		tolls.append(1 + roll(5))
	var sum := 0
	for i in routes:
		var start := Vector2i(roll(SIDE), roll(SIDE))
		var goal := Vector2i(roll(SIDE), roll(SIDE))
		sum += route(tolls, start, goal)
	return sum
