// Shaders, lights, shapes and the canvas.

const CORNERS = [vec2(0, 0), vec2(20, 4), vec2(12, 10), vec2(22, 22), vec2(-2, 18)];
const INK = color("#ffb347");

fn sprite(parent, at, more) { parent.add("Sprite", #{ texture: "assets/dot.png", position: at } + more) }

fn painter(parent, at, paint) { parent.add("Node", #{ script: "scripts/painter.rhai", position: at, paint: paint }) }

fn walled(holder, size) {
    holder.add("Camera", #{ position: vec2(480, 270), ambient: "#202020" });
    for i in 0..60 { holder.add("StaticBody", #{ position: vec2(i * 131 % 900, i * 71 % 500) }).add("CollisionShape"); }
    holder
}

fn features() {
    let plain = |holder, size| holder;
    let nudge = |node, tick| node.position.x += 1;
    let leave = |node, tick| ();
    [
        ["flash", plain, |parent, at, i| sprite(parent, at, #{}), |node, tick| node.flash = color(1, 1, 1, tick / 20.0)],
        ["blend", plain, |parent, at, i| sprite(parent, at, #{ blend: ["mix", "add", "multiply"][i % 3] }), nudge],
        ["uniforms", plain, |parent, at, i| sprite(parent, at, #{ shader: "assets/fade.wgsl" }),
            |node, tick| node.uniforms.amount = tick / 20.0],
        ["repeat", plain, |parent, at, i| sprite(parent, at, #{ repeat: true, region: [0, 0, 40, 40] }), nudge],
        ["normal_map", |holder, size| walled(holder, size).add("Light"),
            |parent, at, i| sprite(parent, at, #{ normal_map: "assets/dot.png" }), nudge],
        ["Light", Fn("walled"), |parent, at, i| parent.add("Light", #{ position: at, radius: 60 }), nudge],
        ["shadows", Fn("walled"), |parent, at, i| parent.add("Light", #{ position: at, radius: 60, shadows: true }), nudge],
        ["Line", plain, |parent, at, i| parent.add("Line", #{ position: at, points: CORNERS, joins: "round" }), nudge],
        ["Line.points", plain, |parent, at, i| parent.add("Line", #{ position: at, points: CORNERS }),
            |node, tick| node.points = CORNERS + [vec2(tick, 30)]],
        ["Line.trail", plain, |parent, at, i| parent.add("Line", #{ position: at, trail: 0.2 }),
            |node, tick| node.position += from_angle(tick) * 4],
        ["Polygon", plain, |parent, at, i| parent.add("Polygon", #{ position: at, points: CORNERS }), nudge],
        ["Polygon.points", plain, |parent, at, i| parent.add("Polygon", #{ position: at, texture: "assets/dot.png" }),
            |node, tick| node.points = CORNERS + [vec2(-tick - 3, 9)]],
        ["Parallax", plain, |parent, at, i| sprite(parent.add("Parallax", #{ repeat: vec2(900, 0) }), at, #{}), nudge],
        ["Particles.colors", plain,
            |parent, at, i| parent.add("Particles", #{ position: at, colors: [INK, "#ff0000"], sizes: [1, 2, 0] }), leave],
        ["Viewport", |holder, size| {
            let camera = holder.add("Camera", #{ position: vec2(480, 270), zoom: 0.2, active: false });
            holder.add("Screen").add("Viewport", #{ size: vec2(200, 120), camera: camera });
            holder
        }, |parent, at, i| sprite(parent, at, #{}), nudge],
        ["canvas.polyline", plain, |parent, at, i| painter(parent, at, |canvas| canvas.polyline(CORNERS, INK, 2)), leave],
        ["canvas.arc", plain, |parent, at, i| painter(parent, at, |canvas| canvas.arc(vec2(0, 0), 12, vec2(0, 4), INK, 2)), leave],
        ["canvas.rounded_box", plain,
            |parent, at, i| painter(parent, at, |canvas| canvas.rounded_box(vec2(0, 0), vec2(30, 20), 4, INK, 2)), leave],
        ["canvas.polygon", plain, |parent, at, i| painter(parent, at, |canvas| canvas.polygon(CORNERS, INK, 2)), leave],
    ]
}
