import "scripts/util" as util;
import "tests/common" as common;

fn test_initializers_see_earlier_fields_with_overrides_applied() {
    assert_eq([scene.Slime.hp, scene.Slime.half, scene.Slime.doubled], [3, 1.5, 6]);
    assert_eq([scene.Boss.hp, scene.Boss.half, scene.Boss.doubled], [20, 10.0, 40]);
}

fn test_this_is_the_node_in_initializers_helpers_and_modules() {
    assert_eq(scene.Boss.title, "Boss cross");
    assert_eq(scene.Boss.body, scene.Boss.Body);
    assert_eq([scene.Boss.name_by_helper(), scene.Slime.name_by_module()], ["Boss", "Slime"]);
}

fn test_the_outermost_override_wins_and_takes_the_tunables_type() {
    let boss = scene.Boss;
    assert_eq([scene.Slime.speed, boss.speed], [20.0, 5.0]);
    assert_eq(type_of(boss.speed), "f64");
    assert_eq([boss.glow, boss.home, boss.route], [color(1, 0, 0), vec2(3, 4), [vec2(1, 2), vec2(3, 4)]]);
    assert(scene.Slime.Body.visible && !boss.Body.visible);
}

fn test_each_node_has_its_own_arrays_and_maps() {
    scene.Slime.bag.push("key");
    scene.Slime.stats.last.x = 7;
    assert_eq([scene.Slime.bag, scene.Boss.bag], [["key"], []]);
    assert_eq([scene.Slime.stats.last, scene.Boss.stats.last], [vec2(7, 0), vec2(0, 0)]);
}

fn test_a_local_is_a_copy_of_a_field() {
    let bag = scene.Slime.bag;
    bag.push(1);
    assert_eq(scene.Slime.bag, []);
}

fn test_a_float_field_stores_an_integer_as_a_float() {
    scene.Slime.half = 1;
    assert_eq(scene.Slime.half / 2, 0.5);
    scene.Slime.set("speed", 3);
    assert_eq(scene.Slime.speed / 2, 1.5);
}

fn test_a_tunable_keeps_its_type_and_a_field_need_not() {
    common::fails(|| scene.Slime.speed = "fast", "the tunable `speed` has the type float");
    common::fails(|| scene.Slime.max_hp = 1.5, "the tunable `max_hp` has the type int");
    scene.Slime.target = scene.Boss;
    scene.Slime.target.hp -= 5;
    assert_eq(scene.Boss.hp, 15);
}

fn test_a_colour_tunable_takes_a_colours_text() {
    scene.Slime.glow = "#00ff00";
    assert_eq(scene.Slime.glow, color(0, 1, 0));
}

fn test_a_chain_reaches_through_children_and_properties() {
    scene.Boss.Body.scale.x = -2;
    scene.Boss.Body.tint.a *= 0.5;
    assert_eq([scene.Boss.Body.scale, scene.Boss.Body.tint.a], [vec2(-2, 1), 0.5]);
}

