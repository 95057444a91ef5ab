//! Shadows, by a one-dimensional shadow map for each light: how far it reaches in each direction.
//!
//! Light reaches to the far side of the first wall that it meets, so that walls are lit and what is behind them is not.

use std::sync::LazyLock;

use glam::{DAffine2, DVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::Physics;

/// In a shadow map. It must match the shader.
pub(super) const DIRECTIONS: usize = 512;
/// In a frame. Any more cast no shadows.
pub(super) const MAX_SHADOWED_LIGHTS: usize = 1024;
/// Of a light's radius. Colliders this close, such as tiles, are one wall.
const TOUCHING: f32 = 0.002;
/// In radii: beyond the corners of a light's square.
const UNBLOCKED: f32 = 2.0;

pub(super) struct ShadowedLight {
    /// From its own space, in which its radius is 1.
    pub to_world: DAffine2,
    /// Where its map starts among the frame's values.
    pub map: usize,
}

/// A "diamond angle" from 0 to `DIRECTIONS`, which orders directions as their angles do and needs no arctangent.
fn direction_of(point: Vec2) -> f32 {
    let share = point.x / (point.x.abs() + point.y.abs()).max(1e-12);
    (if point.y < 0.0 { 3.0 + share } else { 1.0 - share }) * (DIRECTIONS / 4) as f32
}

static RAYS: LazyLock<[Vec2; DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let quarters = index as f32 / (DIRECTIONS / 4) as f32;
        let (x, side) = if quarters < 2.0 { (1.0 - quarters, 1.0) } else { (quarters - 3.0, -1.0) };
        Vec2::new(x, side * (1.0 - x.abs())).normalize()
    })
});

pub(super) fn cast(physics: &Physics, lights: &[ShadowedLight], values: &mut [[f32; 4]]) {
    let (mut outlines, mut polygon) = (FxHashMap::default(), Vec::new());
    for light in lights {
        let (center, to_light) = (light.to_world.translation, light.to_world.inverse());
        let ids = physics.occluders(center, light.to_world.matrix2.abs() * DVec2::ONE);
        ids.iter().for_each(|&id| _ = outlines.entry(id).or_insert_with(|| physics.occluder_outline(id)));
        let distance =
            |outline: &[DVec2]| outline.iter().map(|at| at.distance_squared(center)).fold(f64::MAX, f64::min);
        let mut nearest_first: Vec<_> =
            ids.iter().map(|id| (distance(&outlines[id]), &outlines[id])).collect();
        nearest_first.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut map = ShadowMap { walls: [[UNBLOCKED; 2]; DIRECTIONS], entries: [0.0; DIRECTIONS] };
        for (_, outline) in nearest_first {
            polygon.splice(.., outline.iter().map(|&at| to_light.transform_point2(at).as_vec2()));
            map.add(&mut polygon);
        }
        // Each value has four neighbouring directions, so that one read gives a soft edge.
        for (index, value) in values[light.map..][..DIRECTIONS].iter_mut().enumerate() {
            *value = [DIRECTIONS - 1, 0, 1, 2].map(|step| map.walls[(index + step) % DIRECTIONS][1]);
        }
    }
}

struct ShadowMap {
    /// Where each ray enters and leaves the nearest wall.
    walls: [[f32; 2]; DIRECTIONS],
    /// Where it enters the polygon that is being added.
    entries: [f32; DIRECTIONS],
}

/// The rays that cross an edge which runs clockwise round the light, with their distances to it.
fn crossings(from: Vec2, to: Vec2) -> impl Iterator<Item = (usize, f32)> {
    let [first, end] = [from, to].map(|point| direction_of(point).ceil() as usize);
    let (edge, rays) = (to - from, &*RAYS);
    let count = if from.perp_dot(to) > 0.0 { (end + DIRECTIONS - first) % DIRECTIONS } else { 0 };
    let indices =
        (first..first + if count <= DIRECTIONS / 2 + 1 { count } else { 0 }).map(|index| index % DIRECTIONS);
    indices.map(move |index| (index, (from.perp_dot(edge) / rays[index].perp_dot(edge)).abs()))
}

impl ShadowMap {
    /// A polygon round the light casts no shadow, so a lamp may stand in its own post.
    fn add(&mut self, polygon: &mut [Vec2]) {
        fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
            polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
        }
        if edges(polygon).map(|(a, b)| a.perp_dot(b)).sum::<f32>() < 0.0 {
            polygon.reverse();
        }
        if edges(polygon).all(|(a, b)| a.perp_dot(b) >= 0.0) {
            return;
        }
        edges(polygon)
            .flat_map(|(a, b)| crossings(b, a))
            .for_each(|(index, entry)| self.entries[index] = entry);
        for (index, exit) in edges(polygon).flat_map(|(a, b)| crossings(a, b)) {
            let ([near, far], entry) = (self.walls[index], self.entries[index].min(exit));
            if exit < near - TOUCHING {
                self.walls[index] = [entry, exit];
            } else if entry <= far + TOUCHING {
                self.walls[index] = [near.min(entry), far.max(exit)];
            }
        }
    }
}
