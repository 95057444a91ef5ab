//! References from a map to other files, and from one object to another.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_world::map::MapObject;
use hotfoot_world::{Value, project_path};

use super::element::{ElementValue, MapResult};

/// An unresolved object reference is a table with only this key. It is resolved once every object has been read.
const LINK: &str = "";

/// Resolves a path, which editors write relative to the folder of the file that contains it.
pub(super) fn linked_path(link: ElementValue) -> MapResult<String> {
    linked_path_from(link.path(), link)
}

/// Resolves a path relative to `file`. In a separate level file, LDtk writes paths relative to the project file.
pub(super) fn linked_path_from(file: &str, link: ElementValue) -> MapResult<String> {
    let written = link.text()?;
    let folder = file.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let path = if is_absolute { written.into_owned() } else { format!("{folder}/{written}") };
    project_path(&path).map_err(|why| link.error(why))
}

pub(super) fn link_to(id: &str) -> Value {
    Value::Table([(LINK.into(), id.into())].into())
}

/// Replaces each object reference with that object's centre. A reference to an object outside the level becomes
/// `Value::Nothing`.
pub(super) fn resolve_object_links(objects: &mut [MapObject]) {
    let centers: BTreeMap<_, _> = objects.iter().map(|object| (object.id.clone(), object.center)).collect();
    for field in objects.iter_mut().flat_map(|object| &mut object.fields) {
        let has_link = |value: &Value| linked_id(value).is_some();
        if has_link(&field.value) || field.value.items().iter().any(has_link) {
            field.object_ids =
                Some(resolve_links(&field.value, &|id| centers.get(id).map(|_| id.clone()).into()));
        }
        field.value = resolve_links(&field.value, &|id| centers.get(id).copied().into());
    }
}

fn linked_id(value: &Value) -> Option<&Rc<str>> {
    match value {
        Value::Table(entries)
            if let [(key, Value::Text(id))] = &entries[..]
                && **key == *LINK =>
        {
            Some(id)
        }
        _ => None,
    }
}

fn resolve_links(value: &Value, resolve: &dyn Fn(&Rc<str>) -> Value) -> Value {
    match value {
        _ if let Some(id) = linked_id(value) => resolve(id),
        Value::Table(entries) => Value::Table(
            entries.iter().map(|(key, item)| (key.clone(), resolve_links(item, resolve))).collect(),
        ),
        Value::List(items) => Value::list(
            items.iter().map(|item| resolve_links(item, resolve)).filter(|item| *item != Value::Nothing),
        ),
        _ => value.clone(),
    }
}
