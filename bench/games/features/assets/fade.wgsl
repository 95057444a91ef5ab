var<private> amount: f32 = 0.0;

fn fragment(pixel: Pixel) -> vec4f {
    return vec4f(pixel.color.rgb, pixel.color.a * amount);
}
