//! An emitter of particles.
//!
//! No particle is stored or stepped. The emitter keeps one record for each puff that it has sent out, and a
//! particle's whole flight is a function of that record, its number and its age.

mod flight;
mod properties;

use std::collections::VecDeque;
use std::rc::Rc;

use glam::{DAffine2, DVec2};

use super::Declaration;
use crate::{Color, NodeId, NodeType, Picture, Property, Tree, noise};
use flight::{Launch, Puff};

/// Of one emitter. Beyond it the oldest give way.
pub const MAX_PARTICLES: u32 = 20_000;
/// Of a particle with no texture, in pixels.
const PLAIN_SIZE: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Particles {
    pub(crate) texture: Option<Rc<str>>,
    is_emitting: bool,
    rate: f64,
    launch: Launch,
    /// `None` is the texture's width.
    size: Option<f64>,
    /// `None` is as at the start.
    end_size: Option<f64>,
    color: Color,
    end_color: Option<Color>,
    /// Oldest first.
    puffs: VecDeque<Puff>,
    /// The particles in `puffs`, and all that there have been.
    held: u32,
    emitted: u64,
    /// The share of the next particle that `rate` has paid for.
    credit: f64,
    /// Its own time in seconds, and how much of that the last tick added.
    clock: f64,
    last_dt: f64,
}

crate::impl_hash!(Particles {
    texture, is_emitting, launch, color, end_color, puffs, held, emitted;
    floats: rate, size, end_size, credit, clock, last_dt
});

impl Default for Particles {
    fn default() -> Self {
        Self {
            texture: None,
            is_emitting: true,
            rate: 20.0,
            launch: Launch::default(),
            size: None,
            end_size: None,
            color: Color::WHITE,
            end_color: None,
            puffs: VecDeque::new(),
            held: 0,
            emitted: 0,
            credit: 0.0,
            clock: 0.0,
            last_dt: 0.0,
        }
    }
}

impl Declaration for Particles {
    const HELP: &'static str =
        "Sends out particles, steadily or in bursts. They are only drawn, and touch nothing.";
    const PROPERTIES: &'static [&'static [Property]] = &[properties::PROPERTIES];
    const LISTED: bool = true;
}

impl Particles {
    pub(crate) fn bytes(&self) -> usize {
        self.puffs.len() * size_of::<Puff>()
    }

    /// A particle's width at birth and at death.
    pub(crate) fn sizes(&self, picture: Option<&Picture>) -> [f64; 2] {
        let size = self.size.or(picture.map(|picture| picture.frames.size.x)).unwrap_or(PLAIN_SIZE);
        [size, self.end_size.unwrap_or(size)]
    }

    pub(crate) fn colors(&self) -> [Color; 2] {
        [self.color, self.end_color.unwrap_or(self.color)]
    }

    /// At least as many as are alive.
    pub(crate) fn held(&self) -> usize {
        self.held as usize
    }

    fn count(&self) -> usize {
        self.puffs.iter().map(|puff| puff.count_at(self.clock)).sum()
    }

    /// Those alive `alpha` of the way through the last tick, oldest first.
    #[inline]
    pub(crate) fn alive(&self, alpha: f64) -> impl Iterator<Item = flight::Particle> {
        let time = self.clock - self.last_dt * (1.0 - alpha);
        self.puffs.iter().flat_map(move |puff| puff.alive_at(time))
    }

    /// The first is born `delay` seconds from now and the rest `interval` apart, as the emitter goes from
    /// `from` at `velocity`.
    fn emit(&mut self, id: NodeId, count: u32, [delay, interval]: [f64; 2], from: DAffine2, velocity: DVec2) {
        let (from, velocity) =
            if self.launch.is_local { (DAffine2::IDENTITY, DVec2::ZERO) } else { (from, velocity) };
        self.puffs.push_back(Puff {
            launch: self.launch,
            seed: noise::scatter(id.to_bits()).wrapping_add(self.emitted),
            first: 0,
            end: count,
            birth: self.clock + delay,
            interval,
            place: from.translation + velocity * delay,
            stride: velocity * interval,
            x_axis: from.matrix2.x_axis,
            y_axis: from.matrix2.y_axis,
        });
        self.emitted += u64::from(count);
        self.held += count;
        self.drop_oldest(self.held.saturating_sub(MAX_PARTICLES));
    }

    fn drop_oldest(&mut self, mut count: u32) {
        self.held -= count;
        while let Some(oldest) = self.puffs.front_mut().filter(|_| count > 0) {
            let dropped = count.min(oldest.end - oldest.first);
            (oldest.first, count) = (oldest.first + dropped, count - dropped);
            self.puffs.pop_front_if(|oldest| oldest.first == oldest.end);
        }
    }
}

impl Tree {
    /// Sends out that many of an emitter's particles at once.
    pub fn burst(&mut self, id: NodeId, count: i64) -> Result<(), String> {
        let count = u32::try_from(count)
            .ok()
            .filter(|&count| count <= MAX_PARTICLES)
            .ok_or_else(|| format!("a burst has from 0 to {MAX_PARTICLES} particles, not {count}"))?;
        if count > 0 {
            let place = self.global_transform(id);
            self.get_mut::<Particles>(id).emit(id, count, [0.0; 2], place, DVec2::ZERO);
        }
        Ok(())
    }

    /// Ages particles and emits new ones, spread over the tick and over the way that their emitter has gone in it.
    pub fn advance_particles(&mut self, dt: f64, is_paused: bool) {
        for id in self.listed(NodeType::Particles).collect::<Vec<_>>() {
            let dt = if is_paused && !self.runs_when_paused(id) { 0.0 } else { dt };
            let (start, end) = (self.interpolated_global(id, 0.0).translation, self.global_transform(id));
            let emitter = self.get_mut::<Particles>(id);
            while let Some(dead) = emitter.puffs.front().filter(|puff| puff.is_over_at(emitter.clock)) {
                emitter.drop_oldest(dead.end - dead.first);
            }
            if emitter.is_emitting {
                let (credit, rate) = (emitter.credit, emitter.rate);
                // A sum of ticks falls just short of the whole number that it stands for.
                let count = (credit + rate * dt + 1e-9) as u32;
                emitter.credit += rate * dt - f64::from(count);
                if count > 0 && dt * rate > 0.0 {
                    let (from, velocity) =
                        (DAffine2 { translation: start, ..end }, (end.translation - start) / dt);
                    emitter.emit(id, count, [(1.0 - credit) / rate, 1.0 / rate], from, velocity);
                }
            }
            (emitter.clock, emitter.last_dt) = (emitter.clock + dt, dt);
        }
    }
}
