extends Node2D
## A state machine that reads, calls and signals other nodes.

signal struck(damage: int)

const Hunter := preload("res://hunter.gd")

var prey: Hunter
var state := &"rest"
var wait := 5
var hp := 1000

func _physics_process(dt: float) -> void:
	match state:
		&"rest":
			wait -= 1
			if wait <= 0:
				enter(&"chase", 20)
		&"chase":
			position += (prey.position - position).normalized() * 60.0 * dt
			wait -= 2 if prey.state == &"rest" else 1
			if wait <= 0:
				enter(&"strike", 3 + prey.hp % 4)
		&"strike":
			prey.hurt(1 + hp % 3)
			wait -= 1
			if wait <= 0:
				enter(&"rest", 4 + hp % 5)

func enter(next: StringName, ticks: int) -> void:
	state = next
	wait = ticks

func hurt(damage: int) -> void:
	hp -= damage
	struck.emit(damage)
