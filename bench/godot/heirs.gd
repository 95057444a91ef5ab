extends Node2D

class Enemy extends Node2D:
	var hp := 100
	var deaths := 0

	func armour() -> int:
		return 1

	func hurt(damage: int) -> void:
		hp -= maxi(damage - armour(), 0)
		if hp <= 0:
			die()

	func die() -> void:
		deaths += 1
		hp = 100

class Flier extends Enemy:
	func hurt(damage: int) -> void:
		super(damage * 2)

class Queen extends Flier:
	var rage := 0

	func armour() -> int:
		return super() + rage % 3

	func hurt(damage: int) -> void:
		rage += 1
		super(damage)

class Empress extends Queen:
	func armour() -> int:
		return super() + 1

	func hurt(damage: int) -> void:
		super(damage - 1)

	func die() -> void:
		super()
		hp += 50

var ticks := 0
var enemies: Array[Enemy] = []

func populate(count: int) -> void:
	for i in count:
		enemies.append([Queen, Flier, Empress][i % 3].new())
		add_child(enemies[i])

func _physics_process(_dt: float) -> void:
	for i in enemies.size():
		enemies[i].hurt(3 + (i + ticks) % 5)
	ticks += 1

func checksum() -> float:
	var sum := 0
	for i in get_child_count():
		var node: Enemy = get_child(i)
		sum += (node.hp + node.deaths) * (1 + i % 7)
	return sum
