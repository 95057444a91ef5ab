//! Draws an emitter's particles as quads.

use glam::{DAffine2, DVec2, Vec4};

use super::quad::Fill;
use super::quad_list::QuadList;
use super::ramp::{color_at, factor_at};
use crate::{Particles, SpriteSheet};

/// The most particles that one frame visits, culled or not. Later emitters are skipped, so that no number of them can
/// stall the window.
pub const MAX_PARTICLES_DRAWN: usize = 1_000_000;

/// What an emitter's particles share in one frame.
pub(super) struct ParticleBatch<'a> {
    pub emitter: &'a Particles,
    /// The texture, with its index in the draw list.
    pub texture: Option<(u32, &'a SpriteSheet)>,
    pub local_to_pixels: DAffine2,
    pub world_to_pixels: DAffine2,
    pub tint: Vec4,
    pub z: i64,
}

impl ParticleBatch<'_> {
    pub fn draw(&self, alpha: f64, quads: &mut QuadList) {
        let [size, end_size] = self.emitter.sizes(self.texture.map(|(_, picture)| picture));
        let [color, end_color] = self.emitter.colors().map(|color| color.to_vec4() * self.tint);
        let frames = self.texture.map(|(image, picture)| (image, self.emitter.grid(picture)));
        let shape = frames.map_or(DVec2::ONE, |(_, grid)| grid.size / grid.size.x);
        let fill_at = |life: f64| {
            let Some((image, grid)) = frames else { return Some(Fill::Solid) };
            let number = if self.emitter.is_animated { (life * f64::from(grid.count)) as u32 } else { 0 };
            let frame = grid.frame(number.min(grid.count.saturating_sub(1)))?;
            Some(Fill::Image {
                image,
                from: frame.position.as_vec2(),
                to: (frame.position + frame.size).as_vec2(),
            })
        };
        self.emitter.alive(alpha).for_each(|particle| {
            let to_pixels = if particle.is_local { &self.local_to_pixels } else { &self.world_to_pixels };
            let extent = shape
                * (size + (end_size - size) * particle.life)
                * factor_at(&self.emitter.size_ramp, particle.life);
            let across = to_pixels.transform_vector2(particle.rotation * extent.x);
            let down = to_pixels.transform_vector2(particle.rotation.perp() * extent.y);
            let corner = to_pixels.transform_point2(particle.position) - (across + down) / 2.0;
            let color = color.lerp(end_color, particle.life as f32)
                * color_at(&self.emitter.color_ramp, particle.life);
            if let Some(fill) = fill_at(particle.life) {
                quads.add([corner, corner + across, corner + down], color, fill, self.z);
            }
        });
    }
}
