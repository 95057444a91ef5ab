//! Timers, tweens and sequences, as time passes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use hotfoot_script::{Closure, Result, Vm};

use super::signals::{emit, run_callback};
use super::tweens;
use crate::convert::node_of;
use crate::stage::OnStage;
use crate::state::tasks::activity::{Activity, Item, Task};
use crate::state::tasks::listeners::Emitter;
use crate::state::tasks::tween::{SLACK, Tween};
use crate::state::tasks::{SHORTEST_WAIT, Tasks};

/// How far a task has got, with the seconds of this tick that it has not used.
#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    /// Its next step is a callback, or `finished`.
    Due(f64),
    Ended(f64),
}

/// Lets one tick's time pass. All tasks move before any calls back, so a callback sees where tweens have got to.
pub(crate) fn advance_all(vm: &Vm) -> Result<()> {
    let (count, dt) = (vm.state().tasks.schedule.len(), vm.state().time.dt());
    let (mut from, mut due) = (0, Vec::new());
    while let Some(index) = next_with_work(vm, from..count, dt) {
        let seconds = dt + std::mem::take(&mut vm.state_mut().tasks.schedule[index].carried);
        if let Progress::Due(left_over) = advance(vm, index, seconds, &mut false)? {
            due.push((index, left_over));
        }
        from = index + 1;
    }
    let mut queue = Queue::default();
    for (index, left_over) in due {
        queue.push(index, Progress::Due(left_over));
        queue.run(vm, dt)?;
    }
    vm.state_mut().tasks.schedule.retain(|task| task.activity.is_some());
    Ok(())
}

/// The due callbacks of one task and of those that it starts, earliest first. Positive floats sort as their bits.
#[derive(Default)]
struct Queue(BinaryHeap<(u64, Reverse<usize>)>);

impl Queue {
    fn push(&mut self, index: usize, progress: Progress) {
        if let Progress::Due(left_over) = progress {
            self.0.push((left_over.to_bits(), Reverse(index)));
        }
    }

    /// What a callback starts gets the time that was left over, so that a chain does not drift.
    fn run(&mut self, vm: &Vm, dt: f64) -> Result<()> {
        while let Some((left_over, Reverse(index))) = self.0.pop() {
            let (left_over, first_new) = (f64::from_bits(left_over), vm.state().tasks.schedule.len());
            let is_running = |index: usize| vm.state().is_running(vm.state().tasks.schedule[index].node);
            // The cap keeps a chain that never waits from saving up time.
            let carry = |index: usize| vm.state_mut().tasks.schedule[index].carried = left_over.min(dt);
            if !is_running(index) {
                carry(index);
                continue;
            }
            self.push(index, advance(vm, index, left_over, &mut true)?);
            let new = first_new..vm.state().tasks.schedule.len();
            for index in new.filter(|&index| left_over > SLACK && !vm.state().tasks.schedule[index].is_held) {
                // One that calls back without waiting could start itself again without end.
                if is_running(index) && vm.state().tasks.first_wait(index) >= SHORTEST_WAIT {
                    self.push(index, advance(vm, index, left_over, &mut false)?);
                } else {
                    carry(index);
                }
            }
        }
        Ok(())
    }
}

/// Counts down timers and moves properties, which is all that most tasks need in most ticks, up to one that
/// needs more.
fn next_with_work(vm: &Vm, mut range: std::ops::Range<usize>, dt: f64) -> Option<usize> {
    let state = &mut *vm.state_mut();
    range.find(|&index| {
        let Task { node, owner, is_held, carried, .. } = state.tasks.schedule[index];
        if !state.is_staying(node) || !state.is_staying(owner) {
            return true;
        }
        !is_held
            && state.is_running(node)
            && match &mut state.tasks.schedule[index].activity {
                None => false,
                _ if carried > 0.0 => true,
                Some(Activity::Timer { left, .. }) if *left - dt > SLACK => {
                    *left -= dt;
                    false
                }
                Some(Activity::Tween(tween)) if !tween.is_over && !vm.is_shelved(node_of(owner)) => {
                    !tween.advance_in_tree(&mut state.tree, node, dt) || tween.is_over
                }
                Some(_) => true,
            }
    })
}

