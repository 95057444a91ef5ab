//! The ghost path: one node's trajectory through the marked span, resimulated with the current files and edits.

use std::time::{Duration, Instant};

use glam::DVec2;
use hotfoot_game::GameSnapshot;
use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::reload;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::snapshots::{self, silently};
use hotfoot_problem::Problem;
use hotfoot_script::{Result, Vm};
use hotfoot_world::NodeId;

use super::edits::LiveEdits;
use super::span::MarkedSpan;
use crate::history::edit::NodeLocator;
use crate::history::keyframes::ReplayContext;
use crate::history::resimulate::{now, resimulate_tick};

/// Why a ghost path ends where it does.
#[derive(Clone, Debug, PartialEq)]
pub enum GhostEnd {
    /// It has reached the span's end.
    Complete,
    Freed,
    /// The next tick has failed. The live game has not, so this is not in its list of problems.
    Error(Problem),
}

#[derive(Clone, Debug, Default)]
pub struct Ghost {
    /// The node's global position in each tick, from `first_tick` on. It is empty if the node never appears.
    pub points: Vec<DVec2>,
    /// The span's start, or the tick in which the node appears.
    pub first_tick: u64,
    /// `None` while the path is still being computed, and `points` grows.
    pub end: Option<GhostEnd>,
    /// The path from before the last change that moved it. It is empty if there has been none.
    pub previous: Vec<DVec2>,
}

pub(crate) struct GhostTracer {
    pub target: NodeLocator,
    pub ghost: Ghost,
    /// The last finished path from before the change under way.
    baseline: Vec<DVec2>,
    /// The simulation's state between two time slices.
    progress: Option<(GameSnapshot, ReplayContext)>,
    /// The target as it was found in the span.
    node: Option<NodeId>,
    /// A dirty flag: `ghost` is from before a change.
    is_dirty: bool,
}

impl GhostTracer {
    pub fn new(target: NodeLocator) -> Self {
        Self {
            target,
            ghost: Ghost::default(),
            baseline: Vec::new(),
            progress: None,
            node: None,
            is_dirty: true,
        }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.target.clone());
    }

    pub fn invalidate(&mut self, continues_the_last_change: bool) {
        if !continues_the_last_change && self.ghost.end.is_some() {
            self.baseline.clone_from(&self.ghost.points);
        }
        (self.progress, self.is_dirty) = (None, true);
    }

    pub fn is_done(&self) -> bool {
        !self.is_dirty && self.ghost.end.is_some()
    }

    /// Puts the game at the span's start.
    fn begin(&mut self, vm: &Vm, span: &MarkedSpan, edits: &LiveEdits) -> Result<ReplayContext> {
        self.ghost.points.clear();
        (self.ghost.end, self.node, self.is_dirty) = (None, None, false);
        snapshots::restore(vm, &span.start.snapshot);
        let mut context = span.start.context.clone();
        if context.epoch.has_ended() {
            exclusively(vm, || reload::hot_reload(vm, &mut Vec::new()))?;
        }
        edits.apply_unseen(vm, &mut context);
        self.plot(vm);
        Ok(context)
    }

    /// Adds the node's position to the path. Returns whether the path goes on.
    fn plot(&mut self, vm: &Vm) -> bool {
        let tree = &vm.state().tree;
        if self.node.is_none() {
            (self.node, self.ghost.first_tick) = (self.target.find(tree), now(vm));
        }
        let position = self.node.filter(|&id| tree.alive(id)).map(|id| tree.global_position(id));
        self.ghost.points.extend(position);
        self.node.is_none() || position.is_some()
    }

    /// Simulates for about `budget`. The caller must have set the live state aside.
    pub fn work(&mut self, vm: &Vm, span: &MarkedSpan, edits: &LiveEdits, budget: Duration) {
        let end = silently(vm, || self.trace(vm, span, edits, budget));
        self.ghost.end = end.unwrap_or_else(|error| Some(GhostEnd::Error(report(vm, &error))));
        if self.is_done() && !self.baseline.is_empty() && self.baseline != self.ghost.points {
            self.ghost.previous.clone_from(&self.baseline);
        }
    }

    /// Returns `None` if the budget runs out first.
    fn trace(
        &mut self,
        vm: &Vm,
        span: &MarkedSpan,
        edits: &LiveEdits,
        budget: Duration,
    ) -> Result<Option<GhostEnd>> {
        let start = Instant::now();
        let mut context = match self.progress.take() {
            Some((snapshot, context)) => {
                snapshots::put_back(vm, snapshot);
                context
            }
            None => self.begin(vm, span, edits)?,
        };
        for tick in now(vm) + 1..=span.input_log.last {
            vm.hurrying(span.time_limit, || resimulate_tick(vm, &span.input_log, tick, &mut context))?;
            edits.apply_in_span(vm, &mut context);
            if !self.plot(vm) {
                return Ok(Some(GhostEnd::Freed));
            }
            if tick < span.input_log.last && start.elapsed() >= budget {
                self.progress = Some((snapshots::take_out(vm), context));
                return Ok(None);
            }
        }
        Ok(Some(GhostEnd::Complete))
    }
}
