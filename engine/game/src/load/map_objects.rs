//! The tunables that a map's object gives the scene that it becomes.

use glam::DVec2;
use hotfoot_problem::{Problem, did_you_mean};
use hotfoot_script::Unit;
use hotfoot_script::unit::Referent;
use hotfoot_world::Value as Plain;
use hotfoot_world::map::{CustomProperty, MapObject, transform_points};

use super::maps::MapChecker;
use crate::convert::tunable_value;

impl MapChecker<'_> {
    /// The tunables that the object sets: its matching fields, and its size, points and text if their types fit.
    /// Those override the defaults of its class.
    pub fn tunables(&mut self, object: &MapObject, unit: &Unit) -> Vec<CustomProperty> {
        let names =
            || unit.fields.iter().filter(|field| field.tunable.is_some()).map(|field| field.name.as_str());
        let has_field = |name: &str| object.fields.iter().any(|field| *field.name == *name);
        let mut tunables = Vec::new();
        for field in object.fields.iter().filter(|field| field.value != Plain::Nothing) {
            let takes_nodes = unit
                .field(&field.name)
                .is_some_and(|index| unit.fields[index].names() == Some(Referent::Node));
            let value = field
                .object_ids
                .as_ref()
                .filter(|_| takes_nodes)
                .map_or_else(|| transform_points(&field.value, &self.transform), object_paths);
            let field = CustomProperty { value, ..field.clone() };
            let Err((cause, help)) =
                super::fields::check_tunable(self.project, self.vm, unit, &field.name, &field.value)
            else {
                tunables.push(field);
                continue;
            };
            let is_tunable = names().any(|name| *name == *field.name);
            if is_tunable && field.is_default {
                // Tiled gives every member some default, whether or not it was chosen.
                let cause = format!("this default is not used in {}: {cause}", unit.path());
                self.problems.push(Problem::warning(field.place, cause).with_help(help));
            } else if is_tunable {
                self.problems.push(Problem::error(field.place, cause).with_help(help));
            } else if unit.field(&field.name).is_some()
                || did_you_mean(&field.name, names().filter(|name| !has_field(name))).is_some()
            {
                let cause = format!("`{}` sets nothing: it is no tunable of {}", field.name, unit.path());
                self.problems.push(Problem::warning(field.place, cause).with_help(help));
            }
        }
        let size = (object.size != DVec2::ZERO).then(|| ("size", object.size.into()));
        let points = Plain::list(object.points.iter().map(|&point| self.transform.transform_point2(point)));
        let text = object.text.clone().map(|text| ("text", text.into()));
        for (name, value) in
            size.into_iter().chain((!object.points.is_empty()).then_some(("points", points))).chain(text)
        {
            if names().any(|known| known == name)
                && !object.fields.iter().any(|field| *field.name == *name && !field.is_default)
                && tunable_value(self.vm, unit, name, &value).is_ok()
            {
                tunables.retain(|default| *default.name != *name);
                tunables.push(CustomProperty {
                    name: name.into(),
                    value,
                    object_ids: None,
                    place: object.place.clone(),
                    is_default: false,
                });
            }
        }
        tunables
    }
}

fn object_paths(ids: &Plain) -> Plain {
    match ids {
        Plain::Text(id) => format!("{}{id}", crate::host::OBJECT_PATH).as_str().into(),
        _ => Plain::list(ids.items().iter().map(object_paths)),
    }
}
