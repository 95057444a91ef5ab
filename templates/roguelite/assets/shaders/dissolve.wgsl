// Burns a sprite away. Tween `uniforms.amount` to 1.

// How much of it has burnt away, from 0 to 1.
var<private> amount: f32 = 0.0;
// The colour of what is about to go.
var<private> edge: vec3f = vec3f(1.0, 0.75, 0.3);
// The side of a speck in the image's pixels, from 1 to 16.
var<private> grain: f32 = 3.0;

// A number from 0 up to 1 for each cell.
fn random(cell: vec2u) -> f32 {
    var bits = cell.x * 374761393u + cell.y * 668265263u;
    bits = (bits ^ (bits >> 13u)) * 1274126177u;
    return f32((bits ^ (bits >> 16u)) & 1023u) / 1024.0;
}

fn fragment(pixel: Pixel) -> vec4f {
    let cell = vec2u(pixel.uv * pixel.size / max(grain, 1.0));
    let fuel = mix(random(cell), random(cell / 3u), 0.5);
    let is_burning = fuel < amount * 1.3;
    return vec4f(select(pixel.color.rgb, edge, is_burning), pixel.color.a * step(amount, fuel));
}
