//! Draws an emitter's particles as quads.

use glam::{DAffine2, DVec2, Vec2, Vec4};

use super::quad::{Fill, channels};
use super::quad_list::QuadList;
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
        let [color, end_color] = self.emitter.colors().map(|color| channels(color) * self.tint);
        let (fill, shape) = self.texture.map_or((Fill::Solid, DVec2::ONE), |(image, picture)| {
            let texels = picture.frames.size;
            (Fill::Image { image, from: Vec2::ZERO, to: texels.as_vec2() }, texels / texels.x)
        });
        self.emitter.alive(alpha).for_each(|particle| {
            let to_pixels = if particle.is_local { &self.local_to_pixels } else { &self.world_to_pixels };
            let extent = shape * (size + (end_size - size) * particle.life);
            let across = to_pixels.transform_vector2(particle.rotation * extent.x);
            let down = to_pixels.transform_vector2(particle.rotation.perp() * extent.y);
            let corner = to_pixels.transform_point2(particle.position) - (across + down) / 2.0;
            let color = color.lerp(end_color, particle.life as f32);
            quads.add([corner, corner + across, corner + down], color, fill, self.z);
        });
    }
}
