//! Particle emission: bursts, and continuous emission in each tick.

use glam::{DAffine2, DVec2};

use super::Timestep;
use crate::{MAX_PARTICLES, NodeId, NodeType, Particles, Tree};

impl Tree {
    /// Emits `count` particles at once.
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

    /// Ages particles and emits new ones, spread evenly over the tick and along the emitter's path during it.
    pub fn advance_particles(&mut self, step: Timestep) {
        for id in self.listed(NodeType::Particles).collect::<Vec<_>>() {
            let dt = self.time_passed(id, step).unwrap_or(0.0);
            let end = self.global_transform(id);
            let start = self.travel_start(id, end);
            let is_shown = self.is_shown(id);
            let emitter = self.get_mut::<Particles>(id);
            let head_start =
                if emitter.clock == 0.0 && emitter.is_emitting { emitter.preprocess } else { 0.0 };
            let start = if emitter.is_trailing && head_start == 0.0 { start } else { end.translation };
            let (last_dt, dt) = (dt, dt + head_start);
            emitter.is_trailing = is_shown && emitter.is_emitting && emitter.rate > 0.0;
            while let Some(dead) = emitter.batches.front().filter(|puff| puff.is_expired_at(emitter.clock)) {
                emitter.drop_oldest(dead.end - dead.first);
            }
            if emitter.is_emitting {
                let (credit, rate) = (emitter.accumulator, emitter.rate);
                // The epsilon keeps a sum of ticks from rounding to just below a whole number.
                let count = (credit + rate * dt + 1e-9) as u32;
                emitter.accumulator += rate * dt - f64::from(count);
                if count > 0 && dt * rate > 0.0 {
                    let (from, velocity) =
                        (DAffine2 { translation: start, ..end }, (end.translation - start) / dt);
                    emitter.emit(id, count, [(1.0 - credit) / rate, 1.0 / rate], from, velocity);
                }
            }
            (emitter.clock, emitter.last_dt) = (emitter.clock + dt, last_dt);
        }
    }
}
