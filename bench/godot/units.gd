extends "res://dice.gd"

const STEPS := 600
const STEP := 0.02
const FIELD := 1000.0

class Unit:
	var id: int
	var team: int
	var level := 1
	var xp := 0
	var x: float
	var y: float
	var vx: float
	var vy: float
	var hp := 100
	var max_hp := 100
	var armour: int
	var damage: int
	var cooldown := 0.0
	var reload: float
	var energy := 50.0
	var resting := false

func recruit(id: int) -> Unit:
	var unit := Unit.new()
	unit.id = id
	unit.team = id % 4
	unit.x = roll(1000) + 0.5
	unit.y = roll(1000) + 0.5
	unit.vx = roll(200) - 99.7
	unit.vy = roll(200) - 99.3
	unit.armour = roll(5)
	unit.damage = 5 + roll(10)
	unit.reload = 0.31 + roll(10) * 0.1
	return unit

func run(count: int) -> float:
	var army: Array[Unit] = []
	for id in count:
		army.append(recruit(id))
	for step in STEPS:
		for unit in army:
			if unit.resting:
				unit.energy += 31.0 * STEP
				unit.resting = unit.energy < 50.0
			else:
				unit.x += unit.vx * STEP
				unit.y += unit.vy * STEP
				if unit.x < 0.0 or unit.x > FIELD:
					unit.vx = -unit.vx
				if unit.y < 0.0 or unit.y > FIELD:
					unit.vy = -unit.vy
				unit.cooldown -= STEP
				if unit.cooldown <= 0.0:
					unit.cooldown = unit.reload
					unit.energy -= 7.3
					unit.resting = unit.energy < 0.0
					unit.hp -= 6 - unit.armour
					unit.xp += unit.damage
					if unit.xp >= unit.level * 40:
						unit.level += 1
						unit.max_hp += 10
						unit.hp = unit.max_hp
	var sum := 0.0
	for unit in army:
		sum += unit.x + unit.y + unit.energy + unit.hp + unit.xp * unit.team
	return sum
