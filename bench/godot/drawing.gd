extends Node2D
## What the workloads with a window share. A frame is timed, with no vsync.

const WARM_UP := 20
const FRAMES := 100

var frames := 0

func _process(_dt: float) -> void:
	if frames == WARM_UP:
		print("start")
	if frames == WARM_UP + FRAMES:
		print("end")
		print("%.3f" % call("checksum"))
		get_tree().quit()
	frames += 1

func tint(i: int) -> Color:
	return Color(i % 7 / 6.0, i % 11 / 10.0, i % 13 / 12.0)
