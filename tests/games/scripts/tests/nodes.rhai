import "tests/common" as common;

fn names(nodes) { nodes.map(|node| node.name) }

fn test_parent_children_and_find() {
    assert_eq(names(scene.children), ["Slime", "Boss", "Names"]);
    assert_eq([scene.Boss.Body.parent, scene.parent], [scene.Boss, ()]);
    assert_eq([scene.find("Boss/Body"), scene.Slime.find("../Boss")], [scene.Boss.Body, scene.Boss]);
    assert(scene.find("Nobody") == () && scene.find("Boss") != ());
}

fn test_add_gives_a_child_that_is_ready() {
    let sprite = scene.add("Sprite", #{ position: vec2(1, 2), tint: "#ff0000", groups: ["fx"] });
    assert_eq([sprite.parent, sprite.position, sprite.tint], [scene, vec2(1, 2), color(1, 0, 0)]);
    assert_eq(group("fx"), [sprite]);
    common::tracer(sprite, "New");
    assert_eq(Log.take(), ["ready New"]);
}

fn test_instantiate_sets_properties_and_fields_before_initializers() {
    let slime = scene.instantiate("assets/slime.toml", #{ name: "Third", max_hp: 8, target: scene.Boss });
    assert_eq([scene.Third, slime.hp, slime.title, slime.target], [slime, 8, "Third calm", scene.Boss]);
    assert_eq(slime.speed, 20.0);
}

fn test_instantiate_takes_values_as_a_scene_writes_them() {
    let slime = scene.instantiate("assets/slime.toml", #{ position: [1, 2], home: [3, 4], glow: "#ff0000" });
    assert_eq([slime.position, slime.home, slime.glow], [vec2(1, 2), vec2(3, 4), color(1, 0, 0)]);
}

fn test_a_failed_instantiate_leaves_nothing_behind() {
    let given = #{};
    given["max_hpp"] = 1;
    common::fails(|| scene.instantiate("assets/slime.toml", given), "did you mean `max_hp`");
    assert_eq([scene.children.len(), group("enemies").len()], [3, 2]);
}

fn test_free_takes_a_subtree_at_the_end_of_the_tick() {
    let boss = scene.Boss;
    let body = boss.Body;
    boss.free();
    boss.free();
    assert(!boss.alive && !body.alive);
    assert_eq(boss.hp, 20);
    step(1);
    assert_eq([names(scene.children), names(group("enemies"))], [["Slime", "Names"], ["Slime"]]);
    boss.free();
}

fn test_a_freed_nodes_handle_names_it_and_never_reaches_another() {
    let boss = scene.Boss;
    boss.free();
    step(1);
    let other = scene.instantiate("assets/slime.toml");
    assert(!boss.alive && boss != other);
    let uses = [
        || boss.hp, || boss.position.x = 1, || boss.hurt(1), || boss.Body, || boss.children, || boss.add("Node"),
        || boss.after(1, || ()), || boss.tween("position.x", 1, 1), || boss.emit("hurt"), || boss.has("hp"),
    ];
    for use in uses { common::fails(use, "`Boss` has been freed"); }
}

fn test_groups_keep_the_order_of_joining() {
    scene.Names.add_to_group("enemies");
    scene.Names.add_to_group("enemies");
    scene.Slime.remove_from_group("enemies");
    assert(scene.Names.in_group("enemies") && !scene.Slime.in_group("enemies"));
    scene.Slime.add_to_group("enemies");
    assert_eq([names(group("enemies")), group("none")], [["Boss", "Names", "Slime"], []]);
}

fn test_long_lists_of_children_and_members_follow_every_change() {
    let nest = scene.add("Node");
    let eggs = [];
    for count in 0..20 {
        eggs.push(nest.add("Node", #{ groups: ["eggs"] }));
        assert_eq([nest.children, group("eggs")], [eggs, eggs]);
    }
    let copy = nest.children;
    copy.clear();
    group("eggs").reverse();
    assert_eq([nest.children, group("eggs")], [eggs, eggs]);
    eggs[0].remove_from_group("eggs");
    assert_eq(group("eggs").len(), 19);
    eggs.pop().free();
    step(1);
    assert_eq([nest.children, group("eggs")], [eggs, eggs.extract(1)]);
}

fn test_children_can_be_freed_and_added_in_a_loop_over_them() {
    for child in scene.children {
        child.free();
        scene.add("Sprite");
    }
    step(1);
    assert_eq(names(scene.children), ["Sprite", "Sprite", "Sprite"]);
}

fn test_teleport_sets_the_position_in_the_parent() {
    scene.Boss.position = vec2(100, 0);
    scene.Boss.Body.teleport(vec2(5, 6));
    assert_eq(scene.Boss.Body.global_position, vec2(105, 6));
}

fn test_nodes_nest_only_so_deep() {
    common::fails(|| { let node = scene; loop { node = node.add("Node"); } }, "the limit is 256 levels");
}

fn test_autoloads_outlive_a_scene_change() {
    let old = scene;
    Log.score = 7;
    Hud.Score.position.x = 50;
    change_scene("assets/family.toml");
    assert_eq(scene, old);
    step(1);
    assert(!old.alive);
    assert_eq([scene.name, Log.score, Hud.Score.position.x, group("enemies")], ["Family", 7, 50.0, []]);
}

fn test_restart_scene_starts_the_current_one_afresh() {
    load_scene("assets/slime.toml");
    scene.hp = 1;
    restart_scene();
    step(1);
    assert_eq(scene.hp, 3);
}

fn test_the_last_scene_change_of_a_tick_wins() {
    change_scene("assets/family.toml");
    change_scene("assets/slime.toml");
    step(1);
    assert_eq([scene.name, Log.take()], ["Slime", []]);
}

fn test_load_scene_drops_a_change_that_was_waiting() {
    change_scene("assets/family.toml");
    load_scene("assets/slime.toml");
    step(1);
    assert_eq(scene.name, "Slime");
}

fn test_relaunch_starts_autoloads_time_and_random_numbers_afresh() {
    let first = random();
    Log.score = 7;
    step(5);
    relaunch();
    assert_eq([Log.score, time.tick, random()], [0, 0, first]);
}

fn test_random_numbers_keep_to_their_ranges() {
    let seen = #{};
    for draw in 0..500 {
        let unit = random();
        let ranged = random_range(-2, 3);
        assert(unit >= 0 && unit < 1 && ranged >= -2 && ranged < 3);
        seen[`${random_int(1, 3)}`] = true;
    }
    assert_eq(seen.keys(), ["1", "2", "3"]);
}

fn test_the_window() {
    assert_eq([window.size, window.focused, window.fullscreen], [vec2(320, 180), true, false]);
    window.fullscreen = true;
    assert(window.fullscreen);
}

fn test_the_state_hash_sees_fields_properties_and_tasks() {
    let changes = [
        || scene.Slime.bag.push(1), || scene.Slime.position.x = 1, || random(), || scene.Slime.heal_later(1),
        || scene.Slime.listen_to(Log), || scene.add_to_group("all"), || step(1),
    ];
    for change in changes {
        let before = state_hash();
        assert_eq(state_hash(), before);
        change.call();
        assert(state_hash() != before);
    }
}

fn read_through(items) {
    let found = [];
    for i in 0..items.len() { found.push([items[i].position, items[i].position.y, items[i].name, items[i].hp]); }
    found
}

fn test_a_member_is_read_through_an_item_that_was_a_node_at_first() {
    let slime = scene.Slime;
    slime.position = vec2(1, 2);
    let own = [vec2(1, 2), 2.0, "Slime", slime.hp];
    for round in 0..5 { assert_eq(read_through([slime, slime]), [own, own]); }
    let stand_in = #{ position: #{ y: "far" }, name: ["a map"] };
    assert_eq(read_through([slime, stand_in]), [own, [#{ y: "far" }, "far", ["a map"], ()]]);
    common::fails(|| read_through([slime, "text"]), "has no property `position`");
    slime.free();
    step(1);
    common::fails(|| read_through([scene.Boss, slime]), "has been freed");
}

fn write_through(items) {
    for i in 0..items.len() {
        items[i].hp += 2;
        items[i].position.x = i + 1;
        items[i].Body.rotation -= 0.5;
    }
    items
}

fn test_a_member_is_assigned_through_an_item_that_was_a_node_at_first() {
    let slime = scene.Slime;
    slime.position = vec2(0, 7);
    for round in 0..5 { write_through([slime, slime]); }
    assert_eq([slime.hp, slime.position, slime.Body.rotation], [23, vec2(2, 7), -5.0]);
    slime.hp = 0.5;
    let stand_in = #{ hp: "a", position: vec2(0, 0), Body: #{ rotation: 1 } };
    assert_eq(write_through([slime, stand_in])[1], #{ hp: "a2", position: vec2(2, 0), Body: #{ rotation: 0.5 } });
    assert_eq(slime.hp, 2.5);
    common::fails(|| write_through([slime, slime.Body]), "has no property, field or child `hp`");
    slime.free();
    step(1);
    common::fails(|| write_through([scene.Boss, slime]), "has been freed");
}
