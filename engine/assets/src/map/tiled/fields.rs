//! Tiled's custom properties.

use std::rc::Rc;

use hotfoot_world::Value;
use hotfoot_world::map::Field;

use crate::map::element::{Element, Item, MAX_NESTING, Result};
use crate::map::links::{link_to, linked_path};
use crate::map::values::colour;

pub(super) fn read(owner: &Element, depth: usize) -> Result<Vec<Field>> {
    let list = match if owner.is_json() { None } else { owner.child("properties")? } {
        Some(properties) => properties.list("", &["property"])?,
        None => owner.list("properties", &[])?,
    };
    let field = |property: &Rc<Element>| {
        let name = property.need("name")?;
        Ok(Field { name: name.text()?.into(), value: value(property, depth)?, place: name.place() })
    };
    list.iter().map(field).collect()
}

fn value(property: &Element, depth: usize) -> Result<Value> {
    if depth > MAX_NESTING {
        return Err(property.head.error(format!("properties nest more than {MAX_NESTING} deep")));
    }
    let item = || match property.is_json() {
        true => property.need("value"),
        false => Ok(property.get("value").unwrap_or(property.content("value"))),
    };
    Ok(match &*property.text("type")? {
        "int" => Value::Int(item()?.parse("a whole number")?),
        "float" => Value::Float(item()?.parse("a number")?),
        "bool" => item()?.flag()?.into(),
        "color" if item()?.text()?.is_empty() => Value::Nothing,
        "color" => colour(item()?)?.into(),
        // A file that the game cannot reach is no fault of the map.
        "file" if !item()?.text()?.is_empty() => {
            linked_path(item()?).or_else(|_| item()?.text().map(String::from))?.as_str().into()
        }
        "object" => link_to(item()?.raw.trim()),
        "list" => {
            let items = property.list("value", &["item"])?;
            Value::List(items.iter().map(|item| value(item, depth + 1)).collect::<Result<_>>()?)
        }
        "class" if property.is_json() => {
            let members = property.child("value")?;
            table(
                members
                    .iter()
                    .flat_map(|members| members.entries())
                    .map(|(name, item)| (name.into(), untyped(item)))
                    .collect(),
            )
        }
        "class" => {
            table(read(property, depth + 1)?.into_iter().map(|field| (field.name, field.value)).collect())
        }
        _ => (*item()?.text()?).into(),
    })
}

/// A class of `x` and `y` is a vector, though no point of the map. Tiled leaves out a member that is 0.
fn table(mut members: Vec<(Rc<str>, Value)>) -> Value {
    members.sort_by(|a, b| a.0.cmp(&b.0));
    let is_part =
        |(name, value): &(Rc<str>, Value)| matches!(&**name, "x" | "y") && value.as_float().is_some();
    if members.is_empty() {
        return Value::Nothing;
    }
    if !members.iter().all(is_part) {
        return Value::Table(members.into());
    }
    let part =
        |axis: &str| members.iter().find(|(name, _)| **name == *axis).and_then(|(_, value)| value.as_float());
    Value::list([part("x").unwrap_or(0.0), part("y").unwrap_or(0.0)])
}

/// JSON does not give the types of a class's members.
fn untyped(item: Item) -> Value {
    let number = || item.raw.parse().map(Value::Int).or_else(|_| item.raw.parse().map(Value::Float)).ok();
    let other = || item.raw.parse().map(Value::Bool).ok().or_else(|| Some((*item.text().ok()?).into()));
    number().or_else(other).unwrap_or_default()
}
