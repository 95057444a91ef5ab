//! Access to a sprite's settings, texture and size.

use glam::DVec2;

use crate::{AnimatedSprite, NodeData, NodeId, NodeType, Sprite, SpriteSheet, Tree};

impl Tree {
    /// The settings that Sprite and AnimatedSprite share. Panics for a node of another type.
    #[inline]
    pub fn sprite(&self, id: NodeId) -> &Sprite {
        match self.node_data(id) {
            NodeData::AnimatedSprite(animated) => &animated.sprite,
            _ => self.get(id),
        }
    }

    #[inline]
    pub(crate) fn sprite_mut(&mut self, id: NodeId) -> &mut Sprite {
        match self.node_type(id) {
            NodeType::AnimatedSprite => &mut self.get_mut::<AnimatedSprite>(id).sprite,
            _ => self.get_mut(id),
        }
    }

    /// The texture of a sprite or an emitter, if it is loaded.
    pub fn sprite_sheet(&self, id: NodeId) -> Option<&SpriteSheet> {
        let texture = match self.node_data(id) {
            NodeData::Particles(emitter) => &emitter.texture,
            _ => &self.sprite(id).texture,
        };
        self.assets().get(texture.as_ref()?)
    }

    /// The size of the sprite's region, else of one frame, else zero.
    pub(crate) fn sprite_size(&self, id: NodeId) -> DVec2 {
        let grid = |sheet| self.data::<AnimatedSprite>(id).map(|animated| animated.grid(sheet));
        let file = self.data::<AnimatedSprite>(id).and_then(AnimatedSprite::frame_file);
        let frame_size = || match file {
            Some(file) => self.assets().get::<SpriteSheet>(file).map(|sheet| sheet.frames.size),
            None => self.sprite_sheet(id).map(|sheet| grid(sheet).unwrap_or(sheet.frames).size),
        };
        self.sprite(id).region.map(|region| region.size).or_else(frame_size).unwrap_or_default()
    }
}
