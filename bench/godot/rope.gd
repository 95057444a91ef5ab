extends RefCounted

const LINKS := 100
const LINK := 4.0
const PASSES := 8
const DAMPING := 0.98
const GRAVITY := Vector2(0, 0.1)

func run(steps: int) -> float:
	var points := PackedVector2Array()
	for i in LINKS + 1:
		points.append(Vector2(0, i * LINK))
	var previous := points.duplicate()
	var sum := 0.0
	for step in steps:
		for i in range(1, LINKS + 1):
			var point := points[i]
			points[i] += (point - previous[i]) * DAMPING + GRAVITY
			previous[i] = point
		var hand := Vector2(sin(step * 0.02) * 80.0, 0)
		for _pass in PASSES:
			points[0] = hand
			for i in LINKS:
				var link := points[i + 1] - points[i]
				var length := link.length()
				var correction := link * ((length - LINK) / length * 0.5)
				points[i] += correction
				points[i + 1] -= correction
		sum += points[LINKS].distance_to(Vector2(0, LINKS * LINK))
	return sum / steps
