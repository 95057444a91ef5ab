//! Checks a script's fields against its node, and the values that files give to its tunables.

use hotfoot_problem::Problem;
use hotfoot_script::Value;
use hotfoot_script::unit::Referent;
use hotfoot_script::{Unit, Vm};
use hotfoot_world::NodeType;
use hotfoot_world::Value as Plain;

use crate::convert::tunable_value;
use crate::project::Project;

/// Reports each field that has the name of a reserved property of that node type.
pub fn shadowed_properties(vm: &Vm, unit: &Unit, node_type: NodeType) -> Vec<Problem> {
    let is_property = |name| {
        vm.api()
            .named(name, hotfoot_script::api::Role::Getter)
            .any(|getter| getter.is_reserved_on(node_type as u32))
    };
    let problem = |field: &hotfoot_script::unit::Field| {
        Problem::error(
            unit.place_of_field(field),
            format!("the field `{}` hides a property of {node_type}", field.name),
        )
        .with_help(format!("give it another name, or drop it and use the node's own `this.{}`", field.name))
    };
    unit.fields.iter().filter(|field| is_property(&field.name)).map(problem).collect()
}

/// Checks what a scene or a map sets a tunable to, and that the files which that names exist. An error is a cause and help.
pub(super) fn check_tunable(
    project: &mut Project,
    vm: &Vm,
    unit: &Unit,
    name: &str,
    value: &Plain,
) -> Result<(), (String, Option<String>)> {
    let value = tunable_value(vm, unit, name, value)?;
    if unit.field(name).is_some_and(|index| unit.fields[index].names() == Some(Referent::File)) {
        for path in value.inside().iter().chain([&value]) {
            if let Value::Text(path) = path
                && !path.is_empty()
            {
                project.require_file(path).map_err(|cause| (cause, None))?;
            }
        }
    }
    Ok(())
}
