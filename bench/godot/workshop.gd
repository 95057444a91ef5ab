extends "res://dice.gd"

const RECIPES: Dictionary[StringName, Dictionary] = {
	plank = {log = 1},
	ingot = {ore = 2, coal = 1},
	nail = {ingot = 1},
	cord = {fibre = 3},
	leather = {hide = 2, salt = 1},
	handle = {plank = 1, leather = 1},
	sword = {ingot = 3, handle = 1},
	bow = {plank = 2, cord = 2},
	shield = {plank = 4, nail = 2, leather = 1},
	cart = {plank = 8, nail = 6, cord = 1, handle = 2},
}
const GOODS: Array[StringName] = [&"sword", &"bow", &"shield", &"cart", &"handle"]
const PRICES: Dictionary[StringName, int] = {log = 2, ore = 5, coal = 3, fibre = 1, hide = 4, salt = 2}

func materials(item: StringName, count: int) -> Dictionary[StringName, int]:
	var needs: Dictionary[StringName, int] = {}
	if item not in RECIPES:
		needs[item] = count
		return needs
	var recipe := RECIPES[item]
	for part: StringName in recipe:
		var inner := materials(part, recipe[part] * count)
		for raw in inner:
			needs[raw] = needs.get(raw, 0) + inner[raw]
	return needs

func run(orders: int) -> float:
	var stock: Dictionary[StringName, int] = {}
	var spent := 0
	for order in orders:
		var item := GOODS[roll(GOODS.size())]
		var needs := materials(item, 1 + roll(4))
		for raw in needs:
			var left: int = stock.get(raw, 0) - needs[raw]
			while left < 0:
				left += 25
				spent += 25 * PRICES[raw]
			if left == 0:
				stock.erase(raw)
			else:
				stock[raw] = left
	for left: int in stock.values():
		spent -= left
	return spent
