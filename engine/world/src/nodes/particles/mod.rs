//! The Particles node: a particle emitter.
//!
//! Particles are stateless: none is stored or stepped. The emitter stores one record for each batch that it has
//! emitted, and a particle's whole trajectory is a function of that record, its number and its age.

mod trajectory;

use std::collections::VecDeque;
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::node_class::NodeClass;
use crate::{Color, FrameGrid, NodeId, SpriteSheet, noise};
use trajectory::{EmissionBatch, EmissionSettings};

/// The most particles in one emitter. Beyond it, the oldest are dropped.
pub const MAX_PARTICLES: u32 = 20_000;
/// The size of a particle with no texture, in pixels.
const DEFAULT_SIZE: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Particles {
    pub(crate) texture: Option<Rc<str>>,
    pub(crate) is_emitting: bool,
    /// Whether it has been emitting and visible since the last tick, so that new particles are spread along its motion.
    pub(crate) is_trailing: bool,
    pub(crate) rate: f64,
    /// The seconds by which its first tick is longer.
    pub(crate) preprocess: f64,
    pub(crate) settings: EmissionSettings,
    /// `None` means the texture's width.
    pub(crate) size: Option<f64>,
    /// `None` means the same as at birth.
    pub(crate) end_size: Option<f64>,
    pub(crate) color: Color,
    pub(crate) end_color: Option<Color>,
    /// Ramps over a particle's life, which multiply its size and colour.
    pub(crate) size_ramp: Rc<[f64]>,
    pub(crate) color_ramp: Rc<[Color]>,
    /// A particle goes through the texture's frames in its life.
    pub(crate) is_animated: bool,
    pub(crate) frame_size: Option<DVec2>,
    /// Oldest first.
    pub(crate) batches: VecDeque<EmissionBatch>,
    /// The number of particles in `batches`, and the total ever emitted.
    stored_count: u32,
    emitted: u64,
    /// The fraction of the next particle that `rate` has accumulated.
    pub(crate) accumulator: f64,
    /// The emitter's local time in seconds, and how much the last tick added to it.
    pub(crate) clock: f64,
    pub(crate) last_dt: f64,
}

crate::impl_hash!(Particles {
    texture, is_emitting, is_trailing, settings, color, end_color, color_ramp, is_animated, batches, stored_count, emitted;
    floats: rate, preprocess, size_ramp, frame_size, size, end_size, accumulator, clock, last_dt
});

impl Default for Particles {
    fn default() -> Self {
        Self {
            texture: None,
            is_emitting: true,
            is_trailing: true,
            rate: 20.0,
            preprocess: 0.0,
            settings: EmissionSettings::default(),
            size: None,
            end_size: None,
            color: Color::WHITE,
            end_color: None,
            size_ramp: Rc::default(),
            color_ramp: Rc::default(),
            is_animated: false,
            frame_size: None,
            batches: VecDeque::new(),
            stored_count: 0,
            emitted: 0,
            accumulator: 0.0,
            clock: 0.0,
            last_dt: 0.0,
        }
    }
}

impl NodeClass for Particles {
    const HELP: &'static str =
        "Sends out particles, steadily or in bursts. They are only drawn, and touch nothing.";
    const LISTED: bool = true;
}

impl Particles {
    pub(crate) fn bytes(&self) -> usize {
        self.batches.len() * size_of::<EmissionBatch>()
    }

    pub(crate) fn grid(&self, picture: &SpriteSheet) -> FrameGrid {
        self.frame_size.map_or(picture.frames, |size| FrameGrid::slice(picture.frames.size, size))
    }

    /// A particle's width at birth and at death.
    pub(crate) fn sizes(&self, picture: Option<&SpriteSheet>) -> [f64; 2] {
        let size = self.size.or(picture.map(|picture| self.grid(picture).size.x)).unwrap_or(DEFAULT_SIZE);
        [size, self.end_size.unwrap_or(size)]
    }

    pub(crate) fn colors(&self) -> [Color; 2] {
        [self.color, self.end_color.unwrap_or(self.color)]
    }

    /// An upper bound on the number of live particles.
    pub(crate) fn stored_count(&self) -> usize {
        self.stored_count as usize
    }

    pub(crate) fn count(&self) -> usize {
        self.batches.iter().map(|puff| puff.count_at(self.clock)).sum()
    }

    /// Returns the particles that are alive `alpha` of the way through the last tick, oldest first.
    #[inline]
    pub(crate) fn alive(&self, alpha: f64) -> impl Iterator<Item = trajectory::Particle> {
        let time = self.clock - self.last_dt * (1.0 - alpha);
        self.batches.iter().flat_map(move |puff| puff.alive_at(time))
    }

    /// Emits a batch. The first particle is born in `delay` seconds and the rest `interval` apart, while the emitter
    /// moves from `from` at `velocity`.
    pub(crate) fn emit(
        &mut self,
        id: NodeId,
        count: u32,
        [delay, interval]: [f64; 2],
        from: DAffine2,
        velocity: DVec2,
    ) {
        let (from, velocity) =
            if self.settings.is_local { (DAffine2::IDENTITY, DVec2::ZERO) } else { (from, velocity) };
        self.batches.push_back(EmissionBatch {
            settings: self.settings,
            seed: noise::splitmix64(id.to_bits()).wrapping_add(self.emitted),
            first: 0,
            end: count,
            birth: self.clock + delay,
            interval,
            origin: from.translation + velocity * delay,
            stride: velocity * interval,
            x_axis: from.matrix2.x_axis,
            y_axis: from.matrix2.y_axis,
        });
        self.emitted += u64::from(count);
        self.stored_count += count;
        self.drop_oldest(self.stored_count.saturating_sub(MAX_PARTICLES));
    }

    pub(crate) fn drop_oldest(&mut self, mut count: u32) {
        self.stored_count -= count;
        while let Some(oldest) = self.batches.front_mut().filter(|_| count > 0) {
            let dropped = count.min(oldest.end - oldest.first);
            (oldest.first, count) = (oldest.first + dropped, count - dropped);
            self.batches.pop_front_if(|oldest| oldest.first == oldest.end);
        }
    }
}
