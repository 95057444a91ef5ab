//! Generates the map of `games/map`, which is too large to commit.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::Result;

/// One in this many cells is a wall.
const WALL_ODDS: u32 = 6;

/// A layer of ground under a layer of scattered walls with a border, as CSV, which is the slowest usual encoding.
pub fn write(game: &Path, side: u64) -> Result<()> {
    let size = format!("width='{side}' height='{side}'");
    let is_wall = |x: u64, y: u64| {
        let is_border = x.min(y) == 0 || x.max(y) == side - 1;
        is_border || Pcg32::seed_from_u64(x << 32 | y).next_u32().is_multiple_of(WALL_ODDS)
    };
    // Never whole in memory, since this process's peak would count in that of every later run.
    let mut map = BufWriter::new(File::create(game.join(format!("assets/map_{side}.tmx")))?);
    writeln!(map, "<map orientation='orthogonal' {size} tilewidth='16' tileheight='16'>")?;
    writeln!(
        map,
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>"
    )?;
    for (name, is_ground) in [("Ground", true), ("Walls", false)] {
        let tile = |x, y| {
            if is_ground {
                "1"
            } else if is_wall(x, y) {
                "2"
            } else {
                "0"
            }
        };
        writeln!(map, "<layer name='{name}' {size}><data encoding='csv'>")?;
        for y in 0..side {
            let row: Vec<_> = (0..side).map(|x| tile(x, y)).collect();
            writeln!(map, "{}{}", row.join(","), if y + 1 < side { "," } else { "" })?;
        }
        writeln!(map, "</data></layer>")?;
    }
    writeln!(map, "</map>")?;
    Ok(map.flush()?)
}
