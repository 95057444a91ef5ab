extends Node2D

const COIN := preload("res://coin.tscn")

@onready var score: Label = $Hud/Score

func _ready() -> void:
	print("start")
	for i in int(OS.get_cmdline_user_args()[1]):
		var coin: Area2D = COIN.instantiate()
		coin.position = Vector2(40 + i * 24, 0)
		add_child(coin)

func _physics_process(_dt: float) -> void:
	var coins := get_tree().get_node_count_in_group(&"coins")
	score.text = "%d left" % coins
	print("end")
	print(coins)
	get_tree().quit()
