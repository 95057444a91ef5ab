extends Node2D

## Each key is its time, its value and the curve out of it: 2 is a quadratic ease in, and 0.5 an ease out.
func add_track(animation: Animation, path: NodePath, keys: Array) -> int:
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, path)
	for key: Array in keys:
		animation.track_insert_key(track, key[0], key[1], key[2] if key.size() > 2 else 1.0)
	return track

func add_part(parent: Node, part: String) -> Node2D:
	var node := Node2D.new()
	node.name = part
	parent.add_child(node)
	return node

func populate(count: int) -> void:
	var wave := Animation.new()
	wave.loop_mode = Animation.LOOP_LINEAR
	add_track(wave, ^"Body:position", [[0, Vector2.ZERO, 0.5], [0.4, Vector2(20, -32), 2], [0.7, Vector2(40, 0)]])
	add_track(wave, ^"Body/Arm:rotation", [[0, 0.0], [0.25, 1.0], [0.75, -1.0]])
	add_track(wave, ^"Body:modulate", [[0, Color.WHITE], [0.5, Color(1, 0, 0, 0)]])
	var shown := add_track(wave, ^"Spark:visible", [[0, false], [0.3, true], [0.6, false]])
	wave.value_track_set_update_mode(shown, Animation.UPDATE_DISCRETE)
	var library := AnimationLibrary.new()
	library.add_animation(&"wave", wave)
	for i in count:
		var puppet := add_part(self, "Puppet%d" % i)
		add_part(add_part(puppet, "Body"), "Arm")
		add_part(puppet, "Spark")
		var motion := AnimationPlayer.new()
		motion.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		motion.add_animation_library(&"", library)
		motion.speed_scale = 0.503 + i % 50 * 0.02
		puppet.add_child(motion)
		motion.play(&"wave")
		# A player's first step only starts the animation.
		motion.advance(0)

func checksum() -> float:
	var sum := 0.0
	for puppet in get_children():
		var body: Node2D = puppet.get_node(^"Body")
		sum += body.position.x - body.position.y + 100.0 * (absf(body.get_node(^"Arm").rotation) + body.modulate.a)
		if puppet.get_node(^"Spark").visible:
			sum += 100.0
	return sum / get_child_count()
