//! Parsing colours and points as Tiled and LDtk write them.

use glam::DVec2;
use hotfoot_world::Color;

use super::element::{ElementValue, MapResult};

/// Parses `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub(super) fn parse_color(item: ElementValue) -> MapResult<Color> {
    let text = item.text()?;
    let digits = text.trim_start_matches('#');
    let (alpha, rest) = digits.split_at_checked(if digits.len() == 8 { 2 } else { 0 }).unwrap_or_default();
    format!("#{rest}{alpha}").parse().map_err(|_| item.expected("a colour, such as #ff8000"))
}

/// Points written as `0,16 16,0`.
pub(super) fn point_pairs(text: &str) -> Option<Vec<DVec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    text.split_whitespace().map(point).collect()
}
