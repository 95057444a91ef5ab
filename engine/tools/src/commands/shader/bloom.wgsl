// A glow round what is bright. Give it to a Panel that fills a Screen, with `blocks_pointer = false`.

// What is brighter than this glows, from 0 to 1.
var<private> threshold: f32 = 0.7;
// From 0 to 4.
var<private> strength: f32 = 1.5;
// How far the glow reaches, as a share of the screen's height, from 0 to 0.1.
var<private> reach: f32 = 0.025;

const TAPS = 32.0;

fn fragment(pixel: Pixel) -> vec4f {
    let radius = reach * pixel.screen_size.y / pixel.screen_size;
    var glow = vec3f();
    // A sunflower's spiral spreads the taps evenly, with more of them near the middle.
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        let offset = vec2f(cos(tap * 2.399963), sin(tap * 2.399963)) * tap / TAPS;
        glow += max(screen(pixel.screen_uv + offset * radius).rgb - threshold, vec3f());
    }
    return vec4f(screen(pixel.screen_uv).rgb + glow * strength / TAPS / max(1.0 - threshold, 0.01) * 0.5, 1.0);
}
