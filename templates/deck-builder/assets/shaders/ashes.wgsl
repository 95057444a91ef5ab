// Burns a picture away from its foot. Tween `uniforms.amount` to 1.

// How much of it has gone, from 0 to 1.
var<private> amount: f32 = 0.0;

fn fragment(pixel: Pixel) -> vec4f {
    let ripple = sin(pixel.uv.x * 31.0) * sin(pixel.uv.y * 23.0 + pixel.uv.x * 9.0) * 0.08;
    // How far this pixel is above the flame's edge.
    let fuel = 1.25 - pixel.uv.y + ripple - amount * 1.4;
    let glow = 1.0 - smoothstep(0.0, 0.15, fuel);
    return vec4f(mix(pixel.color.rgb, vec3f(1.0, 0.7, 0.25), glow), pixel.color.a * step(0.0, fuel));
}
