//! Calling into scripts from outside, and what comes of an error there.

use hotfoot_problem::Problem;
use hotfoot_script::{Error, Result, Vm};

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
    vm.report(error, || vm.project().settings_source().start())
}
