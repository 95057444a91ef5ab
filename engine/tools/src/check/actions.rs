//! Checks the actions that properties name.

use hotfoot_game::unknown::unknown_action;
use hotfoot_problem::Problem;
use hotfoot_world::input::ActionMap;
use hotfoot_world::{Blueprint, StringKind};

/// The cause, and the help on a line of its own. An empty name stands for no action.
pub(super) fn missing_action(actions: &ActionMap, name: &str) -> Option<String> {
    (!name.is_empty() && actions.id(name).is_none()).then(|| unknown_action(actions, name).to_string())
}

pub(super) fn in_node(actions: &ActionMap, node: &Blueprint) -> Vec<Problem> {
    let settings =
        node.properties().filter(|(property, _)| property.string_kind() == Some(StringKind::Action));
    let problems = settings.filter_map(|(_, setting)| {
        let message = missing_action(actions, setting.value.as_text()?)?;
        let (cause, help) = message.split_once('\n').unwrap_or((&message, ""));
        Some(Problem::error(setting.value_place.clone(), cause).with_help(help.to_owned()))
    });
    problems.collect()
}
