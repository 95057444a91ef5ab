//! Parses the input map: the `[input]` and `[players.n]` sections.

use hotfoot_problem::did_you_mean;

use crate::ValueType;
use crate::input::{Action, ActionMap, Binding, MAX_BINDINGS, Player};
use crate::toml_reader::{TomlEntry, TomlReader};

/// The most actions under `[input]`: enough for every key. Each input event loops over them all.
const MAX_ACTIONS: usize = 256;

pub(super) fn read(reader: &mut TomlReader, input: &[TomlEntry], players: &[TomlEntry]) -> ActionMap {
    let mut actions = Action::built_in();
    if let Some(extra) = input.get(MAX_ACTIONS) {
        reader.error(extra.key_span.clone(), format!("a project lists at most {MAX_ACTIONS} actions"), None);
    }
    for entry in input.iter().take(MAX_ACTIONS) {
        let action = action(reader, entry);
        match actions.iter_mut().find(|known| known.name == action.name) {
            Some(built_in) => *built_in = action,
            None => {
                check_name(reader, entry, &action.constant(), &actions);
                actions.push(action);
            }
        }
    }
    for section in players {
        player(reader, section, &mut actions);
    }
    ActionMap::new(actions)
}

fn action(reader: &mut TomlReader, entry: &TomlEntry) -> Action {
    if !entry.item.get_ref().is_table() {
        return Action::new(entry.key, bindings(reader, entry));
    }
    let mut action = Action::new(entry.key, Vec::new());
    let parts = reader.table(entry);
    if let Some(built_in) = Action::built_in().into_iter().find(|it| it.name == entry.key) {
        // `ui_left = { deadzone = 0.3 }` lists no bindings, so it replaces none.
        action = built_in;
    }
    for part in parts {
        match part.key {
            "bindings" => action.bindings = bindings(reader, &part),
            "deadzone" => action.deadzone = deadzone(reader, &part).unwrap_or(action.deadzone),
            other => {
                let help = did_you_mean(other, super::ACTION_KEYS.map(|key| key.name))
                    .unwrap_or_else(|| "an action has `bindings` and `deadzone`".into());
                reader.error(part.key_span, format!("an action has no setting `{other}`"), help);
            }
        }
    }
    action
}

fn deadzone(reader: &mut TomlReader, entry: &TomlEntry) -> Option<f64> {
    let deadzone = reader.value(entry.key, entry.item, ValueType::Float)?.as_float()?;
    let cause = || format!("`deadzone`: expected at least 0 and less than 1, found {deadzone}");
    reader.check(entry.item.span(), Some(deadzone).filter(|it| (0.0..1.0).contains(it)).ok_or_else(cause))
}

fn bindings(reader: &mut TomlReader, entry: &TomlEntry) -> Vec<Binding> {
    let mut bindings = Vec::new();
    let listed = reader.texts(entry);
    if let Some((_, span)) = listed.get(MAX_BINDINGS) {
        reader.error(span.clone(), format!("an action has at most {MAX_BINDINGS} bindings"), None);
    }
    for (written, span) in listed {
        if reader.is_full() || bindings.len() == MAX_BINDINGS {
            break;
        }
        match Binding::parse(&written) {
            Ok(binding) => bindings.push(binding),
            Err(unknown) => reader.error(span, unknown.cause, unknown.help),
        }
    }
    bindings
}

fn check_name(reader: &mut TomlReader, entry: &TomlEntry, constant: &str, known: &[Action]) {
    let (name, span) = (entry.key, entry.key_span.clone());
    if name.is_empty() || !constant.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        let help = "name an action with letters from A to Z, digits and `_`".to_owned();
        reader.error(span, format!("the action `{name}` cannot give scripts a constant"), help);
    } else if let Some(other) = known.iter().find(|action| action.constant() == constant) {
        let cause =
            format!("the actions `{}` and `{name}` would share the constant `{constant}`", other.name);
        reader.error(span, cause, None);
    }
}

fn player(reader: &mut TomlReader, section: &TomlEntry, actions: &mut [Action]) {
    let player = Player::all().find(|player| player.to_string() == section.key).ok_or_else(|| {
        format!("there is no player `{}`: write [players.1] to [players.{}]", section.key, Player::MAX_COUNT)
    });
    let Some(player) = reader.check(section.key_span.clone(), player) else { return };
    for entry in reader.table(section) {
        let bindings = bindings(reader, &entry);
        match actions.iter_mut().find(|action| action.name == entry.key) {
            Some(action) => action.player_bindings.extend(bindings.into_iter().map(|it| (player, it))),
            None if reader.is_full() => break,
            None => {
                let help = did_you_mean(entry.key, actions.iter().map(|action| &action.name))
                    .unwrap_or_else(|| format!("declare it under [input]: `{} = []`", entry.key));
                reader.error(entry.key_span, format!("there is no action `{}`", entry.key), help);
            }
        }
    }
}
