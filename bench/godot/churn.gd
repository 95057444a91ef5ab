extends Node2D

const RATE := 60
const SPARK := preload("res://spark.tscn")

var warm_up := 80
var size := 0
var ticks := 0
var made := 0

func populate(count: int) -> void:
	size = count

func _physics_process(_dt: float) -> void:
	ticks += 1
	while made * RATE < ticks * size:
		add_child(SPARK.instantiate())
		made += 1

func checksum() -> float:
	return get_tree().get_node_count_in_group(&"sparks")
