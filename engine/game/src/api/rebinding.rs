//! Input remapping, for a controls menu.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Result, Text, Value, Vm};
use hotfoot_world::input::{Action, Binding, MAX_BINDINGS};

use super::callback::Callback;
use super::input::{InputHandle, binding};
use super::strings::{ActionName, BindingList, BindingName};
use crate::host::HostAccess;
use crate::sim::bindings;
use crate::unknown::unknown_action;

/// The action as the settings declare it, without rebindings.
fn declared(vm: &Vm, name: &str) -> Result<Action> {
    let map = &vm.project().settings.actions;
    map.named(name).cloned().ok_or_else(|| unknown_action(map, name))
}

fn rebind(vm: &Vm, controls: InputHandle, action: ActionName, BindingList(list): BindingList) -> Result<()> {
    let action = declared(vm, &action)?;
    let wrong = |value: &Value| {
        format!("expected an array of bindings such as `[\"space\"]`, not {}", vm.debug(value))
    };
    let items = list.items().ok_or_else(|| wrong(&list))?;
    if items.len() > MAX_BINDINGS {
        return Err(format!("an action has at most {MAX_BINDINGS} bindings").into());
    }
    let mut chosen = Vec::<Binding>::new();
    for item in items {
        let Value::Text(written) = item else { return Err(wrong(&list).into()) };
        let binding = binding(&written)?;
        if !chosen.contains(&binding) {
            chosen.push(binding);
        }
    }
    bindings::rebind(vm, &action, controls.player(), &chosen)
}

pub(super) fn declare(api: &mut Api) {
    api.section("Rebinding", Availability::Game);
    api.function("input.actions()", "The names of all the project's actions.", |vm: &Vm, _: InputHandle| {
        vm.state().input.actions().names().map(Text::from).collect::<Vec<_>>()
    });
    api.function(
        "input.bindings(action)",
        "The names of the controls that work the action now.",
        |vm: &Vm, controls: InputHandle, action: ActionName| -> Result<Vec<Text>> {
            let state = vm.state();
            let map = state.input.actions();
            let action = map.named(&action).ok_or_else(|| unknown_action(map, &action))?;
            Ok(map
                .bindings(controls.player(), action)
                .iter()
                .map(|binding| binding.to_string().into())
                .collect())
        },
    );
    api.function(
        "input.rebind(action, bindings)",
        "Replaces the action's bindings with an array of names, for later launches too.",
        rebind,
    );
    api.function(
        "input.reset_bindings()",
        "Goes back to those of project.toml.",
        |vm: &Vm, controls: InputHandle| bindings::reset(vm, None, controls.player()),
    );
    api.function(
        "input.reset_bindings(action)",
        "The same for one action.",
        |vm: &Vm, controls: InputHandle, action: ActionName| {
            declared(vm, &action).map(|_| bindings::reset(vm, Some(&action), controls.player()))
        },
    );
    api.function(
        "input.label(binding)",
        "A name to show to the player: `\"Left Shift\"` for `\"left_shift\"`.",
        |_: &Vm, _: InputHandle, written: BindingName| {
            binding(&written).map(|binding| Text::from(binding.label()))
        },
    );
    api.function(
        "input.capture(callback)",
        "Swallows the next press and gives its binding to the callback. Escape gives `()`.",
        |vm: &Vm, controls: InputHandle, callback: Callback| -> Result<()> {
            let callback = callback.register(vm, usize::MAX)?;
            vm.state_mut().begin_capture(controls.player(), callback);
            Ok(())
        },
    );
    api.getter(
        "input.capturing",
        "Whether `capture` is waiting for a press.",
        |vm: &Vm, controls: InputHandle| {
            vm.state()
                .captures
                .keys()
                .any(|&player| controls.player().is_none() || controls.player() == player)
        },
    );
    api.function(
        "input.cancel_capture()",
        "Stops waiting, without the callback.",
        |vm: &Vm, controls: InputHandle| {
            vm.state_mut()
                .cancel_captures(|player, _| controls.player().is_none() || controls.player() == player)
        },
    );
}
