//! Finding the animations of an AnimationPlayer.

use std::rc::Rc;

use crate::keyframes::{AnimationLibrary, Clip, find_clip};
use crate::{AnimationPlayer, NodeFault, NodeId, Tree};

impl Tree {
    /// `None` while the player has no animations.
    pub fn animation_library(&self, id: NodeId) -> Option<&AnimationLibrary> {
        let player = self.get::<AnimationPlayer>(id);
        player.library.as_deref().or_else(|| self.assets().get(player.animations.as_text()?))
    }

    /// The player's current animation, as its table or file has it now.
    pub fn current_clip(&self, id: NodeId) -> Option<&Rc<Clip>> {
        self.animation_library(id)?.clip(&self.get::<AnimationPlayer>(id).animation)
    }

    /// Looks the player's current animation up again.
    pub fn refresh_clip(&mut self, id: NodeId) {
        let name = &self.get::<AnimationPlayer>(id).animation;
        let found =
            (!name.is_empty()).then(|| find_clip(self.animation_library(id), name).cloned()).transpose();
        let player = self.get_mut::<AnimationPlayer>(id);
        player.fault = found.as_ref().err().map(|why| why.as_str().into());
        player.set_clip(found.ok().flatten());
    }

    /// Whether a hot reload has changed the animation that the player is at.
    pub fn is_clip_edited(&self, id: NodeId) -> bool {
        let known = self.get::<AnimationPlayer>(id).clip();
        known.map(|clip| &clip.written) != self.current_clip(id).map(|clip| &clip.written)
    }

    /// `id` may be stale, or of another type.
    pub fn keyframe_fault(&self, id: NodeId) -> Option<NodeFault> {
        let why = self.data::<AnimationPlayer>(id)?.fault.as_ref()?;
        Some(NodeFault { node: id, message: format!("{}: {why}", self.path(id)), is_warning: true })
    }
}
