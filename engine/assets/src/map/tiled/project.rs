//! Reading the classes in Tiled's project file.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_problem::Problem;
use hotfoot_world::Value;
use hotfoot_world::map::CustomProperty;

use super::classes::{ClassMember, ClassUsage, Classes};
use super::fields;
use crate::map::element::{Element, ElementValue, MAX_NESTING, MapResult};
use crate::map::reader::MapReader;

/// The maximum number of values in a class, nested classes included. Each object of the class gets them all.
const MAX_VALUES: usize = 1024;

/// Reads the classes of the Tiled project that a map belongs to, if there is one.
pub(super) fn classes_of(reader: &mut MapReader, map: ElementValue) -> MapResult<Classes> {
    let projects = reader.files.tiled_projects(map.path());
    let Some(path) = projects.first() else { return Ok(Classes::default()) };
    if let Some(other) = projects.get(1) {
        let cause = format!("both `{path}` and `{other}` could be this map's project, and the first is used");
        reader.report(Problem::warning(map.place(), cause).with_help("move or delete one".to_owned()));
    }
    let source = reader.files.text(path).map_err(|why| map.error(why))?;
    let root = Element::parse(&source)?;
    if !root.is_json() {
        return Err(root.head.error("a project file of Tiled is JSON"));
    }
    let mut project =
        ClassResolver { reader, classes: Classes::default(), values: BTreeMap::new(), path: Vec::new() };
    let mut declared = Vec::new();
    for element in root.list("propertyTypes", &[])? {
        declared.extend(project.reader.attempt(|_| ClassDeclaration::read(element)).flatten());
    }
    for class in declared.iter().rev().filter(|class| class.is_for("property")) {
        project.values.insert(&class.name, class);
    }
    for class in declared.iter().filter(|class| class.is_for("property")) {
        project.resolve_property_class(&class.name);
    }
    for class in &declared {
        let uses = ClassUsage::ALL
            .iter()
            .filter(|(used_as, name)| !matches!(used_as, ClassUsage::Property) && class.is_for(name));
        let mut members = None;
        for &(used_as, _) in uses {
            let members = members.get_or_insert_with(|| project.members(class)).clone();
            project.classes.add(used_as, class.name.clone(), members);
        }
    }
    Ok(project.classes)
}

/// A class declaration whose members are not yet resolved.
struct ClassDeclaration<'a> {
    head: ElementValue<'a>,
    name: Rc<str>,
    uses: Vec<String>,
    members: Vec<Rc<Element<'a>>>,
}

impl<'a> ClassDeclaration<'a> {
    /// Returns `None` for an enum, since its values are written out wherever they are used.
    fn read(element: Rc<Element<'a>>) -> MapResult<Option<Self>> {
        if element.kind()? != "class" {
            return Ok(None);
        }
        let uses = match element.get("useAs") {
            Some(list) => {
                list.items()?.into_iter().map(|it| it.text().map(String::from)).collect::<MapResult<_>>()?
            }
            // Before Tiled 1.9, only properties had classes.
            None => vec!["property".to_owned()],
        };
        let (name, members) = (element.text("name")?.into(), element.list("members", &[])?);
        Ok(Some(Self { head: element.get("name").unwrap_or(element.head), name, uses, members }))
    }

    fn is_for(&self, name: &str) -> bool {
        self.uses.iter().any(|known| known == name)
    }
}

struct ClassResolver<'p, 'f> {
    reader: &'p mut MapReader<'f>,
    classes: Classes,
    /// The property classes that are not yet resolved, by name.
    values: BTreeMap<&'p str, &'p ClassDeclaration<'p>>,
    /// The stack of classes being resolved, outermost first, for cycle detection.
    path: Vec<Rc<str>>,
}

impl ClassResolver<'_, '_> {
    /// Resolves a property class on demand, since a member's class may come later in the file.
    fn resolve_property_class(&mut self, name: &str) {
        if let Some(class) = self.values.remove(name) {
            let members = self.members(class);
            self.classes.add(ClassUsage::Property, class.name.clone(), members);
        }
    }

    /// Reads a class's members. An invalid member is skipped, as in Tiled.
    fn members(&mut self, class: &ClassDeclaration) -> Rc<[ClassMember]> {
        let (mut members, mut budget) = (Vec::new(), MAX_VALUES);
        self.path.push(class.name.clone());
        for element in &class.members {
            match self.member(element) {
                Ok(member) if fits(&member.default.value, 0, &mut budget) => members.push(member),
                Ok(_) => {
                    let limits = format!("{MAX_VALUES} values, nested at most {MAX_NESTING} deep");
                    self.reader.report(class.head.error(format!("a class has at most {limits}")));
                    break;
                }
                Err(Problem { place, cause, .. }) => {
                    self.reader.report(Problem::warning(place, format!("this member is left out: {cause}")));
                }
            }
        }
        self.path.pop();
        members.into()
    }

    fn member(&mut self, element: &Element) -> MapResult<ClassMember> {
        let (name, kind) = (element.require("name")?, element.text("type")?);
        let class: Rc<str> = element.text("propertyType")?.into();
        if kind == "class" {
            if self.path.contains(&class) {
                return Err(name.error(format!("the class `{class}` would contain itself")));
            }
            if self.path.len() > MAX_NESTING {
                return Err(name.error(format!("classes nest more than {MAX_NESTING} deep")));
            }
            self.resolve_property_class(&class);
        }
        let is_unset = kind == "file" && element.text("value")?.is_empty();
        let value = if is_unset { Value::Nothing } else { fields::value(element, &self.classes, 0)? };
        let default = CustomProperty {
            name: name.text()?.into(),
            value,
            object_ids: None,
            place: name.place(),
            is_default: true,
        };
        Ok(ClassMember { default, kind: kind.into(), class })
    }
}

/// Whether a value is within the limits. It and each nested value use up one unit of the budget.
fn fits(value: &Value, depth: usize, budget: &mut usize) -> bool {
    let Some(left) = budget.checked_sub(1).filter(|_| depth <= MAX_NESTING) else { return false };
    *budget = left;
    match value {
        Value::List(items) => items.iter().all(|item| fits(item, depth + 1, budget)),
        Value::Table(entries) => entries.iter().all(|(_, item)| fits(item, depth + 1, budget)),
        _ => true,
    }
}
