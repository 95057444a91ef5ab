//! The active live edits, and the rules for reapplying them after a rewind.
//!
//! Like a file change, an edit applies to the states that the game rewinds to. But where the game itself had changed
//! the value, as it does with a position or a score, the game's value wins, and the edit applies only at its own tick.

use std::rc::Rc;

use hotfoot_game::host::HostAccess;
use hotfoot_script::Vm;
use hotfoot_world::{NodeId, Value as Plain};

use crate::history::assign::{live_value, reapply_edit, try_assign, value_of};
use crate::history::edit::{LiveEdit, NodeLocator};
use crate::history::keyframes::ReplayContext;
use crate::history::resimulate::now;

/// The last of a run of edits of one value, which the game has not changed in between.
struct ActiveEdit {
    edit: Rc<LiveEdit>,
    /// The value just after the edit.
    outcome: Option<Plain>,
    /// The edit's own tick, or `None` if that was in a discarded future.
    tick: Option<u64>,
    /// The value is a tunable that the game had not changed, so the edit applies to every state.
    is_setting: bool,
    /// The number of the run's first edit.
    first: u64,
    /// The values from before each drag of the run.
    replaced: Vec<Plain>,
}

impl ActiveEdit {
    /// Whether the edit applies to a state that has had the edits up to number `seen`.
    fn applies_to(&self, vm: &Vm, seen: u64) -> bool {
        self.is_setting
            || self.tick == Some(now(vm))
            || (self.first..self.edit.number).contains(&seen)
            || live_value(vm, &self.edit).is_some_and(|value| self.replaced.contains(&value))
    }
}

#[derive(Default)]
pub(crate) struct LiveEdits {
    /// One for each value, oldest first.
    active: Vec<ActiveEdit>,
    count: u64,
    /// The latest edit is part of a drag, which the next edit of the same value continues.
    pub is_dragging: bool,
}

impl LiveEdits {
    /// Sets a value of a live node. Returns the edit, and whether it continues a drag.
    pub fn make(
        &mut self,
        vm: &Vm,
        node: NodeId,
        name: &str,
        value: Plain,
        tick: u64,
        is_setting: bool,
    ) -> Result<(Rc<LiveEdit>, bool), String> {
        let (target, before) = (NodeLocator::of(&vm.state().tree, node), value_of(vm, node, name));
        try_assign(vm, node, name, &value)?;

        let at = self.active.iter().position(|it| it.edit.name == name && it.edit.target.is(&target));
        let was_open = std::mem::replace(&mut self.is_dragging, true);
        let continues = was_open && at.is_some_and(|at| at + 1 == self.active.len());
        self.count += 1;
        let edit = Rc::new(LiveEdit { number: self.count, target, name: name.to_owned(), value });
        let (first, is_setting, mut replaced) =
            match at.map(|at| self.active.remove(at)).filter(|last| last.outcome == before) {
                Some(last) => (last.first, last.is_setting || is_setting, last.replaced),
                None => (edit.number, is_setting, Vec::new()),
            };
        replaced.extend(before.filter(|_| !continues || first == edit.number));
        let outcome = value_of(vm, node, name);
        self.active.push(ActiveEdit {
            edit: edit.clone(),
            outcome,
            tick: Some(tick),
            is_setting,
            first,
            replaced,
        });
        Ok((edit, continues))
    }

    /// Applies the edits that a state from the past has not had.
    pub fn apply_unseen(&self, vm: &Vm, context: &mut ReplayContext) {
        let seen = std::mem::replace(&mut context.edits_seen, self.count);
        let is_pending = |number: &u64| *number > seen || context.pending_edits.contains(number);
        context.pending_edits = self.active.iter().map(|it| it.edit.number).filter(is_pending).collect();
        self.apply_pending_since(vm, context, seen);
    }

    /// Applies the pending edits whose nodes have appeared, and returns them.
    pub fn apply_pending(&self, vm: &Vm, context: &mut ReplayContext) -> Vec<Rc<LiveEdit>> {
        self.apply_pending_since(vm, context, 0)
    }

    /// Like `apply_pending`, after a tick of the marked span. It also applies the edits that belong to that tick.
    pub fn apply_in_span(&self, vm: &Vm, context: &mut ReplayContext) -> Vec<Rc<LiveEdit>> {
        let is_due = |it: &&ActiveEdit| {
            it.tick == Some(now(vm)) && !it.is_setting && live_value(vm, &it.edit) != it.outcome
        };
        let mut applied = self.apply_pending(vm, context);
        for ActiveEdit { edit, .. } in self.active.iter().filter(is_due) {
            applied.extend(reapply_edit(vm, edit, context).then(|| edit.clone()));
        }
        applied
    }

    fn apply_pending_since(&self, vm: &Vm, context: &mut ReplayContext, seen: u64) -> Vec<Rc<LiveEdit>> {
        let mut applied = Vec::new();
        for standing @ ActiveEdit { edit, .. } in &self.active {
            if context.pending_edits.contains(&edit.number) && edit.target.find(&vm.state().tree).is_some() {
                context.pending_edits.retain(|&number| number != edit.number);
                applied.extend(
                    (standing.applies_to(vm, seen) && reapply_edit(vm, edit, context)).then(|| edit.clone()),
                );
            }
        }
        applied
    }

    /// Detaches edits from the ticks after this one, where a new future starts.
    pub fn truncate_after(&mut self, tick: u64) {
        self.active.iter_mut().for_each(|it| it.tick = it.tick.filter(|&own| own <= tick));
    }

    pub fn live_values(&self, vm: &Vm) -> Vec<Option<Plain>> {
        self.active.iter().map(|it| live_value(vm, &it.edit)).collect()
    }

    /// Drops the edits whose values a hot reload has changed from `before`, since the later change wins.
    pub fn drop_replaced(&mut self, vm: &Vm, before: Vec<Option<Plain>>) {
        let mut before = before.into_iter();
        self.active.retain(|it| match (before.next().flatten(), live_value(vm, &it.edit)) {
            (Some(before), Some(after)) => before == after,
            _ => true,
        });
        self.is_dragging = false;
    }
}
