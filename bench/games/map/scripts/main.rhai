const WARM_UP = 20;
const MOVERS = 2000;
const RADIUS = 6.0;

// The map's side, in cells. The runner writes the map.
export let size = 1000;
// What is timed.
export let work = tunable("load", ["load", "moves", "frames"]);
// The side of the square that the movers start in, in cells. Its walls are the same on every map.
export let spread = 100;

let ticks = 0;
let movers = [];

fn ready() {
    if this.work == "load" { print("start"); }
    let file = `assets/map_${this.size}.tmx`;
    let level = this.add("TileMap", #{ name: "Level", map: file, collision: #{ Walls: "solid" } });
    let far_corner = vec2(this.size, this.size) * 16 - vec2(8, 8);
    let is_whole = level.tile_at(far_corner) == 2 && physics.point(far_corner) == [level];
    if this.work == "load" {
        print("end");
        print(if is_whole { 1 } else { 0 });
    }
    let inside = min(this.spread, this.size) - 1.0;
    while this.work == "moves" && this.movers.len() < MOVERS {
        let position = vec2(random_range(1.0, inside).floor(), random_range(1.0, inside).floor()) * 16 + vec2(8, 8);
        if level.tile_at(position, "Walls") != 0 { continue; }
        let mover = this.add("CharacterMover", #{ position: position, layers: ["movers"], mask: ["default"] });
        mover.add("CollisionShape", #{ shape: "circle", radius: RADIUS });
        this.movers.push(mover);
    }
    if this.work == "frames" { this.add("Camera", #{ name: "Eye", position: far_corner / 2 }); }
}

fn update(dt) {
    if this.work == "load" { return; }
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + if this.work == "frames" { 100 } else { 200 } {
        print("end");
        let is_in_wall = |mover| !physics.overlap_circle(mover.position, RADIUS - 0.1, "default").is_empty();
        print(if this.movers.some(is_in_wall) { 0 } else { 1 });
    }
    if this.work == "frames" { this.Eye.position += vec2(1.5, 1); }
    let heading = vec2(120, 0).rotated(this.ticks * 0.02);
    for mover in this.movers {
        heading = vec2(heading.x * 0.6 - heading.y * 0.8, heading.x * 0.8 + heading.y * 0.6);
        mover.velocity = heading;
        mover.move_and_slide();
    }
    this.ticks += 1;
}
