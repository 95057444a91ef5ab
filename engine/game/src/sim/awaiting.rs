//! Running functions that `await`: starting them, turning what they await into a wait, and waking them.

use std::collections::VecDeque;

use hotfoot_script::{Coroutine, Progress, Result, Value, Vm, error_with_help};
use hotfoot_world::{BuiltInSignal, NodeId};
use rustc_hash::FxHashSet;

use super::recovery::recover;
use super::signals::emit;
use crate::convert::{id_of, node_of};
use crate::host::HostAccess;
use crate::state::GameState;
use crate::state::tasks::MIN_WAIT_SECONDS;
use crate::state::tasks::activity::Activity;
use crate::state::tasks::callback::TaskId;
use crate::state::tasks::listeners::SignalSource;
use crate::state::tasks::wait::Wait;
use crate::unknown::{cannot_await, listener_as_step};

/// Where a function has stopped.
enum Stop {
    Waits(Wait),
    Returned(Value),
}

/// A call of a function that has `await`. Gives its task.
pub(crate) fn start(vm: &Vm, mut coroutine: Coroutine) -> Result<Value> {
    let (node, last) = (id_of(coroutine.node()), vm.state().tasks.last_id());
    let stop =
        vm.begin(&mut coroutine).and_then(|progress| run_on(vm, &mut coroutine, TaskId::NOBODY, progress))?;
    let tasks = &mut vm.state_mut().tasks;
    let id = match stop {
        Stop::Returned(result) => tasks.begin_finished(result)?,
        Stop::Waits(wait) => {
            tasks.begin(node, node, Activity::Await { wait, coroutine: Some(Box::new(coroutine)) })?
        }
    };
    tasks.claim_since(last, id);
    Ok(id.value())
}

/// Runs past each `await` that has nothing to wait for, and throws at one whose operand is wrong.
#[inline]
fn run_on(vm: &Vm, coroutine: &mut Coroutine, id: TaskId, mut progress: Progress) -> Result<Stop> {
    loop {
        let outcome = match progress {
            Progress::Returned(result) => return Ok(Stop::Returned(result)),
            Progress::Waits(operand) => match wait_for(vm, id, operand) {
                Ok(Wait::Over(value)) if id == TaskId::NOBODY || vm.state().tasks.index_of(id).is_some() => {
                    Ok(value)
                }
                Ok(wait) => return Ok(Stop::Waits(wait)),
                Err(error) => Err(error),
            },
        };
        progress = vm.resume(coroutine, outcome)?;
    }
}

pub(crate) fn duration(seconds: f64) -> Result<f64> {
    if seconds.is_finite() {
        Ok(seconds.max(0.0))
    } else {
        Err(format!("{seconds} is not a number of seconds").into())
    }
}

#[inline]
fn wait_for(vm: &Vm, waiter: TaskId, operand: Value) -> Result<Wait> {
    let GameState { tasks, time, .. } = &*vm.state();
    if let Some(seconds) = operand.as_number() {
        return Ok(if duration(seconds)? < MIN_WAIT_SECONDS {
            Wait::Tick(time.tick)
        } else {
            Wait::Seconds(seconds)
        });
    }
    Ok(match (TaskId::of(&operand), operand) {
        (Some(task), _) if tasks.index_of(task).is_none() => match tasks.listeners.has_callback(task) {
            true => return Err(listener_as_step()),
            false => Wait::Over(tasks.result_of(task)),
        },
        (Some(task), _) if tasks.depends_on(task, waiter) => {
            let help = "it is this function's own task, or one that is waiting for that";
            return Err(error_with_help("this would wait for ever", help.to_owned()));
        }
        (Some(task), _) => Wait::Task(task),
        (_, Value::Closure(callback)) => Wait::Condition { callback, after: time.tick },
        (_, Value::Unit) => Wait::Over(Value::Unit),
        (_, other) => return Err(cannot_await(&vm.type_name(&other))),
    })
}

