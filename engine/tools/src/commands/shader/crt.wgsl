// An old television. Give it to a Panel that fills a Screen, with `blocks_pointer = false`.

// How far the picture bulges, from 0 to 0.3.
var<private> curvature: f32 = 0.06;
// From 60 to 540.
var<private> lines: f32 = 180.0;
// How dark it is between the lines, from 0 to 1.
var<private> darkness: f32 = 0.3;
// How far red and blue lie apart, as a share of the width, from 0 to 0.01.
var<private> fringe: f32 = 0.001;

fn fragment(pixel: Pixel) -> vec4f {
    let flat = pixel.screen_uv * 2.0 - 1.0;
    let bent = flat * (1.0 + flat.yx * flat.yx * curvature);
    let uv = bent / 2.0 + 0.5;
    let apart = vec2f(fringe, 0.0);
    let picture = vec3f(screen(uv + apart).r, screen(uv).g, screen(uv - apart).b);
    let line = 1.0 - darkness * (0.5 + 0.5 * cos(uv.y * lines * 6.2831853));
    let rim = 1.0 - smoothstep(0.99, 1.0, max(abs(bent.x), abs(bent.y)));
    return vec4f(picture * line * rim * (1.0 - dot(flat, flat) * 0.12), 1.0);
}
