//! Shared errors for unknown names: actions, node types and members.

use hotfoot_problem::did_you_mean;
use hotfoot_script::{Error, Unit, error_with_help};
use hotfoot_world::NodeType;
use hotfoot_world::input::ActionMap;
use hotfoot_world::settings::Settings;

use crate::state::window::CURSOR_NAMES;

#[cold]
pub fn unknown_action(actions: &ActionMap, name: &str) -> Error {
    let help = did_you_mean(name, actions.names())
        .unwrap_or_else(|| "list it under `[input]` in project.toml".to_owned());
    error_with_help(format!("there is no action `{name}`"), help)
}

pub fn unknown_link(settings: &Settings, name: &str) -> Error {
    let help = did_you_mean(name, settings.links.keys()).unwrap_or_else(|| {
        "give its address a name under `[links]` in project.toml, and use that".to_owned()
    });
    error_with_help(format!("there is no link `{name}`"), help)
}

/// An error if it is neither a cursor's name nor like a file's.
pub fn unknown_cursor(name: &str) -> Option<Error> {
    (!CURSOR_NAMES.contains(&name) && !name.contains('.')).then(|| {
        let help = did_you_mean(name, CURSOR_NAMES)
            .unwrap_or_else(|| format!("expected `{}`, or an image file", CURSOR_NAMES.join("`, `")));
        error_with_help(format!("there is no cursor `{name}`"), help)
    })
}

pub fn unknown_type(name: &str) -> Error {
    let help = match name.ends_with(".toml") {
        true => Some("a scene file is added with `instantiate`".to_owned()),
        false => did_you_mean(name, NodeType::ALL.iter().map(|node_type| node_type.name())),
    };
    error_with_help(format!("there is no type of node `{name}`"), help)
}

/// The error for assigning to an unknown name. `script` is the node's script.
pub fn unknown_member(node_type: NodeType, script: Option<&Unit>, name: &str) -> Error {
    let fields = script.iter().flat_map(|unit| &unit.fields).map(|field| field.name.as_str());
    let properties = node_type.properties().filter(|property| !property.is_read_only());
    let help = did_you_mean(name, fields.chain(properties.map(|property| property.name)));
    error_with_help(format!("this {node_type} has no property or field `{name}`"), help)
}

pub fn listener_as_step() -> Error {
    let help = "`node.signal(\"opened\")` gives one that finishes at the next emit";
    error_with_help("`on` gives a task that never finishes, so nothing can wait for it", help.to_owned())
}

/// The error for an `await` of a value of that type.
pub fn cannot_await(type_name: &str) -> Error {
    let help = match type_name {
        "bool" => {
            "a condition is written `await || this.on_floor`, and a result is compared as `(await task) == 1`"
        }
        "string" => "a signal is awaited as `await node.signal(\"opened\")`",
        "array" => "several are awaited with `wait_all(tasks)` or `wait_any(tasks)`",
        _ => "a function gives a task if it has an `await` of its own",
    };
    error_with_help(format!("`await` takes seconds, a task or a closure, not {type_name}"), help.to_owned())
}
