use std::rc::Rc;

use glam::DVec2;

use super::Declaration;
use crate::property::check;
use crate::{AnimatedSprite, NodeData, NodeId, NodeType, Picture, Property, Tree, Value, ValueType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    /// Its top left corner.
    pub position: DVec2,
    pub size: DVec2,
}

crate::impl_hash!(Rectangle { ; floats: position, size });

impl Rectangle {
    pub fn from_value(value: &Value) -> Option<Self> {
        let [x, y, width, height] = value.as_floats()?;
        Some(Self { position: DVec2::new(x, y), size: DVec2::new(width, height) })
    }
}

impl From<Rectangle> for Value {
    fn from(Rectangle { position, size }: Rectangle) -> Self {
        Self::list([position.x, position.y, size.x, size.y])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sprite {
    pub texture: Option<Rc<str>>,
    /// `None` is the whole image.
    pub region: Option<Rectangle>,
    /// In pixels from the top left of what is drawn. `None` is its centre.
    pub origin: Option<DVec2>,
    pub flip_x: bool,
    pub flip_y: bool,
}

crate::impl_hash!(Sprite { texture, region, flip_x, flip_y; floats: origin });

impl Tree {
    /// What a Sprite and an AnimatedSprite both have. Panics for a node of another type.
    #[inline]
    pub fn sprite(&self, id: NodeId) -> &Sprite {
        match self.node_data(id) {
            NodeData::AnimatedSprite(animated) => &animated.sprite,
            _ => self.get(id),
        }
    }

    #[inline]
    fn sprite_mut(&mut self, id: NodeId) -> &mut Sprite {
        match self.node_type(id) {
            NodeType::AnimatedSprite => &mut self.get_mut::<AnimatedSprite>(id).sprite,
            _ => self.get_mut(id),
        }
    }

    /// The texture of a sprite or an emitter, if it is loaded.
    pub fn picture(&self, id: NodeId) -> Option<&Picture> {
        let texture = match self.node_data(id) {
            NodeData::Particles(emitter) => &emitter.texture,
            _ => &self.sprite(id).texture,
        };
        self.assets().get(texture.as_ref()?)
    }

    /// That of the region, else of a frame, else zero.
    pub(crate) fn sprite_size(&self, id: NodeId) -> DVec2 {
        let grid = |picture| self.data::<AnimatedSprite>(id).map(|animated| animated.grid(picture));
        let frame_size = || self.picture(id).map(|picture| grid(picture).unwrap_or(picture.frames).size);
        self.sprite(id).region.map(|region| region.size).or_else(frame_size).unwrap_or_default()
    }
}

impl Declaration for Sprite {
    const HELP: &'static str = "Draws an image, or a part of one.";
    const PROPERTIES: &'static [&'static [Property]] = &[PROPERTIES];
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "texture",
        "The image file: PNG, JPEG, WebP or Aseprite.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.sprite(id).texture.clone().into(),
        Some(|tree, id, path| {
            tree.sprite_mut(id).texture = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(Picture::KIND),
    Property::other(
        "region",
        "The part of the image, or of each frame, to draw, in pixels. Until set, all of it.",
        ValueType::Optional(&ValueType::Rectangle),
        |tree, id| tree.sprite(id).region.into(),
        Some(|tree, id, region| {
            tree.sprite_mut(id).region = Rectangle::from_value(&region);
            Ok(())
        }),
    ),
    Property::vector(
        "origin",
        "The point that sits on the node's position, in pixels from the top left. Until set, the centre.",
        |tree, id| tree.sprite(id).origin.unwrap_or_else(|| tree.sprite_size(id) / 2.0),
        Some(|tree, id, origin| {
            tree.sprite_mut(id).origin = Some(check::finite_vector(origin)?);
            Ok(())
        }),
    )
    .with_reset(|tree, id| tree.sprite_mut(id).origin = None),
    Property::bool(
        "flip_x",
        "Mirrors the image left to right, in place.",
        |tree, id| tree.sprite(id).flip_x,
        Some(|tree, id, flip| {
            tree.sprite_mut(id).flip_x = flip;
            Ok(())
        }),
    ),
    Property::bool(
        "flip_y",
        "Mirrors the image top to bottom, in place.",
        |tree, id| tree.sprite(id).flip_y,
        Some(|tree, id, flip| {
            tree.sprite_mut(id).flip_y = flip;
            Ok(())
        }),
    ),
    Property::vector(
        "size",
        "The size of the region, the frame or the image in pixels, before scaling.",
        Tree::sprite_size,
        None,
    ),
];
