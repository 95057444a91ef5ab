import "tests/build" as build;

fn hero(at) { build::mover(at, build::circle(4), #{ name: "Hero" }) }

fn test_a_new_area_lists_what_it_is_over_and_signals_it_later() {
    let mover = hero(vec2(0, 0));
    build::tile(0, 0);
    step(3);
    let blast = build::area(vec2(0, 0), build::circle(20), #{});
    assert_eq([blast.overlapping(), blast.heard], [[mover], []]);
    step(1);
    assert_eq([blast.overlapping(), blast.heard], [[mover], ["+Hero"]]);

    mover.teleport(vec2(100, 0));
    assert_eq(blast.overlapping(), [mover]);
}

fn test_a_new_area_answers_for_where_it_is_and_asking_leaves_no_trace() {
    let movers = [];
    for index in 0..12 { movers.push(hero(vec2(0, 0))); }
    hero(vec2(100, 0));
    step(1);
    let blast = build::area(vec2(0, 0), build::circle(20), #{});
    assert_eq(blast.overlapping(), movers);
    blast.position = vec2(200, 0);
    assert_eq(blast.overlapping(), []);
    blast.position = vec2(0, 0);
    blast.mask = ["ghosts"];
    assert_eq(blast.overlapping(), []);
    blast.mask = ["movers"];
    assert_eq(blast.overlapping(), movers);
    blast.position = vec2(200, 0);
    step(1);
    assert_eq(blast.heard, []);
}

fn test_an_area_that_was_asked_senses_along_its_first_move() {
    hero(vec2(100, 0));
    let bullet = build::area(vec2(0, 0), build::circle(2), #{});
    assert_eq(bullet.overlapping(), []);
    bullet.after(0, || bullet.position.x = 200);
    step(1);
    assert_eq(bullet.heard, ["+Hero", "-Hero"]);
}

fn test_an_area_can_be_asked_in_ready_and_in_the_first_update() {
    change_scene("assets/scenes/blast.toml");
    step(3);
    assert_eq(scene.Blast.counts, [1, 1, 1]);
}
