//! Calling into scripts from outside, and what comes of an error there.

use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Error, Result, Vm};
use hotfoot_world::settings::SETTINGS_FILE;

use crate::stage::OnStage;

/// Does work that runs scripts, of which there can be only one piece at a time.
pub(crate) fn exclusively(vm: &Vm, work: impl FnOnce() -> Result<()>) -> Result<()> {
    if vm.stage().busy.replace(true) {
        return Err("the game cannot be stepped or reloaded from inside one of its own ticks".into());
    }
    let result = vm.run(work);
    vm.stage().busy.set(false);
    result
}

/// An error that never got into a script is put down to the settings.
pub(crate) fn report(vm: &Vm, error: &Error) -> Problem {
    vm.report(error, || {
        vm.project().text(SETTINGS_FILE).unwrap_or_else(|_| Source::new(SETTINGS_FILE, "")).start()
    })
}
