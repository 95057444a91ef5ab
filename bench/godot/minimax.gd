extends "res://dice.gd"

const COLUMNS := 7
const ROWS := 6
const DEPTH := 5
const WIN := 1000
const ORDER: Array[int] = [3, 2, 4, 1, 5, 0, 6]
const LINES: Array[Vector2i] = [Vector2i(1, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(1, -1)]

var board: Array[PackedInt32Array] = []
var visited := 0

func run_length(column: int, row: int, dx: int, dy: int, player: int) -> int:
	var length := 0
	var x := column + dx
	var y := row + dy
	while x >= 0 and x < COLUMNS and y >= 0 and y < board[x].size() and board[x][y] == player:
		length += 1
		x += dx
		y += dy
	return length

func worth(column: int, player: int) -> int:
	var row := board[column].size()
	var total := 3 - absi(column - 3)
	for line in LINES:
		var length := run_length(column, row, line.x, line.y, player) + run_length(column, row, -line.x, -line.y, player)
		if length >= 3:
			return WIN
		total += length * length
	return total

## The best score, and its column.
func best_move(player: int, depth: int, alpha: int, beta: int) -> Vector2i:
	visited += 1
	var best := -10 * WIN
	var choice := -1
	for column in ORDER:
		var discs := board[column]
		if discs.size() == ROWS:
			continue
		var score := worth(column, player)
		if score < WIN and depth > 1:
			discs.append(player)
			score -= best_move(-player, depth - 1, score - beta, score - maxi(alpha, best)).x
			discs.remove_at(discs.size() - 1)
		if score > best:
			best = score
			choice = column
		if best >= beta:
			break
	return Vector2i(0 if choice < 0 else best, choice)

func run(games: int) -> float:
	var sum := 0
	for game in games:
		board.clear()
		for column in COLUMNS:
			board.append(PackedInt32Array())
		var player := 1
		for turn in COLUMNS * ROWS:
			var column := roll(COLUMNS) if turn < 4 else best_move(player, DEPTH, -10 * WIN, 10 * WIN).y
			sum += column * turn
			if worth(column, player) == WIN:
				break
			board[column].append(player)
			player = -player
	return sum + visited
