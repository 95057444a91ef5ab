// An area that nothing listens to keeps no list.
import "tests/build" as build;

fn quiet_area() {
    let area = build::body("Area", vec2(0, 0), build::circle(10), #{});
    step(2);
    area
}

fn hero(at) { build::mover(at, build::circle(4), #{ name: "Hero" }) }

// Gives a node whose `heard` has what the area signals from now on.
fn listen(area) {
    let log = scene.add("Node", #{ script: "scripts/listener.rhai" });
    area.on("entered", |node| log.emit("entered", node));
    area.on("exited", |node| log.emit("exited", node));
    log
}

fn test_it_answers_for_this_moment() {
    let movers = [];
    for count in 0..12 { movers.push(hero(vec2(0, 0))); }
    let area = quiet_area();
    assert_eq(area.overlapping(), movers);
    movers.shift().set("position", vec2(100, 0));
    assert_eq(area.overlapping(), movers);
    movers.shift().move_and_collide(vec2(100, 0));
    assert_eq(area.overlapping(), movers);
    movers.shift().free();
    assert_eq(area.overlapping(), movers);
    area.mask = ["ghosts"];
    assert_eq(area.overlapping(), []);
}

fn test_what_comes_in_just_before_the_first_listener_enters() {
    for way in 0..4 {
        let mover = hero(vec2(100, 0));
        let area = quiet_area();
        switch way {
            0 => mover.position = vec2(0, 0),
            1 => mover.teleport(vec2(0, 0)),
            2 => mover.move_and_collide(vec2(-100, 0)),
            _ => mover = hero(vec2(0, 0)),
        }
        let log = listen(area);
        step(3);
        mover.free();
        step(1);
        assert_eq(log.heard, ["+Hero", "-Hero"]);
        build::empty();
    }
}

fn test_what_was_inside_before_the_first_listener_only_exits() {
    let mover = hero(vec2(0, 0));
    let area = quiet_area();
    mover.move_and_collide(vec2(1, 0));
    area.mask = ["movers"];
    let log = listen(area);
    step(1);
    assert_eq([log.heard, area.overlapping()], [[], [mover]]);
    mover.position = vec2(100, 0);
    step(1);
    assert_eq(log.heard, ["-Hero"]);
}

fn test_a_listener_added_by_a_signal_hears_what_came_in_that_tick() {
    let mover = hero(vec2(100, 0));
    let first = quiet_area();
    let second = quiet_area();
    first.on("entered", |node| if node == mover { listen(second).set("name", "Log"); });
    scene.after(0, || mover.teleport(vec2(0, 0)));
    step(2);
    assert_eq(scene.Log.heard, ["+Hero"]);
}
