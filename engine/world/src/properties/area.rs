//! The properties of Area.

use super::field::field;
use crate::{Area, Property};

pub(super) static PROPERTIES: &[Property] = &[field!(
    bool,
    "senses_walls",
    "Whether it also senses static bodies and tiles.",
    change::<Area>.senses_walls
)];
