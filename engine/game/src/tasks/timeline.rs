//! Timers, tweens and sequences, as time passes.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Result, Vm};
use hotfoot_world::{HashBits, NodeId};

use super::{Emitter, TaskId, Tasks, Tween, emit};
use crate::stage::{OnStage, node_of};

/// A wait this close to its end is over: thirty sixtieths do not add up to exactly a half.
pub(super) const SLACK: f64 = 1e-9;
/// Sequences inside one another.
const NESTING: usize = 32;

#[derive(Clone)]
pub(super) struct Task {
    pub id: TaskId,
    /// It pauses with this node, and ends with it.
    pub node: NodeId,
    /// The node whose script made it, with which it ends too. A tween needs only its own node.
    pub owner: NodeId,
    /// Whether a sequence has it, and lets it run when its turn comes.
    is_held: bool,
    nesting: usize,
    /// `None` once it has ended.
    pub activity: Option<Activity>,
}

#[derive(Clone)]
pub(crate) enum Activity {
    Timer { left: f64, period: Option<f64>, callback: Rc<Closure> },
    Tween(Box<Tween>),
    Sequence { items: Rc<[Item]>, next: usize, waited: f64 },
}

#[derive(Clone)]
pub(crate) enum Item {
    Call(Rc<Closure>),
    Wait(f64),
    Task(TaskId),
}

impl Activity {
    pub(super) fn hash_progress(&self, vm: &Vm, hasher: &mut impl Hasher) {
        match self {
            Self::Timer { left, period, .. } => {
                [*left, period.unwrap_or(0.0)].iter().for_each(|seconds| seconds.hash_bits(hasher));
            }
            Self::Tween(tween) => tween.hash(vm, hasher),
            Self::Sequence { next, waited, .. } => {
                next.hash(hasher);
                waited.hash_bits(hasher);
            }
        }
    }

    fn items(&self) -> &[Item] {
        if let Self::Sequence { items, .. } = self { items } else { &[] }
    }

    pub(super) fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let own = if let Self::Timer { callback, .. } = self { Some(callback) } else { None };
        own.into_iter().chain(
            self.items()
                .iter()
                .filter_map(|item| if let Item::Call(callback) = item { Some(callback) } else { None }),
        )
    }

    fn held(&self) -> impl Iterator<Item = TaskId> {
        self.items().iter().filter_map(|item| if let Item::Task(id) = item { Some(*id) } else { None })
    }
}

impl Tasks {
    pub fn begin(&mut self, node: NodeId, owner: NodeId, activity: Activity) -> Result<TaskId> {
        let (id, mut nesting) = (self.next_id(self.timeline.len())?, 0);
        for held in activity.held() {
            if let Some(index) = self.task(held) {
                self.timeline[index].is_held = true;
                nesting = nesting.max(self.timeline[index].nesting + 1);
            }
        }
        if nesting > NESTING {
            return Err(format!("sequences nest more than {NESTING} deep").into());
        }
        self.timeline.push(Task { id, node, owner, is_held: false, nesting, activity: Some(activity) });
        Ok(id)
    }

    /// Its place in the timeline, unless it has ended.
    pub(super) fn task(&self, id: TaskId) -> Option<usize> {
        self.timeline
            .binary_search_by_key(&id, |task| task.id)
            .ok()
            .filter(|&index| self.timeline[index].activity.is_some())
    }

    pub(super) fn end(&mut self, id: TaskId) {
        if let Some(activity) = self.task(id).and_then(|index| self.timeline[index].activity.take()) {
            activity.held().for_each(|held| self.cancel(held));
        }
    }
}

/// Lets one tick's time pass. What is made meanwhile starts with the next.
pub(crate) fn advance_all(vm: &Vm) -> Result<()> {
    let (count, dt) = (vm.state().tasks.timeline.len(), vm.state().time.dt());
    let mut from = 0;
    while let Some(index) = next_with_work(vm, from..count, dt) {
        advance(vm, index, dt)?;
        from = index + 1;
    }
    vm.state_mut().tasks.timeline.retain(|task| task.activity.is_some());
    Ok(())
}

/// Counts down timers and moves properties, which is all that most tasks need in most ticks, up to one that
/// needs more.
fn next_with_work(vm: &Vm, mut range: std::ops::Range<usize>, dt: f64) -> Option<usize> {
    let state = &mut *vm.state_mut();
    range.find(|&index| {
        let Task { node, owner, is_held, .. } = state.tasks.timeline[index];
        if !state.tree.alive(node) || !state.tree.alive(owner) {
            return true;
        }
        !is_held
            && state.is_running(node)
            && match &mut state.tasks.timeline[index].activity {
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
    let Task { id, node, owner, .. } = vm.state().tasks.timeline[index];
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
            Step::Call(callback) => super::run(vm, &callback, &[])?,
            Step::Tween(mut tween) => {
                let left_over = tween.advance(vm, node, seconds);
                if let Some(Activity::Tween(kept)) = &mut vm.state_mut().tasks.timeline[index].activity {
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
        let held = match tasks.timeline[index].activity.as_mut()? {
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
        if let Some(Activity::Sequence { next, waited, .. }) = &mut tasks.timeline[index].activity {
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
