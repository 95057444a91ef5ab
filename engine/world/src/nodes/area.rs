use std::hash::{Hash, Hasher};

use super::Declaration;
use super::body::{BODY_PROPERTIES, Body};
use crate::Property;

#[derive(Clone, Debug, Default)]
pub struct Area {
    pub body: Body,
    pub senses_walls: bool,
    /// A script has listened to it, or asked what it overlaps.
    pub(crate) is_heeded: bool,
}

/// Asking an area a question does not change the game.
impl Hash for Area {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.body, self.senses_walls).hash(state);
    }
}

impl Declaration for Area {
    const HELP: &'static str = "A region that stops nothing, and signals what enters and exits it.";
    const PROPERTIES: &'static [&'static [Property]] = &[BODY_PROPERTIES, PROPERTIES];
    super::body::is_a_body!();
}

static PROPERTIES: &[Property] = &[Property::bool(
    "senses_walls",
    "Whether it also senses static bodies and tiles.",
    |tree, id| tree.get::<Area>(id).senses_walls,
    Some(|tree, id, value| {
        tree.change::<Area>(id).senses_walls = value;
        Ok(())
    }),
)];
