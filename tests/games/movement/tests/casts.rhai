import "tests/build" as build;

fn test_a_cast_stops_where_its_shape_first_touches() {
    let near = build::block(100, 4, 120, 50);
    build::block(200, -50, 220, 50);
    let hit = physics.cast_circle(vec2(0, 0), vec2(300, 0), 5);
    assert_eq(hit.node, near);
    assert_near(hit.position, vec2(97, 0), 0.001);
    assert_near(hit.distance, 97, 0.001);
    assert_near(hit.point, vec2(100, 4), 0.001);
    assert_near(hit.normal, vec2(-0.6, -0.8), 0.001);
    hit = physics.cast_rectangle(vec2(0, 0), vec2(300, 0), vec2(20, 10));
    assert_near(hit.position, vec2(90, 0), 0.001);
    assert_near(hit.point, vec2(100, 4.5), 0.001);
    assert_eq(hit.normal, vec2(-1, 0));
    assert_near(physics.cast_circle(vec2(0, 0), vec2(300, 0), 0).position, vec2(200, 0), 0.001);
    assert_eq(physics.cast_circle(vec2(0, 0), vec2(96, 0), 5), ());
    assert_eq(physics.cast_circle(vec2(0, 0), vec2(0, 0), 5), ());
}

fn test_a_cast_from_a_body_slides_over_the_floor_that_it_stands_on() {
    let tiles = [];
    for i in -2..8 { tiles.push(build::tile(i * 16, 8)); }
    let wall = build::tile(96, -8);
    build::mover(vec2(8, 0), build::hero(), #{});
    assert_eq(physics.cast_rectangle(vec2(8, 0), vec2(200, 0), vec2(12, 16)).node, wall);
    let below = physics.cast_rectangle(vec2(8, 0), vec2(8, 50), vec2(12, 16));
    assert_eq([below.node, below.distance], [tiles[2], 0.0]);
}

fn test_a_cast_passes_areas_other_layers_and_one_way_shapes_from_behind() {
    build::area(vec2(0, -20), build::circle(8), #{});
    let ledge = build::wall(vec2(0, -40), build::one_way(build::box(64, 4)));
    let mover = build::mover(vec2(0, -80), build::hero(), #{});
    assert_eq(physics.cast_circle(vec2(0, 0), vec2(0, -200), 4).node, mover);
    assert_eq(physics.cast_circle(vec2(0, 0), vec2(0, -200), 4, "default"), ());
    assert_eq(physics.cast_circle(vec2(0, -200), vec2(0, 0), 4, ["default"]).node, ledge);
}
