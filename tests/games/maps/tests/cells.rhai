fn is_solid(point) { physics.point(point).contains(scene.Level) }

fn test_shapes_flip_with_their_tiles() {
    load_scene("assets/scenes/blank.toml");
    for flips in 0..8 {
        scene.put(flips * 2, 0, 5 | (flips << 29));
        for x in 0..16 {
            for y in 0..16 {
                // From the cell back to the tile: Y, then X, then the diagonal.
                let at = vec2(x + 0.5, y + 0.5);
                let u = if (flips & 4) != 0 { 16.0 - at.x } else { at.x };
                let v = if (flips & 2) != 0 { 16.0 - at.y } else { at.y };
                let own = if (flips & 1) != 0 { vec2(v, u) } else { vec2(u, v) };
                assert_eq(is_solid(vec2(flips * 32, 0) + at), own.y > 16.0 - own.x / 2.0);
            }
        }
    }
    scene.put(0, 0, 2147483653);
    let tile = scene.Level.tile_info(vec2(1, 1));
    assert_eq([tile.tile, tile.flip_x, tile.flip_y, tile.flip_diagonal], [5, true, false, false]);
}

fn test_tile_at_reads_the_top_layer_or_a_named_one() {
    let level = scene.Level;
    level.position = vec2(1000, 0);
    assert_eq(level.tile_at(vec2(1001, 1)), 2);
    assert_eq(level.tile_at(vec2(1001, 1), "Ground"), 1);
    assert_eq(level.tile_at("Walls", vec2(1020, 20)), 0);
    assert_eq(level.tile_at(vec2(999, 1)), 0);
    assert_eq(level.tile_info(vec2(999, 1)), ());
    let wall = level.tile_info(vec2(1001, 1));
    assert_eq([wall.class, wall.layer, wall.centre, wall.fields.hardness], ["Wall", "Walls", vec2(1008, 8), 3]);
    level.scale = vec2(2, 2);
    assert_eq(level.bounds, [1000.0, 0.0, 256.0, 192.0]);
    assert(is_solid(vec2(1031, 50)) && !is_solid(vec2(1033, 50)));
}

fn test_set_tile_changes_collision_at_once_and_can_be_undone() {
    let level = scene.Level;
    let at = vec2(56, 40);
    assert(is_solid(at));
    let before = state_hash();
    level.set_tile(at, 0);
    assert(!is_solid(at));
    assert_eq(level.tile_at(at), 1);
    assert(state_hash() != before);
    level.set_tile(at, "Wall");
    assert(is_solid(at));
    assert_eq([level.tile_at(at, "Walls"), level.tile_at(at, "Ground")], [2, 1]);
    assert_eq(state_hash(), before);
}

fn test_wrong_layers_tiles_and_places_are_errors() {
    let level = scene.Level;
    let caught = 0;
    try { level.tile_at(vec2(0, 0), "Wals"); } catch { caught += 1; }
    try { level.set_tile(vec2(0, 0), 99); } catch { caught += 1; }
    try { level.set_tile(vec2(0, 0), -1); } catch { caught += 1; }
    try { level.set_tile(vec2(-5, 0), 1); } catch { caught += 1; }
    try { level.collision = #{ Wals: "solid" }; } catch { caught += 1; }
    assert_eq(caught, 5);
    assert_eq(level.collision.Fence, "solid");
}

fn test_collision_goes_by_layer_group_and_object_class() {
    let grass = vec2(20, 20);
    assert(is_solid(vec2(84, 52)) && !is_solid(grass));
    scene.Level.collision = #{ Ground: "solid" };
    assert(is_solid(grass));
    scene.Level.collision = #{ Things: "none" };
    assert(!is_solid(vec2(1, 1)) && !is_solid(vec2(84, 52)));
}

fn test_a_ray_leaves_the_wall_that_it_starts_in_and_hits_the_next() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(0, 0, 20, 1, 2);
    scene.put(100, 0, 2);
    let hit = physics.ray(vec2(8, 8), vec2(5000, 8));
    assert_eq([hit.node, hit.point, hit.normal], [scene.Level, vec2(1600, 8), vec2(-1, 0)]);
    assert_eq(physics.ray(vec2(8, 20), vec2(100000000, 20)), ());
    assert_eq(physics.overlap_circle(vec2(100, 20), 5), [scene.Level]);
}

