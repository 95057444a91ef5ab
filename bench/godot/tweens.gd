extends Node2D

class Moth extends Node2D:
	var seconds := 1.0
	var flights := 0

	func _ready() -> void:
		flit()

	func flit() -> void:
		flights += 1
		var tween := create_tween().set_parallel()
		tween.tween_property(self, ^"modulate:a", float(flights % 2), seconds)
		var to := position + Vector2(100, flights % 3 * 50)
		tween.tween_property(self, ^"position", to, seconds).set_trans(Tween.TRANS_SINE)
		tween.finished.connect(flit)

func populate(count: int) -> void:
	for i in count:
		var moth := Moth.new()
		moth.seconds = (15.9999 + i % 50) / 60.0
		add_child(moth)

func checksum() -> float:
	var sum := 0.0
	for moth: Moth in get_children():
		sum += moth.position.x + moth.position.y + 100.0 * moth.modulate.a
	return sum / get_child_count()
