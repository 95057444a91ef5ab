extends "res://widgets.gd"

func work() -> void:
	for i in count:
		var cells := list.get_child(i).get_children()
		cells[0].text = "%s %d" % [GOODS[(i + frames) % 5], i + frames]
		cells[1].button_pressed = (i + frames) % 2 == 0
		cells[2].text = "Buy for %d" % ((i + frames) % 990 + 10)
