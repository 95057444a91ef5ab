// The platformer sample. Places are cells of its map, counted from the top left.

const SCENE = "assets/scenes/platformer.toml";
const CELL = 16.0;
// From the hero's centre to its feet, and to its side, in pixels.
const HALF_HEIGHT = 9.0;
const HALF_WIDTH = 5.0;

// Where the hero's centre is when it stands at the left edge of that column, on top of that row.
fn standing(column, row) { vec2(column * CELL, row * CELL - HALF_HEIGHT) }

// Puts the hero there at rest.
fn place(position) {
    scene.Player.teleport(position);
    scene.Player.velocity = vec2(0, 0);
    step(2);
    scene.Player
}

fn step_until(what, is_done) {
    for tick in 0..900 {
        if is_done.call() { return; }
        step(1);
    }
    assert(false, `waited in vain for ${what}; the hero is at ${scene.Player.position / CELL}`);
}

fn land() { step_until("a landing", || scene.Player.on_floor); }

fn run_to(column) {
    press("right");
    step_until(`column ${column}`, || scene.Player.position.x >= column * CELL);
}

fn halt() {
    release("right");
    release("left");
    step_until("a halt", || scene.Player.velocity.x == 0.0);
}

// Holds jump until the hero stops rising, or for that many ticks. Gives how far it rose.
fn jump_for(ticks) {
    let hero = scene.Player;
    let start = hero.position.y;
    let top = start;
    press("space");
    for tick in 1..300 {
        step(1);
        if tick == ticks { release("space"); }
        top = min(top, hero.position.y);
        if hero.velocity.y >= 0.0 { break; }
    }
    release("space");
    start - top
}

fn jump() { jump_for(300) }

fn leap_from(column) {
    run_to(column);
    jump();
    land();
}

fn test_it_starts_on_open_flat_ground() {
    load_scene(SCENE);
    let hero = scene.Player;
    let start = hero.position;
    press("right");
    for tick in 0..150 {
        step(1);
        assert(hero.on_floor && !hero.on_wall);
        assert_near(hero.position.y, start.y, 0.01);
    }
    assert_near(hero.velocity.x, hero.run_speed, 0.001);
    assert_eq(hero.Sprite.animation, "run");
    halt();
    assert_eq(hero.Sprite.animation, "idle");
}

fn test_a_held_jump_is_as_high_as_jump_height() {
    load_scene(SCENE);
    let hero = scene.Player;
    for gravity in [200.0, hero.gravity, 3000.0] {
        for height in [8.0, 56.0, 160.0] {
            hero.gravity = gravity;
            hero.jump_height = height;
            land();
            assert_near(jump(), height, 0.11);
        }
    }
}

fn test_letting_go_sooner_jumps_lower() {
    load_scene(SCENE);
    let heights = [];
    for ticks in [1, 6, 12, 60] {
        land();
        heights.push(jump_for(ticks));
    }
    assert(heights[0] > 8.0 && heights[0] < heights[3] / 2.0, `${heights}`);
    for i in 1..4 { assert(heights[i] > heights[i - 1] + 3.0, `${heights}`); }
}

fn test_there_is_no_second_jump_in_the_air() {
    load_scene(SCENE);
    land();
    press("space");
    step(2);
    release("space");
    step(1);
    let before = scene.Player.velocity.y;
    press("space");
    step(1);
    assert(before < 0.0 && scene.Player.velocity.y > before);
}

fn test_coyote_time_allows_a_jump_just_after_a_ledge() {
    load_scene(SCENE);
    for late in [4, 8] {
        let hero = place(standing(56, 21));
        press("left");
        step_until("the plank's end", || !hero.on_floor);
        release("left");
        step(late);
        assert_eq(jump() > 50.0, late == 4);
        land();
    }
}

fn test_a_press_just_before_landing_is_kept() {
    load_scene(SCENE);
    let above = scene.Player.position - vec2(0, 60);
    let hero = place(above);
    let start = time.tick;
    land();
    let fall_ticks = time.tick - start;
    for early in [10, 5] {
        place(above);
        step(fall_ticks - early);
        press("space");
        step(early - 1);
        assert(hero.velocity.y > 0.0);
        step(3);
        assert_eq(hero.velocity.y < 0.0, early == 5);
        release("space");
        step(60);
    }
}

