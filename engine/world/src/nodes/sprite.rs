use std::rc::Rc;

use glam::DVec2;

use super::Declaration;
use crate::property::check;
use crate::{Picture, Property, Tree, Value, ValueType};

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

impl Sprite {
    /// That of the region, else of the image, else zero.
    pub fn size(&self, tree: &Tree) -> DVec2 {
        let image_size = || tree.image_size(self.texture.as_ref()?);
        self.region.map(|region| region.size).or_else(image_size).unwrap_or_default()
    }
}

impl Declaration for Sprite {
    const HELP: &'static str = "Draws an image, or a part of one.";
    const PROPERTIES: &'static [&'static [Property]] = &[PROPERTIES];
}

static PROPERTIES: &[Property] = &[
    Property::other(
        "texture",
        "The image file.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.get::<Sprite>(id).texture.clone().into(),
        Some(|tree, id, path| {
            tree.get_mut::<Sprite>(id).texture = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(Picture::KIND),
    Property::other(
        "region",
        "The part of the image to draw, in pixels. Until set, all of it.",
        ValueType::Optional(&ValueType::Rectangle),
        |tree, id| tree.get::<Sprite>(id).region.into(),
        Some(|tree, id, region| {
            tree.get_mut::<Sprite>(id).region = Rectangle::from_value(&region);
            Ok(())
        }),
    ),
    Property::vector(
        "origin",
        "The point that sits on the node's position, in pixels from the top left. Until set, the centre.",
        |tree, id| {
            let sprite = tree.get::<Sprite>(id);
            sprite.origin.unwrap_or_else(|| sprite.size(tree) / 2.0)
        },
        Some(|tree, id, origin| {
            tree.get_mut::<Sprite>(id).origin = Some(check::finite_vector(origin)?);
            Ok(())
        }),
    )
    .with_reset(|tree, id| tree.get_mut::<Sprite>(id).origin = None),
    Property::bool(
        "flip_x",
        "Mirrors the image left to right, in place.",
        |tree, id| tree.get::<Sprite>(id).flip_x,
        Some(|tree, id, flip| {
            tree.get_mut::<Sprite>(id).flip_x = flip;
            Ok(())
        }),
    ),
    Property::bool(
        "flip_y",
        "Mirrors the image top to bottom, in place.",
        |tree, id| tree.get::<Sprite>(id).flip_y,
        Some(|tree, id, flip| {
            tree.get_mut::<Sprite>(id).flip_y = flip;
            Ok(())
        }),
    ),
    Property::vector(
        "size",
        "The size of the region or the image in pixels, before scaling.",
        |tree, id| tree.get::<Sprite>(id).size(tree),
        None,
    ),
];
