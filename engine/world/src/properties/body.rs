//! The properties common to all bodies: collision layers and mask.

use crate::{BodySettings, Layers, NodeId, Property, StringKind, Tree, ValueType};

fn edit_body(tree: &mut Tree, id: NodeId, edit: impl FnOnce(&mut BodySettings)) {
    if let Some(body) = tree.body_mut(id) {
        edit(body);
    }
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "layers",
        "The layers that it is on.",
        ValueType::List(&ValueType::Text),
        |tree, id| tree.layers().to_value(tree.body(id).map_or(0, |body| body.layers)),
        Some(|tree, id, names| {
            let bits = tree.layers().bits(&names)?;
            edit_body(tree, id, |body| body.layers = bits);
            Ok(())
        }),
    )
    .naming(StringKind::Layer),
    Property::other(
        "mask",
        "The layers that it meets. Until set, all of them.",
        ValueType::List(&ValueType::Text),
        |tree, id| tree.layers().to_value(tree.body(id).map_or(0, |body| body.mask)),
        Some(|tree, id, names| {
            let bits = tree.layers().bits(&names)?;
            edit_body(tree, id, |body| body.mask = bits);
            Ok(())
        }),
    )
    .with_derived_default()
    .naming(StringKind::Layer)
    .with_reset(|tree, id| edit_body(tree, id, |body| body.mask = Layers::ALL)),
];
