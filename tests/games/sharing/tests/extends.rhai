fn test_an_heir_has_its_bases_fields_and_may_replace_a_default() {
    assert_eq([scene.Rat.hp, scene.Bat.hp, scene.Queen.hp], [3, 10, 10]);
    assert_eq(scene.Queen.height, 11);
}

fn test_hooks_are_inherited_and_scenes_set_inherited_tunables() {
    step(2);
    assert_eq([scene.Bat.position.x, scene.Queen.position.x], [2.0, 14.0]);
}

fn test_the_bases_own_calls_reach_the_replacement() {
    assert_eq(scene.Rat.notes, ["ready as enemy"]);
    assert_eq(scene.Bat.notes, ["ready as flier"]);
    assert_eq(scene.Queen.notes, ["ready as queen flier", "crowned"]);
}

fn test_base_reaches_the_replaced_function_at_each_level() {
    for enemy in [scene.Rat, scene.Bat, scene.Queen] { enemy.hurt(3); }
    assert_eq([scene.Rat.hp, scene.Bat.hp, scene.Queen.hp], [1, 5, 7]);
    let queen = scene.Queen;
    queen.hurt(9);
    assert_eq(queen.notes[-1], "last words");
    await || !queen.alive;
    assert_eq(time.tick, 6);
}

fn test_runs_is_true_of_a_script_and_its_bases() {
    let runs = |node| ["enemy", "flier", "queen"].map(|name| node.runs(`scripts/${name}.rhai`));
    assert_eq(runs.call(scene.Queen), [true, true, true]);
    assert_eq(runs.call(scene.Rat), [true, false, false]);
    assert_eq(runs.call(scene.Door), [false, false, false]);
}
