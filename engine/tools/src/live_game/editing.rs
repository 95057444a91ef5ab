//! Live edits: setting values from the inspector while playing.

use glam::DVec2;
use hotfoot_game::host::HostAccess;
use hotfoot_world::{NodeId, Value as Plain};

use super::LiveGame;
use crate::history::assign::value_of;
use crate::history::resimulate::now;
use crate::inspect::{MemberKind, NodeMember};

impl LiveGame {
    /// Sets a node's property, field or tunable, at once. The value is checked as a scene's is, against the type
    /// and any limits; an error says why it is refused, and then nothing has changed.
    ///
    /// As after a hot reload, fields that are computed from the value are updated, and a tick that has failed runs
    /// again. The edit applies in any earlier tick that the game seeks to, from the start of each loop, and in the
    /// ghost path, until a file change sets the same value. Where the game itself had changed the value, the edit
    /// applies only at its own tick, which in a loop is the span's start. It is not an override: a new default in the
    /// script still reaches the node. Only the latest edit of a value is stored, so call this for every move of a
    /// slider.
    pub fn edit(&mut self, node: NodeId, name: &str, value: Plain) -> Result<(), String> {
        self.game.vm.state().tree.check(node)?;
        let has_file_value =
            |member: &NodeMember| member.file_value.as_ref().is_none_or(|filed| *filed == member.value);
        let member = self.inspect().member(node, name);
        let is_setting = member.is_some_and(|it| it.kind == MemberKind::Tunable && has_file_value(&it));
        let value = if is_setting { value } else { self.as_at_start_of_loop(node, name, value) };
        // The loop may have restarted, and a file change may have removed the node from its start.
        self.game.vm.state().tree.check(node)?;
        let tick = self.span().filter(|_| self.is_looping()).map_or(now(&self.game.vm), |span| *span.start());

        let (vm, timeline) = (&*self.game.vm, &mut self.timeline);
        let (edit, continues) = timeline.edits.make(vm, node, name, value, tick, is_setting)?;
        timeline.context.edits_seen = edit.number;
        if timeline.is_in_the_present() {
            timeline.history.record_edit(now(vm), edit);
        }
        self.follow_edit(continues);
        Ok(())
    }

    /// Has the loop, the ghost path, a failed tick and the picture take an edit into account.
    pub(super) fn follow_edit(&mut self, continues_the_last: bool) {
        let timeline = &mut self.timeline;
        timeline.invalidate(continues_the_last);
        if self.game.launch().live
            && timeline.retry.is_some()
            && !timeline.context.epoch.has_ended()
            && !self.restart_is_pending
        {
            self.game.diagnostics.error = None;
        }
        self.redraw_if_paused();
        if self.game.vm.project().is_dirty {
            self.game.publish();
        }
    }

    /// In a loop an edit belongs to the span's start, so a vector's unchanged component is taken from there.
    fn as_at_start_of_loop(&mut self, node: NodeId, name: &str, value: Plain) -> Plain {
        let span = self.timeline.span.as_ref().filter(|_| self.is_looping());
        if span.is_some_and(|span| span.start.snapshot.state.tree.alive(node))
            && let (&Plain::Vector(new), Some(Plain::Vector(live))) =
                (&value, value_of(&self.game.vm, node, name))
            && (new.x == live.x) != (new.y == live.y)
        {
            self.begin_pass();
            if self.game.vm.state().tree.alive(node)
                && let Some(Plain::Vector(first)) = value_of(&self.game.vm, node, name)
            {
                return DVec2::select(new.cmpeq(live), first, new).into();
            }
        }
        value
    }

    /// Call this when a slider is released. Until then, edits of one value count as one change, and
    /// [`Ghost::previous`](crate::Ghost::previous) stays the path from before the first.
    pub fn finish_edit(&mut self) {
        self.timeline.edits.is_dragging = false;
    }
}
