// What is put somewhere has not passed through what lies between.
import "tests/build" as build;

fn hero(at) { build::mover(at, build::circle(4), #{ name: "Hero" }) }
fn wire() { build::area(vec2(0, 0), build::box(2, 100), #{ name: "Wire" }) }

// Pairs of closures that switch a body off and on.
fn switches() {
    [
        [|body| body.Shape.disabled = true, |body| body.Shape.disabled = false],
        [|body| body.Shape.free(), |body| body.add("CollisionShape")],
        [|body| { body.layers = []; body.mask = []; }, |body| { body.layers = ["default"]; body.mask = ["default"]; }],
    ]
}

fn test_a_body_that_is_moved_and_switched_on_leaves_no_sweep() {
    for type in ["Area", "StaticBody"] {
        for pair in switches() {
            for order in 0..3 {
                let wire = wire();
                wire.senses_walls = true;
                let bystander = hero(vec2(50, 0));
                let pooled = build::body(type, vec2(-100, 0), build::box(8, 8), #{ name: "Pooled" });
                pair[0].call(pooled);
                step(2);
                if order == 0 { pair[1].call(pooled); }
                if order == 0 { physics.point(vec2(0, 0)); }
                pooled.position = vec2(100, 0);
                if order == 1 { physics.point(vec2(0, 0)); }
                if order > 0 { pair[1].call(pooled); }
                step(1);
                assert_eq([wire.heard, bystander.position], [[], vec2(50, 0)]);
                bystander.free();
                pooled.position = vec2(-100, 0);
                step(1);
                assert_eq(wire.heard, ["+Pooled", "-Pooled"]);
                build::empty();
            }
        }
    }
}

fn test_a_body_that_is_switched_off_moved_and_switched_on_in_one_tick_leaves_no_sweep() {
    for type in ["Area", "StaticBody"] {
        for pair in switches() + [[|body| body.layers = ["ghosts"], |body| body.layers = ["default"]]] {
            let wire = wire();
            wire.senses_walls = true;
            let bystander = hero(vec2(50, 0));
            let pooled = build::body(type, vec2(-100, 0), build::box(8, 8), #{ name: "Pooled" });
            step(2);
            pair[0].call(pooled);
            pooled.position = vec2(100, 0);
            pair[1].call(pooled);
            step(1);
            assert_eq([wire.heard, bystander.position, physics.point(vec2(100, 0))], [[], vec2(50, 0), [pooled]]);
            build::empty();
        }
    }
}

fn test_an_area_that_is_switched_off_and_on_within_a_tick_hears_nothing_new() {
    hero(vec2(0, 0));
    let bullet = build::area(vec2(-100, 0), build::circle(2), #{ mask: ["movers"] });
    for end in [100, 0, 0] {
        step(1);
        bullet.mask = [];
        bullet.position.x = end;
        bullet.mask = ["movers"];
    }
    step(1);
    bullet.Shape.disabled = true;
    bullet.Shape.disabled = false;
    step(1);
    assert_eq(bullet.heard, ["+Hero"]);
}

fn test_a_platform_that_stays_solid_while_a_shape_or_layer_is_toggled_keeps_its_rider() {
    let platform = build::platform(vec2(0, 2), build::box(64, 4), vec2(60, 0));
    let spike = platform.add("CollisionShape", #{ position: vec2(0, 50) });
    let rider = build::walker(vec2(0, -8), build::hero(), 0);
    step(3);
    let offset = rider.position - platform.position;
    for is_on in [false, true] {
        spike.disabled = !is_on;
        platform.layers = if is_on { ["default", "ghosts"] } else { ["default"] };
    }
    step(1);
    assert_near(rider.position - platform.position, offset, 0.00001);
}

fn test_an_area_that_is_moved_and_given_its_mask_senses_nothing_on_the_way() {
    hero(vec2(0, 0));
    let bullet = build::area(vec2(-100, 0), build::circle(2), #{ mask: [] });
    step(1);
    bullet.position.x = 100;
    bullet.mask = ["movers"];
    step(1);
    assert_eq(bullet.heard, []);
}

fn test_a_mover_is_sensed_only_along_what_it_covers_once_switched_on() {
    let wire = wire();
    let mover = hero(vec2(-100, 0));
    for is_before in [false, true] {
        mover.Shape.disabled = true;
        step(1);
        mover.Shape.disabled = !is_before;
        mover.move_and_collide(mover.position * -2);
        mover.Shape.disabled = false;
        step(1);
        assert_eq(wire.heard, if is_before { ["+Hero", "-Hero"] } else { [] });
    }
}

fn test_a_bullet_that_grows_or_turns_about_is_still_sensed_on_its_way() {
    hero(vec2(0, 0));
    let bullet = build::area(vec2(-100, 0), build::circle(2), #{});
    for change in [|| bullet.Shape.radius = 3, || bullet.scale.x = -1, || bullet.Shape.disabled = false] {
        step(1);
        bullet.heard = [];
        bullet.position.x *= -1;
        change.call();
        step(1);
        assert_eq(bullet.heard, ["+Hero", "-Hero"]);
    }
}

fn test_a_flip_sweeps_nothing_across() {
    for flip in [|node| node.scale.x = -1, |node| node.scale = vec2(-1, -1), |node| node.rotation_degrees = 180] {
        let knight = scene.add("Node", #{ position: vec2(300, 0) });
        let sword = build::body_under(knight, "Area", vec2(40, 0), build::circle(4), #{ script: "scripts/listener.rhai" });
        build::body_under(knight, "StaticBody", vec2(60, 0), build::box(4, 20), #{});
        let bystander = hero(vec2(310, 0));
        step(2);
        flip.call(knight);
        knight.position.x -= 2;
        step(1);
        assert_eq([sword.heard, bystander.position], [[], vec2(310, 0)]);
        build::empty();
    }
}

fn test_a_platform_that_flips_or_gains_a_shape_keeps_its_rider() {
    let platform = build::platform(vec2(500, 2), build::one_way(build::box(64, 4)), vec2(0, 0));
    let rider = build::walker(vec2(500, -8), build::hero(), 0);
    step(3);
    platform.pace = vec2(60, -120);
    platform.scale.x = -1;
    step(1);
    platform.add("CollisionShape", #{ position: vec2(0, 50) });
    step(1);
    assert_near(rider.position - platform.position, vec2(0, -10), 0.00001);
}

fn test_setting_a_dynamic_bodys_position_is_a_jump_for_it_and_all_below_it() {
    let wire = wire();
    let crate = build::body("DynamicBody", vec2(-100, 8), build::box(32, 16), #{ gravity_scale: 0, lock_rotation: true });
    build::body_under(crate, "Area", vec2(0, 0), build::circle(4), #{});
    let rider = build::walker(vec2(-100, -8), build::hero(), 0);
    step(3);
    assert(rider.on_floor);
    crate.position.x = 100;
    step(1);
    assert_eq([wire.heard, rider.position.x], [[], -100.0]);
}

fn test_a_query_does_not_make_a_new_body_travel_to_its_place() {
    let bystander = hero(vec2(50, 0));
    step(1);
    let bodies = [build::area(vec2(0, 0), build::circle(4), #{}), build::wall(vec2(0, 0), build::box(8, 8))];
    physics.point(vec2(0, 0));
    for body in bodies { body.position.x = 100; }
    step(1);
    assert_eq([bodies[0].heard, bystander.position], [[], vec2(50, 0)]);
}

fn test_what_is_on_no_layer_still_senses_what_passes_and_rides_platforms() {
    let wire = wire();
    wire.layers = [];
    let runner = hero(vec2(-100, 0));
    let platform = build::platform(vec2(0, 502), build::box(64, 4), vec2(0, 0));
    let rider = build::walker(vec2(0, 492), build::hero(), 0);
    rider.layers = [];
    step(2);
    platform.pace = vec2(60, 0);
    runner.move_and_collide(vec2(200, 0));
    step(10);
    assert_eq(wire.heard, ["+Hero", "-Hero"]);
    assert_near(rider.position, vec2(10, 492), 0.00001);
}
