//! Convex decomposition of a polygon: ear clipping, then merging triangles that stay convex (Hertel-Mehlhorn).

use earcut::Earcut;
use glam::DVec2;
use rustc_hash::FxHashMap;

use super::hull::remove_duplicate_points;

/// Three points are collinear if the sine of their turn is at most this.
const COLLINEAR_SINE: f64 = 1e-12;

const NO_AREA: &str = "the polygon has no area: its points lie on one line";

/// Convex polygons of positive area that together make up the given one.
pub(super) fn convex_decomposition(points: &[DVec2]) -> Result<Vec<Vec<DVec2>>, String> {
    let mut points = points.to_vec();
    remove_duplicate_points(&mut points);
    if points.len() < 3 || points.iter().all(|point| orientation(points[0], points[1], *point) == 0.0) {
        return Err(NO_AREA.into());
    }
    remove_collinear(&mut points);
    check_simple(&points)?;
    let area: f64 = points.windows(2).map(|edge| (edge[0] - points[0]).perp_dot(edge[1] - points[0])).sum();
    if area < 0.0 {
        points.reverse();
    }
    if (0..points.len()).all(|index| orientation_at(&points, index) > 0.0) {
        return Ok(vec![points]);
    }
    Ok(merge_triangles(&points, &triangulate(&points)))
}

/// The orientation test: positive for a convex corner of a polygon of positive area, and zero if collinear.
fn orientation(before: DVec2, at: DVec2, after: DVec2) -> f64 {
    let (into, out) = (at - before, after - at);
    let cross = into.perp_dot(out);
    let straight =
        cross * cross <= COLLINEAR_SINE * COLLINEAR_SINE * into.length_squared() * out.length_squared();
    if straight { 0.0 } else { cross }
}

fn neighbors(points: &[DVec2], index: usize) -> (DVec2, DVec2) {
    (points[(index + points.len() - 1) % points.len()], points[(index + 1) % points.len()])
}

fn orientation_at(points: &[DVec2], index: usize) -> f64 {
    let (before, after) = neighbors(points, index);
    orientation(before, points[index], after)
}

fn remove_collinear(points: &mut Vec<DVec2>) {
    let is_corner = |&index: &usize| {
        let (before, after) = neighbors(points, index);
        orientation_at(points, index) != 0.0 || (points[index] - before).dot(after - points[index]) < 0.0
    };
    *points = (0..points.len()).filter(is_corner).map(|index| points[index]).collect();
}

fn check_simple(points: &[DVec2]) -> Result<(), String> {
    let count = points.len();
    if count < 3 {
        return Err(NO_AREA.into());
    }
    let edge = |index: usize| (points[index], points[(index + 1) % count]);
    for first in 0..count {
        let (a, b) = edge(first);
        if orientation_at(points, first) == 0.0 {
            return Err(format!("the polygon doubles back on itself at {a}"));
        }
        for (c, d) in (first + 2..count - usize::from(first == 0)).map(edge) {
            if a.min(b).cmple(c.max(d)).all()
                && c.min(d).cmple(a.max(b)).all()
                && orientation(a, b, c) * orientation(a, b, d) <= 0.0
                && orientation(c, d, a) * orientation(c, d, b) <= 0.0
            {
                return Err(format!(
                    "the polygon crosses itself: its edge from {a} to {b} meets the one from {c} to {d}"
                ));
            }
        }
    }
    Ok(())
}

/// Triangles of positive area, as indices of points.
fn triangulate(points: &[DVec2]) -> Vec<[usize; 3]> {
    let mut indices: Vec<usize> = Vec::new();
    Earcut::new().earcut(points.iter().map(|point| (*point - points[0]).to_array()), &[], &mut indices);
    let oriented = |&[a, b, c]: &[usize; 3]| {
        let turn = orientation(points[a], points[b], points[c]);
        (turn != 0.0).then_some(if turn > 0.0 { [a, b, c] } else { [c, b, a] })
    };
    indices.as_chunks().0.iter().filter_map(oriented).collect()
}

/// Removes each diagonal whose two sides make a convex polygon together.
fn merge_triangles(points: &[DVec2], triangles: &[[usize; 3]]) -> Vec<Vec<DVec2>> {
    // For each half-edge of a part: the points before and after it in that part.
    let mut edges = FxHashMap::default();
    let sides = || triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
    edges.extend(sides().map(|[from, to, third]| ((from, to), (third, third))));
    for [from, to, _] in sides() {
        let (Some(&(before, after)), Some(&(twin_before, twin_after))) =
            (edges.get(&(from, to)), edges.get(&(to, from)))
        else {
            continue;
        };
        let corners = [[before, from, twin_after], [twin_before, to, after]];
        if corners.iter().all(|&[a, b, c]| orientation(points[a], points[b], points[c]) >= 0.0) {
            edges.remove(&(from, to));
            edges.remove(&(to, from));
            for [a, b, c] in corners {
                edges.entry((a, b)).and_modify(|around| around.1 = c);
                edges.entry((b, c)).and_modify(|around| around.0 = a);
            }
        }
    }
    let mut parts = Vec::new();
    for [mut from, mut to, _] in sides() {
        let mut part = Vec::new();
        while let Some((_, after)) = edges.remove(&(from, to)) {
            part.push(points[from]);
            (from, to) = (to, after);
        }
        if !part.is_empty() {
            remove_collinear(&mut part);
            parts.push(part);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}
