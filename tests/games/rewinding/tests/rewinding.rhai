fn test_every_tick_comes_back() {
    let hashes = [];
    for tick in 0..40 {
        hashes.push(state_hash());
        if tick % 10 == 0 { press("d"); } else if tick % 10 == 5 { release("d"); }
        step(1);
    }
    for ticks in [0, 1, 7, 2, 30] {
        rewind(ticks);
        if ticks > 0 { assert_eq(state_hash(), hashes[time.tick]); }
    }
    assert_eq(time.tick, 0);
}

fn test_it_goes_into_the_middle_of_a_step_and_on_to_the_same_end() {
    press("d");
    step(100);
    let end = state_hash();
    rewind(75);
    assert_eq([scene.position.x, scene.rings, save.get("rings", 0), scene.children.len()], [25.0, 4, 4, 4]);
    step(75);
    assert_eq(state_hash(), end);
}

fn test_keys_and_what_the_test_set_are_as_they_were() {
    scene.position.y = 5;
    press("d");
    step(10);
    scene.position.y = 9;
    release("d");
    step(10);
    rewind(20);
    step(3);
    assert_eq(scene.position, vec2(3, 5));
}

fn test_it_goes_back_over_a_change_of_scene() {
    step(12);
    let first = scene;
    load_scene("assets/main.toml");
    step(3);
    rewind(4);
    assert_eq([scene, scene.rolls.len()], [first, 11]);
}

fn test_it_cannot_go_back_before_the_launch() {
    step(5);
    relaunch();
    step(2);
    for ticks in [3, -1] {
        let cause = "";
        try { rewind(ticks); } catch (error) { cause = `${error}`; }
        assert(cause.contains("0 to 2"), cause);
    }
    rewind(2);
    assert_eq(time.tick, 0);
}
