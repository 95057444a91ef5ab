// The rules of the top-down game, and a whole game played on a pad.

const VAULT = "assets/scenes/top_down/vault.toml";
// How far from a crate's centre the hero stands to push it, in pixels.
const BEHIND = 46.0;
// No errand of the hero's takes this many ticks.
const PATIENCE = 1200;

fn tap(binding) {
    press(binding);
    release(binding);
    step(1);
}

fn hold(key, ticks) {
    press(key);
    step(ticks);
    release(key);
}

fn hearts() { scene.Player.Life.hearts }

fn enter_vault(start) {
    scene.enter(VAULT, start);
    step(1);
}

fn remove_slimes() {
    for slime in group("slimes") { slime.free(); }
    step(1);
}

fn are_spikes_at(position) { scene.Level.tile_info(position)?.class == "Spikes" }

// Pushes the stick for one tick, but dashes through a slime that is near, and over spikes.
fn steer(push) {
    let at = scene.Player.position;
    let slime = group("slimes").find(|slime| slime.global_position.distance_to(at) < 60.0);
    if slime != () && scene.Player.cooldown_left <= 0.0 {
        stick("left", at.direction_to(slime.global_position));
        tap("pad:east");
    } else if are_spikes_at(at + push * 8.0) && !scene.Player.is_dashing() {
        stick("left", push);
        tap("pad:east");
    } else {
        stick("left", push);
        step(1);
    }
}

fn walk_to(goal) {
    for tick in 0..PATIENCE {
        let at = scene.Player.position;
        let distance = at.distance_to(goal);
        if distance < 5.0 { return; }
        let path = scene.Level.find_path(at, goal);
        let push = at.direction_to(if path.len() > 1 { path[0] } else { goal });
        steer(push * clamp(distance / 40.0, 0.35, 1.0));
    }
    assert(false, `the hero is stuck at ${scene.Player.position}, on the way to ${goal}`);
}

// Walks up behind a crate, and pushes it along `way` until it is level with the plate.
fn shove(crate, way, plate) {
    walk_to(crate.global_position - way * BEHIND);
    for tick in 0..PATIENCE {
        if (plate.global_position - crate.global_position).dot(way) < 6.0 { return; }
        steer(scene.Player.position.direction_to(crate.global_position - way * 10.0));
    }
    assert(false, `the crate is stuck at ${crate.global_position}`);
}

// Nearest first. One may be picked up on the way to another.
fn collect_all(name) {
    while !group(name).is_empty() {
        let at = scene.Player.position;
        let places = group(name).map(|pickup| pickup.global_position);
        places.sort(|a, b| a.distance_to(at) - b.distance_to(at));
        walk_to(places[0]);
    }
}

fn test_the_door_rattles_before_it_lets_the_hero_in() {
    let door = scene.Level.Door;
    door.open();
    step(3);
    assert_eq([door.Sprite.position.x, door.Sprite.frame, door.Threshold.disabled], [2.0, 0, true]);
    step(24);
    assert_eq([door.Sprite.position.x, door.Sprite.frame, door.Threshold.disabled], [0.0, 2, false]);
    assert_eq(await door.Motion.signal("finished"), "open");
    assert_eq(door.Sprite.frame, 3);
}

fn test_the_game_can_be_won_with_every_gem_through_input_alone() {
    let hall = scene.Level;
    shove(hall.WestCrate, vec2(0, -1), hall.WestPlate);
    walk_to(hall.EastCrate.global_position + vec2(0, BEHIND));
    walk_to(hall.EastCrate.global_position + vec2(BEHIND, 30));
    shove(hall.EastCrate, vec2(-1, 0), hall.EastPlate);
    walk_to(scene.Player.position + vec2(0, BEHIND));
    assert(!hall.Door.is_open);
    shove(hall.EastCrate, vec2(0, -1), hall.EastPlate);
    assert(hall.Door.is_open);
    collect_all("gems");
    walk_to(vec2(480, 170));
    stick("left", vec2(0, -1));
    step(30);
    assert_eq(scene.Level.map, "assets/maps/vault.tmx");

    collect_all("gems");
    collect_all("keys");
    walk_to(scene.Level.Chest.global_position + vec2(0, 60));
    stick("left", vec2(0, -1));
    step(90);
    assert(scene.Hud.Ending.visible);
    assert_eq(scene.Hud.Ending.Lines.Title.text, "The moonstone is yours!");
    assert(scene.Hud.Ending.Lines.Score.text.starts_with("13 of 13 gems"));

    stick("left", vec2(0, 0));
    tap("pad:south");
    assert_eq([scene.Level.map, scene.gems, hearts()], ["assets/maps/hall.tmx", 0, 3]);
}

