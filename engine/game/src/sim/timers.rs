//! Advancing tasks in each tick: timers, tweens, sequences and waits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use hotfoot_script::Value;
use hotfoot_script::{Closure, Result, Vm};
use hotfoot_world::Timestep;
use smallvec::SmallVec;

use super::awaiting;
use super::signals::run_callback;
use super::tweens;
use crate::convert::node_of;
use crate::host::HostAccess;
use crate::state::tasks::activity::{Activity, SequenceStep, Task};
use crate::state::tasks::tween::{TIME_EPSILON, Tween};
use crate::state::tasks::wait::Wait;
use crate::state::tasks::{MIN_WAIT_SECONDS, Tasks};

/// A task's status after advancing, with the seconds of this tick that it has not used.
#[derive(Clone, Copy)]
enum TaskProgress {
    Waiting,
    /// Its next step is a callback, or `finished`.
    Due(f64),
    Ended(f64),
}

/// Advances all tasks by one tick. All advance before any callback runs, so callbacks see the tweens' new values.
pub(crate) fn advance_all(vm: &Vm) -> Result<()> {
    vm.begin_stage("a tween");
    let (count, step) = (vm.state().tasks.schedule.len(), vm.state().time.step());
    let (mut from, mut due) = (0, Vec::new());
    while let Some(index) = next_with_work(vm, from..count, step, &mut due) {
        let seconds = dt_of(vm, index, step)
            + std::mem::take(&mut vm.state_mut().tasks.schedule[index].carried_seconds);
        if let TaskProgress::Due(left_over) = advance(vm, index, seconds, &mut false)? {
            due.push((index, left_over));
        }
        from = index + 1;
    }
    let mut queue = DueQueue::default();
    for (index, left_over) in due {
        queue.run(vm, index, left_over, step)?;
    }
    vm.state_mut().tasks.schedule.retain(|task| task.activity.is_some());
    vm.state_mut().tasks.rearmed.clear();
    awaiting::collect_garbage(vm);
    Ok(())
}

fn dt_of(vm: &Vm, index: usize, step: Timestep) -> f64 {
    let state = vm.state();
    state.tree.dt_of(state.tasks.schedule[index].node, step)
}

/// A priority queue of the due callbacks of one task and of the tasks that it starts, earliest first. The key is the
/// leftover time's bits, which for positive floats sort as the floats do.
#[derive(Default)]
struct DueQueue(BinaryHeap<(u64, Reverse<usize>)>);

impl DueQueue {
    fn push(&mut self, index: usize, progress: TaskProgress) {
        if let TaskProgress::Due(left_over) = progress {
            self.0.push((left_over.to_bits(), Reverse(index)));
        }
    }

    /// A task started by a callback inherits the leftover time, so that a chain of timers does not drift.
    fn run(&mut self, vm: &Vm, first: usize, left_over: f64, step: Timestep) -> Result<()> {
        let mut next = Some((left_over.to_bits(), Reverse(first)));
        while let Some((left_over, Reverse(index))) = next.take().or_else(|| self.0.pop()) {
            let left_over = f64::from_bits(left_over);
            // The cap stops a chain that never waits from accumulating time.
            let carry = |index: usize| {
                vm.state_mut().tasks.schedule[index].carried_seconds = left_over.min(dt_of(vm, index, step))
            };
            let (first_new, is_running) = {
                let state = &mut *vm.state_mut();
                state.tasks.rearmed.clear();
                (state.tasks.schedule.len(), state.is_task_running(index))
            };
            if !is_running {
                carry(index);
                continue;
            }
            self.push(index, advance(vm, index, left_over, &mut true)?);
            if left_over <= TIME_EPSILON {
                continue;
            }
            let rearmed = SmallVec::<[_; 4]>::from_iter(
                vm.state().tasks.rearmed.iter().copied().filter(|&it| it < first_new),
            );
            let new = first_new..vm.state().tasks.schedule.len();
            for index in rearmed
                .into_iter()
                .chain(new)
                .filter(|&index| !vm.state().tasks.schedule[index].is_in_sequence)
            {
                // A task that calls back without waiting could restart itself for ever, so it is deferred.
                if vm.state().is_task_running(index) && vm.state().tasks.first_wait(index) >= MIN_WAIT_SECONDS
                {
                    self.push(index, advance(vm, index, left_over, &mut false)?);
                } else {
                    carry(index);
                }
            }
        }
        Ok(())
    }
}

