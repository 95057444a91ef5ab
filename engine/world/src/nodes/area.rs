use super::Declaration;
use super::body::{BODY_PROPERTIES, Body};
use crate::Property;

#[derive(Clone, Debug, Default, Hash)]
pub struct Area {
    pub body: Body,
    pub senses_walls: bool,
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
