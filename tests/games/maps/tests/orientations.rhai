// Isometric, oblique, staggered and hexagonal maps, and worlds.

import "tests/common" as common;

const SHAPES = ["isometric", "oblique", "staggered", "pointy", "flat"];

fn level_of(shape) { common::new_level(#{ map: `assets/maps/shapes/${shape}.tmx`, collision: #{ Brick: "solid" } }) }

fn test_cells_lie_where_tiled_puts_them() {
    let centers = [vec2(208, 32), vec2(72, 26), vec2(96, 16), vec2(84, 40), vec2(64, 56)];
    for (shape, index) in SHAPES {
        let level = level_of(shape);
        assert_eq([shape, level.cell_center(vec2(2, 1))], [shape, centers[index]]);
        assert_eq(level.cell_at(centers[index]), vec2(2, 1));
    }
}

fn test_exactly_the_solid_cells_collide() {
    for shape in SHAPES {
        let level = level_of(shape);
        level.rotation = 0.3;
        for round in 0..2 {
            for cell in level.used_cells() { common::fill(level, [cell], if random() < 0.4 { "Brick" } else { 1 }); }
            let box = level.bounds;
            for i in 0..400 {
                let at = vec2(box[0] + box[2] * random(), box[1] + box[3] * random());
                assert_eq([shape, at, physics.point(at).len() == 1], [shape, at, level.tile_at(at) == 8]);
            }
        }
    }
}

fn test_paths_and_flow_fields_go_round_walls() {
    for shape in SHAPES {
        let level = level_of(shape);
        let cells = shuffled(level.used_cells());
        level.find_path(level.cell_center(cells[0]), level.cell_center(cells[1]));
        common::fill(level, cells.extract(0, 30), "Brick");
        let found = 0;
        for i in 0..10 {
            let from = level.cell_center(cells[40 + i]);
            let to = level.cell_center(cells[60 + i]);
            let path = level.find_path(from, to);
            let flowing = common::follow(level.flow_toward(to), from);
            assert_eq(flowing.is_empty(), path.is_empty());
            for way in [path, flowing, level.find_path(from, to, #{ smooth: true })] { common::assert_clear(from, way, 0); }
            let wide = level.find_path(from, to, #{ radius: 5, smooth: true });
            common::assert_clear(from, wide, 5);
            if !path.is_empty() && !wide.is_empty() { found += 1; }
        }
        assert(found >= 7, `${found} paths on the ${shape} map`);
    }
}

fn test_a_hexagon_has_six_neighbours_and_a_diamond_eight() {
    for shape in SHAPES {
        let level = level_of(shape);
        let middle = level.cell_center(vec2(5, 6));
        let near = level.used_cells().filter(|cell| level.find_path(middle, level.cell_center(cell)).len() == 1);
        assert_eq([shape, near.len() - 1], [shape, if shape in ["pointy", "flat"] { 6 } else { 8 }]);
    }
}

fn test_a_mover_slides_along_an_isometric_wall() {
    for shape in ["isometric", "staggered"] {
        let level = level_of(shape);
        let start = level.cell_center(vec2(2, 2));
        for i in 0..10 { level.set_tile(start + vec2(16, 8) * i, "Brick"); }
        let mover = level.add("CharacterMover", #{ position: start + vec2(10, -16) });
        mover.add("CollisionShape", #{ shape: "circle", radius: 4 });
        for tick in 0..60 {
            mover.velocity = vec2(60, 120);
            mover.move_and_slide();
        }
        let along = mover.position - start;
        assert(along.x > 90, along);
        assert_near(along.y - along.x / 2, -8 - 4 * sqrt(1.25), 0.1);
    }
}

fn test_isometric_objects_are_projected() {
    let level = common::new_level(#{
        map: "assets/maps/shapes/isometric.tmx", collision: #{ Pond: "solid" },
        objects: #{ Slime: "assets/scenes/slime.toml" },
    });
    assert_eq(level.cell_at(level.Guard.position), vec2(2, 1));
    let solid = level.used_cells().filter(|cell| level in physics.point(level.cell_center(cell)));
    assert_eq(solid, common::block(10, 10, 2, 2));
}

fn test_a_world_is_one_map() {
    let yard = scene.Level;
    let tiles = yard.used_cells().map(|cell| [cell, yard.tile_at(yard.cell_center(cell))]);
    let slimes = yard.children.map(|slime| slime.position);
    let world = common::new_level(#{ map: "assets/maps/yards.world", objects: #{ Slime: "assets/scenes/slime.toml" } });
    assert_eq(world.bounds, [0.0, 0.0, 256.0, 128.0]);
    for entry in tiles {
        for shift in [vec2(0, 0), vec2(8, 2)] { assert_eq(world.tile_at(world.cell_center(entry[0] + shift)), entry[1]); }
    }
    assert_eq(world.children.map(|slime| slime.position), slimes + slimes.map(|at| at + vec2(128, 32)));

    let ends = [vec2(104, 56), vec2(152, 56)];
    assert_eq(world.find_path(ends[0], ends[1]), []);
    for x in [120, 136] { world.set_tile(vec2(x, 56), 0, "Walls"); }
    assert_eq(world.find_path(ends[0], ends[1]).len(), 3);
}
