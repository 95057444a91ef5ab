extends "res://widgets.gd"

func work() -> void:
	view.size.x = 600 + frames
