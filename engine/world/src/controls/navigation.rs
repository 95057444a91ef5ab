//! Focus navigation: which control lies up, down, left or right of another.

use glam::DVec2;

use super::hit_test::{HitTarget, HitTargets};
use crate::{NodeId, NodeType};

/// The actions that move the focus.
pub(super) const DIRECTIONS: [(&str, DVec2); 4] =
    [("ui_left", DVec2::NEG_X), ("ui_right", DVec2::X), ("ui_up", DVec2::NEG_Y), ("ui_down", DVec2::Y)];

/// The weight of distance across the direction, relative to distance along it.
const CROSS_AXIS_COST: f64 = 4.0;

/// A control that the focus might move to, as seen from the one that has it.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    target: &'a HitTarget,
    /// The gap between the two along the direction, or minus their overlap. It is negated for one that lies behind.
    distance: f64,
    /// The gap across the direction.
    cross_gap: f64,
    off_center: f64,
    is_ahead: bool,
}

impl<'a> Candidate<'a> {
    /// `None` if the two lie side by side, as seen in that direction.
    fn new(from: &HitTarget, target: &'a HitTarget, direction: DVec2) -> Option<Self> {
        let (along, across) = (direction.abs(), direction.perp().abs());
        let offset = target.center() - from.center();
        let gap = offset.abs() - target.half_extents() - from.half_extents();
        let (reach, is_ahead) = (offset.abs().dot(along), offset.dot(direction) > 0.0);
        // Controls of different widths in one column have different centres, but are not beside one another.
        let is_clear = reach > target.half_extents().max(from.half_extents()).dot(along);
        // Those that overlap, as cards in a hand do, are in line if neither spans the other.
        let overlaps = gap.max_element() < 0.0;
        let sticks_out = reach > (target.half_extents() - from.half_extents()).abs().dot(along);
        let is_fanned = overlaps && sticks_out && reach > offset.abs().dot(across);
        let distance = if overlaps { gap.dot(along) } else { gap.dot(along).max(0.0) };
        (is_clear || is_fanned).then(|| Self {
            target,
            distance: if is_ahead { distance } else { -distance },
            cross_gap: gap.dot(across).max(0.0),
            off_center: offset.abs().dot(across),
            is_ahead,
        })
    }
}

fn best<'a>(candidates: impl IntoIterator<Item = Candidate<'a>>) -> Option<Candidate<'a>> {
    let cost = |it: &Candidate| it.distance + CROSS_AXIS_COST * it.cross_gap;
    candidates
        .into_iter()
        .min_by(|a, b| cost(a).total_cmp(&cost(b)).then(a.off_center.total_cmp(&b.off_center)))
}

impl HitTargets<'_> {
    /// The control that `focus_left` or its like names, if that can take the focus now.
    pub fn named_neighbor(&self, from: NodeId, direction: DVec2) -> Option<NodeId> {
        let index = DIRECTIONS.iter().position(|&(_, known)| known == direction)?;
        let named = self.tree.named_by(from, &self.tree.control(from).focus_neighbors.as_ref()?[index])?;
        self.focusable().iter().any(|target| target.id == named).then_some(named)
    }

    /// The nearest control in a direction. If there is none and `wraps` is set, the furthest in line the other way.
    pub fn neighbor(&self, from: NodeId, direction: DVec2, wraps: bool) -> Option<NodeId> {
        let (tree, start) = (self.tree, self.get(from)?);
        // What has scrolled out of view can be reached only from inside its Scroll.
        let is_in_reach = |target: &&HitTarget| {
            target.shown().size().min_element() > 0.0
                || tree.scrolls_around(target.id).first().is_some_and(|&scroll| tree.is_within(from, scroll))
        };
        let others = self.focusable().into_iter().filter(|target| target.id != from).filter(is_in_reach);
        let (mut ahead, behind): (Vec<_>, Vec<_>) =
            others.filter_map(|target| Candidate::new(start, target, direction)).partition(|it| it.is_ahead);
        let leads_on = |&scroll: &NodeId| ahead.iter().any(|it| tree.is_within(it.target.id, scroll));
        if let Some(scroll) = tree.scrolls_around(from).into_iter().find(leads_on) {
            ahead.retain(|it| tree.is_within(it.target.id, scroll));
        }
        let line_type = if direction.x == 0.0 { NodeType::Column } else { NodeType::Row };
        let lines = tree.ancestry(from).filter(|&id| tree.node_type(id) == line_type);
        let chosen = if ahead.is_empty() {
            let in_line = || best(behind.iter().copied().filter(|it| it.cross_gap == 0.0));
            lines.last().and_then(|line| self.in_first_item(line, &behind)).or_else(in_line).filter(|_| wraps)
        } else {
            let in_a_line = lines.into_iter().find_map(|line| self.in_first_item(line, &ahead));
            in_a_line.or_else(|| nearest_on_the_way(&ahead, direction))
        };
        chosen.map(|it| it.target.id)
    }

    /// The best candidate in the nearest child of a row or column that has any, however far to the side it lies.
    fn in_first_item<'a>(&self, line: NodeId, candidates: &[Candidate<'a>]) -> Option<Candidate<'a>> {
        let item =
            |it: &Candidate| self.tree.ancestry(it.target.id).find(|&id| self.tree.parent(id) == Some(line));
        let inside = candidates.iter().filter(|it| item(it).is_some());
        let first = item(inside.min_by(|a, b| a.distance.total_cmp(&b.distance))?);
        best(candidates.iter().copied().filter(|it| item(it) == first))
    }
}

/// For freely placed controls: the best candidate, or a nearer one that navigating back from it would stop at.
fn nearest_on_the_way<'a>(ahead: &[Candidate<'a>], direction: DVec2) -> Option<Candidate<'a>> {
    let furthest = best(ahead.iter().copied())?;
    let is_between = |it: &Candidate| {
        Candidate::new(furthest.target, it.target, -direction)
            .is_some_and(|back| back.is_ahead && back.cross_gap == 0.0)
    };
    let between = || ahead.iter().copied().filter(is_between);
    let nearest = between().map(|it| it.distance).min_by(f64::total_cmp);
    best(between().filter(|it| Some(it.distance) == nearest)).or(Some(furthest))
}
