// Covers the screen with diamonds that grow from left to right.

// How much is covered, from 0 to 1.
var<private> amount: f32 = 0.0;

fn fragment(pixel: Pixel) -> vec4f {
    let cell = abs(fract(pixel.screen_uv * vec2f(16.0, 9.0)) - 0.5);
    let covered = cell.x + cell.y + pixel.screen_uv.x < amount * 2.0;
    return vec4f(pixel.color.rgb, select(0.0, 1.0, covered));
}
