//! A watchpoint: the instructions and stages of one tick that change a value.

use std::collections::VecDeque;
use std::fmt;

use hotfoot_problem::Caller;
use hotfoot_script::bytecode::Instruction;
use hotfoot_script::interpret::Activation;
use hotfoot_script::{Value, Vm};
use hotfoot_world::NodeId;

use super::observer::{Observer, Progress};
use super::watched::{Probe, Watched, id_of, value_text};

/// The most writes of one tick that are kept, since a loop may make millions.
const MAX_WRITES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Writer {
    /// With the node that it ran on. The stack has the innermost call first, and is never empty.
    Script { node: Option<NodeId>, stack: Vec<Caller> },
    /// Such as "a tween", "physics", "a reload" or "the inspector".
    Engine(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub old: String,
    pub new: String,
    pub by: Writer,
    /// Of the instruction that made it.
    pub(crate) step: u64,
}

impl Write {
    pub(crate) fn new(vm: &Vm, old: Option<&Value>, new: Option<&Value>, by: Writer, step: u64) -> Self {
        Self { old: value_text(vm, old), new: value_text(vm, new), by, step }
    }

    /// Empty unless a script made it.
    pub fn stack(&self) -> &[Caller] {
        if let Writer::Script { stack, .. } = &self.by { stack } else { &[] }
    }
}

/// It leaves out the stack.
impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.old, self.new)?;
        if let Writer::Engine(agent) = self.by { write!(f, ", by {agent}") } else { Ok(()) }
    }
}

/// What happened to a value in one tick, and before the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub tick: u64,
    /// In order.
    pub writes: VecDeque<Write>,
    /// How many writes came before those.
    pub omitted: u64,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = Vec::new();
        lines.extend(
            (self.omitted > 0).then(|| format!("tick {}: {} earlier writes", self.tick, self.omitted)),
        );
        for write in &self.writes {
            lines.push(format!("tick {}: {write}", self.tick));
            lines.extend(write.stack().iter().map(|it| format!("    in {}, at {}", it.function, it.place)));
        }
        f.write_str(&lines.join("\n"))
    }
}

pub(crate) struct Watchpoint {
    pub probe: Probe,
    pub change: Change,
    /// It ignores what happens from this step on.
    pub end: u64,
}

impl Watchpoint {
    /// The game is at the start of `tick`.
    pub fn new(vm: &Vm, watched: &Watched, tick: u64) -> Self {
        Self {
            probe: Probe::new(vm, watched.clone()),
            change: Change { tick, ..Change::default() },
            end: u64::MAX,
        }
    }
}

impl Observer for Watchpoint {
    fn after_engine(&mut self, vm: &Vm, progress: &Progress) {
        let Some(old) = (progress.steps < self.end).then(|| self.probe.update(vm)).flatten() else { return };
        let (by, step) = match progress.stack.last() {
            Some(call) => {
                (Writer::Script { node: id_of(call.node), stack: progress.callers() }, call.at.step)
            }
            None => (Writer::Engine(progress.agent), progress.steps),
        };
        let Change { writes, omitted, .. } = &mut self.change;
        writes.push_back(Write::new(vm, old.as_ref(), self.probe.value.as_ref(), by, step));
        if writes.len() > MAX_WRITES {
            writes.pop_front();
            *omitted += 1;
        }
    }

    fn after(&mut self, vm: &Vm, progress: &Progress, frame: &Activation) {
        if matches!(
            frame.instruction(),
            Instruction::Assign(_) | Instruction::Operate { .. } | Instruction::Call { .. }
        ) {
            self.after_engine(vm, progress);
        }
    }
}
