import "tests/build" as build;

fn test_a_ray_finds_the_first_body_that_it_enters() {
    let cup = build::wall(vec2(0, 0), build::polygon([vec2(-20, -20), vec2(0, 10), vec2(20, -20), vec2(20, 20), vec2(-20, 20)]));
    build::area(vec2(50, 0), build::circle(10), #{});
    let mover = build::mover(vec2(100, 0), build::circle(8), #{});
    let line = build::wall(vec2(1e6, 0), build::segments([vec2(0, -5), vec2(0, 5)]));
    let far = vec2(2e6, 0);
    assert_eq(physics.ray(vec2(-50, 0), far), #{ node: cup, point: vec2(-20, 0), normal: vec2(-1, 0), distance: 30.0 });
    assert_eq(physics.ray(vec2(-15, 0), far).node, mover);
    assert_eq(physics.ray(vec2(30, 0), far, ["default"]).node, line);
    assert_eq(physics.ray(vec2(-50, 0), far, "movers").point, vec2(92, 0));
    assert_eq(physics.ray(vec2(-50, 0), far, []), ());
    assert_eq(physics.ray(vec2(30, 0), vec2(91, 0)), ());
}

fn test_a_ray_meets_a_one_way_shape_only_from_above() {
    let ledge = build::wall(vec2(0, 100), build::one_way(build::box(20, 4)));
    assert_eq(physics.ray(vec2(0, 98), vec2(0, 200)), #{ node: ledge, point: vec2(0, 98), normal: vec2(0, -1), distance: 0.0 });
    assert_eq(physics.ray(vec2(0, 200), vec2(0, 0)), ());
}

fn test_overlap_queries_list_each_body_once_and_go_by_the_mask() {
    let wall = build::block(0, 0, 1000, 1000);
    wall.add("CollisionShape", build::circle(600));
    let area = build::area(vec2(-10, 500), build::circle(2), #{ layers: ["ghosts"] });
    assert_eq(physics.point(vec2(-10, 502)), [wall, area]);
    assert_eq(physics.point(vec2(-10, 502), "ghosts"), [area]);
    assert_eq(physics.overlap_circle(vec2(-3, -4), 5), []);
    assert_eq(physics.overlap_circle(vec2(-3, -4), 5.1), [wall]);
    assert_eq(physics.overlap_circle(vec2(-3, -4), 5.1, ["ghosts", "movers"]), []);
    assert_eq(physics.overlap_rectangle(vec2(0, 0), vec2(1e9, 1e9)), [wall, area]);
    assert_eq(physics.overlap_rectangle(vec2(0, 0), vec2(1e9, 1e9), ["default"]), [wall]);
}

fn test_a_query_sees_what_changed_earlier_in_the_tick() {
    let wall = build::wall(vec2(0, 0), build::circle(5));
    assert_eq(physics.point(vec2(100, 0)), []);
    wall.position.x = 90;
    wall.Shape.radius = 11;
    assert_eq(physics.point(vec2(100, 0)), [wall]);
}

fn test_a_wrong_layer_names_the_nearest() {
    let message = "";
    try { physics.point(vec2(0, 0), ["ghost"]); } catch (error) { message = `${error}`; }
    assert(message.contains("ghosts"), message);
}
