//! Correctness checks for the workloads: a time counts only if the work was done right.

use glam::DVec2;

/// How far checksums may differ. Godot's vectors are 32-bit.
const CHECKSUM_TOLERANCE: f64 = 0.1;

/// The field of `games/walls` and `games/rays`, and the round bodies of every game, in pixels.
pub const CELL: f64 = 64.0;
pub const PILLAR: f64 = 24.0;
pub const RADIUS: f64 = 8.0;

/// Overlap that is put down to rounding, in pixels.
pub const TOLERANCE: f64 = 0.1;

/// How to validate the numbers that a run prints after `end`.
#[derive(Clone, Copy)]
pub enum Check {
    /// One number: this at the workload's own size, and at any other the same from every engine.
    Checksum(f64),
    /// Takes the size and the numbers, and says what it found.
    Judge(fn(u64, &[f64]) -> Result<String, String>),
}

pub fn checksum(numbers: &[f64], expected: Option<f64>) -> Result<String, String> {
    match (numbers, expected) {
        (&[found], None) => Ok(format!("{found:.1}, unconfirmed")),
        (&[found], Some(expected)) if (found - expected).abs() <= CHECKSUM_TOLERANCE => {
            Ok(format!("{found:.1}"))
        }
        (&[found], Some(expected)) => Err(format!("the checksum is {found}, not {expected}")),
        _ => Err(format!("expected one checksum, found {} numbers", numbers.len())),
    }
}

/// Takes a count of things, which may be off by what a few ticks make or free.
pub fn about_size(size: u64, numbers: &[f64]) -> Result<String, String> {
    match numbers {
        &[count] if (count - size as f64).abs() <= size as f64 / 20.0 + 1.0 => Ok(format!("{count} counted")),
        _ => Err(format!("expected a count near {size}, found {numbers:?}")),
    }
}

/// Takes how many walkers are in walls, and how far the crowd still has to go, in cells. Ways of equal length differ
/// between the engines, and so do the corners that walkers cut on them.
pub fn the_crowd_closes_in(size: u64, numbers: &[f64]) -> Result<String, String> {
    /// The size at which the distance is known, and that distance.
    const OUTCOME: (u64, f64) = (5000, 35.2);
    const LEEWAY: f64 = 0.5;

    match *numbers {
        [0.0, left] if size != OUTCOME.0 || (left - OUTCOME.1).abs() <= LEEWAY => {
            Ok(format!("{left:.1} cells to go"))
        }
        _ => Err(format!("expected no walker in a wall and {} cells to go, found {numbers:?}", OUTCOME.1)),
    }
}

/// Takes the enemies alive, their mean distance from the start, the kills, the gems collected and the health lost.
pub fn the_horde_is_fought(size: u64, numbers: &[f64]) -> Result<String, String> {
    /// The size at which the outcome is known, and that outcome. Godot senses a touch a tick later, and only
    /// where a tick ends, so each has some leeway.
    const SIZE: u64 = 5000;
    const OUTCOME: [(f64, f64); 3] = [(1296.1, 0.5), (117.0, 3.0), (56.0, 4.0)];

    let &[alive, distance, kills, gems, harm] = numbers else {
        return Err(format!("expected five numbers, found {numbers:?}"));
    };
    let finding = format!("{kills} kills, {gems} gems, {distance:.1} px away");
    let is_usual = [distance, kills, gems]
        .iter()
        .zip(OUTCOME)
        .all(|(found, (usual, leeway))| (found - usual).abs() <= leeway);
    if alive != size as f64 {
        Err(format!("{alive} enemies are alive"))
    } else if size != SIZE {
        Ok(format!("{finding}, unconfirmed"))
    } else if harm <= 0.0 {
        Err("no enemy has hurt the player".into())
    } else if is_usual {
        Ok(finding)
    } else {
        Err(format!("an unusual outcome: {finding}"))
    }
}

/// Takes every mover's position at `end`, and then again half a second later.
pub fn movers_are_free(count: u64, numbers: &[f64]) -> Result<String, String> {
    /// A mover that goes fewer pixels than this in the half second is standing.
    const STANDING: f64 = 1.0;

    if numbers.len() as u64 != 4 * count {
        return Err(format!(
            "expected two positions for each of {count} movers, found {} numbers",
            numbers.len()
        ));
    }
    let positions: Vec<DVec2> = numbers.chunks(2).map(DVec2::from_slice).collect();
    let span = (count as f64).sqrt().ceil() * CELL;
    let depth_in_wall = |&at: &DVec2| {
        let from_center = (at - (at / CELL).round() * CELL).abs();
        let from_pillar = (from_center - PILLAR / 2.0).max(DVec2::ZERO).length();
        let from_edge = at.min(span - at).min_element();
        if at.is_finite() { RADIUS - from_pillar.min(from_edge) } else { f64::INFINITY }
    };
    let deepest = positions.iter().map(depth_in_wall).fold(0.0, f64::max);
    if deepest > TOLERANCE {
        return Err(format!("a mover is {deepest:.2} px inside a wall"));
    }
    let (before, after) = positions.split_at(positions.len() / 2);
    let moving = before.iter().zip(after).filter(|(from, to)| from.distance(**to) >= STANDING).count();
    let finding = format!("{}% moving", 100 * moving / before.len());
    if 2 * moving > before.len() {
        Ok(format!("none in a wall, {finding}"))
    } else {
        Err(format!("only {finding}"))
    }
}
