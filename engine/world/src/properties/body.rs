//! The properties common to all bodies: collision layers and mask.

use crate::{Layers, Property, StringKind, ValueType};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "layers",
        "The layers that it is on.",
        ValueType::List(&ValueType::Text),
        |tree, id| tree.layers().to_value(tree.body(id).map_or(0, |body| body.layers)),
        Some(|tree, id, names| {
            let bits = tree.layers().bits(&names)?;
            tree.edit_body(id, |body| body.layers = bits);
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
            tree.edit_body(id, |body| body.mask = bits);
            Ok(())
        }),
    )
    .with_derived_default()
    .naming(StringKind::Layer)
    .with_reset(|tree, id| tree.edit_body(id, |body| body.mask = Layers::ALL)),
];
