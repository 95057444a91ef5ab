//! Adding to an array, a map or a string, which `+` and the library both do.

use rhai::Blob;

use crate::value::size::check_items;
use crate::{Array, Key, Map, Result, Value};

#[inline]
pub(super) fn push(array: &mut Array, item: Value) -> Result<()> {
    check_items(array.len() + 1)?;
    array.push(item.into_item()?);
    Ok(())
}

pub(super) fn append(array: &mut Array, more: &Array) -> Result<()> {
    check_items(array.len() + more.len())?;
    array.append(more);
    Ok(())
}

/// Adds the entries of `more`. With `replaces`, also those whose keys it has already.
pub(super) fn mix_in(map: &mut Map, more: &Map, replaces: bool) -> Result<()> {
    let is_record = more.shape_id() != crate::Shape::TABLE;
    for (key, value) in more.entries() {
        let slot = match (map.slot_of(&key.value()), key) {
            (Some(_), _) if !replaces => continue,
            (Some(slot), _) => slot,
            (None, Key::Text(name)) if is_record => map.add_name(name),
            (None, _) => map.add_key(key.clone()),
        };
        map.update(slot, |held| held.set(value.clone()));
    }
    check_items(map.len())
}

/// A blob is decoded instead.
pub(super) fn is_appended_as_text(value: &Value) -> bool {
    value.as_opaque::<Blob>().is_none()
}
