import "tests/hands" as hands;

const CLOSE = 0.000001;
const SCENE = "assets/scenes/gem_collector.toml";

// Starts a game from the card, at a difficulty from 0 to 2, and gives the paddle.
fn begin(difficulty) {
    load_scene(SCENE);
    hands::tap("up");
    for harder in 0..difficulty { hands::tap("right"); }
    hands::taps(["down", "enter"]);
    scene.Arena.Paddle
}

fn title() { scene.Hud.Card.List.Title.text }

// Points under the lowest thing if it is in the wanted group, and else away from it, until the game ends.
fn play(wanted) {
    for tick in 0..75 * 60 {
        let above = scene.Arena.Falling.children.filter(|thing| thing.position.y < 525);
        if !above.is_empty() {
            let x = above[0].global_position.x;
            point_at(vec2(if above[0].in_group(wanted) { x } else if x < 480 { 720.0 } else { 240.0 }, 500));
        }
        step(1);
        if !scene.playing { return; }
    }
    assert(false, "the game has not ended");
}

fn test_the_paddle_moves_at_500_while_a_direction_is_held() {
    let paddle = begin(0);
    for way in [["right", 100], ["a", -100], ["pad:dpad_left", -100]] {
        let x = paddle.position.x;
        press(way[0]);
        step(12);
        release(way[0]);
        step(5);
        assert_near(paddle.position.x, x + way[1], CLOSE);
    }
}

fn test_opposite_directions_cancel() {
    let paddle = begin(0);
    press("left");
    press("right");
    step(10);
    assert_eq(paddle.global_position.x, 480.0);
}

fn test_the_paddle_follows_the_pointer_only_when_that_moves() {
    let paddle = begin(0);
    point_at(vec2(333, 100));
    step(1);
    assert_eq(paddle.global_position, vec2(333, 498));
    press("right");
    step(12);
    release("right");
    step(10);
    assert_near(paddle.global_position.x, 433, CLOSE);
}

fn test_the_paddle_is_90_wide_and_stays_wholly_between_240_and_720() {
    let paddle = begin(0);
    assert_eq([paddle.Shape.size.x, paddle.Sprite.size.x * paddle.Sprite.scale.x], [90.0, 90.0]);
    for way in [["left", 240.0 + 45], ["right", 720.0 - 45]] {
        press(way[0]);
        step(70);
        release(way[0]);
        assert_eq(paddle.global_position.x, way[1]);
    }
    for way in [[-50, 240.0 + 45], [959, 720.0 - 45]] {
        point_at(vec2(way[0], 300));
        step(1);
        assert_eq(paddle.global_position.x, way[1]);
    }
}

fn test_arrow_keys_on_the_difficulty_do_not_move_the_paddle() {
    load_scene(SCENE);
    hands::tap("up");
    for way in [["right", "Difficulty: Hard"], ["left", "Difficulty: Easy"]] {
        press(way[0]);
        step(90);
        release(way[0]);
        assert_eq([scene.Hud.Card.List.Chosen.text, scene.Arena.Paddle.global_position.x], [way[1], 480.0]);
    }
    press("right");
    hands::taps(["down", "enter"]);
    step(10);
    assert_eq([scene.playing, scene.Arena.Paddle.global_position.x], [true, 480.0]);
}

fn test_arrow_keys_in_play_leave_the_difficulty_alone() {
    let paddle = begin(1);
    press("right");
    step(12);
    assert_near(paddle.global_position.x, 580, CLOSE);
    assert_eq(scene.difficulty.name, "Normal");
}

fn test_things_fall_more_often_and_faster_with_the_difficulty() {
    for (expected, difficulty) in [[6, 150], [8, 220], [12, 300]] {
        begin(difficulty);
        scene.bomb_share = 0;
        let seen = [];
        for tick in 0..6 * 60 + 2 {
            step(1);
            for thing in scene.Arena.Falling.children {
                if thing !in seen { seen.push(thing); }
            }
        }
        assert_eq(seen.len(), expected[0]);
        let y = seen[-1].position.y;
        step(60);
        assert_near(seen[-1].position.y - y, expected[1], CLOSE);
    }
}

fn test_each_gem_and_bomb_is_caught_once_and_a_bomb_costs_a_life() {
    for pair in [[0, [1, 10, 3]], [1, [0, 0, 2]]] {
        begin(0);
        scene.bomb_share = pair[0];
        step(61);
        let thing = scene.Arena.Falling.children[0];
        point_at(thing.global_position);
        step(240);
        assert(!thing.alive);
        assert_eq([scene.gems, scene.score, scene.lives], pair[1]);
    }
}

fn test_losing_focus_pauses_it_and_it_resumes_with_the_paddle_still() {
    let paddle = begin(0);
    step(90);
    press("right");
    step(5);
    focus(false);
    step(1);
    let gem = scene.Arena.Falling.children[0];
    let held = [paddle.position, gem.position, scene.time_left];
    step(200);
    focus(true);
    step(10);
    assert(time.paused && scene.Hud.Pause.visible);
    assert_eq([paddle.position, gem.position, scene.time_left], held);

    hands::tap("enter");
    step(20);
    assert(!time.paused && gem.position.y > held[1].y && scene.time_left < held[2]);
    assert_eq(paddle.position, held[0]);
}

fn test_a_restart_ends_the_pause() {
    begin(0);
    focus(false);
    step(1);
    restart_scene();
    step(1);
    assert(!time.paused);
}

fn test_it_can_be_won_at_each_difficulty() {
    for difficulty in 0..3 {
        begin(difficulty);
        play("gems");
        assert_eq([title(), scene.gems, scene.Hud.Card.visible], ["You win!", 30, true]);
        assert_eq(scene.score, 300 * (difficulty + 1) + to_int(scene.time_left));
    }
}

fn test_it_ends_at_no_lives_and_starts_afresh() {
    begin(2);
    play("bombs");
    assert_eq([title(), scene.lives], ["No lives left", 0]);
    step(120);
    assert_eq(scene.Arena.Falling.children, []);
    hands::tap("pad:south");
    assert_eq([scene.playing, scene.lives, scene.score, scene.Hud.Status.List.Time.text], [true, 3, 0, "75 s"]);
}

fn test_it_ends_after_75_seconds() {
    begin(0);
    let first_tick = time.tick;
    play("nothing");
    assert_eq([title(), time.tick - first_tick + 1], ["Time is up", 75 * 60]);
}

fn test_only_the_best_score_is_saved() {
    begin(2);
    play("gems");
    let best = scene.score;
    begin(0);
    play("gems");
    assert(scene.score < best);
    relaunch();
    load_scene(SCENE);
    assert_eq(scene.Hud.Status.List.Best.text, `Best ${best}`);
}
