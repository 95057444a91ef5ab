//! Timers, tweens and sequences, as time passes.

use std::rc::Rc;

use hotfoot_script::{Closure, Result, Vm};

use super::signals::{emit, run_callback};
use super::tweens;
use crate::convert::node_of;
use crate::stage::OnStage;
use crate::state::tasks::Tasks;
use crate::state::tasks::activity::{Activity, Item, Task};
use crate::state::tasks::listeners::Emitter;
use crate::state::tasks::tween::{SLACK, Tween};

/// Lets one tick's time pass. What is made meanwhile starts with the next.
pub(crate) fn advance_all(vm: &Vm) -> Result<()> {
    let (count, dt) = (vm.state().tasks.schedule.len(), vm.state().time.dt());
    let mut from = 0;
    while let Some(index) = next_with_work(vm, from..count, dt) {
        advance(vm, index, dt)?;
        from = index + 1;
    }
    vm.state_mut().tasks.schedule.retain(|task| task.activity.is_some());
    Ok(())
}

/// Counts down timers and moves properties, which is all that most tasks need in most ticks, up to one that
/// needs more.
fn next_with_work(vm: &Vm, mut range: std::ops::Range<usize>, dt: f64) -> Option<usize> {
    let state = &mut *vm.state_mut();
    range.find(|&index| {
        let Task { node, owner, is_held, .. } = state.tasks.schedule[index];
        if !state.tree.alive(node) || !state.tree.alive(owner) {
            return true;
        }
        !is_held
            && state.is_running(node)
            && match &mut state.tasks.schedule[index].activity {
                Some(Activity::Timer { left, .. }) if *left - dt > SLACK => {
                    *left -= dt;
                    false
                }
                Some(Activity::Tween(tween)) if !tween.is_over && !vm.is_shelved(node_of(owner)) => {
                    !tween.advance_in_tree(&mut state.tree, node, dt) || tween.is_over
                }
                activity => activity.is_some(),
            }
    })
}

/// What a task needs done next.
enum Step {
    Wait,
    Call(Rc<Closure>),
    Tween(Tween),
    RunHeld(usize),
    Finish,
}

/// Gives the seconds left over, once the task has ended.
fn advance(vm: &Vm, index: usize, mut seconds: f64) -> Result<Option<f64>> {
    let Task { id, node, owner, .. } = vm.state().tasks.schedule[index];
    // A save has taken the owner's script away, and the next may bring it back.
    if vm.is_shelved(node_of(owner)) && vm.state().tree.alive(node) {
        return Ok(None);
    }
    {
        let state = &mut *vm.state_mut();
        if let Some(absent) = [node, owner].into_iter().find(|&id| !state.tree.alive(id)) {
            if state.tree.is_shelved(absent) {
                return Ok(None);
            }
            state.tasks.cancel(id);
        }
    }
    loop {
        let Some(step) = next_step(&mut vm.state_mut().tasks, index, &mut seconds) else {
            return Ok(Some(seconds));
        };
        match step {
            Step::Wait => return Ok(None),
            Step::Call(callback) => run_callback(vm, &callback, &[])?,
            Step::Tween(mut tween) => {
                let left_over = tweens::advance(vm, &mut tween, node, seconds);
                if let Some(Activity::Tween(kept)) = &mut vm.state_mut().tasks.schedule[index].activity {
                    **kept = tween;
                }
                let Some(left_over) = left_over else { return Ok(None) };
                seconds = left_over;
            }
            Step::RunHeld(held) => match advance(vm, held, seconds)? {
                Some(left_over) => seconds = left_over,
                None => return Ok(None),
            },
            Step::Finish => {
                vm.state_mut().tasks.end(id);
                emit(vm, Emitter::Task(id), hotfoot_world::BuiltInSignal::FINISHED.name, &[])?;
                vm.state_mut().tasks.cancel(id);
            }
        }
    }
}

/// Moves the task on by as much of `seconds` as it can without running a script. `None` if it has ended.
fn next_step(tasks: &mut Tasks, index: usize, seconds: &mut f64) -> Option<Step> {
    loop {
        let held = match tasks.schedule[index].activity.as_mut()? {
            Activity::Timer { left, period, callback } => {
                return Some(if left.is_infinite() {
                    Step::Finish
                } else if spend(seconds, left) {
                    *left = period.unwrap_or(f64::INFINITY);
                    Step::Call(callback.clone())
                } else {
                    Step::Wait
                });
            }
            Activity::Tween(tween) => {
                return Some(if tween.is_over { Step::Finish } else { Step::Tween((**tween).clone()) });
            }
            Activity::Sequence { items, next, waited } => match items.get(*next) {
                None => return Some(Step::Finish),
                Some(Item::Call(callback)) => {
                    *next += 1;
                    return Some(Step::Call(callback.clone()));
                }
                Some(Item::Wait(wait)) => {
                    let mut left = wait - *waited;
                    if !spend(seconds, &mut left) {
                        *waited = wait - left;
                        return Some(Step::Wait);
                    }
                    None
                }
                Some(&Item::Task(held)) => Some(held),
            },
        };
        if let Some(held) = held.and_then(|held| tasks.task(held)) {
            return Some(Step::RunHeld(held));
        }
        if let Some(Activity::Sequence { next, waited, .. }) = &mut tasks.schedule[index].activity {
            (*next, *waited) = (*next + 1, 0.0);
        }
    }
}

/// Takes as much of `seconds` as is `left` to wait, and gives whether the wait is over.
fn spend(seconds: &mut f64, left: &mut f64) -> bool {
    let spent = seconds.min(*left);
    (*seconds, *left) = (*seconds - spent, *left - spent);
    *left <= SLACK
}
