//! Checks that a script's fields do not shadow the properties of its node.

use hotfoot_problem::Problem;
use hotfoot_script::{Unit, Vm};
use hotfoot_world::NodeType;

/// Reports each field that has the name of a reserved property of that node type.
pub fn shadowed_properties(vm: &Vm, unit: &Unit, node_type: NodeType) -> Vec<Problem> {
    let is_property = |name| {
        vm.api()
            .named(name, hotfoot_script::api::Role::Getter)
            .any(|getter| getter.is_reserved_on(node_type as u32))
    };
    let problem = |field: &hotfoot_script::unit::Field| {
        Problem::error(
            unit.place(field.position),
            format!("the field `{}` hides a property of {node_type}", field.name),
        )
        .with_help(format!("give it another name, or drop it and use the node's own `this.{}`", field.name))
    };
    unit.fields.iter().filter(|field| is_property(&field.name)).map(problem).collect()
}
