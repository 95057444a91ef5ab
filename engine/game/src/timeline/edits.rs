//! Values that the user has set while playing, and which other moments take them.
//!
//! Like a save, an edit reaches the states that the game goes back to. But where the game itself had made the value
//! another, as it does with a position or a score, that value stands: there the edit belongs to its own tick alone.

use std::rc::Rc;

use hotfoot_script::Vm;
use hotfoot_world::{NodeId, Value as Plain};

use crate::past::edit::{Edit, Target};
use crate::past::history::Context;
use crate::play::assign::{apply_again, live_value, try_assign, value_of};
use crate::play::rerun::now;
use crate::stage::OnStage;

/// The last of a run of edits of one value, between which the game has left it alone.
struct Standing {
    edit: Rc<Edit>,
    /// What it made the value.
    outcome: Option<Plain>,
    /// The tick that it belongs to, unless that is of a future which has been dropped.
    tick: Option<u64>,
    /// It is a tunable that the game had not changed, so it holds whatever a state has.
    is_setting: bool,
    /// The number of the run's first edit.
    first: u64,
    /// The values from before each drag of the run.
    replaced: Vec<Plain>,
}

impl Standing {
    /// Whether a state takes it that has had the edits up to number `seen`.
    fn suits(&self, vm: &Vm, seen: u64) -> bool {
        self.is_setting
            || self.tick == Some(now(vm))
            || (self.first..self.edit.number).contains(&seen)
            || live_value(vm, &self.edit).is_some_and(|value| self.replaced.contains(&value))
    }
}

#[derive(Default)]
pub(crate) struct Edits {
    /// One for each value, oldest first.
    standing: Vec<Standing>,
    count: u64,
    /// The latest is part of a drag, which the next of the same value goes on with.
    pub is_open: bool,
}

impl Edits {
    /// Sets a value of a node that is alive. Gives the edit, and whether it goes on with a drag.
    pub fn make(
        &mut self,
        vm: &Vm,
        node: NodeId,
        name: &str,
        value: Plain,
        tick: u64,
        is_setting: bool,
    ) -> Result<(Rc<Edit>, bool), String> {
        let (target, before) = (Target::of(&vm.state().tree, node), value_of(vm, node, name));
        try_assign(vm, node, name, &value)?;

        let at = self.standing.iter().position(|it| it.edit.name == name && it.edit.target.is(&target));
        let was_open = std::mem::replace(&mut self.is_open, true);
        let continues = was_open && at.is_some_and(|at| at + 1 == self.standing.len());
        self.count += 1;
        let edit = Rc::new(Edit { number: self.count, target, name: name.to_owned(), value });
        let (first, is_setting, mut replaced) =
            match at.map(|at| self.standing.remove(at)).filter(|last| last.outcome == before) {
                Some(last) => (last.first, last.is_setting || is_setting, last.replaced),
                None => (edit.number, is_setting, Vec::new()),
            };
        replaced.extend(before.filter(|_| !continues || first == edit.number));
        let outcome = value_of(vm, node, name);
        self.standing.push(Standing {
            edit: edit.clone(),
            outcome,
            tick: Some(tick),
            is_setting,
            first,
            replaced,
        });
        Ok((edit, continues))
    }

    /// Gives a state from the past those that it has not had.
    pub fn catch_up(&self, vm: &Vm, context: &mut Context) {
        let seen = std::mem::replace(&mut context.edits_seen, self.count);
        let is_owed = |number: &u64| *number > seen || context.edits_waiting.contains(number);
        context.edits_waiting = self.standing.iter().map(|it| it.edit.number).filter(is_owed).collect();
        self.apply_owed(vm, context, seen);
    }

    /// Applies those whose nodes have appeared, and gives them.
    pub fn apply_waiting(&self, vm: &Vm, context: &mut Context) -> Vec<Rc<Edit>> {
        self.apply_owed(vm, context, 0)
    }

    /// The same after a tick of the marked span, which also gets those that belong to it.
    pub fn apply_in_span(&self, vm: &Vm, context: &mut Context) -> Vec<Rc<Edit>> {
        let is_due = |it: &&Standing| {
            it.tick == Some(now(vm)) && !it.is_setting && live_value(vm, &it.edit) != it.outcome
        };
        let mut applied = self.apply_waiting(vm, context);
        for Standing { edit, .. } in self.standing.iter().filter(is_due) {
            applied.extend(apply_again(vm, edit, context).then(|| edit.clone()));
        }
        applied
    }

    fn apply_owed(&self, vm: &Vm, context: &mut Context, seen: u64) -> Vec<Rc<Edit>> {
        let mut applied = Vec::new();
        for standing @ Standing { edit, .. } in &self.standing {
            if context.edits_waiting.contains(&edit.number) && edit.target.find(&vm.state().tree).is_some() {
                context.edits_waiting.retain(|&number| number != edit.number);
                applied.extend(
                    (standing.suits(vm, seen) && apply_again(vm, edit, context)).then(|| edit.clone()),
                );
            }
        }
        applied
    }

    /// A new future starts there.
    pub fn cut_after(&mut self, tick: u64) {
        self.standing.iter_mut().for_each(|it| it.tick = it.tick.filter(|&own| own <= tick));
    }

    pub fn live_values(&self, vm: &Vm) -> Vec<Option<Plain>> {
        self.standing.iter().map(|it| live_value(vm, &it.edit)).collect()
    }

    /// Drops those whose values a save has changed from `before`, since the save is the later word.
    pub fn drop_replaced(&mut self, vm: &Vm, before: Vec<Option<Plain>>) {
        let mut before = before.into_iter();
        self.standing.retain(|it| match (before.next().flatten(), live_value(vm, &it.edit)) {
            (Some(before), Some(after)) => before == after,
            _ => true,
        });
        self.is_open = false;
    }
}
