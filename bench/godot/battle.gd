extends RefCounted

const ROLES: Array[String] = ["knight", "archer", "healer"]

func recruit(id: int) -> Dictionary:
	return {id = id, team = id % 2, role = ROLES[id % 3], hp = 40 + id % 17, speed = id * 7 % 23, effects = []}

func run(rounds: int) -> float:
	var units: Array[Dictionary] = []
	for id in 40:
		units.append(recruit(id))
	var recruited := units.size()
	var score := 0
	for turn in rounds:
		units.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.id < b.id if a.speed == b.speed else a.speed > b.speed)
		for unit in units:
			if unit.hp <= 0:
				continue
			var side: int = unit.team if unit.role == "healer" else 1 - unit.team
			var target := units.find_custom(func(other: Dictionary) -> bool: return other.team == side and other.hp > 0)
			if target < 0:
				continue
			match unit.role:
				"knight":
					units[target].hp -= 9
				"archer":
					units[target].effects.append({damage = 2, turns = 3})
				_:
					units[target].hp = mini(units[target].hp + 4, 60)
		for unit in units:
			unit.hp -= unit.effects.reduce(func(sum: int, effect: Dictionary) -> int: return sum + effect.damage, 0)
			for effect: Dictionary in unit.effects:
				effect.turns -= 1
			unit.effects = unit.effects.filter(func(effect: Dictionary) -> bool: return effect.turns > 0)
		units = units.filter(func(unit: Dictionary) -> bool: return unit.hp > 0)
		score += units.map(func(unit: Dictionary) -> int: return unit.hp).reduce(func(sum: int, hp: int) -> int: return sum + hp, 0)
		while units.size() < 40:
			units.append(recruit(recruited))
			recruited += 1
	return score + recruited
