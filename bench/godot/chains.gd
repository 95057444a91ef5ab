extends Node2D

const Bodies := preload("res://bodies.gd")
const LINKS := 20
const LINK_LENGTH := 16.0
const SPACING := 64.0
const TILT := 0.6

var links: Array[RigidBody2D] = []

func populate(count: int) -> void:
	var space := get_world_2d().space
	PhysicsServer2D.area_set_param(space, PhysicsServer2D.AREA_PARAM_GRAVITY, 1200.0)
	PhysicsServer2D.area_set_param(space, PhysicsServer2D.AREA_PARAM_LINEAR_DAMP, 0.0)
	PhysicsServer2D.area_set_param(space, PhysicsServer2D.AREA_PARAM_ANGULAR_DAMP, 0.0)
	var ceiling := StaticBody2D.new()
	add_child(ceiling)
	var box := Bodies.box(Vector2(4, LINK_LENGTH))
	var step := Vector2(0, LINK_LENGTH).rotated(TILT)
	for i in count:
		var top := Vector2(i / LINKS * SPACING, 0) + step * (i % LINKS)
		var link := RigidBody2D.new()
		link.position = top + step / 2.0
		link.rotation = TILT
		Bodies.attach(link, box)
		add_child(link)
		var pin := PinJoint2D.new()
		pin.position = top
		pin.node_a = (links[-1] if i % LINKS > 0 else ceiling).get_path()
		pin.node_b = link.get_path()
		# With the default, the joints come up to 20 px apart.
		pin.bias = 0.9
		add_child(pin)
		links.append(link)

func report() -> void:
	for link in links:
		print("%.3f %.3f %.4f" % [link.position.x, link.position.y, link.rotation])
