// Tiles on a side of the world.
export let size = 768;

const OCTAVES = 4;
const WATER = 0;
const SAND = 1;
const GRASS = 2;
const ROCK = 3;

let noise = 12345;
let permutation = [];

fn update(dt) {
    print("start");
    let checksum = islands(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn corner(x, y) {
    this.permutation[(this.permutation[x & 255] + y) & 255] / 255.0
}

fn smooth(t) { t * t * (3.0 - 2.0 * t) }

fn value_noise(x, y) {
    let column = to_int(floor(x));
    let row = to_int(floor(y));
    let across = smooth(x - column);
    let top = lerp(corner(column, row), corner(column + 1, row), across);
    let bottom = lerp(corner(column, row + 1), corner(column + 1, row + 1), across);
    lerp(top, bottom, smooth(y - row))
}

fn biome(x, y) {
    let height = 0.0;
    let frequency = 0.031;
    let amplitude = 0.5;
    for octave in 0..OCTAVES {
        height += value_noise(x * frequency, y * frequency) * amplitude;
        frequency *= 2.0;
        amplitude *= 0.5;
    }
    if height < 0.42 { WATER } else if height < 0.47 { SAND } else if height < 0.65 { GRASS } else { ROCK }
}

// Makes terrain from fractal noise, and picks each tile by a bit mask of its like neighbours.
fn islands(side) {
    for i in 0..256 { this.permutation.insert(roll(i + 1), i); }
    let ground = [];
    for y in 0..side {
        for x in 0..side { ground.push(biome(x, y)); }
    }
    let uses = [];
    uses.pad(64, 0);
    let offsets = [-side, 1, side, -1];
    for y in 1..side - 1 {
        for x in 1..side - 1 {
            let at = y * side + x;
            let here = ground[at];
            let mask = 0;
            for (offset, bit) in offsets {
                if ground[at + offset] == here { mask |= 1 << bit; }
            }
            uses[(here << 4) | mask] += 1;
        }
    }
    let sum = 0;
    for (count, tile) in uses { sum += count * tile; }
    sum
}
