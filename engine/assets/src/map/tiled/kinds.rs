//! Reading the type of a Tiled file, and the class of an element.

use std::rc::Rc;

use crate::map::element::{Element, MapResult};

/// Checks that the file holds a `wanted`. Old JSON files have no type, and are accepted.
pub(super) fn check_kind(root: &Element, wanted: &str) -> MapResult<()> {
    let kind = root.kind()?;
    if kind == wanted || kind.is_empty() {
        return Ok(());
    }
    Err(root.head.error(format!("this file must hold a {wanted}, but it holds a {kind}")))
}

/// Tiled 1.9 wrote `class` where the versions before and after write `type`.
pub(super) fn class_of(element: &Element) -> MapResult<Option<Rc<str>>> {
    Ok(element.name("class")?.or(element.name("type")?))
}
