// Draws every quad. A user's shader is joined to this file, so each name that is not for them begins with `hf` or `Hf`.
// Colours stay in sRGB throughout, as in the editors that the art comes from.

override hf_filters: bool = false;
override hf_srgb_target: bool = false;
// Most batches have only images and solid colours, and a software driver pays for every branch.
override hf_full: bool = true;
override hf_lit: bool = false;

// These must match `render/src/batch.rs`. The kinds of fill, and then flags.
const hf_image = 1u;
const hf_smooth = 2u;
const hf_disc = 3u;
const hf_box = 4u;
const hf_kind = 7u;
const hf_triangle = 8u;
const hf_mesh = 16u;
const hf_add = 32u;
const hf_unlit = 64u;
const hf_bumpy = 128u;
const hf_color_one = 4096.0;
const hf_steps_per_pixel = 8.0;
const hf_row_length = 2048u;
// And these `world/src/draw`.
const hf_box_margin = 1.0;
const hf_directions = 512u;
// A light map holds up to this much.
const hf_brightest = 2.0;
// A sampling bias, in pixels. A pixel's centre can lie exactly between two texels, where rounding would flicker
// between them. This breaks the tie as the rasteriser does at an edge. It is half a step of the subpixel grid that
// corners lie on.
const hf_tie_break = 1.0 / 512.0;

struct HfPass {
    // A scale and an offset, from the picture's pixels.
    to_clip: vec4f,
    // The picture's top left in its target, and its size.
    picture: vec4f,
    // Two matrices, and where the world's origin is in the picture.
    to_world: vec4f,
    to_pixels: vec4f,
    origin_time: vec4f,
    ambient: vec4f,
}

@group(0) @binding(0) var<uniform> hf_pass: HfPass;
// Four texels for each quad. Vertices pull their own, which is instancing that WebGL and software drivers do quickly.
@group(0) @binding(1) var hf_quads: texture_2d<u32>;
@group(0) @binding(2) var hf_values: texture_2d<u32>;
@group(0) @binding(3) var hf_light_map: texture_2d<f32>;
@group(0) @binding(4) var hf_direction_map: texture_2d<f32>;
@group(0) @binding(5) var hf_behind: texture_2d<f32>;
@group(0) @binding(6) var hf_sampler: sampler;
@group(0) @binding(7) var tiling: sampler;
@group(1) @binding(0) var hf_page: texture_2d<f32>;
@group(2) @binding(0) var hf_normal_page: texture_2d<f32>;

struct Pixel {
    color: vec4f,
    tint: vec4f,
    uv: vec2f,
    size: vec2f,
    position: vec2f,
    screen_uv: vec2f,
    screen_size: vec2f,
    time: f32,
}

struct Corner {
    position: vec2f,
    uv: vec2f,
    size: vec2f,
    across: vec2f,
    down: vec2f,
    time: f32,
}

struct HfPoint {
    @builtin(position) clip: vec4f,
    // For an image it is in texels from the corner of `texels`, for precision. For a disc it is in radii.
    @location(0) local: vec2f,
    @location(1) color: vec4f,
    // The rectangle of the page that may be sampled: x, y, width, height.
    @location(2) @interpolate(flat, either) texels: vec4f,
    // `local` at the first corner, and at the opposite one.
    @location(3) @interpolate(flat, either) span: vec4f,
    // Its flags, and where its style's values are.
    @location(4) @interpolate(flat, either) tags: vec2u,
}

var<private> hf_point: HfPoint;
var<private> hf_passes: u32;

fn hf_place(index: u32) -> vec2u {
    return vec2u(index % hf_row_length, index / hf_row_length);
}

fn hf_value(index: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(hf_values, hf_place(index), 0));
}

fn hf_halves(words: vec2u) -> vec4f {
    return vec4f(vec4u(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu, words.y >> 16u));
}

