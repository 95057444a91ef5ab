extends Node2D

class Turret extends Node2D:
	var period := 1.0
	var shots := 0
	var scans := 0

	func _ready() -> void:
		var timer := Timer.new()
		timer.timeout.connect(func() -> void: shots += 1)
		add_child(timer)
		timer.start(period)
		scan()

	func scan() -> void:
		scans += 1
		get_tree().create_timer(period + 0.629 / 60.0 + scans % 4 * 0.1).timeout.connect(scan)

func populate(count: int) -> void:
	for i in count:
		var turret := Turret.new()
		turret.period = (6.37 + i % 50) / 60.0
		add_child(turret)

func checksum() -> float:
	var sum := 0
	for i in get_child_count():
		var turret: Turret = get_child(i)
		sum += (turret.shots + 2 * turret.scans) * (1 + i % 7)
	return sum
