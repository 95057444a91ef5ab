extends RefCounted
## The base of workloads that need the same random numbers in every engine: the Park-Miller generator.

var noise := 12345

func roll(sides: int) -> int:
	noise = noise * 48271 % 2147483647
	return noise % sides
