// The player starts at (480, 270), with free floor all round.
const START = vec2(480, 270);
const CLOSE = 0.000001;

// The share of the way to top speed that is covered in that many ticks.
fn share(ticks) { 1.0 - exp(-12.0 * ticks / 60.0) }

fn test_the_tunables_have_their_defaults() {
    let player = scene.Player;
    assert_eq([player.speed, player.acceleration], [220.0, 12.0]);
    assert_eq([player.dash_speed, player.dash_time, player.dash_cooldown], [600.0, 0.15, 0.6]);
}

fn test_it_stands_still_without_input() {
    step(30);
    assert_eq(scene.Player.position, START);
}

fn test_every_key_and_pad_button_walks_its_way() {
    let ways = [
        [vec2(-1, 0), ["a", "left", "pad:dpad_left"]],
        [vec2(1, 0), ["d", "right", "pad:dpad_right"]],
        [vec2(0, -1), ["w", "up", "pad:dpad_up"]],
        [vec2(0, 1), ["s", "down", "pad:dpad_down"]],
    ];
    for way in ways {
        for binding in way[1] {
            relaunch();
            press(binding);
            step(1);
            assert_near(scene.Player.velocity, way[0] * 220 * share(1), CLOSE);
            assert_near(scene.Player.position, START + scene.Player.velocity / 60, CLOSE);
        }
    }
}

fn test_each_tick_closes_the_same_share_of_the_gap() {
    press("d");
    for tick in 1..=30 {
        step(1);
        assert_near(scene.Player.velocity, vec2(220 * share(tick), 0), CLOSE);
    }
    release("d");
    step(10);
    assert_near(scene.Player.velocity.x, 220 * share(30) * (1 - share(10)), CLOSE);
}

fn test_a_diagonal_is_no_faster() {
    press("d");
    press("s");
    step(20);
    assert_near(scene.Player.velocity, vec2(1, 1).normalized() * 220 * share(20), CLOSE);
}

fn test_opposite_keys_cancel() {
    press("a");
    press("d");
    step(10);
    assert_eq(scene.Player.position, START);
}

fn test_the_stick_sets_the_speed_up_to_the_top() {
    for pair in [[vec2(0.1, 0.1), 0.0], [vec2(0.5, 0), 110.0], [vec2(-0.6, 0.8), 220.0], [vec2(1, 1), 220.0]] {
        relaunch();
        stick("left", pair[0]);
        step(10);
        assert_near(scene.Player.velocity, pair[0].normalized() * pair[1] * share(10), 0.001);
    }
}

fn test_speed_and_acceleration_can_be_tuned() {
    scene.Player.speed = 100;
    scene.Player.acceleration = 60;
    press("d");
    step(1);
    assert_near(scene.Player.velocity.x, 100 * (1 - exp(-1)), CLOSE);
}

fn test_the_sprite_faces_the_last_way_across() {
    for pair in [["a", -1.0], ["w", -1.0], ["pad:dpad_right", 1.0], ["s", 1.0], ["pad:dpad_left", -1.0]] {
        press(pair[0]);
        step(2);
        release(pair[0]);
        step(2);
        assert_eq(scene.Player.Sprite.scale, vec2(pair[1], 1));
    }
    stick("left", vec2(0.3, 0));
    step(1);
    assert_eq(scene.Player.Sprite.scale.x, 1.0);
}

fn test_a_wall_stops_it() {
    press("w");
    step(90);
    assert_near(scene.Player.position, vec2(480, 126 + scene.Player.Feet.radius), 0.1);
    assert_near(scene.Player.velocity, vec2(0, 0), CLOSE);
    assert(scene.Player.on_wall);
}

fn test_it_slides_along_a_wall_without_gaining_speed() {
    let top = 126 + scene.Player.Feet.radius;
    scene.Player.teleport(vec2(480, top));
    stick("left", vec2(0.6, -0.8));
    step(60);
    assert_near(scene.Player.position.y, top, 0.1);
    assert_near(scene.Player.velocity, vec2(0.6 * 220 * share(60), 0), 0.001);
}

fn test_it_needs_only_a_mover_with_a_sprite() {
    let mover = scene.add("CharacterMover", #{ script: "scripts/top_down.rhai" });
    mover.add("Sprite");
    mover.add("CollisionShape");
    press("a");
    step(5);
    assert_near(mover.velocity.x, -220 * share(5), CLOSE);
    assert_eq(mover.Sprite.scale.x, -1.0);
}

fn test_no_walk_or_dash_leaves_the_room() {
    scene.Player.dash_speed = 2000;
    for turn in 0..100 {
        stick("left", vec2(1, 0).rotated(random() * TAU));
        press("pad:east");
        release("pad:east");
        step(46);
        let at = scene.Player.position;
        assert_eq(at, at.clamp(vec2(36, 126), vec2(924, 504)));
    }
}
