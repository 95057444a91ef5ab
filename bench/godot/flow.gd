extends Node2D
## Godot has no flow field, so this is the usual one: Dijkstra's algorithm over packed arrays, with a bucket queue.

const SIDE := 128
const ROOM := 16
const CELL := 16.0
const GOAL_TICKS := 30
const STRAIGHT := 12
const DIAGONAL := 17
const FAR := 1 << 30

class Walker extends Node2D:
	const SPEED := 120.0
	var crowd: Node2D

	func _physics_process(dt: float) -> void:
		var at := position
		var targets: PackedVector2Array = crowd.targets
		position = at + at.direction_to(targets[int(at.y / CELL) * SIDE + int(at.x / CELL)]) * SPEED * dt

var dice := 1
var ticks := 0
var walls := PackedByteArray()
## For each cell, the cells one step away and the cost of each step, in pairs.
var steps: Array[PackedInt32Array] = []
var centers := PackedVector2Array()
var costs := PackedInt32Array()
## For each cell, the centre of the next on the way to the goal.
var targets := PackedVector2Array()

func roll(sides: int) -> int:
	dice = dice * 48271 % 2147483647
	return dice % sides

func is_wall(x: int, y: int) -> bool:
	if x % ROOM == 0:
		return y % ROOM / 2 != 1 + (x / ROOM + y / ROOM * 3) % 6
	if y % ROOM == 0:
		return x % ROOM / 2 != 1 + (y / ROOM + x / ROOM * 5) % 6
	return roll(10) == 0 and y != 72

func is_open(x: int, y: int) -> bool:
	return x >= 0 and y >= 0 and x < SIDE and y < SIDE and not walls[y * SIDE + x]

func populate(count: int) -> void:
	var open := PackedVector2Array()
	for cell in SIDE * SIDE:
		walls.append(is_wall(cell % SIDE, cell / SIDE))
		centers.append(Vector2(cell % SIDE + 0.5, cell / SIDE + 0.5) * CELL)
		if not walls[cell]:
			open.append(centers[cell])
	for cell in SIDE * SIDE:
		var x := cell % SIDE
		var y := cell / SIDE
		var own := PackedInt32Array()
		for dy: int in [-1, 0, 1]:
			for dx: int in [-1, 0, 1]:
				if (dx or dy) and is_open(x + dx, y + dy) and is_open(x + dx, y) and is_open(x, y + dy):
					own.append_array([cell + dy * SIDE + dx, DIAGONAL if dx and dy else STRAIGHT])
		steps.append(own)
	costs.resize(SIDE * SIDE)
	for i in count:
		var walker := Walker.new()
		walker.crowd = self
		walker.position = open[roll(open.size())]
		add_child(walker)

func _physics_process(_dt: float) -> void:
	if ticks % GOAL_TICKS == 0:
		flow_toward(72 * SIDE + 66 + ticks / GOAL_TICKS)
	ticks += 1

func flow_toward(goal: int) -> void:
	costs.fill(FAR)
	targets = centers.duplicate()
	var buckets: Array[PackedInt32Array] = []
	buckets.resize(DIAGONAL + 1)
	costs[goal] = 0
	buckets[0].append(goal)
	var waiting := 1
	var cost := 0
	while waiting > 0:
		var bucket := buckets[cost % (DIAGONAL + 1)]
		for cell in bucket:
			if costs[cell] != cost:
				continue
			var own := steps[cell]
			for i in range(0, own.size(), 2):
				var next := own[i]
				var total := cost + own[i + 1]
				if total < costs[next]:
					costs[next] = total
					targets[next] = centers[cell]
					buckets[total % (DIAGONAL + 1)].append(next)
					waiting += 1
		waiting -= bucket.size()
		bucket.clear()
		cost += 1

func report() -> void:
	var in_walls := 0
	var sum := 0.0
	for walker: Node2D in get_children():
		var cell := int(walker.position.y / CELL) * SIDE + int(walker.position.x / CELL)
		in_walls += walls[cell]
		if costs[cell] != FAR:
			sum += float(costs[cell]) / STRAIGHT
	print(in_walls)
	print("%.3f" % (sum / get_child_count()))
