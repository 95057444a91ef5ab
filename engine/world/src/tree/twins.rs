//! Siblings in a row that were made from one prototype, and differ only in where they are.

use glam::DVec2;

use super::{Head, Mould, Tree};
use crate::NodeId;

/// Nodes that a walk passes while memory answers.
const AHEAD: usize = 24;

/// Gives where each is drawn. It holds all that it reads, so that a loop keeps that in registers.
pub(crate) struct Twins<'a, F> {
    /// The first sibling that it has not given.
    pub next: Option<NodeId>,
    heads: &'a [Head],
    mould: Mould,
    tick: u32,
    alpha: f64,
    stands_out: F,
}

impl Tree {
    /// The twins that come straight after `model`, up to one that `stands_out`. `None` if there are none.
    #[inline(always)]
    pub(crate) fn twins<F: Fn(NodeId) -> bool>(
        &self,
        model: NodeId,
        alpha: f64,
        stands_out: F,
    ) -> Option<Twins<'_, F>> {
        let (mould, next) = (self.head(model).mould?, self.next_sibling(model));
        let twins = Twins { next, heads: &self.heads, mould, tick: self.tick, alpha, stands_out };
        twins.peek().is_some().then_some(twins)
    }
}

impl<'a, F: Fn(NodeId) -> bool> Twins<'a, F> {
    #[inline(always)]
    fn peek(&self) -> Option<&'a Head> {
        let id = self.next?;
        let head = self.heads.get(id.index())?;
        prefetch_index::prefetch_index(self.heads, id.index() + AHEAD);
        (head.mould == Some(self.mould) && !(self.stands_out)(id)).then_some(head)
    }
}

impl<F: Fn(NodeId) -> bool> Iterator for Twins<'_, F> {
    type Item = DVec2;

    #[inline(always)]
    fn next(&mut self) -> Option<DVec2> {
        let head = self.peek()?;
        self.next = head.next_sibling;
        Some(head.interpolated_position(self.tick, self.alpha))
    }
}
