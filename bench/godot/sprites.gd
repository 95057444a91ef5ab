extends "res://drawing.gd"

class Dot extends Node2D:
	var velocity: Vector2

	func _process(dt: float) -> void:
		position += velocity * dt
		if position.x < 0.0 or position.x > 960.0:
			velocity.x = -velocity.x
		if position.y < 0.0 or position.y > 540.0:
			velocity.y = -velocity.y

# So that `main.gd` leaves the timing to the frames.
var warm_up := 1000000

func populate(size: int) -> void:
	var image := Image.create(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(Color(1, 1, 1, 0.5))
	var texture := ImageTexture.create_from_image(image)
	for i in size:
		var dot := Dot.new()
		dot.position = Vector2(i * 37 % 960, i * 91 % 540)
		dot.velocity = Vector2(cos(i), sin(i)) * 120.0
		var sprite := Sprite2D.new()
		sprite.texture = texture
		sprite.rotation = i
		sprite.modulate = tint(i)
		dot.add_child(sprite)
		add_child(dot)

func checksum() -> float:
	var sum := 0.0
	for dot: Dot in get_children():
		sum += dot.position.x + dot.position.y
	return sum / get_child_count()
