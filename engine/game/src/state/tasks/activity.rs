//! A task: a running timer, tween or sequence.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Vm};
use hotfoot_world::{HashBits, NodeId};

use super::callback::TaskId;
use super::tween::Tween;

#[derive(Clone)]
pub struct Task {
    pub id: TaskId,
    /// The task pauses and ends with this node.
    pub node: NodeId,
    /// The node whose script created the task, which ends with this node too. A tween depends only on `node`.
    pub owner: NodeId,
    /// Whether the task is a step of a sequence, which runs it when its turn comes.
    pub is_in_sequence: bool,
    pub nesting: usize,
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
        }
    }

    fn items(&self) -> &[SequenceStep] {
        if let Self::Sequence { items, .. } = self { items } else { &[] }
    }

    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let own = if let Self::Timer { callback, .. } = self { Some(callback) } else { None };
        own.into_iter().chain(
            self.items().iter().filter_map(|item| {
                if let SequenceStep::Call(callback) = item { Some(callback) } else { None }
            }),
        )
    }

    pub fn child_tasks(&self) -> impl Iterator<Item = TaskId> {
        self.items()
            .iter()
            .filter_map(|item| if let SequenceStep::Task(id) = item { Some(*id) } else { None })
    }
}
