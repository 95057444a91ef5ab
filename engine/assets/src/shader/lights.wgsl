// Lighting. Lights are summed into a light map, which multiplies what is drawn. For normal maps, a second map has
// the direction that the light comes from, weighted by its brightness.

// How much a slope that faces a light gains, or one that faces away loses.
const hf_relief = 1.5;
// Of a cone's cosine: the width of its soft edge.
const hf_cone_softness = 0.15;

fn hf_unit(vector: vec2f) -> vec2f {
    return vector / max(length(vector), 1e-12);
}

fn hf_light_at(screen_uv: vec2f, step_x: vec2f, step_y: vec2f) -> vec3f {
    var light = textureSampleLevel(hf_light_map, hf_sampler, screen_uv, 0.0);
    let flags = hf_point.tags.x;
    if hf_full && (flags & hf_bumpy) != 0u {
        // The normal map's distance from the texture in the atlas: twelve bits each way.
        let shift = vec2f(vec2u(flags >> 8u, flags >> 20u) & vec2u(4095u)) - 2048.0;
        let at = hf_point.texels.xy + floor(hf_within(hf_point.local)) + shift;
        let normal = hf_straight(textureLoad(hf_normal_page, vec2i(at), 0)).xyz * 2.0 - 1.0;
        // The gradients of the texel coordinates turn and mirror it as the sprite is.
        let slope = normal.x * hf_unit(vec2f(step_x.x, step_y.x)) - normal.y * hf_unit(vec2f(step_x.y, step_y.y));
        let ways = textureSampleLevel(hf_direction_map, hf_sampler, screen_uv, 0.0);
        light *= max(normal.z + dot(slope, ways.xz - ways.yw) / max(light.a, 1.0 / 255.0) * hf_relief, 0.0);
    }
    return hf_pass.ambient.rgb + light.rgb * hf_brightest;
}

// From the light, in its radii.
fn hf_offset() -> vec2f {
    return (hf_point.local - hf_point.span.xy) / (hf_point.span.zw - hf_point.span.xy) * 2.0 - 1.0;
}

// Percentage-closer filtering of the light's shadow map, which is indexed by diamond angle.
fn hf_unshadowed(offset: vec2f, distance: f32) -> f32 {
    let share = offset.x / max(abs(offset.x) + abs(offset.y), 1e-12);
    let direction = select(1.0 - share, 3.0 + share, offset.y < 0.0) * f32(hf_directions / 4u);
    let reach = hf_value(hf_point.tags.y + 1u + u32(direction) % hf_directions);
    let weights = saturate(1.0 - abs(vec4f(-1.0, 0.0, 1.0, 2.0) - fract(direction)) / 2.0) / 2.0;
    return dot(weights, saturate((reach - distance) * 100.0 + 0.5));
}

// Its alpha is its brightness.
fn hf_shine() -> vec4f {
    let offset = hf_offset();
    let distance = length(offset);
    let settings = hf_value(hf_point.tags.y);
    var light = vec3f(1.0 - smoothstep(0.0, 1.0, distance));
    if hf_full && (hf_point.tags.x & hf_kind) == hf_image {
        light = hf_texel(hf_point.local, true).rgb;
    }
    light *= saturate((offset.x / max(distance, 1e-6) - settings.x) / ((1.0 - settings.x) * hf_cone_softness + 1e-6));
    if settings.y > 0.0 {
        light *= hf_unshadowed(offset, distance);
    }
    light *= hf_point.color.rgb / hf_brightest;
    return vec4f(light, max(light.r, max(light.g, light.b)));
}

@fragment
fn hf_light(point: HfPoint) -> @location(0) vec4f {
    hf_point = point;
    return hf_shine();
}

// Right, left, down and up, since a target holds nothing negative.
@fragment
fn hf_direction(point: HfPoint) -> @location(0) vec4f {
    hf_point = point;
    let offset = hf_offset();
    // Just under a light, it shines from above.
    let toward = -hf_unit(vec2f(dot(offset, dpdx(offset)), dot(offset, dpdy(offset)))) * min(length(offset) * 8.0, 1.0);
    return max(vec4f(toward.x, -toward.x, toward.y, -toward.y), vec4f()) * hf_shine().a;
}
