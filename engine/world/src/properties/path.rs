//! The properties of Path.

use super::scenery::{POINTS, points};
use crate::{NodeId, Path, Property, Tree, Value};

fn change(tree: &mut Tree, id: NodeId, edit: impl FnOnce(&mut Path)) -> Result<(), String> {
    let path = tree.get_mut::<Path>(id);
    edit(path);
    path.bake();
    Ok(())
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "points",
        "What it runs through, in its own space. As a map's object, it has that one's points.",
        POINTS,
        |tree, id| Value::list(tree.get::<Path>(id).points.iter().copied()),
        Some(|tree, id, list| points(&list).and_then(|all| change(tree, id, |path| path.points = all))),
    ),
    Property::bool(
        "smooth",
        "Whether it curves through its points, and does not run straight from one to the next.",
        |tree, id| tree.get::<Path>(id).is_smooth,
        Some(|tree, id, is_smooth| change(tree, id, |path| path.is_smooth = is_smooth)),
    ),
    Property::bool(
        "closed",
        "Whether it runs on from its last point to its first.",
        |tree, id| tree.get::<Path>(id).is_closed,
        Some(|tree, id, is_closed| change(tree, id, |path| path.is_closed = is_closed)),
    ),
    Property::float(
        "length",
        "How long it is, in its own space.",
        |tree, id| tree.get::<Path>(id).length(),
        None,
    ),
];
