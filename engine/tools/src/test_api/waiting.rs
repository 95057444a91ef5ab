//! `await` in a game test, which runs ticks. The test goes on between them, so it can still step, rewind and relaunch.

use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::awaiting;
use hotfoot_game::state::tasks::callback::TaskId;
use hotfoot_script::{Coroutine, Progress, Result, Value, Vm};

/// Runs a function of the test to its end. The `await` that it is at gives `outcome`.
pub(crate) fn drive(vm: &Vm, coroutine: &mut Coroutine, mut outcome: Result<Value>) -> Result<Value> {
    let top = vm.state().tree.top();
    loop {
        outcome =
            match vm.resume(coroutine, outcome).map_err(|error| vm.placed(error, || coroutine.place()))? {
                Progress::Returned(result) => return Ok(result),
                Progress::Waits(operand) => {
                    awaiting::task_for(vm, top, operand).and_then(|task| run_until(vm, task))
                }
            };
    }
}

/// Gives the task's result. A helper of the test's that is awaited goes on between ticks too.
fn run_until(vm: &Vm, task: TaskId) -> Result<Value> {
    let top = vm.state().tree.top();
    if let Some((mut helper, rest)) = awaiting::adopt(vm, task, top)? {
        let result = drive(vm, &mut helper, run_until(vm, rest))?;
        return awaiting::finish(vm, task, result.clone()).map(|()| result);
    }
    while awaiting::is_running(&vm.state(), task) {
        super::step(vm, 1)?;
    }
    Ok(vm.state().tasks.result_of(task))
}
