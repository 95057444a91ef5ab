extends "res://dice.gd"

const RULES: Array[String] = [
	"max(1, (attack * 3 + level) - defence * 2)",
	"min(missing_hp, 25 + wisdom * (level + 2))",
	"(attack + wisdom) * (combo + 1) - max(defence - 10, 0)",
	"level * level + min(combo * 15, attack) + 100",
]
const STATS: Array[String] = ["attack", "defence", "wisdom", "level", "combo", "missing_hp"]

class Token:
	var kind: String
	var value: Variant

	func _init(p_kind: String, p_value: Variant = null) -> void:
		kind = p_kind
		value = p_value

var stats: Dictionary[String, int] = {}
var tokens: Array[Token] = []
var cursor := 0

func is_digit(letter: String) -> bool:
	return letter >= "0" and letter <= "9"

func is_in_name(letter: String) -> bool:
	return (letter >= "a" and letter <= "z") or letter == "_"

func tokenize(text: String) -> Array[Token]:
	var found: Array[Token] = []
	var at := 0
	var length := text.length()
	while at < length:
		var start := at
		var letter := text[at]
		at += 1
		if is_digit(letter):
			while at < length and is_digit(text[at]):
				at += 1
			found.append(Token.new("number", text.substr(start, at - start).to_int()))
		elif is_in_name(letter):
			while at < length and is_in_name(text[at]):
				at += 1
			found.append(Token.new("name", text.substr(start, at - start)))
		elif letter != " ":
			found.append(Token.new(letter))
	found.append(Token.new("end"))
	return found

func accept(kind: String) -> bool:
	if tokens[cursor].kind != kind:
		return false
	cursor += 1
	return true

func factor() -> int:
	var token := tokens[cursor]
	cursor += 1
	if token.kind == "number":
		return token.value
	if token.kind == "(":
		var inner := expression()
		accept(")")
		return inner
	if not accept("("):
		return stats[token.value]
	var first := expression()
	accept(",")
	var second := expression()
	accept(")")
	return mini(first, second) if token.value == "min" else maxi(first, second)

func term() -> int:
	var value := factor()
	while accept("*"):
		value *= factor()
	return value

func expression() -> int:
	var value := term()
	while true:
		if accept("+"):
			value += term()
		elif accept("-"):
			value -= term()
		else:
			break
	return value

func run(count: int) -> float:
	for stat in STATS:
		stats[stat] = roll(50)
	var sum := 0
	for card in count:
		var stat := STATS[roll(STATS.size())]
		stats[stat] = roll(50)
		tokens = tokenize("%s + %d" % [RULES[card % RULES.size()], roll(200)])
		cursor = 0
		sum += expression()
	return sum
