extends "res://dice.gd"

class Villager:
	var at: int
	var hunger: int
	var energy: int
	var carried := 0
	var gold := 0

@abstract class Behaviour:
	@abstract func behave(who: Villager) -> bool

@abstract class Composite extends Behaviour:
	var children: Array[Behaviour]

	func _init(p_children: Array[Behaviour]) -> void:
		children = p_children

class Selector extends Composite:
	func behave(who: Villager) -> bool:
		for child in children:
			if child.behave(who):
				return true
		return false

class Sequence extends Composite:
	func behave(who: Villager) -> bool:
		for child in children:
			if not child.behave(who):
				return false
		return true

class Inverter extends Behaviour:
	var child: Behaviour

	func _init(p_child: Behaviour) -> void:
		child = p_child

	func behave(who: Villager) -> bool:
		return not child.behave(who)

class Leaf extends Behaviour:
	var work: Callable

	func _init(p_work: Callable) -> void:
		work = p_work

	func behave(who: Villager) -> bool:
		return work.call(who)

var granary := 100

func walk_to(place: int) -> Behaviour:
	return Leaf.new(func(who: Villager) -> bool:
		var away := place - who.at
		who.at += clampi(away, -3, 3)
		return away == 0)

func errand(test: Behaviour, place: int, work: Callable) -> Behaviour:
	return Sequence.new([test, Selector.new([Inverter.new(walk_to(place)), Leaf.new(work)])])

func eat(who: Villager) -> bool:
	if granary == 0:
		return false
	granary -= 1
	who.hunger = roll(10)
	return true

func rest(who: Villager) -> bool:
	who.energy += 40 + roll(20)
	return true

func sell(who: Villager) -> bool:
	who.gold += who.carried * (1 + roll(3))
	who.carried = 0
	granary += 2
	return true

func farm(who: Villager) -> bool:
	who.carried += 1
	who.energy -= 3
	return true

func run(hours: int) -> float:
	var routine := Selector.new([
		errand(Leaf.new(func(who: Villager) -> bool: return who.hunger > 60), 0, eat),
		errand(Leaf.new(func(who: Villager) -> bool: return who.energy < 10), 4, rest),
		errand(Leaf.new(func(who: Villager) -> bool: return who.carried >= 12), 9, sell),
		errand(Inverter.new(Leaf.new(func(who: Villager) -> bool: return who.hunger > 90)), 17, farm),
	])
	var villagers: Array[Villager] = []
	for i in 100:
		var who := Villager.new()
		who.at = roll(20)
		who.hunger = roll(60)
		who.energy = roll(100)
		villagers.append(who)
	var sum := 0
	for hour in hours:
		for who in villagers:
			who.hunger += 1
			if routine.behave(who):
				sum += 1
	for who in villagers:
		sum += who.gold + who.at
	return sum + granary
