//! Entering the VM from the engine: the re-entrancy guard, and turning script errors into problems.

use hotfoot_problem::Problem;
use hotfoot_script::{Error, Result, Vm};

use crate::host::HostAccess;

/// Runs `work`, which calls scripts. It fails if it is re-entered.
pub fn exclusively(vm: &Vm, work: impl FnOnce() -> Result<()>) -> Result<()> {
    if vm.script_host().busy.replace(true) {
        return Err("the game cannot be stepped or reloaded from inside one of its own ticks".into());
    }
    let result = vm.run(work);
    vm.script_host().busy.set(false);
    result
}

/// An error raised outside any script is attributed to the settings file.
pub fn report(vm: &Vm, error: &Error) -> Problem {
    vm.report(error, || vm.project().settings_source().start())
}