fn test_pushing_into_a_wall_slows_a_fall() {
    load_scene(SCENE);
    let hero = place(standing(98, 10) - vec2(HALF_WIDTH, 0));
    press("right");
    step(30);
    assert(hero.on_wall);
    assert_near(hero.velocity.y, hero.slide_speed, 0.001);
    assert_eq(hero.Sprite.animation, "slide");
    release("right");
    step(10);
    assert(hero.velocity.y > 2.0 * hero.slide_speed);
}

fn test_a_wall_jump_goes_up_and_away_from_either_wall() {
    load_scene(SCENE);
    for wall in [#{ column: 98, key: "right", away: -1 }, #{ column: 95, key: "left", away: 1 }] {
        let hero = place(standing(wall.column, 13) + vec2(wall.away * HALF_WIDTH, 0));
        press(wall.key);
        step(10);
        press("space");
        step(6);
        assert_near(hero.velocity.x, wall.away * hero.kick_speed, 0.001);
        assert(hero.velocity.y < -200.0);
        release("space");
        release(wall.key);
        step(10);
    }
}

fn test_it_runs_over_slopes_without_leaving_the_ground() {
    load_scene(SCENE);
    let hero = place(standing(26, 25));
    let top = hero.position.y;
    press("right");
    for tick in 0..115 {
        step(1);
        assert(hero.on_floor && !hero.on_wall);
        top = min(top, hero.position.y);
    }
    assert_near(top, standing(0, 22).y, 0.01);
    assert_near(hero.position.y, standing(0, 24).y, 0.01);
}

fn test_it_stands_still_on_a_slope() {
    load_scene(SCENE);
    let hero = place(standing(29.5, 22));
    land();
    let spot = hero.position;
    step(60);
    assert_near(hero.floor_normal, vec2(-1, -1).normalized(), 0.001);
    assert_near(hero.position, spot, 0.001);
}

fn test_a_plank_is_jumped_through_stood_on_and_dropped_through() {
    load_scene(SCENE);
    let hero = place(standing(55, 24));
    jump();
    land();
    assert_near(hero.position, standing(55, 21), 0.01);
    press("down");
    press("space");
    step(40);
    assert_near(hero.position, standing(55, 24), 0.01);
}

fn test_the_lift_carries_the_hero_across() {
    load_scene(SCENE);
    let lift = scene.Level.Lift;
    let hero = place(standing(70.5, 15));
    let offset = hero.position - lift.position;
    for tick in 0..178 {
        step(1);
        assert(hero.on_floor);
        assert_near(hero.position - lift.position, offset, 1.5);
    }
    assert_near(hero.position, standing(80.5, 15), 0.1);
}

fn test_the_bridge_is_walked_over_both_ways_and_gives_under_the_hero() {
    load_scene(SCENE);
    let hero = place(standing(104, 8));
    let plank = scene.Bridge.planks[2];
    step(120);
    let at_rest = plank.position.y;
    let lowest = at_rest;
    for way in [#{ key: "right", goal: 116.5 }, #{ key: "left", goal: 104.5 }] {
        press(way.key);
        for tick in 0..120 {
            step(1);
            assert(hero.on_floor && !hero.on_wall, `the hero tripped at ${hero.position / CELL}`);
            lowest = max(lowest, plank.position.y);
            if abs(hero.position.x - way.goal * CELL) < 3.0 { break; }
        }
        assert_near(hero.position, standing(way.goal, 8), 3.0);
        halt();
    }
    assert(lowest > at_rest + 0.5, `${lowest - at_rest}`);
    assert_eq(scene.falls, 0);
}

fn test_the_bridge_is_dropped_through() {
    load_scene(SCENE);
    place(standing(110, 7));
    land();
    step(30);
    press("down");
    press("space");
    step_until("the spikes", || scene.falls == 1);
}

