fn tap(binding) {
    press(binding);
    release(binding);
    step(1);
}

fn test_a_bullet_kills_one_enemy_whose_gem_flies_to_the_player() {
    for enemy in scene.Enemies.children.extract(0, 2) { enemy.teleport(vec2(60, 0)); }
    scene.Bullets.instantiate("assets/scenes/bullet.toml");
    step(20);
    assert_eq([scene.kills, scene.gems, scene.Enemies.children.len()], [1, 1, scene.size]);
}

fn test_each_upgrade_menu_pauses_until_a_choice() {
    for menu in 0..2 {
        for gem in 0..15 { scene.collect(); }
        step(2);
        assert_eq([time.paused, scene.Hud.Menu.List.Choices.children.len()], [true, 3]);
        tap("enter");
        assert(!time.paused);
    }
}

fn test_a_touch_ends_the_game_and_the_best_score_is_kept() {
    scene.kills = 7;
    scene.Player.health = 0.1;
    let enemy = scene.Enemies.children[0];
    enemy.teleport(vec2(0, 0));
    step(3);
    assert_eq(scene.Hud.Menu.List.Title.text, "Overrun, with 7 kills");
    tap("enter");
    assert_eq([scene.kills, time.paused], [0, false]);
    relaunch();
    assert_eq(scene.best, 7);
}
