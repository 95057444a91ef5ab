fn frames_over(ticks) {
    let seen = [];
    for tick in 0..ticks { step(1); seen.push(scene.Hero.Sprite.frame); }
    seen
}

fn test_it_is_a_sprite_one_frame_large_and_stands_still_until_played() {
    let sprite = scene.Hero.Sprite;
    sprite.flip_x = true;
    assert_eq([sprite.size, sprite.origin, sprite.flip_x], [vec2(8, 4), vec2(4, 2), true]);
    sprite.frame = 2;
    step(30);
    assert_eq([sprite.animation, sprite.frame], ["", 2]);
}

fn test_a_loop_keeps_exact_time_though_it_is_played_in_every_tick() {
    let sprite = scene.Hero.Sprite;
    for tick in 1..=600 {
        sprite.play("walk");
        step(1);
        assert_eq(sprite.frame, (tick / 6) % 3);
    }
}

fn test_one_that_does_not_loop_finishes_once_and_can_play_again() {
    let sprite = scene.Hero.Sprite;
    sprite.on("finished", || { scene.Hero.z += 1; });
    sprite.play("hit");
    assert_eq(frames_over(5), [0, 0, 1, 1, 1]);
    assert_eq(scene.Hero.z, 0);
    step(1);
    assert_eq([scene.Hero.z, sprite.playing], [1, false]);
    step(30);
    assert_eq([scene.Hero.z, sprite.frame], [1, 1]);
    sprite.play("hit");
    assert_eq([sprite.frame, sprite.playing], [0, true]);
}

fn test_another_animation_starts_from_its_first_frame() {
    let sprite = scene.Hero.Sprite;
    sprite.animation = "walk";
    step(13);
    sprite.animation = "walk";
    assert_eq(sprite.frame, 2);
    sprite.animation = "hit";
    assert_eq(sprite.frame, 0);
}

fn test_pause_and_both_scales_apply() {
    let sprite = scene.Hero.Sprite;
    sprite.play("walk");
    time.paused = true;
    assert_eq(frames_over(7)[6], 0);
    scene.Hero.runs_when_paused = true;
    time.scale = 2;
    assert_eq(frames_over(3), [0, 0, 1]);
    sprite.speed_scale = 3;
    assert_eq(frames_over(3), [2, 0, 1]);
    sprite.playing = false;
    assert_eq(frames_over(2), [1, 1]);
    sprite.stop();
    assert_eq(frames_over(2), [0, 0]);
}

fn test_an_unknown_animation_names_the_nearest() {
    assert(scene.Hero.Sprite.has_animation("walk") && !scene.Hero.has_animation("walk"));
    let name = ["wa", "kl"].reduce(|sum, part| sum + part, "");
    let message = "";
    try { scene.Hero.Sprite.play(name); } catch (error) { message = `${error}`; }
    assert(message.contains("did you mean `walk`?"));
}

fn test_a_script_can_give_it_everything_at_once() {
    let sprite = scene.add("AnimatedSprite", #{
        animation: "spin", frame: 1, texture: "assets/sheet.png", frame_size: vec2(8, 4),
        animations: #{ spin: #{ frames: [0, 1, 2], fps: 60 } },
    });
    step(1);
    assert_eq(sprite.frame, 2);
    assert_eq(sprite.animations, #{ spin: #{ frames: [0, 1, 2], fps: 60.0, looping: true } });
}
