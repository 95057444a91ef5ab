use super::Declaration;
use crate::{Layers, NodeId, Property, Tree, ValueType};

/// What every body has. Both are sets of bits from [`Layers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub layers: u64,
    pub mask: u64,
}

impl Default for Body {
    fn default() -> Self {
        Self { layers: Layers::DEFAULT, mask: Layers::ALL }
    }
}

/// The part of a [`Declaration`] that every type with a `body` field shares.
macro_rules! is_a_body {
    () => {
        const PHYSICAL: bool = true;

        fn body(&self) -> Option<&Body> {
            Some(&self.body)
        }

        fn body_mut(&mut self) -> Option<&mut Body> {
            Some(&mut self.body)
        }
    };
}
pub(super) use is_a_body;

fn edit_body(tree: &mut Tree, id: NodeId, edit: impl FnOnce(&mut Body)) {
    if let Some(body) = tree.body_mut(id) {
        edit(body);
    }
}

pub(super) static BODY_PROPERTIES: &[Property] = &[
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
    ),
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
    .with_reset(|tree, id| edit_body(tree, id, |body| body.mask = Layers::ALL)),
];

#[derive(Clone, Debug, Default, Hash)]
pub struct StaticBody {
    pub body: Body,
}

impl Declaration for StaticBody {
    const HELP: &'static str = "A wall. One that a script moves carries and pushes movers.";
    const PROPERTIES: &'static [&'static [Property]] = &[BODY_PROPERTIES];
    is_a_body!();
}