/// A task of that node's that finishes when an `await` of the operand would.
pub fn task_for(vm: &Vm, node: NodeId, operand: Value) -> Result<TaskId> {
    let wait = wait_for(vm, TaskId::NOBODY, operand)?;
    let tasks = &mut vm.state_mut().tasks;
    match wait {
        Wait::Task(task) => Ok(task),
        Wait::Over(result) => tasks.begin_finished(result),
        wait => tasks.begin(node, node, Activity::Await { wait, coroutine: None }),
    }
}

/// `wait_all` or `wait_any`.
pub(crate) fn group(vm: &Vm, operands: Vec<Value>, wants_all: bool) -> Result<TaskId> {
    let (node, last) = (id_of(vm.current_node()), vm.state().tasks.last_id());
    let members: Vec<_> =
        operands.into_iter().map(|operand| task_for(vm, node, operand)).collect::<Result<_>>()?;
    let tasks = &mut vm.state_mut().tasks;
    let running = members.iter().filter(|&&member| tasks.index_of(member).is_some()).count();
    let result = match members.iter().find(|&&member| tasks.index_of(member).is_none()) {
        _ if wants_all && running == 0 => {
            Value::array(members.iter().map(|&member| tasks.result_of(member)))?
        }
        Some(&ended) if !wants_all => tasks.result_of(ended),
        _ if members.is_empty() => Value::Unit,
        _ => {
            let wait = Wait::Group {
                members: members.into(),
                left: if wants_all { running as u32 } else { 1 },
                wants_all,
            };
            let id = tasks.begin(node, node, Activity::Await { wait, coroutine: None })?;
            tasks.claim_since(last, id);
            return Ok(id);
        }
    };
    members.into_iter().filter(|&member| member > last).for_each(|own| tasks.cancel(own));
    tasks.begin_finished(result)
}

/// The wait of the task at that index is over, or its condition is to be asked. Gives its result if it is to finish.
#[inline]
pub(super) fn wake(vm: &Vm, mut index: usize) -> Result<Option<Value>> {
    let (id, last, wait, coroutine) = {
        let tasks = &mut vm.state_mut().tasks;
        let (last, task) = (tasks.last_id(), &mut tasks.schedule[index]);
        let Some(Activity::Await { wait, coroutine }) = &mut task.activity else { return Ok(None) };
        (task.id, last, std::mem::replace(wait, Wait::Running), coroutine.take())
    };
    // A script may cancel the task, and a game test may even run ticks.
    let mut wait_again = |wait: Wait, coroutine| {
        let tasks = &mut vm.state_mut().tasks;
        if tasks.schedule.get(index).is_none_or(|task| task.id != id || task.activity.is_none()) {
            index = tasks.index_of(id)?;
        }
        tasks.claim_since(last, id);
        if let Wait::Seconds(_) = wait {
            tasks.rearmed.push(index);
        }
        tasks.set_wait(index, wait, coroutine);
        None
    };
    let outcome = match wait {
        Wait::Over(value) => Ok(value),
        Wait::Condition { ref callback, .. } if vm.state().is_staying(id_of(callback.node())) => match vm
            .run_callback(callback, &[])
        {
            Ok(Value::Bool(false)) => return Ok(wait_again(wait, coroutine)),
            Ok(Value::Bool(true)) if vm.state().tasks.index_of(id).is_none() => return Ok(None),
            Ok(Value::Bool(true)) => Ok(Value::Unit),
            Ok(other) => {
                Err(format!("the closure of an `await` gives a bool, not {}", vm.type_name(&other)).into())
            }
            Err(error) => Err(error),
        },
        _ => Ok(Value::Unit),
    };
    let result = match coroutine {
        None => outcome,
        Some(mut coroutine) => match vm
            .resume(&mut coroutine, outcome)
            .and_then(|progress| run_on(vm, &mut coroutine, id, progress))
        {
            Ok(Stop::Waits(wait)) => return Ok(wait_again(wait, Some(coroutine))),
            Ok(Stop::Returned(result)) => Ok(result),
            Err(error) => Err(vm.placed(error, || coroutine.place())),
        },
    };
    result.map(Some).or_else(|error| {
        vm.state_mut().tasks.cancel(id);
        recover(vm, error).map(|()| None)
    })
}

