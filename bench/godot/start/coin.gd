extends Area2D

func _ready() -> void:
	body_entered.connect(func(_body: Node2D) -> void: queue_free())

func _physics_process(dt: float) -> void:
	rotation += dt
