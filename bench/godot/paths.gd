extends RefCounted

const SIDE := 128
const ROOM := 16
const CELL := 16.0

var dice := 1
var grid := AStarGrid2D.new()
var open: Array[Vector2i] = []

func roll(sides: int) -> int:
	dice = dice * 48271 % 2147483647
	return dice % sides

func is_wall(x: int, y: int) -> bool:
	if x % ROOM == 0:
		return y % ROOM / 2 != 1 + (x / ROOM + y / ROOM * 3) % 6
	if y % ROOM == 0:
		return x % ROOM / 2 != 1 + (y / ROOM + x / ROOM * 5) % 6
	return roll(10) == 0

func _init() -> void:
	grid.region = Rect2i(0, 0, SIDE, SIDE)
	grid.cell_size = Vector2(CELL, CELL)
	grid.offset = grid.cell_size / 2.0
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	grid.update()
	for y in SIDE:
		for x in SIDE:
			if is_wall(x, y):
				grid.set_point_solid(Vector2i(x, y))
			else:
				open.append(Vector2i(x, y))

func run(count: int) -> float:
	var steps := 0
	for i in count:
		var from := open[roll(open.size())]
		var to := open[roll(open.size())]
		steps += maxi(grid.get_point_path(from, to).size() - 1, 0)
	return steps
