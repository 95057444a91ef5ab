//! The properties of AnimatedSprite.

use super::animations;
use super::field::field;
use crate::{AnimatedSprite, Property, StringKind, Value, ValueType, check};

/// At higher speeds the frames blur together, and one tick would step through too many.
pub(super) const MAX_SPEED_SCALE: f64 = 100.0;

pub(super) fn frame_size(size: &Value) -> Result<Option<glam::DVec2>, String> {
    match size.as_vector() {
        Some(vector) if vector.min_element() < 1.0 => {
            Err(format!("a frame is at least one pixel each way, not {size}"))
        }
        vector => Ok(vector),
    }
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "frame_size",
        "Cuts the image into frames of this size, numbered from 0 in rows from the top left.",
        ValueType::Optional(&ValueType::Vector),
        |tree, id| tree.get::<AnimatedSprite>(id).frame_size.into(),
        Some(|tree, id, size| {
            tree.get_mut::<AnimatedSprite>(id).frame_size = frame_size(&size)?;
            Ok(())
        }),
    ),
    Property::other(
        "animations",
        "Animations by name, beside an Aseprite file's tags: `{ walk = { frames = [0, 1], fps = 8, looping = true } }`. Frames may be image files.",
        ValueType::Table,
        |tree, id| animations::write(&tree.get::<AnimatedSprite>(id).animations),
        Some(|tree, id, table| {
            tree.get_mut::<AnimatedSprite>(id).animations = animations::read(&table)?;
            Ok(())
        }),
    ).loading_inside(crate::SpriteSheet::KIND),
    Property::other(
        "animation",
        "The name of the current animation. Setting another starts it. Until set, `default` plays if there is one.",
        ValueType::Text,
        |tree, id| Value::Text(tree.get::<AnimatedSprite>(id).animation.clone()),
        Some(|tree, id, name| {
            let (name, is_new) = (name.as_text().cloned().unwrap_or_default(), tree.snaps(id));
            let sprite = tree.get_mut::<AnimatedSprite>(id);
            // A new sprite keeps the `frame` and `playing` that it is given, in whatever order.
            if is_new && sprite.animation.is_empty() {
                sprite.animation = name;
            } else if sprite.animation != name {
                sprite.start(name);
            }
            Ok(())
        }),
    ).with_derived_default().naming(StringKind::Animation),
    Property::int(
        "frame",
        "Where it is in the current animation, from 0. With no animation, which frame of the image it shows.",
        |tree, id| {
            let sprite = tree.get::<AnimatedSprite>(id);
            sprite
                .current(tree.sprite_sheet(id))
                .map_or(sprite.step as i64, |animation| sprite.step_index(animation) as i64)
        },
        Some(|tree, id, frame| {
            let step = u64::try_from(frame).map_err(|_| format!("it must be 0 or more, not {frame}"))?;
            let sprite = tree.get_mut::<AnimatedSprite>(id);
            (sprite.step, sprite.elapsed, sprite.has_finished) = (step, 0.0, false);
            Ok(())
        }),
    ),
    Property::bool(
        "playing",
        "Whether its animation moves on. It becomes false when one that does not loop has ended.",
        |tree, id| tree.get::<AnimatedSprite>(id).is_playing,
        Some(|tree, id, plays| {
            let sprite = tree.get_mut::<AnimatedSprite>(id);
            if plays {
                sprite.resume()
            } else {
                sprite.is_playing = false
            }
            Ok(())
        }),
    ),
    field!(
        float,
        "speed_scale",
        "How fast it plays, from 0 to 100.",
        get_mut::<AnimatedSprite>.speed_scale,
        |scale| check::within(scale, 0.0, MAX_SPEED_SCALE)
    ),
];
