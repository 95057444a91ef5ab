// Maps that start empty, and autotiling.

import "tests/common" as common;

const TILES = "assets/maps/tiles.tsx";
const AROUND = [vec2(0, -1), vec2(1, -1), vec2(1, 0), vec2(1, 1), vec2(0, 1), vec2(-1, 1), vec2(-1, 0), vec2(-1, -1)];

fn terrains() { common::new_level(#{ tileset: "assets/maps/terrains.tsx", tile_size: vec2(16, 16) }) }

fn id_at(level, cell) { level.tile_at(level.cell_center(cell)) - 1 }

fn test_a_map_grows_in_every_direction_and_collides() {
    let level = common::new_level(#{ tileset: TILES, position: vec2(100, 0) });
    assert_eq([level.used_cells(), level.tile_size, level.bounds], [[], vec2(16, 16), [100.0, 0.0, 0.0, 0.0]]);
    assert_eq(level.find_path(vec2(100, 0), vec2(120, 0)), []);
    let cells = [vec2(-40, -17), vec2(3, 0), vec2(70, 33)];
    for cell in [cells[1], cells[2], cells[0]] {
        level.set_tile(level.cell_center(cell), "Wall");
        assert_eq(physics.point(level.cell_center(cell)), [level]);
    }
    assert_eq(level.used_cells(), cells);
    assert_eq(level.bounds, [-540.0, -272.0, 1776.0, 816.0]);
    assert_eq([level.cell_at(vec2(99, 16)), level.cell_center(vec2(3, 0))], [vec2(-1, 1), vec2(156, 8)]);
    assert_eq(level.find_path(vec2(140, 8), vec2(172, 8)).len(), 4);
    level.set_tile(vec2(156, 8), 0);
    assert_eq([level.used_cells().len(), physics.point(vec2(156, 8))], [2, []]);
}

fn test_an_image_is_cut_into_tiles_for_several_layers() {
    let level = common::new_level(#{
        tileset: "assets/art/tiles.png", tile_size: vec2(8, 8), tile_layers: ["Floor", "Walls"],
        collision: #{ Walls: "solid" },
    });
    level.set_tile(vec2(4, 4), 32, "Floor");
    level.set_tile(vec2(12, 4), 1, "Walls");
    assert_eq([level.used_cells("Floor"), level.used_cells("Walls")], [[vec2(0, 0)], [vec2(1, 0)]]);
    assert_eq([4, 12].map(|x| physics.point(vec2(x, 4)).len()), [0, 1]);
    common::assert_fails(|| level.set_tile(vec2(4, 4), 33), "no tile 33");

    level.tile_size = vec2(16, 16);
    level.tile_layers = ["Walls", "Roof"];
    assert_eq([level.used_cells(), physics.point(vec2(30, 14))], [[vec2(1, 0)], [level]]);
}

fn test_mistakes_are_named_and_change_nothing() {
    let level = terrains();
    level.set_terrain([vec2(0, 0)], "Sea");
    common::assert_fails(|| level.set_terrain([vec2(1, 0)], "Lend"), "did you mean `Land`?");
    common::assert_fails(|| level.set_terrain([vec2(1, 0), vec2(0.5, 0)], "Sea"), "whole numbers");
    common::assert_fails(|| level.set_terrain([vec2(1, 0), vec2(9000, 9000)], "Sea"), "too large");
    common::assert_fails(|| level.set_tile(vec2(1e12, 0), 1), "from the map's origin");
    common::assert_fails(|| level.map = "assets/maps/yard.tmx", "not both");
    common::assert_fails(|| level.tileset = "assets/maps/yard.tmx", "tileset");
    common::assert_fails(|| level.tile_layers = ["A", "A"], "two layers");
    assert_eq(level.used_cells(), [vec2(0, 0)]);
    common::assert_fails(|| common::new_level(#{ tileset: "assets/art/tiles.png" }), "needs a `tile_size`");
}

fn test_a_blob_has_the_same_tiles_however_it_was_painted() {
    let level = terrains();
    let cells = common::block(-6, -6, 12, 12).filter(|cell| random() < 0.7);
    let erased = common::block(-6, -6, 12, 12).filter(|cell| random() < 0.1);
    level.set_terrain(cells.extract(0, 40), "Blob");
    for cell in shuffled(cells.extract(40)) { level.set_terrain([cell], "Blob"); }
    level.set_terrain(erased, "");
    cells.retain(|cell| cell !in erased);
    assert_eq(level.used_cells(), cells);
    for cell in cells {
        let has = AROUND.map(|step| cell + step in cells);
        let id = 0;
        for slot in 0..8 {
            if has[slot] && (slot % 2 == 0 || (has[slot - 1] && has[(slot + 1) % 8])) { id += 1 << slot; }
        }
        assert_eq([cell, id_at(level, cell)], [cell, id]);
    }
}

fn test_a_corner_set_puts_the_border_round_the_painted_cells() {
    let level = terrains();
    level.set_terrain(common::block(0, 0, 3, 3), "Island/Sea");
    assert_eq(level.used_cells().len(), 9);
    level.set_terrain([vec2(1, 1)], "Land");
    assert_eq(AROUND.map(|step| id_at(level, vec2(1, 1) + step) - 256), [6, 4, 12, 8, 9, 1, 3, 2]);
    level.set_terrain([vec2(1, 1)], "Sea");
    assert(level.used_cells().all(|cell| id_at(level, cell) == 256));
}

fn test_tiles_that_fit_alike_are_chosen_by_their_probability() {
    let level = terrains();
    level.set_terrain(common::block(0, 0, 40, 40), "Land");
    let ids = level.used_cells().map(|cell| id_at(level, cell));
    let counts = [271, 272, 273].map(|id| ids.filter(|it| it == id).len());
    assert_eq([counts[0] + counts[1], counts[2]], [1600, 0]);
    assert_near(counts[1], 320, 50);
}

fn test_a_road_connects_cell_by_cell_with_turned_tiles() {
    let level = terrains();
    level.set_terrain(common::block(0, 0, 4, 4), "Grass");
    for cell in [vec2(1, 1), vec2(2, 1), vec2(2, 2)] { level.set_terrain([cell], "Road"); }
    let look = |cell| {
        let info = level.tile_info(level.cell_center(cell));
        [info.tile - 301, info.flip_diagonal, info.flip_x, info.flip_y]
    };
    // An end that points right, a bend from the left to the bottom, an end that points up, and grass.
    assert_eq(look.call(vec2(1, 1)), [1, true, true, false]);
    assert_eq(look.call(vec2(2, 1)), [3, false, true, true]);
    assert_eq(look.call(vec2(2, 2)), [1, false, false, false]);
    assert_eq(look.call(vec2(1, 2)), [0, false, false, false]);
}

fn test_growth_and_flow_fields_rewind() {
    let level = common::new_level(#{ tileset: TILES });
    common::fill(level, [vec2(0, 0), vec2(9, 9)], 1);
    let walker = scene.add("Node", #{ position: vec2(8, 8) });
    let flow = level.flow_toward(vec2(152, 152));
    level.every(0.05, || level.set_tile(level.cell_center(vec2(random_int(-30, 30), random_int(2, 7))), "Wall"));
    level.every(0.02, || walker.position += flow.direction_at(walker.position) * 2);
    step(20);
    let middle = [level.bounds, level.used_cells()];
    step(60);
    let end = [state_hash(), walker.position];
    assert(level.bounds != middle[0] && walker.position.length() > 80);
    rewind(60);
    assert_eq([level.bounds, level.used_cells()], middle);
    step(60);
    assert_eq([state_hash(), walker.position], end);
}

fn test_cells_between_two_corners_come_row_by_row() {
    assert_eq(cells_between(vec2(1, 0), vec2(-0.5, 1)), [vec2(-1, 0), vec2(0, 0), vec2(1, 0), vec2(-1, 1), vec2(0, 1), vec2(1, 1)]);
    let message = "";
    try { cells_between(vec2(0, 0), vec2(1e6, 1e6)); } catch (error) { message = `${error}`; }
    assert("at most" in message, message);
}
