import "tests/build" as build;

const EXACT = 0.00001;
const ORIGINS = [vec2(0, 0), vec2(100000, 100000), vec2(3000000, 3000000)];

fn heading(degrees) { vec2(1, 0).rotated(degrees * PI / 180.0) }

fn test_a_column_of_tiles_has_one_normal() {
    for origin in ORIGINS {
        for row in 0..20 { build::tile(origin.x + 160, origin.y + row * 16); }
        let mover = build::held(origin + vec2(154, 20), build::circle(6), vec2(100, 100));
        for tick in 0..120 {
            step(1);
            assert(mover.on_wall && mover.contacts.len() > 0);
            for contact in mover.contacts { assert_near(contact.normal, vec2(-1, 0), 1e-9); }
        }
        assert_near(mover.position - origin, vec2(154, 220), EXACT);
    }
}

fn test_the_gap_to_a_long_wall_stays_the_same() {
    let along = heading(30);
    let movers = [];
    for origin in ORIGINS {
        let wall = build::wall(origin + along * 1500.0 + heading(120) * 18.0, build::box(3000, 20));
        wall.rotation_degrees = 30;
        movers.push(build::held(origin + along * 10.0, build::circle(8), heading(50) * 200.0));
    }
    let stride = 200.0 / 60.0 * heading(20).x;
    assert_near(stride, 3.132, 0.001);
    for tick in 1..=600 {
        step(1);
        for (mover, i) in movers { assert_near(mover.position - ORIGINS[i], along * (10.0 + stride * tick), EXACT); }
    }
    assert_near(movers[0].position.length() - 10.0, 1879.4, 0.1);
}

fn test_a_wedge_holds_a_mover_still_and_lets_it_go() {
    let wedges = [[30, vec2(50, 3), 169.09], [5, vec2(5, 0), 16.60], [89, vec2(50, 3), 188.59], [120, vec2(50, 3), 190.76]];
    for wedge in wedges {
        let mouth = 200.0 * tan(wedge[0] * PI / 360.0);
        let movers = [];
        for origin in ORIGINS {
            build::wall(origin, build::segments([vec2(0, -mouth), vec2(200, 0), vec2(0, mouth)]));
            movers.push(build::held(origin + wedge[1], build::circle(8), vec2(220, 0)));
        }
        step(280);
        let rests = movers.map(|mover| mover.position);
        for tick in 0..20 {
            step(1);
            for (mover, i) in movers { assert_near(mover.position, rests[i], 0.000001); }
        }
        for (mover, i) in movers {
            assert_near(mover.position - ORIGINS[i], vec2(wedge[2], 0), 0.01);
            assert_eq(mover.velocity, vec2(0, 0));
            mover.held = vec2(-220, 0);
        }
        step(1);
        for (mover, i) in movers { assert_near(mover.position - rests[i], vec2(-220.0 / 60.0, 0), EXACT); }
        build::empty();
    }
}

fn test_a_slow_walk_is_even_far_from_the_origin() {
    for origin in ORIGINS {
        build::wall(origin + vec2(0, 16), build::box(100, 16));
        let mover = build::held(origin, build::circle(8), vec2(5, 5));
        for tick in 1..=120 {
            step(1);
            assert_near(mover.position - origin, vec2(tick / 12.0, 0), EXACT);
        }
    }
}

