//! Keeps a line out of the joints between a mover's pieces.
//!
//! A line that lies along a joint only grazes the piece on each side, so neither stops it. Here it counts as
//! inside the mover wherever there is a piece just to its left and another just to its right.

use glam::DVec2;

use crate::collision::{GRAZE, Hull, Impact, Pair, Separation};

/// How far to each side of a line the pieces are looked for, in pixels: beyond what either may graze.
const SIDE: f64 = GRAZE * 2.0;

/// A tip that is farther into a joint than this, in pixels, was put there, and is left to get out.
const LODGED: f64 = SIDE * 4.0;

/// Visits each stretch of an endless path on which a point is in a joint: where it begins, with the piece that
/// closes it, and where it ends. `offset` leads from the point to the mover, which goes in `direction`.
fn for_each_stretch<'a, H: Iterator<Item = &'a Hull>>(
    hulls: impl Fn() -> H,
    offset: DVec2,
    direction: DVec2,
    mut visit: impl FnMut(Separation, &'a Hull, f64),
) {
    let crossings = |side: f64| {
        let offset = offset + direction.perp() * side;
        hulls()
            .filter_map(move |hull| Some((hull, Pair::new(hull, Hull::point(), offset).crossing(direction)?)))
    };
    for (left, (left_entry, left_exit)) in crossings(SIDE) {
        for (right, (right_entry, right_exit)) in crossings(-SIDE) {
            let (entry, hull) = if left_entry.distance > right_entry.distance {
                (left_entry, left)
            } else {
                (right_entry, right)
            };
            let exit = left_exit.min(right_exit);
            if !std::ptr::eq(left, right) && exit - entry.distance.max(0.0) > SIDE {
                visit(entry, hull, exit);
            }
        }
    }
}

/// Where the tip of a line first meets a joint. `offset` leads from the line's owner to the mover.
#[cold]
pub(super) fn sweep<'a, H: Iterator<Item = &'a Hull>>(
    hulls: impl Fn() -> H,
    line: &Hull,
    offset: DVec2,
    direction: DVec2,
    mut length: f64,
) -> Option<(Impact, &'a Hull)> {
    let mut first = None;
    for_each_stretch(hulls, offset - line.tip(-direction), direction, |entry, hull, _| {
        if (-LODGED..=length).contains(&entry.distance) {
            length = entry.distance.max(0.0);
            first =
                Some((Impact { distance: length, normal: entry.normal, deep_distance: length + SIDE }, hull));
        }
    });
    first
}

/// Whether a line lies in a joint.
#[cold]
pub(super) fn is_pinched<'a, H: Iterator<Item = &'a Hull>>(
    hulls: impl Fn() -> H,
    line: &Hull,
    offset: DVec2,
) -> bool {
    let axis = if line.extent().x > line.extent().y { DVec2::X } else { DVec2::Y };
    let (direction, length) = (line.tip(-axis) - line.tip(axis)).normalize_and_length();
    let mut is_pinched = false;
    if length > 0.0 {
        for_each_stretch(hulls, offset - line.tip(-axis), direction, |entry, _, exit| {
            is_pinched |= exit.min(length) - entry.distance.max(0.0) > LODGED;
        });
    }
    is_pinched
}
