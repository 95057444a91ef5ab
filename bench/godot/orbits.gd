extends RefCounted

const STEP := 0.01
const SUN := 1000.0

class Body:
	var x := 0.0
	var y := 0.0
	var z := 0.0
	var vx := 0.0
	var vy := 0.0
	var vz := 0.0
	var mass := SUN

func planet(i: int) -> Body:
	var radius := 20.0 * i
	var side := 1.0 if i % 2 == 0 else -1.0
	var body := Body.new()
	body.x = side * radius
	body.z = 0.5 * i
	body.vy = side * sqrt(SUN / radius)
	body.mass = 0.01 * i
	return body

func run(steps: int) -> float:
	var bodies: Array[Body] = [Body.new()]
	for i in range(1, 8):
		bodies.append(planet(i))
	for step in steps:
		for i in bodies.size():
			var a := bodies[i]
			for j in range(i + 1, bodies.size()):
				var b := bodies[j]
				var dx := a.x - b.x
				var dy := a.y - b.y
				var dz := a.z - b.z
				var squared := dx * dx + dy * dy + dz * dz
				var pull := STEP / (squared * sqrt(squared))
				a.vx -= dx * b.mass * pull
				a.vy -= dy * b.mass * pull
				a.vz -= dz * b.mass * pull
				b.vx += dx * a.mass * pull
				b.vy += dy * a.mass * pull
				b.vz += dz * a.mass * pull
		for body in bodies:
			body.x += body.vx * STEP
			body.y += body.vy * STEP
			body.z += body.vz * STEP
	var sum := 0.0
	for body in bodies:
		sum += absf(body.x) + absf(body.y) + absf(body.z)
	return sum * 100.0
