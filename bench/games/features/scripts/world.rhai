// Physics, maps, animation, waiting and sound.

const ROUTE = [vec2(0, 0), vec2(80, 40), vec2(160, -20), vec2(240, 60)];

// Each has a place of its own, so that ten times as many are not ten times as crowded.
fn ball(parent, i) {
    let body = parent.add("DynamicBody", #{ position: vec2(i % 50, i / 50) * 60, gravity_scale: 0 });
    body.add("CollisionShape", #{ shape: "circle" });
    body
}

fn joined(parent, i, kind) {
    let body = ball(parent, i);
    parent.add("Joint", #{ kind: kind, position: body.position - vec2(12, 0), b: body, break_force: 1e9 });
    body
}

fn cave(holder, size) {
    let level = holder.add("TileMap", #{ tileset: "assets/blob.tsx" });
    let cells = [];
    for i in 0..4096 { if i * 7 % 11 != 0 { cells.push(vec2(i % 64, i / 64)); } }
    level.set_terrain(cells, "Rock");
    level
}

fn rooms(holder, size) {
    let level = holder.add("TileMap", #{
        tileset: "assets/tiles.png", tile_size: vec2(16, 16), tile_layers: ["Floor", "Walls"], collision: #{ Walls: "solid" },
    });
    for i in 0..2400 {
        let layer = if i % 60 % 7 == 3 && i / 60 % 9 < 5 { "Walls" } else { "Floor" };
        level.set_tile(level.cell_center(vec2(i % 60, i / 60)), 1, layer);
    }
    level
}

fn features() {
    let plain = |holder, size| holder;
    let place = |parent, at, i| [parent, at];
    let push = |node, tick| node.apply_force(from_angle(tick) * 500, node.position + vec2(2, 0));
    let heir = |parent, at, i| parent.add("Node", #{ script: "scripts/heir.rhai" });
    [
        ["apply_force", plain, |parent, at, i| ball(parent, i), push],
        ["collided", plain, |parent, at, i| {
            let body = ball(parent, i);
            body.on("collided", |contact| ());
            body.velocity = from_angle(i) * 300;
            body
        }, |node, tick| ()],
        ["spring Joint", plain, |parent, at, i| joined(parent, i, "spring"), push],
        ["slider Joint", plain, |parent, at, i| joined(parent, i, "slider"), push],
        ["cast_circle", Fn("rooms"), place, |it, tick| physics.cast_circle(it[1], it[1] + from_angle(tick) * 100, 5)],
        ["cast_rectangle", Fn("rooms"), place,
            |it, tick| physics.cast_rectangle(it[1], it[1] + from_angle(tick) * 100, vec2(8, 8))],
        ["find_path, smooth", Fn("rooms"), place,
            |it, tick| it[0].find_path(it[1], it[1] + vec2(50 + tick, 90), #{ radius: 6, smooth: true })],
        ["flow_toward", Fn("rooms"), place, |it, tick| it[0].flow_toward(vec2(tick * 16, 100), #{ radius: 6 }).direction_at(it[1])],
        ["set_terrain", Fn("cave"), place,
            |it, tick| it[0].set_terrain([it[0].cell_at(it[1])], if tick % 2 == 0 { "" } else { "Rock" })],
        ["set_tile and a ray", Fn("rooms"), place, |it, tick| {
            it[0].set_tile(it[1], tick % 2, "Walls");
            physics.ray(it[1], it[1] + vec2(40, 30))
        }],
        ["cross-fade", plain, |parent, at, i| parent.add("Node").add("AnimationPlayer", #{ animations: "assets/motion.toml" }),
            |node, tick| node.play(if tick % 10 < 5 { "swing" } else { "pulse" }, 0.1)],
        ["Path", plain, |parent, at, i| parent.add("Path", #{ position: at, points: ROUTE, smooth: true }),
            |node, tick| node.distance_along(node.point_at(tick * 10) + node.direction_at(tick * 10))],
        ["reparent", |holder, size| [holder.add("Node"), holder.add("Node")], |pair, at, i| [pair[0].add("Sprite"), pair],
            |it, tick| it[0].reparent(it[1][1 - tick % 2])],
        ["wait_all", plain, heir, |node, tick| node.both()],
        ["signal", plain, heir, |node, tick| {
            wait_any([node.signal("rung"), node.signal("knocked")]);
            node.emit("rung");
        }],
        ["node_path", plain, heir, |node, tick| node.runs("scripts/base.rhai") && node.leader.visible],
        ["sound.seconds", |holder, size| audio.play("assets/blip.wav", #{ looping: true }), |sound, at, i| sound, |sound, tick| {
            sound.seconds = 0;
            audio.set_low_pass("effects", 500 + tick);
        }],
    ]
}