/// The fast path: counts down timers and advances tweens, which is all that most tasks need in most ticks. Returns the
/// first task that needs more.
fn next_with_work(
    vm: &Vm,
    mut range: std::ops::Range<usize>,
    step: Timestep,
    due: &mut Vec<(usize, f64)>,
) -> Option<usize> {
    let state = &mut *vm.state_mut();
    range.find(|&index| {
        let Task { node, owner, is_in_sequence: is_held, carried_seconds: carried, .. } =
            state.tasks.schedule[index];
        if !state.is_staying(node) || !state.is_staying(owner) {
            return true;
        }
        if is_held || !state.is_task_running(index) {
            return false;
        }
        let dt = state.tree.dt_of(node, step);
        match &mut state.tasks.schedule[index].activity {
            None | Some(Activity::Watch(_) | Activity::Animation) => false,
            _ if carried > 0.0 => true,
            Some(Activity::Timer { left, .. } | Activity::Await { wait: Wait::Seconds(left), .. })
                if *left - dt > TIME_EPSILON =>
            {
                *left -= dt;
                false
            }
            Some(Activity::Tween(tween)) if !tween.is_finished && !vm.is_shelved(node_of(owner)) => {
                !tween.advance_in_tree(&mut state.tree, node, dt) || tween.is_finished
            }
            Some(Activity::Await { wait: Wait::Seconds(_), .. }) => true,
            Some(Activity::Await { wait, .. }) => {
                due.extend(is_due(wait, state.time.tick, &mut 0.0).then_some((index, 0.0)));
                false
            }
            Some(_) => true,
        }
    })
}

/// Advances a wait by `seconds`, and leaves in those what it has not used.
#[inline]
fn is_due(wait: &mut Wait, tick: u64, seconds: &mut f64) -> bool {
    let is_due = match *wait {
        Wait::Seconds(ref mut left) => return spend(seconds, left),
        Wait::Tick(after) | Wait::Condition { after, .. } => tick > after,
        Wait::Over(_) => true,
        Wait::Signal | Wait::Task(_) | Wait::Group { .. } | Wait::Running => false,
    };
    *seconds = 0.0;
    is_due
}

/// What a task needs done next.
enum TaskStep {
    Wait,
    Due,
    Call(Rc<Closure>),
    Tween(Tween),
    RunHeld(usize),
    Wake,
    Finish,
}

/// Advances the task by `seconds`, up to a callback. With `may_call`, it runs one callback and stops at the next.
fn advance(vm: &Vm, index: usize, mut seconds: f64, may_call: &mut bool) -> Result<TaskProgress> {
    let Task { id, node, owner, .. } = vm.state().tasks.schedule[index];
    // A file change has removed the owner's script, and the next one may restore it.
    if vm.is_shelved(node_of(owner)) && vm.state().tree.alive(node) {
        return Ok(TaskProgress::Waiting);
    }
    loop {
        let step = {
            let state = &mut *vm.state_mut();
            if let Some(absent) = [node, owner].into_iter().find(|&id| !state.is_staying(id)) {
                if state.tree.is_stashed(absent) {
                    return Ok(TaskProgress::Waiting);
                }
                state.tasks.cancel(id);
            }
            next_step(&mut state.tasks, index, state.time.tick, &mut seconds, may_call)
        };
        match step {
            None => return Ok(TaskProgress::Ended(seconds)),
            Some(TaskStep::Wait) => return Ok(TaskProgress::Waiting),
            Some(TaskStep::Due) => return Ok(TaskProgress::Due(seconds)),
            Some(TaskStep::Call(callback)) => run_callback(vm, &callback, &[])?,
            Some(TaskStep::Tween(mut tween)) => {
                let left_over = tweens::advance(vm, &mut tween, node, seconds);
                if let Some(Activity::Tween(stored)) = &mut vm.state_mut().tasks.schedule[index].activity {
                    **stored = tween;
                }
                let Some(left_over) = left_over else { return Ok(TaskProgress::Waiting) };
                seconds = left_over;
            }
            Some(TaskStep::RunHeld(held)) => match advance(vm, held, seconds, may_call)? {
                TaskProgress::Ended(left_over) => seconds = left_over,
                progress => return Ok(progress),
            },
            Some(TaskStep::Wake) => match awaiting::wake(vm, index)? {
                Some(result) => awaiting::finish(vm, id, result)?,
                None => return Ok(TaskProgress::Waiting),
            },
            Some(TaskStep::Finish) => awaiting::finish(vm, id, Value::Unit)?,
        }
    }
}

