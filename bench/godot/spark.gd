extends Node2D

var velocity := Vector2(60, 0).rotated(randf() * TAU)

func _ready() -> void:
	get_tree().create_timer(1.0).timeout.connect(queue_free)

func _physics_process(dt: float) -> void:
	position += velocity * dt
