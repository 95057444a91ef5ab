fn test_a_node_path_reads_as_its_node() {
    assert_eq(scene.Lever.door, scene.Door);
    assert_eq(scene.Lever.others, [()]);
    assert_eq(scene.Switch.door, scene.Lever.Handle);
    assert_eq(scene.Switch.others, [scene.Rat, scene.Switch]);
    scene.Lever.pull();
    assert(!scene.Door.visible);
}

fn test_it_reads_as_nothing_once_the_node_has_gone() {
    scene.Door.free();
    assert_eq(scene.Lever.door, ());
    step(1);
    let door = scene.add("Node", #{ name: "Door" });
    assert_eq(scene.Lever.door, door);
}

fn test_a_script_may_give_it_a_node() {
    let lever = scene.add("Node", #{ script: "scripts/lever.rhai", door: scene.Bat });
    assert_eq(lever.door, scene.Bat);
    lever.door = scene.Rat;
    scene.Rat.reparent(scene.Door);
    assert_eq(lever.door.name, "Rat");
    lever.door = ();
    assert_eq(lever.door, ());
}

fn test_a_file_tunable_is_a_path() {
    assert_eq(scene.instantiate(scene.Lever.loot).position, vec2(3, 4));
    assert_eq(scene.instantiate(scene.Switch.loot).position, vec2(1, 2));
}
