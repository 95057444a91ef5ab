const WALL = 2;
const RAMP = 6;
const FLIP_X = 0x80000000;

fn test_a_disc_slides_down_a_column_without_meeting_a_corner() {
    for far in [0.0, 100000.0, 3000000.0] {
        load_scene("assets/scenes/blank.toml");
        let shift = vec2(far, far);
        scene.Level.teleport(shift);
        scene.fill(10, 0, 1, 20, WALL);
        let disc = scene.disc(shift + vec2(154, 20), 6);
        for tick in 0..120 {
            disc.velocity = vec2(100, 100);
            disc.move_and_slide();
            assert(disc.on_wall);
            for contact in disc.contacts {
                assert_eq(contact.normal, vec2(-1, 0));
                assert_eq(contact.node, scene.Level);
            }
        }
        assert_near(disc.position - shift, vec2(154, 220), 0.001);
    }
}

fn test_joints_in_a_floor_are_no_walls() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 200, 1, WALL);
    for is_round in [false, true] {
        for speed in [7.0, 90.0, 300.0] {
            for start in 0..16 {
                let x = 24.3 + start / 16.0;
                let mover = scene.walker(vec2(x, 152), is_round);
                let ticks = if start == 0 { 600 } else { 100 };
                for tick in 0..ticks {
                    scene.walk(mover, speed);
                    assert(mover.on_floor && !mover.on_wall);
                }
                assert_near(mover.position, vec2(x + speed * ticks / 60.0, 152), 0.001);
                mover.free();
                step(1);
            }
        }
    }
}

fn test_ramp_tiles_and_their_mirrors_are_floor() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 20, 30, 1, WALL);
    for i in 0..10 {
        scene.put(3 + i, 19 - i, RAMP);
        scene.put(22 - i, 19 - i, RAMP | FLIP_X);
        scene.fill(4 + i, 19 - i, 18 - 2 * i, 1, WALL);
    }
    let heights = [];
    for direction in [1.0, -1.0] {
        let mover = scene.walker(vec2(208.0 - 190.0 * direction, 312), false);
        let path = [];
        for tick in 0..280 {
            scene.walk(mover, 100.0 * direction);
            assert(mover.on_floor && !mover.on_wall);
            path.push(mover.position.y);
        }
        assert(path.some(|y| y < 153.0));
        heights.push(path);
        mover.free();
        step(1);
    }
    for tick in 0..280 { assert_near(heights[0][tick], heights[1][tick], 0.01); }
}

fn test_a_mover_that_starts_inside_tiles_rises_out() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 20, 4, WALL);
    // 128 is also where two chunks meet.
    for start in [vec2(48, 157), vec2(128, 157), vec2(48, 190)] {
        let mover = scene.walker(start, false);
        for tick in 0..5 { scene.walk(mover, 0.0); }
        assert_near(mover.position, vec2(start.x, 152), 0.1);
        assert(mover.on_floor);
        assert_eq(mover.velocity, vec2(0, 0));
        mover.free();
        step(1);
    }
}

fn test_a_fast_mover_stops_at_a_far_wall() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(150, 0, 1, 5, "Brick");
    let mover = scene.walker(vec2(-500, 40), false);
    assert_eq(mover.move_and_collide(vec2(1000000, 0)).node, scene.Level);
    assert_near(mover.position, vec2(2394, 40), 0.001);
}

fn test_one_way_cells_hold_from_above_only() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 20, 1, "Ledge");
    scene.fill(0, 14, 20, 1, WALL);
    let mover = scene.walker(vec2(100, 216), false);
    mover.velocity = vec2(0, -500);
    for tick in 0..60 { scene.walk(mover, 60.0); }
    assert_near(mover.position, vec2(160, 152), 0.01);
    assert(mover.drop_through());
    for tick in 0..60 { scene.walk(mover, 0.0); }
    assert_near(mover.position.y, 216, 0.01);
}

fn test_a_map_that_moves_carries_and_pushes() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 10, 20, 1, WALL);
    scene.put(2, 2, WALL);
    let rider = scene.walker(vec2(100, 152), false);
    let pushed = scene.disc(vec2(60, 40), 8);
    step(1);
    for tick in 0..30 {
        scene.walk(rider, 0.0);
        scene.Level.position += vec2(2, 0);
        step(1);
    }
    assert_near(rider.position, vec2(160, 152), 0.1);
    assert_near(pushed.position, vec2(116, 40), 0.1);
}

fn test_masks_and_layers_apply_to_tiles() {
    load_scene("assets/scenes/blank.toml");
    scene.put(5, 0, WALL);
    let disc = scene.disc(vec2(8, 8), 6);
    disc.mask = ["ghosts"];
    assert_eq(disc.test_move(vec2(200, 0)), ());
    scene.Level.layers = ["ghosts"];
    assert_near(disc.test_move(vec2(200, 0)).travel, vec2(66, 0), 0.001);
}

fn test_rigid_bodies_cross_seams_and_fall_when_the_floor_goes() {
    for trial in 0..4 {
        let shape = [#{ size: vec2(12, 16) }, #{ shape: "circle", radius: 8 }][trial % 2];
        load_scene("assets/scenes/blank.toml");
        scene.fill(0, 10, 100, 1, if trial < 2 { "Wall" } else { "Ledge" });
        let body = scene.body("DynamicBody", #{ position: vec2(24, 152), friction: 0, damping: 0 }, shape);
        step(30);
        body.velocity = vec2(300, 0);
        for tick in 0..180 {
            step(1);
            assert_near(body.position.y, 152, 0.1);
        }
        assert_near(body.velocity.x, 300, 1);
        body.velocity = vec2(0, 0);
        step(180);
        scene.fill(0, 10, 100, 1, 0);
        step(30);
        assert(body.position.y > 250.0);
    }
}