fn test_the_middle_of_the_hall_is_safe() {
    step(600);
    assert_eq(hearts(), 3);
    assert(group("slimes").all(|slime| !slime.is_awake));
}

fn test_the_music_plays_until_the_game_is_over() {
    assert_eq(audio.current_music, "assets/sounds/keep_music.ogg");
    scene.finish(false);
    assert_eq(audio.current_music, ());
}

fn test_a_slime_finds_its_way_round_the_fountain() {
    let slime = group("slimes")[0];
    slime.global_position = vec2(168, 438);
    slime.sight = 400;
    scene.Player.teleport(vec2(168, 250));
    step(270);
    assert_eq(hearts(), 2);
}

fn test_a_blow_throws_the_hero_back_and_the_next_must_wait() {
    let slime = group("slimes")[0];
    slime.global_position = vec2(500, 270);
    step(10);
    assert_eq(hearts(), 2);
    assert(scene.Player.position.x < 450.0);
    step(60);
    assert_eq(hearts(), 2);
    step(10);
    assert_eq(hearts(), 1);
}

fn test_a_dash_bursts_a_slime() {
    let slime = group("slimes")[0];
    slime.global_position = vec2(560, 270);
    tap("left_shift");
    step(10);
    assert_eq([slime.alive, hearts()], [false, 3]);
}

fn test_losing_the_last_heart_ends_the_game_until_it_is_started_again() {
    let slime = group("slimes")[0];
    slime.global_position = vec2(500, 270);
    step(360);
    assert_eq([hearts(), scene.Hud.Ending.Lines.Title.text], [0, "The keep wins this time"]);
    let grave = scene.Player.position;
    tap("left_shift");
    hold("d", 30);
    assert_near(scene.Player.position, grave, 0.01);
    tap("enter");
    assert_eq([hearts(), scene.is_over, scene.Player.speed], [3, false, 220.0]);
}

fn test_a_plate_is_held_down_by_a_crate_and_not_by_the_hero() {
    let plate = scene.Level.WestPlate;
    scene.Player.teleport(plate.global_position);
    step(2);
    assert(!plate.is_down);
    scene.Player.teleport(vec2(480, 270));
    for pair in [[vec2(0, 0), true], [vec2(0, 60), false]] {
        scene.Level.WestCrate.teleport(plate.position + pair[0]);
        step(2);
        assert_eq([plate.is_down, scene.Level.Door.is_open], [pair[1], false]);
    }
}

fn test_a_crate_left_against_a_wall_goes_home() {
    let crate = scene.Level.EastCrate;
    scene.Player.teleport(crate.global_position + vec2(0, BEHIND));
    hold("w", 120);
    assert_near(crate.global_position.y, 126 + 18, 1);
    step(200);
    assert_near(crate.position, crate.home, 0.01);
}

fn test_spikes_hurt_a_walker_but_a_dash_clears_them() {
    let below = vec2(1128, 405);
    enter_vault(below);
    remove_slimes();
    hold("w", 12);
    step(90);
    assert_eq(hearts(), 2);
    assert(scene.Player.position.y > 386.0, "they throw the hero back");

    scene.Player.teleport(below);
    tap("left_shift");
    step(30);
    assert_eq(hearts(), 2);
    assert(scene.Player.position.y < 334.0);
}

fn test_a_heart_heals_but_not_past_the_most() {
    enter_vault(vec2(720, 780));
    scene.Player.Life.hearts = 2;
    assert_eq(group("hearts").len(), 2);
    for heart in group("hearts") {
        scene.Player.teleport(heart.global_position);
        step(2);
        assert_eq([heart.alive, hearts()], [false, 3]);
    }
}

fn test_the_chest_stays_shut_without_the_key() {
    enter_vault(vec2(720, 250));
    remove_slimes();
    hold("w", 40);
    assert(!scene.is_over);
    assert(scene.Hud.Hint.Text.text.starts_with("Locked"));
}

fn test_a_crate_stays_upright_against_a_brazier() {
    let crate = scene.Level.WestCrate;
    crate.global_position = vec2(330, 370);
    scene.Player.teleport(vec2(330, 320));
    hold("s", 60);
    assert(crate.global_position.y > 400.0);
    assert_eq(crate.rotation, 0.0);
}
