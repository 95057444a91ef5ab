extends "res://dice.gd"

enum Biome { WATER, SAND, GRASS, ROCK }

const OCTAVES := 4

var permutation := PackedInt32Array()

func corner(x: int, y: int) -> float:
	return permutation[(permutation[x & 255] + y) & 255] / 255.0

func value_noise(x: float, y: float) -> float:
	var column := floori(x)
	var row := floori(y)
	var across := smoothstep(0.0, 1.0, x - column)
	var top := lerpf(corner(column, row), corner(column + 1, row), across)
	var bottom := lerpf(corner(column, row + 1), corner(column + 1, row + 1), across)
	return lerpf(top, bottom, smoothstep(0.0, 1.0, y - row))

func biome(x: int, y: int) -> Biome:
	var height := 0.0
	var frequency := 0.031
	var amplitude := 0.5
	for octave in OCTAVES:
		height += value_noise(x * frequency, y * frequency) * amplitude
		frequency *= 2.0
		amplitude *= 0.5
	if height < 0.42:
		return Biome.WATER
	if height < 0.47:
		return Biome.SAND
	return Biome.GRASS if height < 0.65 else Biome.ROCK

func run(side: int) -> float:
	for i in 256:
		permutation.insert(roll(i + 1), i)
	var ground := PackedByteArray()
	for y in side:
		for x in side:
			ground.append(biome(x, y))
	var uses := PackedInt32Array()
	uses.resize(64)
	var offsets := PackedInt32Array([-side, 1, side, -1])
	for y in range(1, side - 1):
		for x in range(1, side - 1):
			var at := y * side + x
			var here := ground[at]
			var mask := 0
			for bit in 4:
				if ground[at + offsets[bit]] == here:
					mask |= 1 << bit
			uses[(here << 4) | mask] += 1
	var sum := 0
	for tile in uses.size():
		sum += uses[tile] * tile
	return sum
