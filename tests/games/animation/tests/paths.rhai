fn test_points_are_in_the_world_and_stop_at_the_ends() {
    let track = scene.Track;
    assert_eq(track.length, 110.0);
    assert_eq([-5, 25, 80, 500].map(|at| track.point_at(at)), [vec2(100, 0), vec2(115, 20), vec2(130, 70), vec2(130, 100)]);
    assert_eq([track.direction_at(10), track.direction_at(500)], [vec2(0.6, 0.8), vec2(0, 1)]);
    assert_eq(track.distance_along(vec2(200, 70)), 80.0);
    track.rotation_degrees = 90;
    assert_near(track.point_at(80), vec2(30, 30), 1e-9);
    assert_near(track.direction_at(80), vec2(-1, 0), 1e-9);
}

fn test_a_smooth_loop_goes_through_its_points_at_an_even_speed() {
    let points = [];
    for n in 0..12 { points.push(from_angle(to_radians(30 * n)) * 100); }
    let ring = scene.add("Path", #{ points: points, smooth: true, closed: true });
    assert_near(ring.length, 200 * PI(), 1);
    for point in points { assert_near(ring.point_at(ring.distance_along(point)), point, 1e-9); }
    for at in -50..700 {
        assert_near(ring.point_at(at).length(), 100, 0.25);
        assert_near((ring.point_at(at + 1) - ring.point_at(at)).length(), 1, 0.001);
    }
    assert_eq(ring.baked_points()[0], points[0]);
}

fn test_too_few_or_repeated_points_are_harmless() {
    for points in [[], [vec2(0, 0)], [vec2(0, 0), vec2(0, 0)]] {
        let path = scene.add("Path", #{ points: points, smooth: true, closed: true });
        assert_eq([path.length, path.point_at(3), path.distance_along(vec2(1, 1))], [0.0, vec2(0, 0), 0.0]);
    }
    let path = scene.add("Path", #{ points: [vec2(0, 0), vec2(0, 0), vec2(10, 0)], smooth: true });
    assert_near(path.point_at(4), vec2(4, 0), 1e-9);
}

fn test_a_maps_polyline_or_polygon_gives_the_points() {
    let beat = scene.Map.Beat;
    assert_near(beat.point_at(0), vec2(10, 30), 1e-9);
    assert_near(beat.point_at(999), vec2(40, 70), 1e-9);
    assert_eq([beat.closed, scene.Map.Round.closed, scene.Map.Round.length], [false, true, 120.0]);
}
