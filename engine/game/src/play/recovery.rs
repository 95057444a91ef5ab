//! How a shipped game plays on after an error: the engine's call into the script ends there, and the tick goes on.
//! What the call did to save data and rebindings is taken back, since half of a change would outlast the launch.

use hotfoot_script::{Error, Result, Vm};

use super::bindings;
use super::running::report;
use crate::stage::OnStage;

/// Calls that the watchdog may stop before the rest of their tick is given up. It keeps a thousand nodes with
/// one endless loop from holding the window for hours.
const STOPS_PER_TICK: u32 = 2;

/// Notes the error and has done with it, if the game is shipped. Inside another script's call, as in `emit`, it
/// travels on, so that `try` catches it just as it did in development.
#[cold]
pub(crate) fn survive(vm: &Vm, error: Error) -> Result<()> {
    let Some(survived) = vm.stage().survived.as_ref().filter(|_| !vm.is_in_call()) else { return Err(error) };
    let has_rebound = survived.borrow_mut().undo_log.undo(vm.completed_calls(), &mut vm.state_mut().kept);
    if has_rebound {
        bindings::follow(vm);
    }
    if vm.is_out_of_allowance() {
        survived.borrow_mut().stops_in_tick += 1;
        if survived.borrow().stops_in_tick > STOPS_PER_TICK {
            return Err(error);
        }
        vm.renew_allowance();
    }
    let problem = report(vm, &error);
    survived.borrow_mut().note(problem);
    Ok(())
}

/// A shipped game also plays on after a tick that it has given up.
pub(crate) fn end_tick(vm: &Vm, result: Result<()>) -> Result<()> {
    let Some(survived) = &vm.stage().survived else { return result };
    let problem = result.err().map(|error| report(vm, &error));
    let mut survived = survived.borrow_mut();
    survived.stops_in_tick = 0;
    problem.into_iter().for_each(|problem| survived.note(problem));
    Ok(())
}
