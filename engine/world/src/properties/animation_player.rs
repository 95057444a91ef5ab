//! The properties of AnimationPlayer.

use std::rc::Rc;

use super::animated::MAX_SPEED_SCALE;
use super::field::field;
use crate::keyframes::AnimationLibrary;
use crate::{AnimationPlayer, Property, StringKind, Value, ValueType, check};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "animations",
        "Animations by name, or a TOML file of them: `{ open = { \"Sprite.position.y\" = [[0, 0], [0.4, -32, \"back_out\"]] } }`.",
        ValueType::TableOrPath,
        |tree, id| tree.get::<AnimationPlayer>(id).animations.clone(),
        Some(|tree, id, animations| {
            let table = animations.as_text().is_none().then(|| AnimationLibrary::read(&animations));
            let library = table.transpose().map_err(|mistakes| mistakes[0].to_string())?.map(Rc::new);
            let player = tree.get_mut::<AnimationPlayer>(id);
            (player.animations, player.library) = (animations, library);
            Ok(())
        }),
    )
    .loading(AnimationLibrary::KIND)
    .checked_by(|table| AnimationLibrary::read(table).err().unwrap_or_default()),
    Property::other(
        "animation",
        "The name of the current animation. Setting another starts it, so the one in a scene plays at once.",
        ValueType::Text,
        |tree, id| Value::Text(tree.get::<AnimationPlayer>(id).animation.clone()),
        Some(|tree, id, name| {
            let (name, player) = (name.as_text().cloned().unwrap_or_default(), tree.get_mut::<AnimationPlayer>(id));
            // The first keeps the `seconds` and `playing` that it is given, in whatever order.
            if player.animation.is_empty() {
                (player.animation, player.is_stale) = (name, true);
            } else if player.animation != name {
                player.start(name);
            }
            Ok(())
        }),
    )
    .naming(StringKind::Animation),
    // It is untyped, as only such a setter goes through the game, which then shows the new time.
    Property::other(
        "seconds",
        "Where it is in the current animation. Setting it shows that moment at once, and emits no signals.",
        ValueType::Float,
        |tree, id| tree.get::<AnimationPlayer>(id).seconds.into(),
        Some(|tree, id, seconds| {
            tree.get_mut::<AnimationPlayer>(id).seek(seconds.as_float().unwrap_or_default());
            Ok(())
        }),
    ),
    Property::float(
        "length",
        "The seconds of the current animation.",
        |tree, id| tree.current_clip(id).map_or(0.0, |clip| clip.length),
        None,
    ),
    Property::bool(
        "playing",
        "Whether its animation moves on. It becomes false when one that does not loop has ended.",
        |tree, id| {
            let player = tree.get::<AnimationPlayer>(id);
            player.is_playing && !player.animation.is_empty()
        },
        Some(|tree, id, plays| {
            let player = tree.get_mut::<AnimationPlayer>(id);
            if plays && !player.is_within(&player.animation) {
                player.start(player.animation.clone());
            }
            player.is_playing = plays;
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| {
        let player = tree.get_mut::<AnimationPlayer>(id);
        player.is_playing = player.is_within(&player.animation);
    }),
    field!(
        float,
        "speed_scale",
        "How fast it plays, from -100 to 100. Below 0 it plays backwards.",
        get_mut::<AnimationPlayer>.speed_scale,
        |scale| check::within(scale, -MAX_SPEED_SCALE, MAX_SPEED_SCALE)
    ),
];
