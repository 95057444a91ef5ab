//! Choosing the ghost path's node, and computing the path in time slices.

use std::time::Duration;

use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::snapshots;
use hotfoot_world::NodeId;

use super::LiveGame;
use crate::history::edit::NodeLocator;
use crate::timeline::Timeline;
use crate::timeline::ghost::{Ghost, GhostTracer};

impl LiveGame {
    /// Chooses the node whose path is computed, or none. A node that is not alive counts as none. Choosing the same
    /// node again costs nothing, and another starts with no previous path.
    pub fn set_ghost_node(&mut self, node: Option<NodeId>) {
        if node != self.ghost_node() {
            let tree = &self.game.vm.state().tree;
            self.timeline.ghost =
                node.filter(|&id| tree.alive(id)).map(|id| GhostTracer::new(NodeLocator::of(tree, id)));
        }
    }

    pub fn ghost_node(&self) -> Option<NodeId> {
        self.timeline.ghost.as_ref().map(|tracer| tracer.target.id)
    }

    /// The path as [`LiveGame::trace_ghost`] has left it, if there is a node and a span. It needs no loop.
    pub fn ghost(&self) -> Option<&Ghost> {
        self.timeline.span.as_ref().and(self.timeline.ghost.as_ref()).map(|tracer| &tracer.ghost)
    }

    /// Computes the ghost path for about `budget`, and for at least one tick. Returns whether the path is up to date,
    /// and costs nothing if it already was. Call it every frame: each file change, edit, new span or new node restarts
    /// it.
    ///
    /// It causes no sound, rumble, output or write of save data, and leaves the live game unchanged.
    pub fn trace_ghost(&mut self, budget: Duration) -> bool {
        let (vm, Timeline { span, ghost, edits, .. }) = (&*self.game.vm, &mut self.timeline);
        let (Some(span), Some(tracer)) = (span, ghost.as_mut().filter(|it| !it.is_done())) else {
            return true;
        };
        let live = snapshots::take_out(vm);
        tracer.work(vm, span, edits, budget);
        snapshots::put_back(vm, live);
        let is_done = tracer.is_done();
        if vm.project().is_dirty {
            self.game.publish();
        }
        is_done
    }
}
