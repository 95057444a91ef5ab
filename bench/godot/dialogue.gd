extends RefCounted

const LINES: Array[String] = [
	"Guard: Halt, {name}! The toll is {gold} gold, and no less.",
	"Merchant: Ah, {name}, my finest friend. For you, only {gold} gold.",
	"Witch: The marsh remembers you, {name}. Leave {gold} coins by the old stone.",
]

func wrapped(text: String, width: int) -> PackedStringArray:
	var rows := PackedStringArray()
	var row := ""
	for word in text.split(" "):
		if row.length() + word.length() >= width:
			rows.append(row)
			row = ""
		if row != "":
			row += " "
		row += word
	rows.append(row)
	return rows

func run(count: int) -> float:
	var sum := 0
	for i in count:
		var line := LINES[i % LINES.size()]
		line = line.replace("{name}", "Hero %d" % (i % 100))
		line = line.replace("{gold}", str(i * 13 % 1000))
		var colon := line.find(":")
		var speaker := line.substr(0, colon).to_upper()
		if speaker.begins_with("W") or line.contains("toll"):
			sum += speaker.length()
		for row in wrapped(line.substr(colon + 2), 24):
			for letter in row:
				sum += 6 if letter == "," or letter == "." else 1
	return sum
