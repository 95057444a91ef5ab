// A band of light that crosses the picture of a rare card.

fn fragment(pixel: Pixel) -> vec4f {
    let wave = sin((pixel.uv.x + pixel.uv.y * 0.4) * 3.0 - pixel.time * 2.0);
    return vec4f(pixel.color.rgb + smoothstep(0.9, 1.0, wave) * 0.3, pixel.color.a);
}
