//! Sprite animation playback: play, stop, and advancing frames in each tick.

use super::Timestep;
use crate::{AnimatedSprite, NodeFault, NodeId, NodeType, SpriteSheet, Tree};

impl Tree {
    /// Plays the named animation of an AnimatedSprite. If it is the current one, it resumes rather than restarts.
    pub fn play(&mut self, id: NodeId, name: &str) -> Result<(), String> {
        let (sprite, sheet) = (self.get::<AnimatedSprite>(id), self.sprite_sheet(id));
        let Some(wanted) = sprite.all(sheet).find(|animation| *animation.name == *name) else {
            return Err(sprite.unknown_animation(sheet, name));
        };
        if !sprite.current(sheet).is_some_and(|current| std::ptr::eq(current, wanted)) {
            let name = wanted.name.clone();
            self.get_mut::<AnimatedSprite>(id).start(name);
        } else if !sprite.is_playing {
            self.get_mut::<AnimatedSprite>(id).resume();
        }
        Ok(())
    }

    /// Takes an AnimatedSprite back to its animation's first frame, and holds it there.
    pub fn stop(&mut self, id: NodeId) {
        let sprite = self.get_mut::<AnimatedSprite>(id);
        sprite.start(sprite.animation.clone());
        sprite.is_playing = false;
    }

    /// Advances every animation, and returns the sprites whose animations have finished.
    pub fn advance_animations(&mut self, step: Timestep, faults: &mut Vec<NodeFault>) -> Vec<NodeId> {
        let (assets, mut finished) = (self.assets().clone(), Vec::new());
        for id in self.listed(NodeType::AnimatedSprite).collect::<Vec<_>>() {
            let dt = self.time_passed(id, step);
            let sprite = self.get_mut::<AnimatedSprite>(id);
            let sheet = sprite.sprite.texture.as_ref().and_then(|path| assets.get::<SpriteSheet>(path));
            let animation = sprite.current(sheet);
            let is_missing = animation.is_none() && !sprite.animation.is_empty();
            if let Some((animation, dt)) = animation.zip(dt).filter(|_| sprite.is_playing) {
                (sprite.step, sprite.elapsed, sprite.has_finished) =
                    sprite.advanced_by(animation, dt * sprite.speed_scale);
                sprite.is_playing = !sprite.has_finished;
                finished.extend(sprite.has_finished.then_some(id));
            }
            let invalid = sheet
                .filter(|_| sprite.frame_file().is_none())
                .filter(|sheet| is_missing || sprite.frame_number(sheet) >= sprite.grid(sheet).count);
            if let Some(sheet) = invalid.filter(|_| !sprite.has_warned) {
                faults.extend(sprite.faults(id, sheet));
            }
            sprite.has_warned = invalid.is_some();
        }
        finished
    }

    /// The faults that an AnimatedSprite or an AnimationPlayer has reported and still has. `id` may be stale, or of another type.
    pub fn animation_faults(&self, id: NodeId) -> Vec<NodeFault> {
        let sprite = self.data::<AnimatedSprite>(id).filter(|sprite| sprite.has_warned);
        let faults = |sprite: &AnimatedSprite| {
            Some(sprite.faults(id, self.assets().get(sprite.sprite.texture.as_ref()?)?))
        };
        sprite.and_then(faults).unwrap_or_else(|| self.keyframe_fault(id).into_iter().collect())
    }
}