fn test_a_wall_clips_the_velocity() {
    let wall = build::block(100, -500, 120, 500);
    let mover = build::mover(vec2(50, 0), build::circle(8), #{ script: "scripts/coasting.rhai", velocity: vec2(300, 120) });
    step(30);
    assert_near(mover.position, vec2(92, 60), EXACT);
    assert_eq(mover.velocity, vec2(0, 120));
}

fn test_a_slide_is_no_faster_than_the_push_along_the_wall() {
    let wall = build::block(-500, 8, 500, 24);
    let mover = build::held(vec2(0, 0), build::circle(8), vec2(60, 180));
    step(60);
    assert_near(mover.position, vec2(60, 0), EXACT);
    assert(mover.on_wall && !mover.on_floor && !mover.on_ceiling);
    assert_eq(mover.wall_normal, vec2(0, -1));
    assert_eq(mover.contacts.len(), 1);
    let contact = mover.contacts[0];
    assert_eq([contact.node, contact.point.y, contact.normal], [wall, 8.0, vec2(0, -1)]);
}

fn test_no_kind_of_body_is_too_thin_to_stop_a_fast_mover() {
    let thin = build::box(1, 100);
    let at = vec2(500.5, 0);
    let makers = [
        || build::wall(at, thin),
        || build::platform(at, thin, vec2(0, 60)),
        || build::body("CharacterMover", at, thin, #{ script: "scripts/coasting.rhai" }),
        || build::body("DynamicBody", at, thin, #{ gravity_scale: 0 }),
    ];
    for make in makers {
        for wall_first in [true, false] {
            let pair = build::in_order(wall_first, make, || build::held(vec2(100, 0), build::hero(), vec2(60000, 0)));
            step(1);
            assert_near(pair[1].position, vec2(494, 0), 0.01);
            build::empty();
        }
    }
}

fn test_a_mirror_flips_the_shape_and_reads_back_as_written() {
    let wall = build::block(-40, -50, -20, 50);
    let nose = build::polygon([vec2(-4, -4), vec2(4, 0), vec2(-4, 4)]) + #{ position: vec2(4, 0) };
    for on_parent in [false, true] {
        let parent = scene.add("Node", #{});
        let more = build::apart() + #{ script: "scripts/held.rhai", held: vec2(-100, 0) };
        let mover = build::body_under(parent, "CharacterMover", vec2(0, 0), nose, more);
        let mirrored = if on_parent { parent } else { mover };
        mirrored.scale = vec2(-1, 1);
        step(10);
        assert_eq([mirrored.scale, mirrored.rotation], [vec2(-1, 1), 0.0]);
        assert_near(mover.global_position, vec2(-12, 0), EXACT);
        assert_near(mover.Shape.global_position - mover.global_position, vec2(-4, 0), EXACT);
        assert_near(mover.contacts[0].point, vec2(-20, 0), EXACT);
        assert_eq(mover.wall_normal, vec2(1, 0));
        let back = physics.ray(vec2(50, 0), vec2(-50, 0));
        assert_eq([back.node, back.normal], [mover, vec2(1, 0)]);

        mirrored.scale = vec2(1, 1);
        step(30);
        assert_eq([mirrored.scale, mirrored.rotation], [vec2(1, 1), 0.0]);
        assert_near(mover.global_position, vec2(-20, 0), EXACT);
        assert_near(mover.Shape.global_position - mover.global_position, vec2(4, 0), EXACT);
        parent.free();
        step(1);
    }
}

fn test_a_nudge_rounds_a_corner_but_not_a_seam() {
    for row in 0..4 { build::tile(92, row * 16); }
    for shape in [build::circle(8), build::box(16, 16)] {
        let clipping = build::held(vec2(50, -5), shape, vec2(120, 0));
        let square_on = build::held(vec2(50, 30), shape, vec2(120, 0));
        clipping.corner_nudge = 12;
        square_on.corner_nudge = 12;
        step(60);
        assert_near(clipping.position, vec2(170, -8), EXACT);
        assert_near(square_on.position, vec2(84, 30), EXACT);
    }
}

fn test_move_and_collide_stops_at_the_hit_that_test_move_foretells() {
    let wall = build::block(100, -500, 120, 500);
    let mover = build::mover(vec2(0, 0), build::circle(8), #{ velocity: vec2(7, 7) });
    let foretold = mover.test_move(vec2(184, 40));
    assert_eq([mover.position, mover.on_wall], [vec2(0, 0), false]);
    let hit = mover.move_and_collide(vec2(184, 40));
    assert_eq(hit, foretold);
    assert_eq(hit, #{ node: wall, point: vec2(100, 20), normal: vec2(-1, 0), travel: vec2(92, 20), remainder: vec2(92, 20) });
    assert_eq([mover.position, mover.velocity, mover.on_wall], [vec2(92, 20), vec2(7, 7), true]);
    assert_eq(mover.test_move(vec2(-50, 0)), ());
    assert_eq(mover.move_and_collide(vec2(-50, 0)), ());
    assert_eq([mover.position, mover.on_wall, mover.contacts], [vec2(42, 20), false, []]);
}

fn test_a_mover_meets_only_the_layers_in_its_own_mask() {
    let veil = build::body("StaticBody", vec2(50, 0), build::box(4, 50), #{ layers: ["ghosts"], mask: [] });
    let mover = build::mover(vec2(0, 0), build::circle(8), #{});
    assert_eq(mover.test_move(vec2(100, 0)), ());
    mover.mask = ["ghosts"];
    assert_eq(mover.test_move(vec2(100, 0)).node, veil);
    veil.Shape.disabled = true;
    assert_eq(mover.test_move(vec2(100, 0)), ());
}
