fn height() { scene.Gate.Sprite.position.y }

fn test_keys_are_reached_on_their_ticks() {
    let motion = scene.Gate.Motion;
    let task = motion.play("open");
    assert_eq([motion.animation, motion.length, motion.playing], ["open", 0.4, true]);
    step(11);
    assert(!scene.Gate.Shape.disabled);
    step(1);
    assert(scene.Gate.Shape.disabled);
    assert_near(height(), -8, 1e-9);
    await motion.signal("clank");
    assert_eq([time.tick, height(), motion.playing, task.running], [24, -32.0, false, false]);
    scene.Gate.Sprite.position.y = 5;
    step(2);
    assert_eq(height(), 5.0);
}

fn test_numbers_vectors_and_colours_blend_and_the_rest_steps() {
    let gate = scene.Gate;
    gate.Sign.text = "before";
    gate.Motion.play("kinds");
    assert_eq(gate.Sign.text, "before");
    gate.Motion.seconds = 0.5;
    assert_eq([gate.Sprite.scale, gate.Sprite.tint.g, gate.Sprite.z], [vec2(2, 3), 0.5, 5]);
    assert_eq([gate.Sprite.rotation, gate.Sign.text, scene.Lamp.rotation], [0.0, "shut", 0.5]);
    step(30);
    assert_eq([gate.Sprite.rotation, gate.Sign.text], [1.0, "#ffffff"]);
}

fn test_a_scene_starts_its_loop_and_each_pass_signals_once() {
    assert_eq(scene.Lamp.glow, 2.0);
    step(75);
    assert_near(scene.Lamp.glow, 3, 1e-9);
    assert_eq(scene.Lamp.heard, ["began", 7, "ended", "began"]);
    scene.Lamp.heard = [];
    scene.Lamp.Motion.speed_scale = -90;
    step(1);
    assert_eq(scene.Lamp.heard, ["began", "ended", 7, "began", "ended"]);
    assert_near(scene.Lamp.Motion.seconds, 0.75, 1e-9);
}

fn test_a_function_waits_for_it_and_loses_no_tick() {
    scene.Lamp.Motion.stop();
    scene.Lamp.open(scene.Gate);
    step(23);
    assert_eq(scene.Lamp.heard, []);
    step(30);
    assert_eq(scene.Lamp.heard, ["opened"]);
    step(1);
    assert_eq(scene.Lamp.heard, ["opened", "waited"]);
}

fn test_play_leaves_its_animation_alone_and_cancels_another() {
    let motion = scene.Gate.Motion;
    let first = motion.play("slide");
    step(10);
    motion.playing = false;
    step(10);
    assert_eq(motion.play("slide"), first);
    step(10);
    assert_near(height(), 20, 1e-9);
    let second = motion.play("open");
    assert(!first.running && second.running);
    assert_eq(height(), 0.0);
    motion.animation = "slide";
    step(1);
    assert(!second.running && motion.playing);
}

fn test_cancelling_holds_it_and_stopping_goes_back() {
    let motion = scene.Gate.Motion;
    let task = motion.play("slide");
    step(10);
    task.cancel();
    step(10);
    assert(!motion.playing);
    assert_near(height(), 10, 1e-9);
    task = motion.play("slide");
    step(5);
    motion.stop();
    step(5);
    assert_eq([height(), motion.seconds, motion.playing, task.running], [0.0, 0.0, false, false]);
    task = motion.play("slide");
    scene.Gate.free();
    await task;
    assert(time.tick < 35);
}

fn test_it_plays_backwards_from_the_end() {
    let motion = scene.Gate.Motion;
    motion.speed_scale = -2;
    let task = motion.play("slide");
    assert_eq(height(), 60.0);
    await task;
    assert_eq([time.tick, height()], [30, 0.0]);
}

fn test_a_fade_starts_from_the_animation_that_goes_on_or_from_what_is_there() {
    let motion = scene.Gate.Motion;
    motion.play("slide");
    step(10);
    scene.Gate.Sprite.rotation = 1;
    let task = motion.play("lowered", 0.5);
    assert_near(height(), 10, 1e-9);
    step(15);
    assert_near(height(), (25 + 100) / 2.0, 1e-9);
    assert_near(scene.Gate.Sprite.rotation, 1.5, 1e-9);
    assert(task.running);
    motion.play("slide", 0.5);
    step(15);
    assert_near(height(), (62.5 + 15) / 2, 1e-9);
    await motion.play("lowered", 0.25);
    assert_eq([time.tick, height()], [55, 100.0]);
}

fn test_it_follows_the_pause_and_the_time_scale() {
    scene.Gate.Motion.play("slide");
    time.paused = true;
    step(10);
    time.paused = false;
    time.scale = 0.5;
    step(10);
    assert_near(height(), 5, 1e-9);
}

fn test_an_overshoot_out_of_range_is_skipped() {
    await scene.Gate.Motion.play("shrink");
    assert_eq(scene.Gate.Shape.radius, 0.25);
}

fn test_a_script_gives_a_table_and_may_animate_players() {
    let node = scene.add("Node");
    let motion = node.add("AnimationPlayer", #{ animation: "run", name: "Motion", animations: #{ run: #{
        position: [[0, vec2(0, 0)], [1, vec2(60, 0)]],
        "parent.Gate.Motion.animation": [[0.5, "slide"]],
    } } });
    assert(motion.has_animation("run") && !motion.has_animation("walk"));
    step(40);
    assert_near(node.position, vec2(40, 0), 1e-9);
    assert_near(height(), 10, 1e-9);
    motion.animations = #{ run: #{ "Motion.seconds": [[0, 0.9], [1, 0.1]] } };
    step(5);
    assert(motion.playing);
}

fn test_it_rewinds_into_a_fade() {
    scene.Gate.Motion.play("slide");
    step(10);
    let task = scene.Gate.Motion.play("open", 0.3);
    step(40);
    let end = state_hash();
    rewind(35);
    assert(task.running && height() > 0);
    step(35);
    assert_eq([state_hash(), height()], [end, -32.0]);
}