/// What a task needs done next.
enum Step {
    Wait,
    Due,
    Call(Rc<Closure>),
    Tween(Tween),
    RunHeld(usize),
    Finish,
}

/// Moves the task on by `seconds`, up to a callback. If it `may_call`, it runs one callback and goes on to the next.
fn advance(vm: &Vm, index: usize, mut seconds: f64, may_call: &mut bool) -> Result<Progress> {
    let Task { id, node, owner, .. } = vm.state().tasks.schedule[index];
    // A save has taken the owner's script away, and the next may bring it back.
    if vm.is_shelved(node_of(owner)) && vm.state().tree.alive(node) {
        return Ok(Progress::Waiting);
    }
    loop {
        let step = {
            let state = &mut *vm.state_mut();
            if let Some(absent) = [node, owner].into_iter().find(|&id| !state.is_staying(id)) {
                if state.tree.is_shelved(absent) {
                    return Ok(Progress::Waiting);
                }
                state.tasks.cancel(id);
            }
            next_step(&mut state.tasks, index, &mut seconds, may_call)
        };
        match step {
            None => return Ok(Progress::Ended(seconds)),
            Some(Step::Wait) => return Ok(Progress::Waiting),
            Some(Step::Due) => return Ok(Progress::Due(seconds)),
            Some(Step::Call(callback)) => run_callback(vm, &callback, &[])?,
            Some(Step::Tween(mut tween)) => {
                let left_over = tweens::advance(vm, &mut tween, node, seconds);
                if let Some(Activity::Tween(stored)) = &mut vm.state_mut().tasks.schedule[index].activity {
                    **stored = tween;
                }
                let Some(left_over) = left_over else { return Ok(Progress::Waiting) };
                seconds = left_over;
            }
            Some(Step::RunHeld(held)) => match advance(vm, held, seconds, may_call)? {
                Progress::Ended(left_over) => seconds = left_over,
                progress => return Ok(progress),
            },
            Some(Step::Finish) => {
                vm.state_mut().tasks.end(id);
                emit(vm, Emitter::Task(id), hotfoot_world::BuiltInSignal::FINISHED.name, &[])?;
                vm.state_mut().tasks.cancel(id);
            }
        }
    }
}

/// Moves the task on by as much of `seconds` as it can without running a script. `None` if it has ended.
fn next_step(tasks: &mut Tasks, index: usize, seconds: &mut f64, may_call: &mut bool) -> Option<Step> {
    let mut calling =
        |step: &mut dyn FnMut() -> Step| if std::mem::take(may_call) { step() } else { Step::Due };
    loop {
        let held = match tasks.schedule[index].activity.as_mut()? {
            Activity::Timer { left, .. } if left.is_infinite() => return Some(calling(&mut || Step::Finish)),
            Activity::Timer { left, period, callback, is_next_tick } => {
                if *is_next_tick {
                    (*left, *seconds) = (0.0, 0.0);
                }
                if !spend(seconds, left) {
                    return Some(Step::Wait);
                }
                return Some(calling(&mut || {
                    *left = period.unwrap_or(f64::INFINITY);
                    Step::Call(callback.clone())
                }));
            }
            Activity::Tween(tween) => match tween.left_over() {
                Some(left_over) => {
                    *seconds = seconds.min(left_over);
                    return Some(calling(&mut || Step::Finish));
                }
                None => {
                    let tween = (**tween).clone();
                    if tween.from.is_none() {
                        tasks.take_over_channel(index, &tween);
                    }
                    return Some(Step::Tween(tween));
                }
            },
            Activity::Sequence { items, next, waited } => match items.get(*next) {
                None => return Some(calling(&mut || Step::Finish)),
                Some(Item::Call(callback)) => {
                    return Some(calling(&mut || {
                        *next += 1;
                        Step::Call(callback.clone())
                    }));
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
