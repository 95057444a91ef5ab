//! A task: a running timer, tween, sequence, watch, wait or animation.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::ir::Path;
use hotfoot_script::{Closure, Vm};
use hotfoot_script::{Coroutine, Value};
use hotfoot_world::{HashBits, NodeId};

use super::callback::TaskId;
use super::tween::Tween;
use super::wait::Wait;

#[derive(Clone)]
pub struct Task {
    pub id: TaskId,
    /// The task pauses and ends with this node.
    pub node: NodeId,
    /// The node whose script created the task, which ends with this node too. A tween depends only on `node`.
    pub owner: NodeId,
    /// The waiting function, or the `wait_all` or `wait_any`, that has started it.
    pub starter: TaskId,
    /// Whether the task is a step of a sequence, which runs it when its turn comes.
    pub is_in_sequence: bool,
    pub nesting: u32,
    /// Time left over from an earlier tick, which is added to the next.
    pub carried_seconds: f64,
    /// `None` once it has ended.
    pub activity: Option<Activity>,
}

#[derive(Clone)]
pub enum Activity {
    /// A timer with `is_next_tick`, such as `after(0, …)`, uses up the whole of that tick.
    Timer {
        left: f64,
        period: Option<f64>,
        callback: Rc<Closure>,
        is_next_tick: bool,
    },
    Tween(Box<Tween>),
    Sequence {
        items: Rc<[SequenceStep]>,
        next: usize,
        waited: f64,
    },
    /// When the wait is over the function goes on. Without one, the task finishes.
    Await {
        wait: Wait,
        coroutine: Option<Box<Coroutine>>,
    },
    Watch(Box<Watch>),
    /// The task's node is an AnimationPlayer, which finishes it.
    Animation,
}

/// Calls back when a member of the task's node has changed.
#[derive(Clone)]
pub struct Watch {
    pub path: Rc<Path>,
    pub last: Value,
    pub callback: Rc<Closure>,
}

#[derive(Clone)]
pub enum SequenceStep {
    Call(Rc<Closure>),
    Wait(f64),
    Task(TaskId),
}

impl Activity {
    pub fn hash_progress(&self, vm: &Vm, hasher: &mut impl Hasher) {
        match self {
            Self::Timer { left, period, .. } => {
                [*left, period.unwrap_or(0.0)].iter().for_each(|seconds| seconds.hash_bits(hasher));
            }
            Self::Tween(tween) => tween.hash(vm, hasher),
            Self::Sequence { next, waited, .. } => {
                next.hash(hasher);
                waited.hash_bits(hasher);
            }
            Self::Await { wait, coroutine } => {
                wait.hash(vm, hasher);
                coroutine.iter().for_each(|coroutine| coroutine.hash(vm, hasher));
            }
            Self::Watch(watch) => vm.hash_value(&watch.last, hasher),
            Self::Animation => {}
        }
    }

    fn items(&self) -> &[SequenceStep] {
        if let Self::Sequence { items, .. } = self { items } else { &[] }
    }

    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let own = match self {
            Self::Timer { callback, .. } | Self::Await { wait: Wait::Condition { callback, .. }, .. } => {
                Some(callback)
            }
            Self::Watch(watch) => Some(&watch.callback),
            _ => None,
        };
        own.into_iter().chain(
            self.items().iter().filter_map(|item| {
                if let SequenceStep::Call(callback) = item { Some(callback) } else { None }
            }),
        )
    }

    /// The script values that it holds, but for its callbacks.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let (own, coroutine) = match self {
            Self::Await { wait: Wait::Over(value), coroutine } => (Some(value), coroutine.as_deref()),
            Self::Await { coroutine, .. } => (None, coroutine.as_deref()),
            Self::Watch(watch) => (Some(&watch.last), None),
            _ => (None, None),
        };
        own.into_iter().chain(coroutine.into_iter().flat_map(Coroutine::values))
    }

    /// The tasks whose ends it waits for, outside a sequence.
    pub fn awaited(&self) -> &[TaskId] {
        match self {
            Self::Await { wait: Wait::Task(task), .. } => std::slice::from_ref(task),
            Self::Await { wait: Wait::Group { members, .. }, .. } => members,
            _ => &[],
        }
    }

    pub fn child_tasks(&self) -> impl Iterator<Item = TaskId> {
        self.items()
            .iter()
            .filter_map(|item| if let SequenceStep::Task(id) = item { Some(*id) } else { None })
    }
}
