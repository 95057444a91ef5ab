extends CharacterBody2D

@export var speed := 220.0

func _physics_process(_dt: float) -> void:
	velocity = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * speed
	move_and_slide()
