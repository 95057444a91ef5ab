extends "res://widgets.gd"

func work() -> void:
	view.scroll_vertical = frames * 97