/// Advances the task by as much of `seconds` as it can without running a script. `None` if it has ended.
fn next_step(
    tasks: &mut Tasks,
    index: usize,
    tick: u64,
    seconds: &mut f64,
    may_call: &mut bool,
) -> Option<TaskStep> {
    let mut calling =
        |step: &mut dyn FnMut() -> TaskStep| if std::mem::take(may_call) { step() } else { TaskStep::Due };
    loop {
        let held = match tasks.schedule[index].activity.as_mut()? {
            Activity::Timer { left, .. } if left.is_infinite() => {
                return Some(calling(&mut || TaskStep::Finish));
            }
            Activity::Timer { left, period, callback, is_next_tick } => {
                if *is_next_tick {
                    (*left, *seconds) = (0.0, 0.0);
                }
                if !spend(seconds, left) {
                    return Some(TaskStep::Wait);
                }
                return Some(calling(&mut || {
                    *left = period.unwrap_or(f64::INFINITY);
                    TaskStep::Call(callback.clone())
                }));
            }
            Activity::Await { wait, .. } => {
                return Some(if is_due(wait, tick, seconds) {
                    calling(&mut || TaskStep::Wake)
                } else {
                    TaskStep::Wait
                });
            }
            Activity::Watch(_) | Activity::Animation => return Some(TaskStep::Wait),
            Activity::Tween(tween) => match tween.overshoot() {
                Some(left_over) => {
                    *seconds = seconds.min(left_over);
                    return Some(calling(&mut || TaskStep::Finish));
                }
                None => {
                    let tween = (**tween).clone();
                    if tween.from.is_none() {
                        tasks.take_over_channel(index, &tween);
                    }
                    return Some(TaskStep::Tween(tween));
                }
            },
            Activity::Sequence { items, next, waited } => match items.get(*next) {
                None => return Some(calling(&mut || TaskStep::Finish)),
                Some(SequenceStep::Call(callback)) => {
                    return Some(calling(&mut || {
                        *next += 1;
                        TaskStep::Call(callback.clone())
                    }));
                }
                Some(SequenceStep::Wait(wait)) => {
                    let mut left = wait - *waited;
                    if !spend(seconds, &mut left) {
                        *waited = wait - left;
                        return Some(TaskStep::Wait);
                    }
                    None
                }
                Some(&SequenceStep::Task(held)) => Some(held),
            },
        };
        if let Some(held) = held.and_then(|held| tasks.index_of(held)) {
            return Some(TaskStep::RunHeld(held));
        }
        if let Some(Activity::Sequence { next, waited, .. }) = &mut tasks.schedule[index].activity {
            (*next, *waited) = (*next + 1, 0.0);
        }
    }
}

/// Subtracts the elapsed time from both `seconds` and `left`, and returns whether the wait is over.
fn spend(seconds: &mut f64, left: &mut f64) -> bool {
    let spent = seconds.min(*left);
    (*seconds, *left) = (*seconds - spent, *left - spent);
    *left <= TIME_EPSILON
}
