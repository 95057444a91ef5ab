//! The properties common to all nodes.

use crate::{Color, Property, StringKind, Tree, Value, ValueType};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "name",
        "What its parent knows it by. Where siblings share a name, the first is found.",
        ValueType::Text,
        |tree, id| tree.name(id).clone().into(),
        Some(|tree, id, name| tree.set_name(id, name.as_text().cloned().unwrap_or_default())),
    ),
    Property::vector(
        "position",
        "Where it is in its parent's space, in pixels.",
        Tree::position,
        Some(Tree::set_position),
    ),
    Property::float("rotation", "Its turn in radians, clockwise.", Tree::rotation, Some(Tree::set_rotation)),
    Property::float(
        "rotation_degrees",
        "`rotation`, in degrees.",
        |tree, id| degrees(tree.rotation(id)),
        Some(|tree, id, degrees| tree.set_rotation(id, degrees.to_radians())),
    )
    .viewing("rotation"),
    Property::vector("scale", "Its stretch. A negative part mirrors it.", Tree::scale, Some(Tree::set_scale)),
    Property::vector(
        "global_position",
        "Where it is in the world, in pixels. Of a control, its top left corner, on the screen if under a `Screen`.",
        Tree::shown_position,
        Some(Tree::set_shown_position),
    )
    .viewing("position"),
    Property::float(
        "global_rotation",
        "Its turn in the world, in radians.",
        Tree::global_rotation,
        Some(Tree::set_global_rotation),
    )
    .viewing("rotation"),
    Property::bool(
        "visible",
        "Whether it and its children are drawn. Hidden nodes still update and collide.",
        Tree::visible,
        Some(|tree, id, visible| {
            tree.edit_common(id, |common| common.visible = visible);
            Ok(())
        }),
    ),
    Property::other(
        "tint",
        "Multiplies its colours and those of its children.",
        ValueType::Color,
        |tree, id| tree.tint(id).into(),
        Some(|tree, id, tint| {
            tree.edit_common(id, |common| common.tint = tint.as_color().unwrap_or(Color::WHITE));
            Ok(())
        }),
    ),
    Property::int(
        "z",
        "Its drawing order, added to its parent's. Higher is in front.",
        |tree, id| tree.z(id).into(),
        Some(|tree, id, z| {
            let too_far = |_| format!("it must be from {} to {}, not {z}", i32::MIN, i32::MAX);
            let z = z.try_into().map_err(too_far)?;
            tree.edit_common(id, |common| common.z = z);
            Ok(())
        }),
    ),
    Property::bool(
        "y_sort",
        "Whether its children are drawn from the top of the screen down, so that lower ones are in front.",
        Tree::y_sort,
        Some(|tree, id, y_sort| {
            tree.edit_common(id, |common| common.y_sort = y_sort);
            Ok(())
        }),
    ),
    Property::other(
        "groups",
        "The names of the groups that it is in.",
        ValueType::List(&ValueType::Text),
        |tree, id| Value::list(tree.groups_of(id).iter().cloned()),
        Some(|tree, id, names| {
            let names: Vec<_> = names.items().iter().filter_map(Value::as_text).cloned().collect();
            tree.set_groups(id, &names)
        }),
    ).naming(StringKind::Group),
    Property::other(
        "script",
        "The Rhai file that it runs. It is given in a scene or when the node is added.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.script(id).cloned().into(),
        Some(|tree, id, path| {
            tree.edit_common(id, |common| common.script = path.as_text().cloned());
            Ok(())
        }),
    ).naming(StringKind::Script)
    .given_at_creation(),
    Property::bool(
        "runs_when_paused",
        "Whether its updates, timers and tweens go on while the game is paused. Until set, as its parent.",
        Tree::runs_when_paused,
        Some(|tree, id, runs| {
            tree.edit_common(id, |common| common.runs_when_paused = Some(runs));
            Ok(())
        }),
    ).with_derived_default()
    .with_reset(|tree, id| tree.edit_common(id, |common| common.runs_when_paused = None)),
    Property::bool(
        "ignores_time_scale",
        "Whether its `dt`, moves, timers, tweens and animations go on at full speed whatever `time.scale` is. Until set, as its parent.",
        Tree::ignores_time_scale,
        Some(|tree, id, ignores| {
            tree.edit_common(id, |common| common.ignores_time_scale = Some(ignores));
            Ok(())
        }),
    ).with_derived_default()
    .with_reset(|tree, id| tree.edit_common(id, |common| common.ignores_time_scale = None)),
];

/// Converts so that 30 degrees reads back as 30, not 29.999999999999996.
pub(super) fn degrees(radians: f64) -> f64 {
    let exact = radians.to_degrees();
    let round = libm::round(exact * 1e6) / 1e6;
    if round.to_radians() == radians { round } else { exact }
}
