// A freed node is out of the game at once, and its handle works until the tick ends.
import "tests/build" as build;

fn foe(at) { build::mover(at, build::circle(4), #{ name: "Foe", groups: ["foes"] }) }
fn notebook() { scene.add("Node", #{ script: "scripts/listener.rhai" }) }
fn mortal(parent, name) { parent.add("Node", #{ name: name, script: "scripts/mortal.rhai" }) }

fn test_it_gets_no_update_or_draw() {
    for hook in ["update", "draw"] {
        let log = notebook();
        let first = mortal(log, "A");
        first.victim = mortal(log, "B");
        first.frees_in = hook;
        step(2);
        let before = if hook == "draw" { ["update B"] } else { [] };
        assert_eq(log.heard.filter(|line| line.ends_with("B")), before + ["freed with 0 B"]);
        build::empty();
    }
}

fn test_it_hears_its_own_signals_and_no_others() {
    let log = notebook();
    let node = mortal(log, "A");
    node.add("Node");
    node.free();
    scene.emit("alarm");
    node.emit("died");
    step(1);
    assert_eq(log.heard, ["died A", "freed with 1 A"]);
}

fn test_no_query_mover_or_group_finds_it_or_what_is_below_it() {
    let room = scene.add("Node");
    let wall = build::body_under(room, "StaticBody", vec2(50, 0), build::box(10, 10), #{ groups: ["walls"] });
    let area = build::area(vec2(50, 0), build::circle(2), #{ senses_walls: true });
    let mover = foe(vec2(0, 0));
    step(1);
    assert_eq([area.overlapping(), group("walls")], [[wall], [wall]]);
    room.free();
    build::body_under(room, "StaticBody", vec2(50, 0), build::box(10, 10), #{ groups: ["walls"] });
    assert_eq([area.overlapping(), group("walls"), physics.point(vec2(50, 0))], [[], [], [area]]);
    assert_eq([physics.ray(vec2(20, 0), vec2(90, 0)), mover.move_and_collide(vec2(90, 0))], [(), ()]);
    assert(wall.in_group("walls"));
}

fn test_a_freed_shape_stops_nothing() {
    build::wall(vec2(50, 0), build::box(10, 10)).Shape.free();
    assert_eq(physics.point(vec2(50, 0)), []);
}

fn test_it_can_still_move_and_ask() {
    let wall = build::wall(vec2(50, 0), build::box(10, 10));
    let mover = foe(vec2(0, 0));
    let bomb = build::body("Area", vec2(0, 0), build::circle(20), #{});
    step(1);
    bomb.free();
    assert_eq(bomb.overlapping(), [mover]);
    mover.free();
    assert_eq(mover.move_and_collide(vec2(90, 0)).node, wall);
}

fn test_a_dynamic_body_does_not_hit_it() {
    let wall = build::wall(vec2(10, 0), build::box(10, 100));
    let ball = build::body("DynamicBody", vec2(0, 0), build::circle(4), #{ gravity_scale: 0 });
    step(1);
    wall.free();
    ball.velocity = vec2(600, 0);
    step(1);
    assert_near(ball.position, vec2(10, 0), 0.001);
}

fn test_a_freed_mover_pushes_nothing() {
    let ball = build::body("DynamicBody", vec2(10, 0), build::circle(4), #{ gravity_scale: 0 });
    let mover = foe(vec2(0, 0));
    step(1);
    mover.free();
    mover.velocity = vec2(600, 0);
    mover.move_and_slide();
    step(2);
    assert_eq([ball.position, ball.velocity], [vec2(10, 0), vec2(0, 0)]);
}

fn test_a_freed_dynamic_body_stays_where_it_is_and_hits_nothing() {
    for speed in [60, 6000] {
        let room = scene.add("Node");
        let target = build::body("DynamicBody", vec2(8, 0), build::circle(4), #{ gravity_scale: 0 });
        let ball = build::body_under(room, "DynamicBody", vec2(0, 0), build::circle(4), #{ gravity_scale: 0 });
        step(1);
        let log = notebook();
        let witness = ball.add("Node", #{ script: "scripts/remains.rhai" });
        witness.log = log;
        ball.velocity = vec2(speed, 0);
        room.free();
        step(2);
        assert_eq([log.heard, target.position], [[vec2(0, 0)], vec2(8, 0)]);
        build::empty();
    }
}

fn test_a_platform_that_is_freed_or_leaves_its_layer_carries_nothing() {
    for leave in [|platform| platform.free(), |platform| platform.layers = []] {
        let platform = build::wall(vec2(0, 2), build::box(64, 4));
        let rider = build::walker(vec2(0, -8), build::hero(), 0);
        step(3);
        leave.call(platform);
        platform.position.x += 20;
        step(1);
        assert_eq(rider.position.x, 0.0);
        build::empty();
    }
}

fn test_one_bullet_kills_one_enemy() {
    for pair in [[2, 1], [1, 2]] {
        for end in [0, 100] {
            for count in 0..pair[0] { foe(vec2(0, 0)); }
            let bullets = [];
            let log = notebook();
            for count in 0..pair[1] {
                let bullet = build::body("Area", vec2(-100, 0), build::circle(2), #{ mask: ["movers"] });
                for signal in ["entered", "exited"] { bullet.on(signal, |node| log.emit(signal, node)); }
                bullet.on("entered", |node| { node.free(); bullet.free(); });
                bullets.push(bullet);
            }
            step(1);
            for bullet in bullets { bullet.position.x = end; }
            step(2);
            assert_eq(log.heard, ["+Foe", "-Foe"]);
            assert_eq([group("foes").len(), bullets.filter(|bullet| bullet.alive).len()], [pair[0] - 1, pair[1] - 1]);
            build::empty();
        }
    }
}

fn test_children_and_names_pass_over_it() {
    for others in [0, 20] {
        let holder = scene.add("Node");
        let old = holder.add("Node", #{ name: "Level" });
        let door = old.add("Node", #{ name: "Door" });
        for count in 0..others { holder.add("Node"); }
        assert_eq(holder.children.len(), others + 1);
        old.free();
        assert_eq([holder.children.len(), holder.find("Level"), holder.has("Level")], [others, (), false]);
        assert_eq([holder.Level, old.parent, old.children, old.find("Door")], [old, holder, [door], door]);
        let next = holder.add("Node", #{ name: "Level" });
        assert_eq([holder.Level, holder.find("Level"), holder.children[-1]], [next, next, next]);
        while !holder.children.is_empty() { holder.children[0].free(); }
        step(1);
        assert_eq(holder.children, []);
    }
}
