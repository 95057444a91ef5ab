import "tests/build" as build;

fn hero(at, velocity) {
    build::mover(at, build::circle(8), #{ name: "Hero", script: "scripts/held.rhai", held: velocity })
}

fn test_entering_and_leaving_signal_once_at_any_speed() {
    for speed in [120, 60000] {
        let area = build::area(vec2(50, 0), build::box(10, 10), #{});
        area.add("CollisionShape", build::circle(7));
        let mover = hero(vec2(0, 0), vec2(speed, 0));
        step(25);
        assert_eq(area.overlapping(), if speed == 120 { [mover] } else { [] });
        step(25);
        assert_eq([area.heard, area.overlapping()], [["+Hero", "-Hero"], []]);
        build::empty();
    }
}

fn test_only_the_path_that_was_taken_counts() {
    build::block(100, -500, 110, 500);
    let on_path = build::area(vec2(92, 150), build::circle(2), #{});
    let off_path = build::area(vec2(46, 150), build::circle(2), #{});
    let mover = hero(vec2(0, 0), vec2(18000, 18000));
    step(1);
    mover.held = vec2(0, 0);
    mover.teleport(vec2(0, 0));
    step(1);
    mover.position = vec2(92, 300);
    step(1);
    assert_eq([on_path.heard, off_path.heard], [["+Hero", "-Hero"], []]);
}

fn test_a_fast_area_senses_what_it_passes_unless_teleported() {
    build::body("StaticBody", vec2(100, 0), build::box(1, 100), #{ name: "Wall" });
    hero(vec2(200, 0), vec2(0, 0));
    let bullet = build::area(vec2(0, 0), build::circle(1), #{});
    step(1);
    bullet.position.x = 300;
    step(1);
    bullet.teleport(vec2(0, 0));
    step(1);
    assert_eq(bullet.heard, ["+Hero", "-Hero"]);
    bullet.heard = [];
    bullet.senses_walls = true;
    bullet.mask = ["default"];
    bullet.position.x = 300;
    step(1);
    assert_eq(bullet.heard, ["+Wall", "-Wall"]);
}

fn test_a_node_that_is_freed_inside_exits_once() {
    let area = build::area(vec2(0, 0), build::circle(20), #{});
    let mover = hero(vec2(0, 0), vec2(0, 0));
    step(2);
    mover.free();
    step(3);
    assert_eq([area.heard, area.overlapping()], [["+Hero", "-Hero"], []]);
}

fn test_a_node_that_is_freed_as_it_enters_exits_once() {
    let area = build::area(vec2(50, 0), build::circle(20), #{});
    area.on("entered", |node| node.free());
    hero(vec2(0, 0), vec2(120, 0));
    step(60);
    assert_eq(area.heard, ["+Hero", "-Hero"]);
}

fn test_an_area_that_is_freed_says_that_all_have_exited() {
    let log = scene.add("Node", #{ script: "scripts/listener.rhai" });
    let area = build::area(vec2(0, 0), build::circle(20), #{});
    area.on("exited", |node| log.emit("exited", node));
    hero(vec2(0, 0), vec2(0, 0));
    step(2);
    area.free();
    step(3);
    assert_eq(log.heard, ["-Hero"]);
}

fn test_a_change_of_mask_or_shape_keeps_the_signals_paired() {
    let area = build::area(vec2(0, 0), build::circle(20), #{});
    let mover = hero(vec2(0, 0), vec2(0, 0));
    step(1);
    area.mask = ["ghosts"];
    step(1);
    mover.layers = ["ghosts"];
    step(1);
    area.Shape.disabled = true;
    step(1);
    assert_eq(area.heard, ["+Hero", "-Hero", "+Hero", "-Hero"]);
}

fn test_areas_sense_each_other_and_falling_bodies() {
    let trap = build::area(vec2(0, 100), build::box(50, 2), #{ name: "Trap" });
    let scent = build::area(vec2(25, 100), build::circle(4), #{ name: "Scent" });
    build::body("DynamicBody", vec2(0, 0), build::circle(4), #{ name: "Ball" });
    step(60);
    assert_eq([trap.heard, scent.heard], [["+Scent", "+Ball", "-Ball"], ["+Trap"]]);
}

fn test_a_mover_that_runs_in_a_pause_is_sensed_in_it() {
    let area = build::area(vec2(50, 0), build::circle(5), #{ runs_when_paused: true });
    let mover = hero(vec2(0, 0), vec2(120, 0));
    mover.runs_when_paused = true;
    time.paused = true;
    step(25);
    assert_eq([area.heard, area.overlapping()], [["+Hero"], [mover]]);
}

fn test_a_long_list_of_overlaps_follows_every_change() {
    let area = build::area(vec2(0, 0), build::box(1000, 1000), #{ mask: ["movers"] });
    let movers = [];
    for count in 0..21 { movers.push(build::mover(vec2(0, 0), build::circle(1), #{})); }
    let outsider = movers.pop();
    outsider.teleport(vec2(5000, 0));
    step(1);
    assert_eq(area.overlapping(), movers);
    movers.shift().teleport(vec2(5000, 0));
    outsider.teleport(vec2(0, 0));
    movers.push(outsider);
    step(1);
    assert_eq(area.overlapping(), movers);
    movers.remove(10).free();
    step(1);
    assert_eq(area.overlapping(), movers);
}