fn hf_times(columns: vec4f, vector: vec2f) -> vec2f {
    return columns.xy * vector.x + columns.zw * vector.y;
}

fn hf_world(pixels: vec2f) -> vec2f {
    return hf_times(hf_pass.to_world, pixels - hf_pass.origin_time.xy);
}

fn hf_straight(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

fn hf_is_spent() -> bool {
    hf_passes += 1u;
    return hf_passes > hf_most_passes;
}

@vertex
fn hf_vertex(@builtin(vertex_index) index: u32) -> HfPoint {
    let first = hf_place(index & ~3u);
    let top = bitcast<vec4f>(textureLoad(hf_quads, first, 0));
    let rest = textureLoad(hf_quads, first + vec2u(1u, 0u), 0);
    var span = bitcast<vec4f>(textureLoad(hf_quads, first + vec2u(2u, 0u), 0));
    let packed = textureLoad(hf_quads, first + vec2u(3u, 0u), 0);
    let bottom = bitcast<vec2f>(rest.xy);
    // A triangle is a degenerate quad, whose fourth corner repeats the third.
    let corner = min(index & 3u, select(3u, 2u, (packed.z & hf_triangle) != 0u));
    let is_right = (corner & 1u) != 0u;
    let is_low = corner > 1u;
    var pixels = select(top.xy, top.zw, is_right);
    if is_low {
        pixels = bottom + (pixels - top.xy);
    }
    var local = select(span.xy, span.zw, vec2(is_right, is_low));
    var tint = hf_halves(rest.zw) / hf_color_one;
    if hf_full && (packed.z & hf_mesh) != 0u {
        let own = u32(span.x) + 2u * corner;
        local = hf_value(own).xy;
        tint *= hf_value(own + 1u);
        span.x = 0.0;
    }
    if hf_moves_corners {
        hf_load_uniforms(packed.w);
        let across = hf_times(hf_pass.to_world, top.zw - top.xy);
        let down = hf_times(hf_pass.to_world, bottom - top.xy);
        let size = span.zw - span.xy;
        let given = Corner(hf_world(pixels), (local - span.xy) / size, abs(size), across, down, hf_pass.origin_time.z);
        let moved = hf_move(given);
        pixels += hf_times(hf_pass.to_pixels, moved.position - given.position);
        local += (moved.uv - given.uv) * size;
    }
    let alpha = min(tint.a, 1.0);
    let clip = vec4f(pixels * hf_pass.to_clip.xy + hf_pass.to_clip.zw, 0.0, 1.0);
    return HfPoint(clip, local, vec4f(tint.rgb * alpha, alpha), hf_halves(packed.xy), span, packed.zw);
}

@fragment
fn hf_fragment(point: HfPoint) -> @location(0) vec4f {
    hf_point = point;
    let step_x = dpdx(point.local);
    let step_y = dpdy(point.local);
    let flags = point.tags.x;
    let size = point.span.zw - point.span.xy;
    let uv = (point.local - point.span.xy) / size;
    let pixels = point.clip.xy - hf_pass.picture.xy;
    var color = point.color * hf_fill(point.local, step_x, step_y);
    if hf_moves_corners && (flags & hf_mesh) == 0u && any(abs(uv - 0.5) > vec2f(0.5001)) {
        color = vec4f();
    }
    color = vec4f(min(color.rgb, vec3f(color.a)), color.a);
    var flash = vec4f();
    if hf_full {
        flash = saturate(hf_value(point.tags.y));
        color = vec4f(mix(color.rgb, flash.rgb * color.a, flash.a), color.a);
    }
    if hf_shades {
        hf_load_uniforms(point.tags.y);
        let screen_size = hf_pass.picture.zw;
        let shaded = saturate(hf_shade(Pixel(
            hf_straight(color), hf_straight(point.color), uv, abs(size), hf_world(pixels), pixels / screen_size, screen_size,
            hf_pass.origin_time.z
        )));
        color = vec4f(shaded.rgb * shaded.a, shaded.a);
    }
    if hf_lit && (flags & hf_unlit) == 0u {
        let light = mix(hf_light_at(pixels / hf_pass.picture.zw, step_x, step_y), vec3f(1.0), flash.a);
        color = vec4f(min(color.rgb * light, vec3f(color.a)), color.a);
    }
    if hf_srgb_target {
        // An sRGB target encodes its input, so decode first to cancel that out.
        color = vec4f(hf_decode_srgb(hf_straight(color).rgb) * color.a, color.a);
    }
    // With premultiplied alpha, a colour that hides nothing is added.
    return vec4f(color.rgb, select(color.a, 0.0, (flags & hf_add) != 0u));
}

// The quad's picture, with premultiplied alpha.
fn hf_fill(local: vec2f, step_x: vec2f, step_y: vec2f) -> vec4f {
    let kind = hf_point.tags.x & hf_kind;
    if kind == hf_image {
        return hf_texel(local + (step_x + step_y) * hf_tie_break, hf_filters);
    } else if hf_full && kind == hf_smooth {
        return hf_texel(local, true);
    } else if hf_full && kind == hf_box {
        let shape = hf_point.texels.xy / hf_steps_per_pixel;
        return vec4f(hf_box_coverage(abs(local) - hf_point.span.zw + hf_box_margin, shape.x, shape.y));
    } else if hf_full && kind == hf_disc {
        return vec4f(hf_disc_coverage(local, step_x, step_y));
    }
    return vec4f(1.0);
}

// Never outside `texels`, so neighbours in the atlas or the sheet cannot bleed in.
fn hf_within(local: vec2f) -> vec2f {
    let size = hf_point.texels.zw;
    let wraps = hf_full && (hf_point.tags.x & hf_mesh) != 0u;
    return clamp(select(local, local - floor(local / size) * size, wraps), vec2f(0.5), size - 0.5);
}

fn hf_texel(local: vec2f, is_filtered: bool) -> vec4f {
    let at = hf_within(local);
    if is_filtered {
        return textureSampleLevel(hf_page, hf_sampler, (hf_point.texels.xy + at) / vec2f(textureDimensions(hf_page)), 0.0);
    }
    return textureLoad(hf_page, vec2i(hf_point.texels.xy + floor(at)), 0);
}

fn sample(uv: vec2f) -> vec4f {
    if (hf_point.tags.x & hf_mesh) == 0u && any(abs(uv - 0.5) > vec2f(0.5)) {
        return vec4f();
    }
    return hf_straight(hf_fill(mix(hf_point.span.xy, hf_point.span.zw, uv), vec2f(1e-3, 0.0), vec2f(0.0, 1e-3)));
}

fn screen(uv: vec2f) -> vec4f {
    return vec4f(textureSampleLevel(hf_behind, hf_sampler, uv, 0.0).rgb, 1.0);
}

// Anti-aliasing: the fraction of a pixel inside the unit circle, from its distance to the edge in pixels.
fn hf_disc_coverage(local: vec2f, step_x: vec2f, step_y: vec2f) -> f32 {
    let radius = length(local);
    let outward = select(vec2f(1.0, 0.0), local / radius, radius > 1e-6);
    let pixel = length(vec2f(dot(outward, step_x), dot(outward, step_y)));
    return saturate(0.5 + (1.0 - radius) / max(pixel, 1e-9));
}

// The fraction of a pixel inside a rounded box or its border, from a signed distance field (SDF). `local` is in
// pixels from where the nearest two sides meet.
fn hf_box_coverage(local: vec2f, radius: f32, border: f32) -> f32 {
    let past = local + radius;
    let outside = length(max(past, vec2f(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    return saturate(0.5 - outside) - select(0.0, saturate(0.5 - outside - border), border > 0.0);
}

fn hf_decode_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}
