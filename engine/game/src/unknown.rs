//! The errors for wrong names that a check and a running game both give.

use hotfoot_problem::did_you_mean;
use hotfoot_script::{Error, error_with_help};
use hotfoot_world::NodeType;
use hotfoot_world::input::ActionMap;

#[cold]
pub(crate) fn unknown_action(actions: &ActionMap, name: &str) -> Error {
    let help = did_you_mean(name, actions.names())
        .unwrap_or_else(|| "list it under `[input]` in project.toml".to_owned());
    error_with_help(format!("there is no action `{name}`"), help)
}

pub(crate) fn unknown_type(name: &str) -> Error {
    let help = match name.ends_with(".toml") {
        true => Some("a scene file is added with `instantiate`".to_owned()),
        false => did_you_mean(name, NodeType::ALL.iter().map(|node_type| node_type.name())),
    };
    error_with_help(format!("there is no type of node `{name}`"), help)
}
