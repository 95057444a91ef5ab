//! Input remapping: the player's rebindings, which override the actions in the settings.
//!
//! Each rebinding is a stored record. Its key is the action's name, followed by `:n` if it is for one player. Its value
//! is two lines of text: the action as the settings declared it at the time, and the chosen bindings.

use hotfoot_problem::Problem;
use hotfoot_script::{Result, Vm};
use hotfoot_world::input::{Action, ActionMap, Binding, MAX_BINDINGS, Player};

use crate::host::{HostAccess, change_record};
use crate::state::save_data::SaveFile;

fn key_of(action: &str, player: Option<Player>) -> String {
    player.map_or_else(|| action.to_owned(), |player| format!("{action}:{player}"))
}

fn parse_key(key: &str) -> Option<(&str, Option<Player>)> {
    let Some((action, number)) = key.split_once(':') else { return Some((key, None)) };
    Some((action, Some(Player::new(number.parse().ok()?).ok()?)))
}

fn format_bindings(bindings: &[Binding]) -> String {
    bindings.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn declaration(action: &Action) -> String {
    let of_players = action.player_bindings.iter().map(|(player, binding)| format!(" {player}={binding}"));
    format!("{} ~{}{}", format_bindings(&action.bindings), action.deadzone, of_players.collect::<String>())
}

/// Rebuilds the input map from the settings' actions and the rebindings. The rebinding of an edited action is dropped.
/// That of a removed action is retained, in case the action comes back.
pub fn apply_rebindings(vm: &Vm) {
    let (settings, records) = (vm.project().settings.clone(), vm.state().local.bindings.clone());
    let mut actions = settings.actions.actions().to_vec();
    for (key, value) in records.iter() {
        let Some((name, player)) = parse_key(key) else { continue };
        let Some(at) = actions.iter().position(|action| action.name == name) else { continue };
        match String::from_utf8_lossy(value).split_once('\n') {
            Some((declared, chosen)) if declared == declaration(&settings.actions.actions()[at]) => {
                let names = chosen.split(' ').take(MAX_BINDINGS);
                actions[at].rebind(player, names.filter_map(|name| Binding::parse(name).ok()).collect());
            }
            _ => {
                vm.state_mut().local.bindings.remove(key);
                let cause = format!("`{name}` has been edited, so its rebinding in the game is dropped");
                vm.script_host()
                    .notices
                    .borrow_mut()
                    .push(Problem::notice(vm.project().place_of_setting(name), cause));
            }
        }
    }
    let input = &mut vm.state_mut().input;
    if input.actions().actions() != actions {
        input.set_actions(ActionMap::new(actions));
    }
}

/// Stores a rebinding and applies it. `action` is as the settings declare it.
pub fn rebind(vm: &Vm, action: &Action, player: Option<Player>, bindings: &[Binding]) -> Result<()> {
    let (key, value) =
        (key_of(&action.name, player), format!("{}\n{}", declaration(action), format_bindings(bindings)));
    if vm.state().local.bindings.get(&key) != Some(value.as_bytes()) {
        change_record(vm, SaveFile::Bindings, &key, |records| records.set(&key, value.as_bytes()))?;
        apply_rebindings(vm);
        vm.state_mut().input.release(player, &action.name);
    }
    Ok(())
}

/// Drops the rebindings of that player or of all, for that action or for all.
pub(crate) fn reset(vm: &Vm, action: Option<&str>, player: Option<Player>) {
    let records = vm.state().local.bindings.clone();
    for (key, _) in records.iter() {
        let Some((name, of)) = parse_key(key) else { continue };
        if action.is_none_or(|action| action == name) && (player.is_none() || player == of) {
            change_record(vm, SaveFile::Bindings, key, |records| records.remove(key));
            vm.state_mut().input.release(of, name);
        }
    }
    apply_rebindings(vm);
}