/// Ends a task with its `finished` signal, and has those that wait for it go on.
pub fn finish(vm: &Vm, id: TaskId, result: Value) -> Result<()> {
    // A chain of functions that end one another can be too long for recursion.
    let (mut next, mut ending) = (Some((id, result)), VecDeque::new());
    while let Some((id, result)) = next.take().or_else(|| ending.pop_front()) {
        let (ready, is_followed, has_result) = {
            let tasks = &mut vm.state_mut().tasks;
            let Some(index) = tasks.index_of(id) else { continue };
            let has_result = matches!(tasks.schedule[index].activity, Some(Activity::Await { .. }));
            (tasks.end(id, result.clone()), tasks.listeners.follow_task(id), has_result)
        };
        if is_followed {
            emit(
                vm,
                SignalSource::Task(id),
                BuiltInSignal::FINISHED.name,
                &[result][..usize::from(has_result)],
            )?;
            vm.state_mut().tasks.cancel(id);
        }
        for waiter in ready {
            let index = vm.state().tasks.index_of(waiter).filter(|&index| may_go_on(vm, index));
            ending.extend(index.map_or(Ok(None), |index| wake(vm, index))?.map(|result| (waiter, result)));
        }
    }
    Ok(())
}

fn may_go_on(vm: &Vm, index: usize) -> bool {
    let state = vm.state();
    let task = &state.tasks.schedule[index];
    matches!(task.activity, Some(Activity::Await { wait: Wait::Over(_), .. }))
        && state.is_staying(task.node)
        && !vm.is_shelved(node_of(task.owner))
}

/// The value of `task.running`.
pub fn is_running(state: &GameState, id: TaskId) -> bool {
    let stays = |node| state.is_staying(node) || state.tree.is_stashed(node);
    match state.tasks.index_of(id).map(|index| &state.tasks.schedule[index]) {
        Some(task) => stays(task.node) && stays(task.owner),
        None => state.tasks.listeners.callback_of(id).is_some_and(|callback| stays(id_of(callback.node()))),
    }
}

/// Takes a function that waits on that node out of its task, for a game test to run it between ticks. Gives it with a
/// task for the rest of its wait. The caller [finishes](finish) the first task.
pub fn adopt(vm: &Vm, id: TaskId, node: NodeId) -> Result<Option<(Box<Coroutine>, TaskId)>> {
    let tasks = &mut vm.state_mut().tasks;
    let task = tasks.index_of(id).map(|index| &mut tasks.schedule[index]).filter(|task| task.node == node);
    let Some(Activity::Await { wait, coroutine }) = task.and_then(|task| task.activity.as_mut()) else {
        return Ok(None);
    };
    let Some(coroutine) = coroutine.take() else { return Ok(None) };
    let rest = match std::mem::replace(wait, Wait::Running) {
        Wait::Task(task) => task,
        Wait::Over(result) => tasks.begin_finished(result)?,
        wait => tasks.begin(node, node, Activity::Await { wait, coroutine: None })?,
    };
    Ok(Some((coroutine, rest)))
}

/// A tracing collector for what only a task's handle can ask for. A game test holds handles that it would not see.
pub(super) fn collect_garbage(vm: &Vm) {
    if !vm.state().tasks.is_collection_due()
        || vm.is_in_call()
        || vm.instance(node_of(vm.state().tree.top())).is_some()
    {
        return;
    }
    let (mut held, mut work, roots) = (FxHashSet::default(), 0, vm.state().script_values().collect());
    vm.visit_reachable(roots, |value| {
        held.extend(TaskId::of(value));
        work += 1;
    });
    vm.state_mut().tasks.collect(held, work);
}
