//! The scene, time, random numbers and the window.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Array, Global, Result, Value, Vm};
use rand_pcg::rand_core::Rng;

use super::strings::SceneFile;
use crate::handle::handle;
use crate::host::HostAccess;
use crate::load;
use crate::sim::scenes;
use crate::state::time::GameClock as Clock;

handle!(Time, "time");
handle!(Window, "window");

pub(super) fn declare(api: &mut Api) {
    declare_scene(api);
    declare_time(api);
    declare_random(api);
    declare_window(api);
}

fn declare_scene(api: &mut Api) {
    api.section("The scene", Availability::Game);
    api.global(
        "scene",
        "The current scene's root node. Each autoload is a global in the same way.",
        Global::Node,
    );
    let help = "Frees the scene at the end of this tick, and starts that one. Autoloads stay.";
    api.function("change_scene(scene_file)", help, |vm: &Vm, file: SceneFile| -> Result<()> {
        let blueprint = load::scene(&mut vm.project(), vm, &file)?;
        vm.state_mut().next_scene = blueprint.file().cloned();
        Ok(())
    });
    api.function("restart_scene()", "Starts the current scene afresh at the end of this tick.", |vm: &Vm| {
        let file = scenes::current_file(vm);
        vm.state_mut().next_scene = file;
    });
    api.function(
        "group(name)",
        "The nodes in a group, in the order in which they joined.",
        super::lists::group,
    );
    api.function("quit()", "Ends the game after this tick.", |vm: &Vm| vm.state_mut().quitting = true);
}

fn declare_time(api: &mut Api) {
    api.section("Time", Availability::Game);
    api.global("time", "The game's clock.", Global::Constant(Time(0).value()));
    api.getter(
        "time.tick",
        "The number of this tick: 0 in the first `ready`, 1 in the first `update`.",
        |vm: &Vm, _: Time| vm.state().time.tick as i64,
    );
    api.getter(
        "time.seconds",
        "Game time so far. It follows `scale`, and stands still while paused.",
        |vm: &Vm, _: Time| vm.state().time.seconds(),
    );
    api.getter(
        "time.scale",
        "How fast game time passes, from 0 to 100. It scales `dt`.",
        |vm: &Vm, _: Time| vm.state().time.scale(),
    );
    api.setter("time.scale", |vm: &Vm, _: Time, scale: f64| {
        if !(0.0..=Clock::MAX_SCALE).contains(&scale) {
            return Err(format!("`time.scale` must be from 0 to {}, not {scale}", Clock::MAX_SCALE));
        }
        vm.state_mut().time.set_scale(scale);
        Ok(())
    });
    let help = "While true, physics stands still, and only nodes with `runs_when_paused` update.";
    api.getter("time.paused", help, |vm: &Vm, _: Time| vm.state().time.paused);
    api.setter("time.paused", |vm: &Vm, _: Time, paused: bool| vm.state_mut().time.paused = paused);
}

/// From 0 up to 1, with the 53 bits that a float holds.
fn random(vm: &Vm) -> f64 {
    (vm.state_mut().random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// From 0 up to, but never, `count`.
fn random_below(vm: &Vm, count: u128) -> u64 {
    ((u128::from(vm.state_mut().random.next_u64()) * count) >> 64) as u64
}

fn declare_random(api: &mut Api) {
    api.section("Random numbers", Availability::Game);
    api.function(
        "random()",
        "A float from 0 up to, but never, 1. The same seed gives the same numbers.",
        random,
    );
    api.function(
        "random_range(low, high)",
        "A float from `low` up to `high`.",
        |vm: &Vm, low: f64, high: f64| low + (high - low) * random(vm),
    );
    api.function(
        "random_int(low, high)",
        "An integer from `low` to `high`, both included.",
        |vm: &Vm, low: i64, high: i64| {
            let count = u128::from(low.abs_diff(high)) + 1;
            low.min(high).wrapping_add(random_below(vm, count) as i64)
        },
    );
    api.function(
        "random_item(array)",
        "One of its items, or `()` if it is empty.",
        |vm: &Vm, array: Array| {
            array.get(random_below(vm, array.len() as u128) as usize).cloned().unwrap_or_default()
        },
    );
    api.function(
        "shuffled(array)",
        "A copy with its items in a random order.",
        |vm: &Vm, mut items: Vec<Value>| {
            for last in (1..items.len()).rev() {
                items.swap(last, random_below(vm, last as u128 + 1) as usize);
            }
            items
        },
    );
}

fn declare_window(api: &mut Api) {
    api.section("The window", Availability::Game);
    api.global("window", "The game's window.", Global::Constant(Window(0).value()));
    api.getter(
        "window.size",
        "The size of the screen that the game draws on: the design size, unless scaling is `expand`.",
        |vm: &Vm, _: Window| vm.screen_size(),
    );
    api.getter("window.focused", "Whether it has the keyboard.", |vm: &Vm, _: Window| {
        vm.state().input.focused()
    });
    api.getter("window.fullscreen", "Whether it fills the monitor.", |vm: &Vm, _: Window| {
        vm.state().local.fullscreen
    });
    api.setter("window.fullscreen", |vm: &Vm, _: Window, fullscreen: bool| {
        vm.state_mut().local.fullscreen = fullscreen
    });
}
