import "tests/hands" as hands;

const CLOSE = 0.000001;
// Left, right, up and down, for each player.
const KEYS = [
    ["a", "d", "w", "s"],
    ["j", "l", "i", "k"],
    ["f", "h", "t", "g"],
    ["numpad_4", "numpad_6", "numpad_8", "numpad_5"],
];
const WAYS = [vec2(-1, 0), vec2(1, 0), vec2(0, -1), vec2(0, 1)];

// Chooses the number of players on the card, and gives all four skaters.
fn begin(players) {
    load_scene("assets/scenes/tag.toml");
    for more in 2..players { hands::tap("down"); }
    hands::tap("enter");
    scene.Skaters.children
}

fn chase(quarry) {
    let chaser = scene.it;
    let keys = KEYS[chaser.number - 1];
    for tick in 0..600 {
        let gap = quarry.position - chaser.position;
        hands::steer(gap.x, 5, keys[0], keys[1]);
        hands::steer(gap.y, 5, keys[2], keys[3]);
        step(1);
        if scene.it != chaser { break; }
    }
    for key in keys { release(key); }
}

fn test_two_three_or_four_can_play() {
    for players in 2..=4 {
        let skaters = begin(players);
        assert_eq(skaters.filter(|skater| skater.visible).len(), players);
        assert_eq(skaters.filter(|skater| skater.visible && skater.It.visible), [scene.it]);
        press("numpad_4");
        step(1);
        release("numpad_4");
        assert_eq(skaters[3].velocity.x, if players == 4 { -1.0 } else { 0.0 });
    }
}

fn test_each_players_keys_and_pad_move_only_their_skater() {
    for player in 0..4 {
        for (pad, way) in ["pad:dpad_left", "pad:dpad_right", "pad:dpad_up", "pad:dpad_down"] {
            let bindings = [KEYS[player][way], pad];
            if player == 0 { bindings.push(["left", "right", "up", "down"][way]); }
            for binding in bindings {
                let skaters = begin(4);
                press(binding, player + 1);
                step(1);
                release(binding, player + 1);
                for (skater, index) in skaters {
                    assert_eq(skater.velocity, if index == player { WAYS[way] } else { vec2(0, 0) });
                }
            }
        }
    }
}

fn test_each_tick_keeps_nine_tenths_and_then_adds_one() {
    let red = begin(2)[0];
    let x = red.position.x;
    press("d");
    for speed in [1, 1.9, 2.71, 3.439] {
        step(1);
        x += speed;
        assert_near(red.velocity, vec2(speed, 0), CLOSE);
        assert_near(red.position.x, x, CLOSE);
    }
}

fn test_speed_is_capped_at_10() {
    let red = begin(2)[0];
    press("d");
    press("s");
    step(1);
    assert_eq(red.velocity, vec2(1, 1));
    step(20);
    assert_near(red.velocity, vec2(1, 1).normalized() * 10, CLOSE);
}

fn test_below_a_tenth_it_stops() {
    let red = begin(2)[0];
    press("d");
    step(1);
    release("d");
    step(21);
    assert_near(red.velocity.x, pow(0.9, 21), CLOSE);
    let at = red.position;
    step(1);
    assert_eq([red.velocity, red.position], [vec2(0, 0), at]);
}

fn test_the_boards_stop_a_skater() {
    let red = begin(2)[0];
    press("a");
    press("w");
    step(60);
    assert_eq([red.position, red.velocity], [vec2(84, 108), vec2(0, 0)]);
}

fn test_a_touch_passes_it_on_and_cannot_be_returned_for_a_second() {
    let skaters = begin(2);
    let first = scene.it;
    let second = skaters[2 - first.number];
    chase(second);
    assert_eq([scene.it, first.It.visible, second.It.visible], [second, false, true]);
    first.stand();
    first.position = second.position;
    step(59);
    assert_eq(scene.it, second);
    step(1);
    assert_eq(scene.it, first);
}

fn test_a_round_can_be_played_to_the_end_and_again() {
    let skaters = begin(2);
    let started = time.tick;
    let first = scene.it;
    chase(skaters[2 - first.number]);
    press(KEYS[first.number - 1][2]);
    step(started + 30 * 60 - 2 - time.tick);
    assert(!scene.Hud.Card.visible);
    step(1);
    assert(scene.Hud.Card.visible);
    assert_eq(scene.Hud.Card.List.Title.text, `${first.name} wins!`);
    assert_near(skaters[0].seconds_as_it + skaters[1].seconds_as_it, 30, CLOSE);

    hands::click(scene.Hud.Card.List.Three);
    assert_eq([scene.Hud.Card.visible, scene.playing.len(), scene.Hud.Clock.text], [false, 3, "30"]);
}

fn test_two_who_were_never_it_draw() {
    begin(3);
    step(30 * 60);
    assert_eq(scene.Hud.Card.List.Title.text, "A draw!");
}

fn test_on_a_split_screen_each_half_follows_its_skater() {
    // The card's last button.
    let skaters = begin(5);
    step(30);
    assert(scene.Split.visible && !skaters[2].visible);
    assert_near(skaters[0].View.to_screen(skaters[0].position), vec2(240, 270), CLOSE);
    assert_near(skaters[1].View.to_screen(skaters[1].position), vec2(720, 270), CLOSE);
}
