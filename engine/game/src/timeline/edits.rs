//! Values that the user has set while playing. Like a save, each also reaches any earlier state that the game goes to.

use std::rc::Rc;

use hotfoot_script::Vm;
use hotfoot_world::Value as Plain;

use crate::past::edit::Edit;
use crate::past::history::Context;
use crate::play::assign::{apply_again, live_value};

#[derive(Default)]
pub(crate) struct Edits {
    /// The latest for each value, oldest first.
    pub standing: Vec<Rc<Edit>>,
    pub count: u64,
    /// The latest is part of a drag, which the next of the same value goes on with.
    pub is_open: bool,
}

impl Edits {
    /// Gives a state from the past those that it has not had.
    pub fn catch_up(&self, vm: &Vm, context: &mut Context) {
        let numbers = self.standing.iter().map(|edit| edit.number);
        let is_owed = |number: &u64| *number > context.edits_seen || context.edits_waiting.contains(number);
        context.edits_waiting = numbers.filter(is_owed).collect();
        context.edits_seen = self.count;
        self.apply_waiting(vm, context);
    }

    /// Applies those whose nodes have appeared, and gives them.
    pub fn apply_waiting(&self, vm: &Vm, context: &mut Context) -> Vec<Rc<Edit>> {
        if context.edits_waiting.is_empty() {
            return Vec::new();
        }
        let apply =
            |edit: &&Rc<Edit>| context.edits_waiting.contains(&edit.number) && apply_again(vm, edit, context);
        self.standing.iter().filter(apply).cloned().collect()
    }

    pub fn live_values(&self, vm: &Vm) -> Vec<Option<Plain>> {
        self.standing.iter().map(|edit| live_value(vm, edit)).collect()
    }

    /// Drops those whose values a save has changed from `before`, since the save is the later word.
    pub fn drop_replaced(&mut self, vm: &Vm, before: Vec<Option<Plain>>) {
        let mut before = before.into_iter();
        self.standing.retain(|edit| match (before.next().flatten(), live_value(vm, edit)) {
            (Some(before), Some(after)) => before == after,
            _ => true,
        });
        self.is_open = false;
    }
}
