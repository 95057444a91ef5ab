// Draws sprites and shapes. Colours stay in sRGB throughout, as in the editors that the art comes from.

override linear_filter: bool;
override srgb_target: bool;

const COLOR_ONE = 4096.0;
const CORNER = 2.0;
const STEPS_PER_PIXEL = 8.0;
const SMOOTH = 32768.0;
// A sampling bias, in pixels. A pixel's centre can lie exactly between two texels, where rounding would flicker
// between them. This breaks the tie as the rasteriser does at an edge. It is half a step of the subpixel grid that
// corners lie on.
const TIE_BREAK = 1.0 / 512.0;

@group(0) @binding(0) var page: texture_2d<f32>;
@group(0) @binding(1) var page_sampler: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) texels: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn vertex(
    @location(0) clip: vec2f,
    @location(1) local: vec2f,
    @location(2) texels: vec4u,
    @location(3) color: vec4u,
) -> Point {
    let tint = vec4f(color) / COLOR_ONE;
    let alpha = min(tint.a, 1.0);
    return Point(vec4f(clip, 0.0, 1.0), local, vec4f(texels), vec4f(tint.rgb * alpha, alpha));
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let step_x = dpdx(point.local);
    let step_y = dpdy(point.local);
    var color = point.color;
    if point.texels.z > 0.0 && point.texels.w >= SMOOTH {
        color *= texel(point.local, point.texels - vec4f(0.0, 0.0, 0.0, SMOOTH), true);
    } else if point.texels.z > 0.0 {
        color *= texel(point.local + (step_x + step_y) * TIE_BREAK, point.texels, linear_filter);
    } else if point.texels.x == CORNER {
        color *= corner_coverage(point.local, point.texels.y / STEPS_PER_PIXEL, point.texels.w / STEPS_PER_PIXEL);
    } else if point.texels.x > 0.0 {
        color *= disc_coverage(point.local, step_x, step_y);
    }
    color = vec4f(min(color.rgb, vec3f(color.a)), color.a);
    if srgb_target {
        // An sRGB target encodes its input, so decode first to cancel that out.
        color = vec4f(decode_srgb(color.rgb / max(color.a, 1e-6)) * color.a, color.a);
    }
    return color;
}

// Never reads outside `texels`, so neighbours in the atlas or the sheet cannot bleed in.
fn texel(local: vec2f, texels: vec4f, is_filtered: bool) -> vec4f {
    let at = clamp(local, vec2f(0.5), texels.zw - 0.5);
    if is_filtered {
        return textureSampleLevel(page, page_sampler, (texels.xy + at) / vec2f(textureDimensions(page)), 0.0);
    }
    return textureLoad(page, vec2i(texels.xy + floor(at)), 0);
}

// Anti-aliasing: the fraction of a pixel inside the unit circle, from its distance to the edge in pixels.
fn disc_coverage(local: vec2f, step_x: vec2f, step_y: vec2f) -> f32 {
    let radius = length(local);
    let outward = select(vec2f(1.0, 0.0), local / radius, radius > 1e-6);
    let pixel = length(vec2f(dot(outward, step_x), dot(outward, step_y)));
    return saturate(0.5 + (1.0 - radius) / max(pixel, 1e-9));
}

// The fraction of a pixel inside a rounded box or its border, from a signed distance field (SDF). `local` is in
// pixels from where the box's sides meet.
fn corner_coverage(local: vec2f, radius: f32, border: f32) -> f32 {
    let past = local + radius;
    let outside = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    return saturate(0.5 - outside) - select(0.0, saturate(0.5 - outside - border), border > 0.0);
}

fn decode_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}
