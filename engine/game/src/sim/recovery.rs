//! Error recovery in an exported game: the failing call into the script ends, and the tick continues. The call's
//! changes to save data and rebindings are rolled back, since a partial change would persist to later launches.

use hotfoot_script::{Error, Result, Vm};

use super::bindings;
use super::running::report;
use crate::host::HostAccess;

/// How many calls the watchdog may stop before the rest of the tick is abandoned. It prevents a thousand nodes with the
/// same endless loop from freezing the window for hours.
const MAX_TIMEOUTS_PER_TICK: u32 = 2;

/// In an exported game, logs the error and swallows it. Inside another script's call, as in `emit`, the error
/// propagates, so that `try` catches it just as it does in development.
#[cold]
pub(crate) fn recover(vm: &Vm, error: Error) -> Result<()> {
    let Some(recovered) = vm.script_host().recovered_errors.as_ref().filter(|_| !vm.is_in_call()) else {
        return Err(error);
    };
    let has_rebound = recovered.borrow_mut().undo_log.undo(vm.completed_calls(), |file, key, value| {
        vm.state_mut().records_mut(file).put(key, value);
    });
    if has_rebound {
        bindings::apply_rebindings(vm);
        super::locale::apply_language(vm);
    }
    if vm.is_out_of_allowance() {
        recovered.borrow_mut().timeouts_in_tick += 1;
        if recovered.borrow().timeouts_in_tick > MAX_TIMEOUTS_PER_TICK {
            return Err(error);
        }
        vm.renew_allowance();
    }
    let problem = report(vm, &error);
    recovered.borrow_mut().record(problem);
    Ok(())
}

/// An exported game also continues after an abandoned tick.
pub(crate) fn end_tick(vm: &Vm, result: Result<()>) -> Result<()> {
    let Some(recovered) = &vm.script_host().recovered_errors else { return result };
    let problem = result.err().map(|error| report(vm, &error));
    let mut recovered = recovered.borrow_mut();
    recovered.timeouts_in_tick = 0;
    problem.into_iter().for_each(|problem| recovered.record(problem));
    Ok(())
}
