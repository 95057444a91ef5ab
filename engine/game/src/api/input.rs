//! Input queries: actions, axes, players, the pointer and rumble.

use std::cell::LazyCell;

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Array, Global, Result, Value, Vm, error_with_help};
use hotfoot_world::input::{ActionId, Binding, Input, Player, Touch};

use super::strings::ActionName;
use crate::convert::id_of;
use crate::handle::handle;
use crate::host::HostAccess;
use crate::state::GameState;
use crate::unknown::unknown_action;

// The handle holds the player's number, or 0 for any player.
handle!(InputHandle, "input");

impl InputHandle {
    #[inline]
    pub(super) fn player(self) -> Option<Player> {
        (self.0 != 0).then(|| Player::new(self.0 as i64).ok()).flatten()
    }

    /// Looks up the actions by name, and runs a query on them.
    #[inline]
    fn ask<const N: usize, R: Default>(
        self,
        vm: &Vm,
        names: [ActionName; N],
        ask: impl FnOnce(&Input, Option<Player>, [ActionId; N]) -> R,
    ) -> Result<R> {
        let GameState { input, menus, tree, .. } = &*vm.state();
        let actions = names.each_ref().map(|name| input.action(name));
        match names.iter().zip(&actions).find(|(_, action)| action.is_none()) {
            Some((name, _)) => Err(unknown_action(input.actions(), name)),
            None if menus.blocks_actions_of(tree, || id_of(vm.current_node())) => Ok(R::default()),
            None => Ok(ask(input, self.player(), actions.map(|action| action.expect("none is missing")))),
        }
    }
}

pub fn binding(written: &str) -> Result<Binding> {
    Binding::parse(written).map_err(|unknown| error_with_help(unknown.cause, unknown.help))
}

pub(super) fn declare(api: &mut Api) {
    api.section("Input", Availability::Game);
    api.global("input", "Everyone's keys and pads together.", Global::Constant(InputHandle(0).value()));
    macro_rules! about_one_action {
        ($($query:ident $help:literal)*) => {$(
            api.function(concat!("input.", stringify!($query), "(action)"), $help, |vm: &Vm, controls: InputHandle, action: ActionName| {
                controls.ask(vm, [action], |input, player, [action]| input.$query(player, action))
            });
        )*};
    }
    about_one_action! {
        pressed "Whether the action is held."
        just_pressed "True in the one tick that sees the action go down."
        just_released "True in the one tick that sees the action come up."
        strength "How far the action is pressed, from 0 to 1."
    }
    api.function(
        "input.axis(negative, positive)",
        "From -1 to 1, by two actions.",
        |vm: &Vm, controls: InputHandle, negative: ActionName, positive: ActionName| {
            controls.ask(vm, [negative, positive], |input, player, [negative, positive]| {
                input.axis(player, negative, positive)
            })
        },
    );
    let help = "A direction by four actions, at most 1 long, after one round deadzone.";
    api.function(
        "input.vector(left, right, up, down)",
        help,
        |vm: &Vm,
         controls: InputHandle,
         left: ActionName,
         right: ActionName,
         up: ActionName,
         down: ActionName| { controls.ask(vm, [left, right, up, down], Input::vector) },
    );
    let help = "Shakes the pad, with each motor from 0 to 1.";
    api.function(
        "input.rumble(weak, strong, seconds)",
        help,
        |vm: &Vm, controls: InputHandle, weak: f64, strong: f64, seconds: f64| {
            let mut rumbles = vm.script_host().rumbles.borrow_mut();
            for rumble in vm
                .state()
                .input
                .rumble(controls.player(), weak, strong, seconds)
                .filter(|_| !vm.script_host().muted.get())
            {
                rumbles.retain(|earlier| earlier.pad != rumble.pad);
                rumbles.push(rumble);
            }
        },
    );
    let help = "The same queries for one player: pad `number`, and the keys under `[players.number]`.";
    api.function("input.player(number)", help, |_: &Vm, _: InputHandle, number: i64| {
        Player::new(number).map(|player| InputHandle(player.number().into()))
    });
    api.getter("input.connected", "Whether a pad is plugged in.", |vm: &Vm, controls: InputHandle| {
        vm.state().input.connected(controls.player())
    });
    let pointer = |vm: &Vm, _: InputHandle| -> DVec2 { vm.state().input.pointer() };
    api.getter("input.pointer", "Where the mouse points, on the screen.", pointer);
    api.getter(
        "input.world_pointer",
        "Where the mouse points, in the world as the camera shows it.",
        move |vm: &Vm, controls: InputHandle| vm.state().tree.view().to_world(pointer(vm, controls)),
    );
    api.getter(
        "input.pointer_moved",
        "Whether the mouse has moved since the tick before.",
        |vm: &Vm, _: InputHandle| vm.state().input.pointer_moved(),
    );
    let help = "The fingers on the screen, oldest first. Each is a map of its `finger` (1 to 10), `position`, `world_position` and `just_pressed`.";
    api.getter("input.touches", help, touches);
}

fn touches(vm: &Vm, _: InputHandle) -> Result<Array> {
    let state = vm.state();
    let view = LazyCell::new(|| state.tree.view());
    let describe = |touch: &Touch| {
        Value::map([
            ("finger", Value::Int(i64::from(touch.finger) + 1)),
            ("position", Value::Vector(touch.position)),
            ("world_position", Value::Vector(view.to_world(touch.position))),
            ("just_pressed", Value::Bool(touch.is_new)),
        ])
    };
    state.input.touches().iter().map(describe).collect()
}
