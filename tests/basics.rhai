import "tests/hands" as hands;

const CLOSE = 0.000001;

fn begin() { load_scene("assets/scenes/basics.toml"); }

fn test_the_constant_mover_goes_4_px_a_tick_on_each_axis() {
    for way in [[["right"], vec2(4, 0)], [["w"], vec2(0, -4)], [["a", "down"], vec2(-4, 4)], [["a", "d"], vec2(0, 0)]] {
        begin();
        for key in way[0] { press(key); }
        for tick in 1..=10 {
            step(1);
            assert_eq(scene.Constant.Player.position, way[1] * tick);
        }
        for key in way[0] { release(key); }
        step(3);
        assert_eq(scene.Constant.Player.position, way[1] * 10);
    }
}

fn test_inertia_adds_the_tunable_push_and_keeps_95_percent() {
    for push in [0.3, 0.1] {
        begin();
        let mover = scene.Inertia.Player;
        assert_eq(mover.push, 0.3);
        mover.push = push;
        let velocity = vec2(0, 0);
        let position = vec2(0, 0);
        press("right");
        press("up");
        for tick in 0..60 {
            if tick == 15 {
                release("right");
                release("up");
            }
            step(1);
            if tick < 15 { velocity += vec2(push, -push); }
            velocity *= 0.95;
            position += velocity;
            assert_near(mover.velocity, velocity, CLOSE);
            assert_near(mover.position, position, CLOSE);
        }
    }
}

fn test_one_press_moves_exactly_one_lane() {
    begin();
    let duck = scene.Lanes.Player;
    press("right");
    step(120);
    assert_eq(duck.position.x, 48.0);
    release("right");
    for move in [["left", 0], ["a", -1], ["pad:dpad_left", -2], ["left", -2], ["up", -2], ["d", -1]] {
        hands::tap(move[0]);
        assert_eq([duck.lane, duck.position], [move[1], vec2(move[1] * 48, 60)]);
    }
    for x in [0.6, 1.0, 0.8] {
        stick("left", vec2(x, 0));
        step(10);
        assert_eq(duck.lane, 0);
    }
}

fn test_two_taps_between_ticks_move_two_lanes() {
    begin();
    for tap in 0..2 {
        press("right");
        release("right");
    }
    step(5);
    assert_eq(scene.Lanes.Player.lane, 2);
}

fn test_each_mover_stays_in_its_bay() {
    begin();
    for way in [["right", "down", 1], ["left", "up", -1]] {
        press(way[0]);
        press(way[1]);
        step(120);
        assert_eq(scene.Constant.Player.position, vec2(123, 147) * way[2]);
        assert_eq(scene.Inertia.Player.position, vec2(123, 147) * way[2]);
        assert_eq(scene.Inertia.Player.velocity, vec2(0, 0));
        release(way[0]);
        release(way[1]);
    }
}

fn test_it_can_be_played_to_the_end_and_again() {
    begin();
    for bay in [scene.Constant, scene.Inertia, scene.Lanes] {
        for tick in 0..900 {
            if !bay.Star.Sprite.visible { break; }
            let gap = bay.Star.position - bay.Player.position;
            hands::steer(gap.x, 4, "left", "right");
            hands::steer(gap.y, 4, "up", "down");
            step(1);
            for key in ["left", "right", "up", "down"] { release(key); }
        }
    }
    assert(scene.Hud.Result.visible);
    assert_eq(scene.Hud.Count.text, "Stars  9 / 9");
    hands::click(scene.Hud.Result.List.Again);
    assert_eq([scene.Hud.Result.visible, scene.Hud.Count.text], [false, "Stars  0 / 9"]);
}
