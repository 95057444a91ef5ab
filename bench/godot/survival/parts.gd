## What the game's scenes are made of.

const ENEMIES := 2
const GEMS := 4

static var texture := PlaceholderTexture2D.new()
static var circles := {}

static func add_circle(body: CollisionObject2D, radius: float, layer: int, mask: int) -> void:
	if radius not in circles:
		circles[radius] = CircleShape2D.new()
		circles[radius].radius = radius
	var holder := CollisionShape2D.new()
	holder.shape = circles[radius]
	body.add_child(holder)
	body.collision_layer = layer
	body.collision_mask = mask
	if body is Area2D:
		body.monitorable = layer != 0
		body.monitoring = mask != 0

static func add_sprite(node: Node) -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = texture
	node.add_child(sprite)
	return sprite
