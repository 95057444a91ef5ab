## Shapes and walls, for the twins that collide.

static func circle(radius: float) -> Shape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape

static func box(size: Vector2) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape

static func attach(body: Node, shape: Shape2D) -> void:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	body.add_child(holder)

static func wall(centre: Vector2, size: Vector2) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.position = centre
	attach(body, box(size))
	return body
