// Makes worlds. Each function that takes `more` sets those properties too.

fn circle(radius) { #{ shape: "circle", radius: radius } }
fn box(width, height) { #{ shape: "rectangle", size: vec2(width, height) } }
fn polygon(points) { #{ shape: "polygon", points: points } }
fn segments(points) { #{ shape: "segment", points: points } }
fn one_way(shape) { shape + #{ one_way: true } }

// The platformer's usual shape.
fn hero() { box(12, 16) }

// Shapes for a character, each 16 high.
fn characters() { [hero(), circle(8), #{ shape: "capsule", radius: 6, height: 16 }] }

fn body_under(parent, type, at, shape, more) {
    let body = parent.add(type, #{ position: at } + more);
    body.add("CollisionShape", shape + #{ name: "Shape" });
    body
}

fn body(type, at, shape, more) { body_under(scene, type, at, shape, more) }
fn wall(at, shape) { body("StaticBody", at, shape, #{}) }
fn tile(left, top) { wall(vec2(left + 8, top + 8), box(16, 16)) }

fn block(left, top, right, bottom) {
    wall(vec2(left + right, top + bottom) / 2.0, box(right - left, bottom - top))
}

fn platform(at, shape, pace) { body("StaticBody", at, shape, #{ script: "scripts/platform.rhai", pace: pace }) }
fn area(at, shape, more) { body("Area", at, shape, #{ script: "scripts/listener.rhai" } + more) }

// Movers pass through each other, so that one world can hold many trials.
fn apart() { #{ layers: ["movers"], mask: ["default"] } }
fn mover(at, shape, more) { body("CharacterMover", at, shape, apart() + more) }
fn held(at, shape, velocity) { mover(at, shape, #{ script: "scripts/held.rhai", held: velocity }) }

fn walker(at, shape, across) {
    mover(at, shape, #{ script: "scripts/walker.rhai", mode: "platformer", across: across })
}

// Calls `make_platform` and `make_rider` in either order, which is the order of their scripts.
fn in_order(platform_first, make_platform, make_rider) {
    if platform_first {
        let platform = make_platform.call();
        [platform, make_rider.call()]
    } else {
        let rider = make_rider.call();
        [make_platform.call(), rider]
    }
}

// A node whose `items` a callback can add to.
fn notes() { scene.add("Node", #{ script: "scripts/notes.rhai" }) }

fn empty() {
    for child in scene.children { child.free(); }
    step(1);
}
