extends "res://tree.gd"

func _init() -> void:
	stride = 7919
