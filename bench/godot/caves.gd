extends RefCounted

var noise := 12345

func roll(sides: int) -> int:
	noise = (noise * 1103515245 + 12345) % 2147483648
	return noise / 65536 % sides

func is_rock(grid: Array[Array], x: int, y: int) -> bool:
	return x < 0 or y < 0 or y >= grid.size() or x >= grid[y].size() or grid[y][x]

func rock_around(grid: Array[Array], x: int, y: int) -> int:
	var count := 0
	for dy in range(-1, 2):
		for dx in range(-1, 2):
			if is_rock(grid, x + dx, y + dy):
				count += 1
	return count

func smoothed(grid: Array[Array]) -> Array[Array]:
	var next: Array[Array] = []
	for y in grid.size():
		var row: Array[bool] = []
		for x in grid[y].size():
			row.append(rock_around(grid, x, y) >= 5)
		next.append(row)
	return next

func run(side: int) -> float:
	var grid: Array[Array] = []
	for y in side:
		var row: Array[bool] = []
		for x in side:
			row.append(roll(100) < 45)
		grid.append(row)
	for step in 6:
		grid = smoothed(grid)
	var sum := 0
	for y in side:
		for x in side:
			if grid[y][x]:
				sum += x + 2 * y
	return sum