fn test_a_field_comes_before_a_child_of_its_name() {
    let child = scene.Slime.add("Node", #{ name: "hp" });
    assert_eq([scene.Slime.hp, scene.Slime.find("hp")], [3, child]);
}

fn test_a_wrong_name_is_an_error_with_the_nearest() {
    let name = "Slime";
    common::fails(|| scene.get(name).sped, "did you mean `speed`");
    common::fails(|| { let slime = scene.get(name); slime.sped = 1; }, "did you mean `speed`");
    common::fails(|| scene.get(name).get("hpp"), "did you mean `hp`");
}

fn test_get_set_and_has() {
    let slime = scene.Slime;
    slime.set("position", vec2(1, 2));
    slime.set("hp", 9);
    assert_eq(["position", "hp", "Body"].map(|name| slime.get(name)), [vec2(1, 2), 9, slime.Body]);
    assert(["position", "hp", "Body", "hurt", "free"].all(|name| slime.has(name)));
    assert(!["velocity", "move_and_slide", "ARMOUR", ""].some(|name| slime.has(name)));
}

fn test_get_and_set_follow_dots_as_tween_does() {
    scene.set("Slime.Body.tint.a", 0.25);
    assert_eq([scene.Slime.Body.tint.a, scene.Slime.get("Body.tint.a")], [0.25, 0.25]);
    let dotted = scene.add("Node", #{ name: "v1.2" });
    assert_eq(scene.get("v1.2"), dotted);
}

fn test_a_local_may_share_a_globals_name() {
    let input = input.axis(ACTION_UI_LEFT, ACTION_UI_RIGHT) + 1;
    let scene = 5;
    let time = || input + scene;
    assert_eq(time.call(), 6.0);
    assert_eq([1, 2].map(|Log| Log + scene), [6, 7]);
}

fn test_a_method_is_that_of_the_nodes_own_script() {
    assert_eq(scene.Names.attack(scene.Boss), 19);
    assert_eq(scene.Slime.bite(scene.Names), "not a slime");
    assert_eq([scene.Boss.hurt(), scene.Slime.hp], [18, 3]);
}

fn test_a_scripts_function_never_replaces_an_arrays() {
    let names = scene.Names;
    names.push(3);
    assert_eq(names.items, [1, 2, 30]);
    assert_eq([names.reset(), names.take(), names.exit()], ["cleared", "taken", "left"]);
    assert_eq(names.items, []);
}

fn test_reserved_words_are_ordinary_names() {
    assert_eq([scene.Names.spawn(1), scene.Names.go(), scene.Names.tag, scene.Names.len], [2, 5, "mine", 4]);
    assert_eq([scene.Names.new(), scene.Names.spawn_later()], [6, [2, 3]]);
    step(1);
    assert_eq(#{ default: 1, new: 2 }.new, 2);
}

fn test_imports_and_constants_reach_every_function() {
    assert_eq([util::big(2), util::LIMIT, scene.Slime.gold(1)], [40, 20, 2]);
    assert_eq([1].map(|n| util::double(n) + util::LIMIT), [22]);
}

fn test_a_sort_may_compare_by_floats() {
    let points = [vec2(0.5, 0), vec2(0.1, 0), vec2(0.3, 0)];
    points.sort(|a, b| a.x - b.x);
    assert_eq(points.map(|point| point.x), [0.1, 0.3, 0.5]);
}

fn test_an_integer_serves_as_a_float() {
    assert_eq([sqrt(4), lerp(0, 10, 1), move_toward(0, 5, 2), clamp(7, 0, 2.5)], [2.0, 10.0, 2.0, 2.5]);
    scene.rotation_degrees = 90;
    assert_near(scene.rotation, PI / 2, 0.000001);
    assert_eq(vec2(0, 0).normalized(), vec2(0, 0));
}

fn test_values_that_are_not_finite_are_refused() {
    let mover = scene.add("CharacterMover", #{ position: vec2(1, 2) });
    let shape = mover.add("CollisionShape");
    for bad in [sqrt(-1), exp(1000)] {
        common::fails(|| mover.position.x = bad, "finite");
        common::fails(|| mover.global_position = vec2(0, bad), "finite");
        common::fails(|| mover.rotation = bad, "finite");
        common::fails(|| mover.scale *= bad, "finite");
        common::fails(|| mover.velocity.y += bad, "finite");
        common::fails(|| mover.teleport(vec2(bad, 0)), "finite");
        common::fails(|| mover.tween("position.x", bad, 1), "finite");
        common::fails(|| mover.add("Node", #{ rotation: bad }), "finite");
        common::fails(|| mover.after(bad, || ()), "seconds");
        common::fails(|| time.scale = bad, "time.scale");
    }
    assert_eq([mover.position, mover.velocity, mover.children], [vec2(1, 2), vec2(0, 0), [shape]]);
}
