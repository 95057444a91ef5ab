//! Setting values while playing.

use std::rc::Rc;

use hotfoot_world::{NodeId, Value as Plain};

use super::Game;
use crate::past::edit::{Edit, Target};
use crate::play::assign::try_assign;
use crate::play::rerun::now;
use crate::stage::OnStage;

impl Game {
    /// Sets a node's property, field or tunable, at once. The value is checked as a scene's is, against the type
    /// and any limits; an error says why it is refused, and then nothing has changed.
    ///
    /// As after a save, fields that are computed from it follow, and a tick that has failed runs again. It holds
    /// in any earlier tick that the game seeks to, from the start of each loop, and in the ghost path, until a save
    /// changes the same value. It is no override: a new default in the script still reaches the node. Only the
    /// latest edit of a value is kept, so call it for every move of a slider.
    pub fn edit(&mut self, node: NodeId, name: &str, value: Plain) -> Result<(), String> {
        let (vm, timeline) = (&*self.vm, &mut self.timeline);
        vm.state().tree.check(node)?;
        let target = Target::of(&vm.state().tree, node);
        try_assign(vm, node, name, &value)?;

        let edits = &mut timeline.edits;
        let is_same = |edit: &Rc<Edit>| edit.name == name && edit.target.is(&target);
        let continues =
            std::mem::replace(&mut edits.is_open, true) && edits.standing.last().is_some_and(is_same);
        edits.standing.retain(|edit| !is_same(edit));
        edits.count += 1;
        let edit = Rc::new(Edit { number: edits.count, target, name: name.to_owned(), value });
        edits.standing.push(edit.clone());
        timeline.context.edits_seen = edit.number;
        if timeline.is_in_the_present() {
            timeline.history.note_edit(now(vm), edit);
        }
        timeline.note_change(continues);
        if self.launch.live
            && timeline.retry.is_some()
            && !timeline.context.era.is_over()
            && !self.owes_restart
        {
            self.error = None;
        }
        if self.vm.project().has_news {
            self.publish();
        }
        Ok(())
    }

    /// Call it when a slider is let go. Until then, edits of one value count as one change, and
    /// [`Ghost::previous`](crate::Ghost::previous) stays the path from before the first.
    pub fn finish_edit(&mut self) {
        self.timeline.edits.is_open = false;
    }
}
