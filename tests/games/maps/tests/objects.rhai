fn test_both_of_tileds_formats_give_objects_their_places_and_fields() {
    for file in ["assets/maps/yard.tmx", "assets/maps/yard.tmj"] {
        scene.Level.map = file;
        step(1);
        let level = scene.Level;
        assert_eq(level.children.map(|child| child.name), ["Tiled", "Boxed", "Patrol"]);
        // A tile hangs up from its position, and a rectangle down.
        assert_eq([level.Tiled.position, level.Boxed.position], [vec2(40, 40), vec2(40, 56)]);
        let boxed = level.Boxed;
        assert_eq([boxed.health, boxed.home, boxed.size, boxed.mood], [5, vec2(100, 40), vec2(16, 16), "Tom & Jo"]);
        assert_eq([boxed.colour, boxed.readied], [color("#ff000080"), 1]);
        assert_eq([level.Patrol.position, level.Patrol.speed], [vec2(88, 32), 2.5]);
        assert_eq(level.Patrol.points, [vec2(72, 24), vec2(104, 24), vec2(104, 40)]);
        assert_eq(level.tile_at(vec2(88, 72)), 4);
    }
}

fn test_ldtk_gives_values_and_entities_with_points_in_the_world() {
    load_scene("assets/scenes/cave.toml");
    let slime = scene.Level.Slime;
    assert_eq([slime.position, slime.size], [vec2(24, 26), vec2(16, 12)]);
    assert_eq([slime.health, slime.speed, slime.mood, slime.colour], [9, 1.0, "Cross", color("#ff8000")]);
    assert_eq([slime.home, slime.points], [vec2(72, 40), [vec2(24, 40), vec2(40, 40)]]);
    assert_eq([scene.Level.tile_at(vec2(20, 70)), scene.Level.tile_info(vec2(70, 50)).class], [1, "lava"]);
    assert_eq(physics.ray(vec2(40, 0), vec2(40, 200)).point, vec2(40, 64));
    scene.Level.set_tile(vec2(40, 40), "stone");
    assert_eq(physics.ray(vec2(40, 0), vec2(40, 200)).point, vec2(40, 32));
}

fn test_assigning_a_level_swaps_tiles_and_objects() {
    load_scene("assets/scenes/cave.toml");
    let old = scene.Level.Slime;
    try { scene.Level.level = "Celar"; } catch {}
    assert_eq(scene.Level.level, ());
    scene.Level.level = "Cellar";
    assert_eq([scene.Level.Slime.home, scene.Level.Slime.readied], [vec2(72, 74), 1]);
    step(1);
    assert(!old.alive);
    assert_eq([scene.Level.children.len(), scene.Level.tile_at(vec2(40, 40))], [2, 1]);
}

fn test_a_script_adds_a_map() {
    let objects = #{ Slime: "assets/scenes/slime.toml" };
    let level = scene.add("TileMap", #{ map: "assets/maps/cave.ldtk", level: "Cellar", objects: objects });
    assert_eq(level.children.map(|child| child.readied), [1, 1]);
    assert_eq([level.bounds, level.tile_size], [[0.0, 0.0, 64.0, 48.0], vec2(16, 16)]);
}
