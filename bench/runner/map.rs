//! The map of `games/map`, which is too large to keep.

use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::Result;

/// One in this many cells is a wall.
const WALL_ODDS: u32 = 6;

/// A layer of ground under a layer of scattered walls with a border, as CSV, which is the slowest usual encoding.
pub fn write(game: &Path, side: u64) -> Result<()> {
    let size = format!("width='{side}' height='{side}'");
    let layer = |name: &str, tile: &dyn Fn(u64, u64) -> &'static str| {
        let rows = (0..side).map(|y| (0..side).map(|x| tile(x, y)).collect::<Vec<_>>().join(","));
        let cells = rows.collect::<Vec<_>>().join(",\n");
        format!("<layer name='{name}' {size}><data encoding='csv'>\n{cells}\n</data></layer>\n")
    };
    let ground = layer("Ground", &|_, _| "1");
    let walls = layer("Walls", &|x, y| {
        let is_border = x.min(y) == 0 || x.max(y) == side - 1;
        if is_border || Pcg32::seed_from_u64(x << 32 | y).next_u32().is_multiple_of(WALL_ODDS) {
            "2"
        } else {
            "0"
        }
    });
    let tileset =
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>";
    let map = format!(
        "<map orientation='orthogonal' {size} tilewidth='16' tileheight='16'>\n{tileset}\n{ground}{walls}</map>\n"
    );
    Ok(std::fs::write(game.join(format!("assets/map_{side}.tmx")), map)?)
}