fn test_area_cells_signal_once_on_the_map() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(5, 0, 6, 1, "Spikes");
    let disc = scene.disc(vec2(8, 8), 6);
    for tick in 0..20 {
        disc.move_and_collide(vec2(10, 0));
        step(1);
        if tick == 10 { assert_eq(scene.Level.overlapping(), [disc]); }
    }
    assert_eq(scene.heard, ["entered Disc", "exited Disc"]);
    // Right through, in one tick.
    disc.move_and_collide(vec2(-200, 0));
    step(1);
    assert_eq(scene.heard.len(), 4);
}

fn test_an_area_senses_tiles_only_when_asked() {
    let area = scene.add("Area", #{ position: vec2(88, 80) });
    area.add("CollisionShape", #{});
    step(1);
    assert_eq(area.overlapping(), []);
    area.senses_walls = true;
    step(1);
    assert_eq(area.overlapping(), [scene.Level]);
}

fn test_a_path_goes_round_walls_and_cuts_no_corner() {
    let level = scene.Level;
    level.position = vec2(100, 0);
    let cells = level.find_path(vec2(141, 57), vec2(170, 58)).map(|point| (point - vec2(108, 8)) / 16.0);
    assert_eq(cells, [vec2(2, 2), vec2(2, 1), vec2(3, 1), vec2(4, 1), vec2(4, 2), vec2(4, 3)]);
    assert_eq(level.find_path(vec2(124, 24), vec2(140, 40)), [vec2(140, 40)]);
    assert_eq(level.find_path(vec2(141, 57), vec2(170, 58), 3), []);
    for goal in [vec2(101, 1), vec2(-50, 24), vec2(1e300, 0)] { assert_eq(level.find_path(vec2(124, 24), goal), []); }
    level.set_tile(vec2(156, 24), 2);
    assert_eq(level.find_path(vec2(141, 57), vec2(170, 58)), []);
}

fn test_a_long_path_is_a_shortest_one() {
    load_scene("assets/scenes/blank.toml");
    scene.fill(200, 0, 1, 39, 2);
    let path = scene.Level.find_path(vec2(8, 8), vec2(3224, 8));
    assert_eq(path.len(), 199 + 2 + 39);
    scene.put(200, 39, 2);
    assert_eq(scene.Level.find_path(vec2(8, 8), vec2(3224, 8)), []);
}

fn test_scattered_tiles_answer_as_separate_boxes_do_under_any_transform() {
    load_scene("assets/scenes/blank.toml");
    let level = scene.Level;
    let boxes = level.add("StaticBody", #{ layers: ["ghosts"] });
    for i in 0..500 {
        let cell = vec2(random_range(0.0, 40.0).floor(), random_range(0.0, 40.0).floor());
        scene.put(cell.x, cell.y, 2);
        boxes.add("CollisionShape", #{ position: cell * 16 + vec2(8, 8) });
    }
    for pose in [[0.0, vec2(1, 1)], [0.7, vec2(-2, 0.5)], [-2.0, vec2(0.1, 0.1)]] {
        level.rotation = pose[0];
        level.scale = pose[1];
        let anywhere = || (vec2(random_range(-99.0, 740.0), random_range(-99.0, 740.0)) * pose[1]).rotated(pose[0]);
        let hits = 0;
        for i in 0..300 {
            let from = anywhere.call();
            let to = anywhere.call();
            let is_inside = physics.point(from, "ghosts").len();
            assert_eq(physics.point(from, "default").len(), is_inside);
            if is_inside == 1 { continue; }
            let found = physics.ray(from, to, "default");
            let expected = physics.ray(from, to, "ghosts");
            assert_near(found?.point ?? to, expected?.point ?? to, 0.001);
            if found != () { hits += 1; }
        }
        assert(hits > 100);
    }
}
