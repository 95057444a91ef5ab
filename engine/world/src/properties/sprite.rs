//! The properties that Sprite and AnimatedSprite share.

use crate::{Property, Rectangle, SpriteSheet, Tree, ValueType, check};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "texture",
        "The image file: PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.sprite(id).texture.clone().into(),
        Some(|tree, id, path| {
            tree.sprite_mut(id).texture = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(SpriteSheet::KIND),
    Property::other(
        "region",
        "The part of the image, or of each frame, to draw, in pixels. Until set, all of it.",
        ValueType::Optional(&ValueType::Rectangle),
        |tree, id| tree.sprite(id).region.into(),
        Some(|tree, id, region| {
            tree.sprite_mut(id).region = Rectangle::from_value(&region);
            Ok(())
        }),
    )
    .with_derived_default(),
    Property::vector(
        "origin",
        "The point that sits on the node's position, in pixels from the top left. Until set, the centre.",
        |tree, id| tree.sprite(id).origin.unwrap_or_else(|| tree.sprite_size(id) / 2.0),
        Some(|tree, id, origin| {
            tree.sprite_mut(id).origin = Some(check::finite_vector(origin)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.sprite_mut(id).origin = None),
    // Scripts set these two in every tick, mostly to what they are. The node can then go on sharing its data.
    Property::bool(
        "flip_x",
        "Mirrors the image left to right, in place.",
        |tree, id| tree.sprite(id).flip_x,
        Some(|tree, id, flip| {
            if tree.sprite(id).flip_x != flip {
                tree.sprite_mut(id).flip_x = flip;
            }
            Ok(())
        }),
    ),
    Property::bool(
        "flip_y",
        "Mirrors the image top to bottom, in place.",
        |tree, id| tree.sprite(id).flip_y,
        Some(|tree, id, flip| {
            if tree.sprite(id).flip_y != flip {
                tree.sprite_mut(id).flip_y = flip;
            }
            Ok(())
        }),
    ),
    Property::bool(
        "repeat",
        "Whether the image repeats to fill a `region` that reaches past it.",
        |tree, id| tree.sprite(id).repeats,
        Some(|tree, id, repeats| {
            tree.sprite_mut(id).repeats = repeats;
            Ok(())
        }),
    ),
    Property::other(
        "normal_map",
        "An image of its slopes, laid out as `texture` is, by which lights shade it. Green is up.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.sprite(id).normal_map.clone().into(),
        Some(|tree, id, path| {
            tree.sprite_mut(id).normal_map = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(SpriteSheet::KIND),
    Property::vector(
        "size",
        "The size of the region, the frame or the image in pixels, before scaling.",
        Tree::sprite_size,
        None,
    ),
];
