extends "res://drawing.gd"

# So that `main.gd` leaves the timing to the frames.
var warm_up := 1000000
var lights: Array[PointLight2D] = []

func populate(size: int) -> void:
	var ambient := CanvasModulate.new()
	ambient.color = Color("#202020")
	add_child(ambient)
	var square := OccluderPolygon2D.new()
	square.polygon = PackedVector2Array([Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	for i in 144:
		# At most 15 lights reach one item, so the floor is in tiles.
		var tile := ColorRect.new()
		tile.position = Vector2(i % 16, i / 16) * 60
		tile.size = Vector2(60, 60)
		tile.color = Color("#808080")
		add_child(tile)
		var wall := LightOccluder2D.new()
		wall.occluder = square
		wall.position = tile.position + Vector2(30, 30)
		add_child(wall)
	var glow := GradientTexture2D.new()
	glow.gradient = Gradient.new()
	glow.gradient.colors = PackedColorArray([Color.WHITE, Color.BLACK])
	glow.width = 256
	glow.height = 256
	glow.fill = GradientTexture2D.FILL_RADIAL
	glow.fill_from = Vector2(0.5, 0.5)
	glow.fill_to = Vector2(1, 0.5)
	for i in size:
		var light := PointLight2D.new()
		light.texture = glow
		light.color = tint(i)
		light.energy = 0.5
		light.shadow_enabled = true
		light.shadow_filter = Light2D.SHADOW_FILTER_PCF5
		lights.append(light)
		add_child(light)

func _process(dt: float) -> void:
	for i in lights.size():
		lights[i].position = Vector2((i * 137 + frames * 2) % 960, i % 8 * 60 + 60)
	super(dt)

func checksum() -> float:
	return lights.size()
