//! The scene and time.

use chrono::{Datelike, Timelike};
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Result, Value, Vm};
use hotfoot_script::{Kind, Kinds, Returned};

use super::strings::SceneFile;
use crate::handle::handle;
use crate::host::HostAccess;
use crate::load;
use crate::sim::scenes;
use crate::state::time::GameClock as Clock;

handle!(Time, "time");

pub(super) fn declare(api: &mut Api) {
    declare_scene(api);
    declare_time(api);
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
    let help = "The length of all ticks so far. It ignores `scale` and pauses.";
    api.getter("time.real_seconds", help, |vm: &Vm, _: Time| vm.state().time.real_seconds());
    let help = "The player's date and time: `year`, `month`, `day`, `weekday` (1 is Monday), `hour`, `minute`, `second`, and `unix`, the seconds since 1970 in UTC.";
    api.function("time.date()", help, date);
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

fn date(vm: &Vm, _: Time) -> DateFields {
    let date = vm.state().date();
    let local = date.local();
    let parts = [
        local.month(),
        local.day(),
        local.weekday().number_from_monday(),
        local.hour(),
        local.minute(),
        local.second(),
    ];
    let parts = [local.year().into()].into_iter().chain(parts.map(i64::from)).chain([date.unix_seconds]);
    let names = ["year", "month", "day", "weekday", "hour", "minute", "second", "unix"];
    DateFields(Value::map(names.into_iter().zip(parts.map(Value::Int))))
}

struct DateFields(Result<Value>);

impl Returned for DateFields {
    const KINDS: Kinds = Kind::Map.only();
    fn name() -> String {
        "map".to_owned()
    }
    fn into_result(self) -> Result<Value> {
        self.0
    }
}