fn test_a_rewound_bridge_plays_on_with_the_same_hashes() {
    load_scene(SCENE);
    place(standing(105, 8));
    run_to(108);
    press("space");
    let hashes = [];
    for tick in 0..90 {
        step(1);
        hashes.push(state_hash());
    }
    for back in [85, 40] {
        rewind(back);
        for hash in hashes.extract(90 - back) {
            step(1);
            assert_eq(state_hash(), hash);
        }
    }
}

fn test_spikes_send_the_hero_back_to_the_start() {
    load_scene(SCENE);
    let start = scene.Player.position;
    let hero = place(standing(40, 24));
    press("right");
    step_until("the spikes", || !hero.visible);
    release("right");
    assert_near(hero.position.x, 42 * CELL, 4);
    step_until("the hero's return", || hero.visible);
    assert_near(hero.position, start, 0.01);
    assert_eq(scene.falls, 1);
    land();
    assert(jump() > 50.0);
}

fn test_after_a_checkpoint_the_hero_comes_back_there() {
    load_scene(SCENE);
    let hero = place(standing(61, 15));
    assert_eq(scene.Level.Checkpoint.Sprite.animation, "lowered");
    run_to(65);
    halt();
    assert_eq(scene.Level.Checkpoint.Sprite.animation, "raised");
    place(standing(76, 16.5));
    step(70);
    assert_eq(scene.falls, 1);
    assert_near(hero.position, standing(63.5, 15), 0.01);
}

fn test_falling_out_of_the_map_counts_as_a_fall() {
    load_scene(SCENE);
    let start = scene.Player.position;
    let hero = place(standing(-3, 25));
    step(90);
    assert_eq(scene.falls, 1);
    assert_near(hero.position, start, 0.01);
}

fn test_a_spark_counts_once() {
    load_scene(SCENE);
    let spark = scene.Level.Spark;
    for visit in 0..2 {
        place(spark.position);
        place(standing(10, 25));
    }
    step(30);
    assert(!spark.alive);
    assert_eq(scene.Hud.Sparks.text, "1 / 17");
}

fn test_a_sign_names_the_key_that_jumps() {
    load_scene(SCENE);
    input.rebind(ACTION_JUMP, ["z"]);
    step(20);
    assert(scene.Hud.Hint.text.contains("Hold Z"));
    assert_near(scene.Hud.Hint.tint.a, 1, 0.001);
    run_to(18);
    assert_near(scene.Hud.Hint.tint.a, 0, 0.001);
}

fn test_the_level_is_played_to_its_end_by_input_alone() {
    load_scene(SCENE);
    let hero = scene.Player;

    // Over the hill, the spikes and the pit, and up the planks.
    leap_from(40.5);
    leap_from(47.5);
    run_to(56);
    halt();
    for plank in 0..2 {
        jump();
        land();
    }
    leap_from(58);

    // Across on the lift.
    let lift = scene.Level.Lift;
    run_to(68);
    halt();
    step_until("the lift", || lift.position.x < lift.from.x + 1.0);
    run_to(70);
    halt();
    step_until("the far side", || lift.position.x > lift.to.x - 1.0);

    // Up the shaft, from wall to wall.
    run_to(97);
    jump();
    for kick in 0..6 {
        step_until("a wall", || hero.on_wall);
        let is_right_wall = hero.wall_normal.x < 0.0;
        release(if is_right_wall { "right" } else { "left" });
        press(if is_right_wall { "left" } else { "right" });
        jump();
        if !is_right_wall && hero.position.y < standing(0, 8).y { break; }
    }
    land();

    // Over the bridge and the last spikes to the beacon.
    leap_from(121.5);
    step_until("the beacon", || scene.has_won);
    step(120);
    assert_eq(scene.falls, 0);
    assert_eq(scene.Level.Beacon.Sprite.animation, "lit");
    assert_eq(hero.Sprite.animation, "cheer");
    assert(scene.Hud.Ending.visible);
    assert(scene.sparks > 0);
    assert(scene.Hud.Ending.Lines.Score.text.contains(`Sparks ${scene.sparks} / 17`));

    release("right");
    press("space");
    step(2);
    assert(!scene.has_won && scene.sparks == 0);
    assert_near(scene.Player.position, standing(6, 25), 0.01);
}
