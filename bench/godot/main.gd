extends Node2D
## Runs one workload. docs/benchmarks.md says what it prints.
##
## A workload is a function here, or a script of its name: one with `run(size)`, or a node that ticks, with
## `populate(size)`, either `checksum()` or a `report()` that prints, and perhaps a `warm_up` of its own.

const Bodies := preload("res://bodies.gd")
const TICKS := 200
const AFTERWARDS := 30
const CELL := 64.0

var workload := ""
var count := 0
var warm_up := 20
var tick := 0
var walkers: Array[Node2D] = []
var twin: Object

func _ready() -> void:
	var args := OS.get_cmdline_user_args()
	workload = args[0]
	count = int(args[1])
	if workload in ["steer", "walls", "crowd"]:
		populate()
		return
	if not has_method(workload):
		twin = load("res://%s.gd" % workload).new()
	if twin is Node:
		add_child(twin)
		twin.populate(count)
		if "warm_up" in twin:
			warm_up = twin.warm_up
		return
	print("start")
	var checksum: float = twin.run(count) if twin else call(workload, count)
	print("end")
	print("%.3f" % checksum)
	get_tree().quit()

func _physics_process(_dt: float) -> void:
	tick += 1
	if tick == warm_up + 1:
		print("start")
	if tick == warm_up + TICKS + 1:
		print("end")
		report()
	if tick == warm_up + TICKS + AFTERWARDS + 1:
		report()
		get_tree().quit()

func report() -> void:
	if twin:
		if twin.has_method("report"):
			twin.report()
		else:
			print("%.3f" % twin.checksum())
		get_tree().quit()
		return
	if workload == "steer":
		var sum := 0.0
		for walker in walkers:
			sum += walker.position.x + walker.position.y
		print("%.3f" % (sum / count))
		get_tree().quit()
		return
	for walker in walkers:
		print("%.3f %.3f" % [walker.position.x, walker.position.y])

func populate() -> void:
	var side := ceili(sqrt(count))
	var circle := Bodies.circle(8.0)
	for i in count:
		var walker: Node2D
		if workload == "steer":
			walker = preload("res://steerer.gd").new()
		else:
			walker = preload("res://walker.gd").new()
			walker.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			walker.collision_layer = 2
			walker.collision_mask = 3 if workload == "crowd" else 1
			Bodies.attach(walker, circle)
		walker.clock = i * 0.1
		walker.position = Vector2(i % side + 0.5, i / side + 0.5) * CELL
		add_child(walker)
		walkers.append(walker)
	if workload == "steer":
		return
	for y in side + 1:
		for x in side + 1:
			add_child(Bodies.wall(Vector2(x, y) * CELL, Vector2(24, 24)))
	var span := side * CELL
	for edge in [-16.0, span + 16.0]:
		add_child(Bodies.wall(Vector2(span / 2, edge), Vector2(span + 64, 32)))
		add_child(Bodies.wall(Vector2(edge, span / 2), Vector2(32, span + 64)))

func fib(n: int) -> int:
	return n if n < 2 else fib(n - 1) + fib(n - 2)

func flood(side: int) -> int:
	var distance := PackedInt32Array()
	distance.resize(side * side)
	distance.fill(-1)
	distance[0] = 0
	var queue := PackedInt32Array([0])
	var head := 0
	var sum := 0
	while head < queue.size():
		var at := queue[head]
		head += 1
		sum += distance[at]
		for k in 4:
			var x := at % side + (1 if k == 0 else -1 if k == 1 else 0)
			var y := at / side + (1 if k == 2 else -1 if k == 3 else 0)
			if x < 0 or y < 0 or x >= side or y >= side or (x % 4 == 2 and y % 8 != 0):
				continue
			var next := y * side + x
			if distance[next] < 0:
				distance[next] = distance[at] + 1
				queue.append(next)
	return sum

func boids(n: int) -> float:
	var at := PackedVector2Array()
	for i in n:
		at.append(Vector2(i % 32, i / 32) * 10.0)
	for step in 10:
		for i in n:
			var push := Vector2.ZERO
			for j in n:
				var away := at[i] - at[j]
				var squared := away.length_squared()
				if squared > 0.0 and squared < 900.0:
					push += away / squared
			at[i] += push
	var sum := 0.0
	for point in at:
		sum += point.length()
	return sum / n

func inventory(n: int) -> int:
	var bag := {}
	for i in n:
		var key := "item_%d" % (i * 7 % 500)
		if key in bag:
			bag[key].count += 1
		else:
			bag[key] = {"count": 1, "price": i % 13}
	var sum := 0
	for item: Dictionary in bag.values():
		sum += item.count * item.price
	return sum
