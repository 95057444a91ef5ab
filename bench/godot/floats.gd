extends RefCounted

const LIMIT := 100

func run(side: int) -> float:
	var sum := 0
	for row in side:
		var cy := 2.5 * row / side - 1.25
		for column in side:
			var cx := 2.5 * column / side - 1.9
			var x := 0.0
			var y := 0.0
			var count := 0
			while count < LIMIT and x * x + y * y < 4.0:
				var next := x * x - y * y + cx
				y = 2.0 * x * y + cy
				x = next
				count += 1
			sum += count
	return sum
