// Paths with a radius, costs and smoothing, and flow fields.

import "tests/common" as common;

// 20 by 20 cells of grass.
fn field() {
    let level = common::new_level(#{ tileset: "assets/maps/tiles.tsx" });
    common::fill(level, common::block(0, 0, 20, 20), 1);
    level
}

fn test_a_walker_takes_the_nearest_door_that_it_fits_through() {
    let level = field();
    let doors = [1, 5, 6, 12, 13, 14];
    common::fill(level, common::block(10, 0, 1, 20).filter(|cell| to_int(cell.y) !in doors), "Wall");
    let from = vec2(60, 30);
    let to = vec2(260, 30);
    for row in [[7.5, 24.0], [8.5, 96.0], [15.5, 96.0], [23.5, 216.0]] {
        for smooth in [false, true] {
            let path = level.find_path(from, to, #{ radius: row[0], smooth: smooth });
            common::assert_clear(from, path, row[0]);
            assert_eq(path[-1], to);
            assert_near(path.reduce(|lowest, point| max(lowest, point.y), 0.0), row[1], 8.0);
        }
        let flow = level.flow_toward(to, #{ radius: row[0] });
        let way = common::follow(flow, from);
        assert(!way.is_empty());
        common::assert_clear(from, way, row[0]);
    }
    assert_eq(level.find_path(from, to, #{ radius: 25 }), []);
    assert_eq(level.flow_toward(to, #{ radius: 25 }).direction_at(from), vec2(0, 0));
}

fn test_a_wide_walker_gets_as_near_as_it_can_to_a_goal_by_a_wall() {
    let level = field();
    common::fill(level, common::block(10, 0, 1, 20), "Wall");
    assert_eq(level.find_path(vec2(40, 40), vec2(158, 120), #{ radius: 20 })[-1], vec2(136, 120));
    assert_eq(level.find_path(vec2(158, 120), vec2(40, 40), #{ radius: 20 })[-1], vec2(40, 40));
    assert_eq(level.find_path(vec2(40, 40), vec2(168, 120), #{ radius: 20 }), []);
}

fn test_costs_decide_between_wading_and_going_round() {
    let level = field();
    common::fill(level, common::block(9, 0, 2, 10), "Brick");
    let from = vec2(88, 24);
    let to = vec2(232, 24);
    for options in [#{}, #{ smooth: true }, #{ radius: 4 }] {
        for cost in [2, 50] {
            let path = level.find_path(from, to, options + #{ costs: #{ Brick: cost } });
            let at = from;
            let wades = false;
            for point in path {
                while at != point {
                    at = at.move_toward(point, 2.0);
                    wades = wades || level.tile_at(at) == 8 && at.y < 150;
                }
            }
            assert_eq([options, cost, wades, at], [options, cost, cost == 2, to]);
        }
    }
    let way = common::follow(level.flow_toward(to, #{ costs: #{ Brick: 50 } }), from);
    assert(way.some(|point| point.y > 160));
    // A road is worth a detour.
    common::fill(level, common::block(0, 19, 20, 1), "Ledge");
    assert(vec2(168, 312) in level.find_path(vec2(8, 264), vec2(312, 264), #{ costs: #{ Ledge: 0.25 } }));
}

fn test_every_way_of_searching_agrees_among_rubble() {
    let level = field();
    let cells = shuffled(common::block(0, 0, 20, 20));
    common::fill(level, cells.extract(0, 100), "Wall");
    common::fill(level, cells.extract(100, 20), "Ramp");
    let found = 0;
    for i in 0..40 {
        // Some of the ends share their cells with ramps.
        let from = level.cell_center(cells[110 + i]) - vec2(3, 3);
        let to = level.cell_center(cells[100 + i * 7 % 50]) - vec2(3, 3);
        let plain = level.find_path(from, to);
        let costed = level.find_path(from, to, #{ costs: #{ Brick: 3 } });
        let smooth = level.find_path(from, to, #{ smooth: true });
        let flowing = common::follow(level.flow_toward(to), from);
        if from == to { continue; }
        assert_eq([costed, smooth, flowing].map(|path| path.is_empty()), [0, 1, 2].map(|it| plain.is_empty()));
        if plain.is_empty() { continue; }
        found += 1;
        for path in [costed, smooth, flowing] { common::assert_clear(from, path, 0); }
        assert_near(common::length(from, costed), common::length(from, plain), 8.0);
        assert(common::length(from, smooth) <= common::length(from, plain + [to]) + 0.001);
        assert_eq(smooth[-1], to);
    }
    assert(found > 20, found);
}

fn test_a_smooth_path_has_only_its_turns() {
    let level = field();
    assert_eq(level.find_path(vec2(3, 5), vec2(300, 111), #{ smooth: true }), [vec2(300, 111)]);
    common::fill(level, common::block(10, 0, 1, 15), "Wall");
    assert(level.find_path(vec2(3, 5), vec2(300, 11), #{ smooth: true }).len() <= 3);
}

fn test_a_flow_field_follows_changes_and_respects_fences() {
    let level = common::new_level(#{ map: "assets/maps/fences.tmx" });
    let flow = level.flow_toward(vec2(72, 8));
    assert_eq([vec2(8, 8), vec2(72, 8), vec2(-9, 8)].map(|at| flow.direction_at(at)), [vec2(1, 0), vec2(0, 0), vec2(0, 0)]);
    // Lines along the right sides of these cells.
    common::fill(level, common::block(2, 0, 1, 3), 4);
    let way = common::follow(flow, vec2(8, 8));
    assert(way.some(|point| point.y > 48));
    common::assert_clear(vec2(8, 8), way, 0);
    level.free();
    step(1);
    common::assert_fails(|| flow.direction_at(vec2(8, 8)), "freed");
}

fn test_wrong_options_are_named() {
    let level = field();
    for row in [
        [#{ raduis: 3 }, "no option `raduis`"],
        [#{ radius: -1 }, "`radius`"],
        [#{ costs: #{ Brick: 0 } }, "the cost of `Brick`"],
        [#{ costs: #{ Brick: "high" } }, "the cost of `Brick`"],
        [#{ costs: #{ Brik: 2 } }, "did you mean `Brick`?"],
    ] {
        common::assert_fails(|| level.find_path(vec2(8, 8), vec2(40, 8), row[0]), row[1]);
        common::assert_fails(|| level.flow_toward(vec2(8, 8), row[0]), row[1]);
    }
    assert_eq(level.find_path(vec2(8, 8), vec2(300, 8), #{ limit: 5, costs: #{ Lava: 9 } }), []);
}
