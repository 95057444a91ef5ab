extends RefCounted

const DEPTH := 12

func grow(weight: int, depth: int) -> Array:
	if depth == 0:
		return [weight]
	return [weight, grow((weight * 3 + 1) % 101, depth - 1), grow((weight * 5 + 2) % 103, depth - 1)]

func weigh(tree: Array) -> int:
	return tree[0] if tree.size() == 1 else tree[0] + weigh(tree[1]) + weigh(tree[2])

func run(count: int) -> float:
	var elder := grow(1, DEPTH + 2)
	var sum := 0
	for i in count:
		sum += weigh(grow(i, DEPTH))
	return sum + weigh(elder)
