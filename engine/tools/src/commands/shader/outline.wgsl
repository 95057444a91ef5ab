// A line round a sprite.

var<private> color: vec4f = vec4f(1.0, 1.0, 1.0, 1.0);
// In the image's pixels, from 0 to 8.
var<private> width: f32 = 1.0;

// Makes room for the line.
fn vertex(corner: Corner) -> Corner {
    var moved = corner;
    let outward = (corner.uv * 2.0 - 1.0) * width / corner.size;
    moved.position += corner.across * outward.x + corner.down * outward.y;
    moved.uv += outward;
    return moved;
}

fn fragment(pixel: Pixel) -> vec4f {
    var near = 0.0;
    for (var turn = 0.0; turn < 8.0; turn += 1.0) {
        let way = vec2f(cos(turn * 0.7853982), sin(turn * 0.7853982));
        near = max(near, sample(pixel.uv + way * width / pixel.size).a);
    }
    let line = color.a * near * pixel.tint.a * (1.0 - pixel.color.a);
    let alpha = pixel.color.a + line;
    return vec4f((pixel.color.rgb * pixel.color.a + color.rgb * line) / max(alpha, 0.0001), alpha);
}
