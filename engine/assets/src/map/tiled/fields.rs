//! Tiled's custom properties.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_world::Value;
use hotfoot_world::map::CustomProperty;

use super::classes::{ClassUsage, Classes};
use crate::map::element::{Element, ElementValue, MAX_NESTING, MapResult};
use crate::map::links::{link_to, linked_path};
use crate::map::values::parse_color;

/// Reads the properties that are written on `owner`, without its class's defaults.
pub(super) fn read(owner: &Element, classes: &Classes, depth: usize) -> MapResult<Vec<CustomProperty>> {
    let list = match if owner.is_json() { None } else { owner.child("properties")? } {
        Some(properties) => properties.list("", &["property"])?,
        None => owner.list("properties", &[])?,
    };
    let field = |property: &Rc<Element>| {
        let (name, value) = (property.require("name")?, value(property, classes, depth)?);
        Ok(CustomProperty {
            name: name.text()?.into(),
            value,
            object_ids: None,
            place: name.place(),
            is_default: false,
        })
    };
    list.iter().map(field).collect()
}

pub(super) fn merge_fields(mut under: Vec<CustomProperty>, over: Vec<CustomProperty>) -> Vec<CustomProperty> {
    let names: std::collections::BTreeSet<_> = over.iter().map(|field| &field.name).collect();
    under.retain(|field| !names.contains(&field.name));
    under.extend(over);
    under
}

fn check_depth(at: ElementValue, depth: usize) -> MapResult<()> {
    if depth > MAX_NESTING {
        Err(at.error(format!("properties nest more than {MAX_NESTING} deep")))
    } else {
        Ok(())
    }
}

/// Reads the value of a property, a list item, or a class member in the project file.
pub(super) fn value(property: &Element, classes: &Classes, depth: usize) -> MapResult<Value> {
    check_depth(property.head, depth)?;
    // Maps spell this key in lower case, and project files in camel case.
    let class = property.get("propertytype").or(property.get("propertyType"));
    let (kind, class) = (property.text("type")?, class.map_or(Ok("".into()), ElementValue::text)?);
    match (&*kind, property.get("value")) {
        (_, Some(item)) if item.is_json => from_json(&kind, &class, item, classes, depth),
        ("list", _) => list(&property.list("value", &["item"])?, classes, depth),
        ("class", _) => {
            let written = read(property, classes, depth + 1)?.into_iter();
            Ok(instance(&class, written.map(|field| (field.name, field.value)).collect(), classes))
        }
        _ if property.is_json() => parse_scalar(&kind, property.require("value")?),
        (_, item) => parse_scalar(&kind, item.unwrap_or(property.content("value"))),
    }
}

fn from_json(
    kind: &str,
    class: &str,
    item: ElementValue,
    classes: &Classes,
    depth: usize,
) -> MapResult<Value> {
    check_depth(item, depth)?;
    match kind {
        "list" => list(
            &item.items()?.into_iter().map(ElementValue::element).collect::<MapResult<Vec<_>>>()?,
            classes,
            depth,
        ),
        "class" => {
            let members = classes.members(ClassUsage::Property, class);
            let typed = |(name, item): (&str, ElementValue)| {
                let member = members.iter().find(|member| *member.default.name == *name);
                // When a member's type changes, Tiled leaves the old value in the map, so it may not parse.
                let value =
                    member.and_then(|it| from_json(&it.kind, &it.class, item, classes, depth + 1).ok());
                (name.into(), value.unwrap_or_else(|| infer_value(item)))
            };
            Ok(instance(class, item.element()?.entries().map(typed).collect(), classes))
        }
        _ => parse_scalar(kind, item),
    }
}

fn parse_scalar(kind: &str, item: ElementValue) -> MapResult<Value> {
    Ok(match kind {
        "int" => Value::Int(item.parse("a whole number")?),
        "float" => Value::Float(item.parse("a number")?),
        "bool" => item.flag()?.into(),
        "color" if item.text()?.is_empty() => Value::Nothing,
        "color" => parse_color(item)?.into(),
        // A path outside the project is not an error in the map, so it stays as it is written.
        "file" if !item.text()?.is_empty() => {
            linked_path(item).or_else(|_| item.text().map(String::from))?.as_str().into()
        }
        "object" if item.raw.trim() == "0" => Value::Nothing,
        "object" => link_to(item.raw.trim()),
        _ => (*item.text()?).into(),
    })
}

fn list(items: &[Rc<Element>], classes: &Classes, depth: usize) -> MapResult<Value> {
    Ok(Value::List(items.iter().map(|item| value(item, classes, depth + 1)).collect::<MapResult<_>>()?))
}

/// Builds the value of a class-typed property: the members that are written, plus defaults for the rest.
fn instance(class: &str, mut members: BTreeMap<Rc<str>, Value>, classes: &Classes) -> Value {
    for CustomProperty { name, value, .. } in classes.defaults(ClassUsage::Property, Some(class)) {
        members.entry(name).or_insert(value);
    }
    table(members.into_iter().collect())
}

/// A class with only `x` and `y` becomes a plain vector, not a position in the map. A missing member is 0.
fn table(members: Vec<(Rc<str>, Value)>) -> Value {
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

/// Infers a value's type from its text. In JSON, only the project file gives the types of a class's members.
fn infer_value(item: ElementValue) -> Value {
    let number = || item.raw.parse().map(Value::Int).or_else(|_| item.raw.parse().map(Value::Float)).ok();
    let other = || item.raw.parse().map(Value::Bool).ok().or_else(|| Some((*item.text().ok()?).into()));
    number().or_else(other).unwrap_or_default()
}
