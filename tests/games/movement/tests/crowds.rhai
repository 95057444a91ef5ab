// Areas that nothing listens to rest in a crowd. Each test holds with few bodies and with many.
import "tests/build" as build;

const SIZES = [0, 300];

// An area at the origin that nothing has heeded, some time after the level has been filled.
fn quiet_area(bystanders) {
    for index in 0..bystanders { build::tile(index * 16, 1000); }
    let area = build::body("Area", vec2(0, 0), build::circle(10), #{});
    step(6);
    area
}

fn hero(at) { build::mover(at, build::circle(4), #{ name: "Hero" }) }

// Gives a node whose `heard` has what the area signals once `listen` has been called.
fn notebook() { scene.add("Node", #{ script: "scripts/listener.rhai" }) }

fn listen(area, log) {
    area.on("entered", |node| log.emit("entered", node));
    area.on("exited", |node| log.emit("exited", node));
}

fn test_what_comes_in_just_before_the_first_listener_enters() {
    for bystanders in SIZES {
        let mover = hero(vec2(100, 0));
        let area = quiet_area(bystanders);
        let log = notebook();
        mover.position = vec2(0, 0);
        // A query brings collision up to date.
        assert_eq(physics.point(vec2(0, 0)).len(), 2);
        listen(area, log);
        assert_eq(area.overlapping(), []);
        step(3);
        mover.free();
        step(1);
        assert_eq(log.heard, ["+Hero", "-Hero"]);
        build::empty();
    }
}

fn test_what_leaves_just_before_the_first_listener_exits() {
    for bystanders in SIZES {
        let mover = hero(vec2(0, 0));
        let area = quiet_area(bystanders);
        let log = notebook();
        mover.teleport(vec2(100, 0));
        listen(area, log);
        assert_eq(area.overlapping(), [mover]);
        step(1);
        assert_eq(log.heard, ["-Hero"]);
        build::empty();
    }
}

fn test_a_listener_added_by_an_earlier_signal_hears_the_same_tick() {
    for bystanders in SIZES {
        let mover = hero(vec2(100, 0));
        quiet_area(bystanders);
        quiet_area(0);
        let log = notebook();
        // A query lists them in the order of their signals.
        let pair = physics.point(vec2(0, 0));
        pair[0].on("entered", |node| listen(pair[1], log));
        mover.teleport(vec2(0, 0));
        step(1);
        assert_eq(log.heard, ["+Hero"]);
        build::empty();
    }
}

fn test_changing_an_area_does_not_make_its_visitors_enter_again() {
    for bystanders in SIZES {
        let mover = hero(vec2(0, 0));
        let area = quiet_area(bystanders);
        let log = notebook();
        area.mask = ["movers"];
        physics.point(vec2(0, 0));
        listen(area, log);
        step(1);
        assert_eq([log.heard, area.overlapping()], [[], [mover]]);
        build::empty();
    }
}
