extends "res://dice.gd"

const KINDS: Array[StringName] = [&"sword", &"shield", &"potion", &"scroll"]

class Ware:
	var id: int
	var kind: StringName
	var level: int
	var price: int
	var weight: int

class Offer:
	var id: int
	var cost: int

	func _init(p_id: int, p_cost: int) -> void:
		id = p_id
		cost = p_cost

func run(visits: int) -> float:
	var wares: Array[Ware] = []
	for id in 1000:
		var ware := Ware.new()
		ware.id = id
		ware.kind = KINDS[roll(4)]
		ware.level = roll(50)
		ware.price = 10 + roll(990)
		ware.weight = 1 + roll(20)
		wares.append(ware)
	var sum := 0
	for visit in visits:
		var level := 20 + roll(30)
		var unwanted := KINDS[visit % 4]
		var markup := 100 + roll(50)
		var wanted := wares.filter(func(ware: Ware) -> bool: return ware.level <= level and ware.kind != unwanted)
		var offers := wanted.map(func(ware: Ware) -> Offer: return Offer.new(ware.id, ware.price * markup / 100 + ware.weight))
		offers.sort_custom(func(a: Offer, b: Offer) -> bool: return a.id < b.id if a.cost == b.cost else a.cost < b.cost)
		sum += offers.reduce(func(digest: int, offer: Offer) -> int: return (digest * 31 + offer.id + offer.cost) % 1000003, 0)
	return sum
