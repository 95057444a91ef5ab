extends "res://drawing.gd"

const SYLLABLES: Array[String] = ["ka", "ri", "mo", "thu", "el", "an", "dor", "vi", "sa", "gol", "ne", "bra", "ul", "fi", "zo", "wen"]
const DEEDS: Array[String] = ["hits", "heals", "burns", "robs", "blesses"]
const FOES: Array[String] = ["the goblin", "an old troll", "the bat", "a cave spider", "the king", "a rat", "the mimic"]
const COLORS: Array[String] = ["#ff8800", "#44ccff", "#88ff44"]
const LINE := "[b]%s[/b] %s [i]%s[/i] for [color=%s][font_size=11]%d[/font_size] points[/color]"

# So that `main.gd` leaves the timing to the frames.
var warm_up := 1000000
var labels: Array[RichTextLabel] = []
var wrapped := 0

func populate(size: int) -> void:
	var theme := Theme.new()
	for style: String in ["normal", "bold", "italics"]:
		theme.set_font_size(style + "_font_size", "RichTextLabel", 9)
	for i in size:
		var label := RichTextLabel.new()
		label.theme = theme
		label.bbcode_enabled = true
		# With no scroll bar and no clipping, a text is laid out once and all are drawn in one batch.
		label.scroll_active = false
		label.clip_contents = false
		label.position = Vector2(i % 10 * 96, i / 10 % 50 * 10)
		label.size = Vector2(92, 64)
		labels.append(label)
		add_child(label)

func line(n: int) -> String:
	var hero := SYLLABLES[n % 16] + SYLLABLES[n / 16 % 16] + SYLLABLES[n / 256 % 16] + SYLLABLES[n / 4096 % 16]
	return LINE % [hero, DEEDS[n % 5], FOES[n % 7], COLORS[n % 3], n]

func _process(dt: float) -> void:
	var first := frames * labels.size()
	super(dt)
	if frames > WARM_UP + FRAMES:
		return
	wrapped = 0
	for i in labels.size():
		labels[i].text = line(first + i)
		if labels[i].get_content_height() > 18:
			wrapped += 1

func checksum() -> float:
	var characters := 0
	for label in labels:
		characters += label.get_total_character_count()
	return characters + 1000 * wrapped
