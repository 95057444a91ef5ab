import "tests/common" as common;

const FAMILY = ["Family", "A", "Child", "B"];

fn each(hook, names) { names.map(|name| `${hook} ${name}`) }

fn family() {
    load_scene("assets/family.toml");
    Log.take()
}

fn test_ready_runs_children_first_and_update_parents_first() {
    assert_eq(family(), each("ready", ["Child", "A", "B", "Family"]));
    step(1);
    assert_eq(Log.take(), each("update", FAMILY) + each("draw", FAMILY));
}

fn test_a_tick_runs_timers_updates_area_signals_frees_and_draws() {
    let area = scene.add("Area");
    area.add("CollisionShape", #{ shape: "circle", radius: 5 });
    scene.add("CharacterMover").add("CollisionShape", #{ shape: "circle", radius: 5 });
    area.on("entered", || Log.note("entered"));
    common::tracer(scene, "Kept");
    let lost = common::tracer(scene, "Lost");
    scene.after(0, || { Log.note("timer"); lost.free(); });
    Log.take();
    step(1);
    assert_eq(Log.take(), ["timer", "update Kept", "entered", "freed Lost", "draw Kept"]);
}

fn test_a_node_added_in_a_tick_is_drawn_in_it_and_updates_in_the_next() {
    scene.after(0, || common::tracer(scene, "New"));
    step(2);
    assert_eq(Log.take(), ["ready New", "draw New", "update New", "draw New"]);
}

fn test_a_scene_change_frees_children_first_and_then_starts_the_next() {
    family();
    step(1);
    restart_scene();
    Log.take();
    step(1);
    let upward = ["Child", "A", "B", "Family"];
    assert_eq(Log.take(), each("update", FAMILY) + each("freed", upward) + each("ready", upward) + each("draw", FAMILY));
}

fn test_a_node_that_frees_itself_as_its_scene_starts_never_plays() {
    change_scene("assets/collected.toml");
    step(2);
    assert_eq(Log.take(), ["ready Coin", "freed Coin"]);
}

fn below(node) { node.children.reduce(|all, child| all + [child] + below(child), []) }

fn test_tree_order_holds_while_nodes_come_and_go_anywhere() {
    load_scene("assets/hud.toml");
    let ballast = Hud.add("Node");
    for count in 0..200 { ballast.add("Node"); }
    for round in 0..60 {
        let nodes = [scene] + below(scene);
        for count in 0..3 {
            let parent = nodes[random_int(0, nodes.len() - 1)];
            nodes.push(if random() < 0.3 { parent.add("Node") } else { common::tracer(parent, `N${round}_${count}`) });
        }
        if random() < 0.5 { nodes[random_int(1, nodes.len() - 1)].free(); }
        let expected = below(scene).filter(|node| node.has("last_dt")).map(|node| `update ${node.name}`);
        step(1);
        assert_eq(Log.take().filter(|line| line.starts_with("update")), expected);
    }
}

fn test_time_counts_ticks_and_seconds() {
    assert_eq([time.tick, time.seconds, time.scale, time.paused], [0, 0.0, 1.0, false]);
    step(90);
    assert_eq([time.tick, time.seconds], [90, 1.5]);
}

fn test_the_time_scale_stretches_dt_timers_and_moves() {
    let node = common::tracer(scene, "Slow");
    let mover = scene.add("CharacterMover", #{ velocity: vec2(120, 0) });
    mover.add("CollisionShape");
    time.scale = 0.5;
    scene.after(0.5, || Log.score = time.tick);
    step(60);
    mover.move_and_slide();
    assert_eq([node.last_dt, time.seconds, Log.score, mover.position.x], [0.5 / 60, 0.5, 60, 1.0]);
}

fn test_a_time_scale_of_zero_still_updates() {
    let node = common::tracer(scene, "Frozen");
    time.scale = 0;
    scene.after(0.01, || Log.note("timer"));
    step(1);
    assert_eq([Log.take(), node.last_dt], [["ready Frozen", "update Frozen", "draw Frozen"], 0.0]);
}

fn test_a_pause_stops_all_but_what_runs_when_paused() {
    family();
    scene.A.runs_when_paused = true;
    for node in [scene.A.Child, scene.B] {
        node.after(0, || Log.note(`timer ${node.name}`));
        node.tween("position.x", 60, 1);
    }
    time.paused = true;
    step(1);
    assert_eq(Log.take(), ["timer Child", "update A", "update Child"] + each("draw", FAMILY));
    assert_eq([scene.A.Child.position.x, scene.B.position.x, time.seconds], [1.0, 0.0, 0.0]);
    time.paused = false;
    step(1);
    assert_eq([Log.take()[0], scene.B.position.x], ["timer B", 1.0]);
}
