//! Playing the animations of sprites.

use crate::{AnimatedSprite, Fault, NodeId, NodeType, Picture, Tree};

impl Tree {
    /// Starts that animation of an AnimatedSprite, unless it is the one under way.
    pub fn play(&mut self, id: NodeId, name: &str) -> Result<(), String> {
        let (sprite, picture) = (self.get::<AnimatedSprite>(id), self.picture(id));
        let Some(wanted) = sprite.all(picture).find(|animation| *animation.name == *name) else {
            return Err(sprite.unknown_animation(picture, name));
        };
        if !sprite.current(picture).is_some_and(|current| std::ptr::eq(current, wanted)) {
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

    /// Moves every animation on, and gives the sprites whose animations have ended.
    pub fn advance_animations(&mut self, dt: f64, is_paused: bool, faults: &mut Vec<Fault>) -> Vec<NodeId> {
        let (assets, mut finished) = (self.assets().clone(), Vec::new());
        for id in self.listed(NodeType::AnimatedSprite).collect::<Vec<_>>() {
            let runs = !is_paused || self.runs_when_paused(id);
            let sprite = self.get_mut::<AnimatedSprite>(id);
            let picture = sprite.sprite.texture.as_ref().and_then(|path| assets.get::<Picture>(path));
            let animation = sprite.current(picture);
            let is_lost = animation.is_none() && !sprite.animation.is_empty();
            if let Some(animation) = animation.filter(|_| runs && sprite.is_playing) {
                (sprite.step, sprite.elapsed, sprite.has_finished) =
                    sprite.after(animation, dt * sprite.speed_scale);
                sprite.is_playing = !sprite.has_finished;
                finished.extend(sprite.has_finished.then_some(id));
            }
            let unfit = picture
                .filter(|picture| is_lost || sprite.frame_number(picture) >= sprite.grid(picture).count);
            if let Some(picture) = unfit.filter(|_| !sprite.is_at_fault) {
                faults.extend(sprite.faults(id, picture));
            }
            sprite.is_at_fault = unfit.is_some();
        }
        finished
    }

    /// What is still wrong with an AnimatedSprite whose faults have been given. Takes any handle.
    pub fn animation_faults(&self, id: NodeId) -> Vec<Fault> {
        let sprite = self.data::<AnimatedSprite>(id).filter(|sprite| sprite.is_at_fault);
        let faults = |sprite: &AnimatedSprite| {
            Some(sprite.faults(id, self.assets().get(sprite.sprite.texture.as_ref()?)?))
        };
        sprite.and_then(faults).unwrap_or_default()
    }
}
