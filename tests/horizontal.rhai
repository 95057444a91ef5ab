import "tests/hands" as hands;

const CLOSE = 0.000001;

fn begin() {
    load_scene("assets/scenes/horizontal.toml");
    scene.Player
}

fn test_a_held_direction_accelerates_at_600_up_to_300() {
    for way in [["right", 1], ["d", 1], ["pad:dpad_right", 1], ["left", -1], ["a", -1], ["pad:dpad_left", -1]] {
        let cart = begin();
        let expected = cart.position;
        press(way[0]);
        for tick in 1..=60 {
            step(1);
            let speed = way[1] * min(600.0 * tick / 60, 300.0);
            expected.x += speed / 60;
            assert_near(cart.speed, speed, CLOSE);
            assert_near(cart.position, expected, CLOSE);
        }
        release(way[0]);
    }
}

fn test_both_figures_are_tunables() {
    begin();
    let cart = scene.add("Node", #{ script: "scripts/horizontal.rhai", acceleration: 1200, max_speed: 50 });
    cart.add("Sprite", #{ name: "Sprite" });
    cart.add("Node", #{ name: "Wheels" });
    press("right");
    for speed in [20, 40, 50, 50] {
        step(1);
        assert_near(cart.speed, speed, CLOSE);
    }
}

fn test_letting_go_stops_it_at_once() {
    let cart = begin();
    press("right");
    step(40);
    let at = cart.position;
    release("right");
    step(1);
    assert_eq([cart.speed, cart.position], [0.0, at]);
    press("right");
    step(1);
    assert_near(cart.speed, 10, CLOSE);
}

fn test_opposite_directions_stop_it() {
    let cart = begin();
    press("right");
    step(40);
    press("left");
    step(1);
    assert_eq(cart.speed, 0.0);
}

fn test_its_edge_stops_at_the_screens_edge_and_that_zeroes_its_speed() {
    let cart = begin();
    assert_eq(cart.Sprite.size.x * cart.Sprite.scale.x, 96.0);
    for way in [["right", 960.0 - 48], ["left", 48.0]] {
        press(way[0]);
        for tick in 0..300 {
            step(1);
            if cart.position.x == way[1] { break; }
        }
        for tick in 0..5 {
            assert_eq([cart.position.x, cart.speed], [way[1], 0.0]);
            step(1);
        }
        release(way[0]);
    }
    press("right");
    step(1);
    assert_near(cart.speed, 10, CLOSE);
}

fn test_it_can_be_played_to_the_end_and_again() {
    let cart = begin();
    for tick in 0..1200 {
        hands::steer(scene.Star.position.x - cart.position.x, 1, "left", "right");
        step(1);
        if scene.Hud.Result.visible { break; }
    }
    assert(scene.Hud.Result.visible);
    assert_eq(scene.Hud.Count.text, "Stars  6 / 6");

    hands::steer(0, 1, "left", "right");
    step(1);
    press("left");
    step(1);
    assert_near(cart.speed, -10, CLOSE);
    hands::tap("enter");
    assert_eq([scene.Hud.Result.visible, scene.Hud.Count.text], [false, "Stars  0 / 6"]);
}
