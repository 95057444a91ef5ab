//! Correctness checks for the physics workloads. Each works the answer out by plain geometry of its own.

use glam::{DVec2, dvec2};

use crate::checks::{CELL, PILLAR, RADIUS, TOLERANCE};

type Finding = Result<String, String>;

/// The line of `N` numbers that a game prints for each of its things.
fn rows<const N: usize>(count: u64, numbers: &[f64]) -> Result<&[[f64; N]], String> {
    if numbers.len() as u64 != count * N as u64 || !numbers.iter().all(|number| number.is_finite()) {
        return Err(format!("expected {count} lines of {N} finite numbers, found {} numbers", numbers.len()));
    }
    Ok(numbers.as_chunks().0)
}

/// How many of the other points are nearer than `reach` to each.
fn neighbor_counts(points: &[DVec2], reach: f64) -> Vec<usize> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
    let count = |point: &DVec2| {
        let first = sorted.partition_point(|other| other.x < point.x - reach);
        let column = sorted[first..].iter().take_while(|other| other.x <= point.x + reach);
        column.filter(|other| other.distance(*point) < reach).count() - 1
    };
    points.iter().map(count).collect()
}

/// Takes each runner's place in its course, its ticks on a slope, and its ticks on the ferry.
pub fn runners_keep_to_the_course(count: u64, numbers: &[f64]) -> Finding {
    /// The course of `games/slopes` and half a runner, in pixels.
    const BETWEEN_WALLS: (f64, f64) = (8.0, 312.0);
    const WALL_HEIGHT: f64 = 128.0;
    const HILL_TOP: (f64, f64) = (64.0, 96.0);
    const HALF: DVec2 = dvec2(6.0, 8.0);
    let ground = |x: f64| -f64::min(x - 32.0, (160.0 - x) / 2.0).clamp(0.0, 32.0);

    let runners = rows::<4>(count, numbers)?;
    for &[x, y, ..] in runners {
        let highest_underfoot = ground(x.clamp(HILL_TOP.0, HILL_TOP.1).clamp(x - HALF.x, x + HALF.x));
        let in_walls = f64::max(BETWEEN_WALLS.0 - (x - HALF.x), x + HALF.x - BETWEEN_WALLS.1);
        if in_walls.max(y + HALF.y - highest_underfoot) > TOLERANCE || y < -WALL_HEIGHT {
            return Err(format!("a runner is off its course, at ({x:.2}, {y:.2})"));
        }
    }
    let [climbed, carried] =
        [2, 3].map(|column| 100 * runners.iter().filter(|row| row[column] > 0.0).count() / runners.len());
    let finding = format!("{climbed}% walked a slope, {carried}% were carried");
    if climbed > 50 && carried > 0 { Ok(finding) } else { Err(format!("only {finding}")) }
}

/// Takes each area's position, and how often it has emitted `entered` and `exited`.
pub fn areas_know_their_overlaps(count: u64, numbers: &[f64]) -> Finding {
    let areas = rows::<4>(count, numbers)?;
    let centers: Vec<_> = areas.iter().map(|row| DVec2::from_slice(row)).collect();
    let [least, most] = [-TOLERANCE, TOLERANCE].map(|slack| neighbor_counts(&centers, 2.0 * RADIUS + slack));
    for (index, &[.., entries, exits]) in areas.iter().enumerate() {
        if !(least[index] as f64..=most[index] as f64).contains(&(entries - exits)) {
            return Err(format!(
                "an area that overlaps {} has {entries} entries and {exits} exits",
                least[index]
            ));
        }
    }
    Ok(format!("{} entries, all accounted for", areas.iter().map(|row| row[2]).sum::<f64>()))
}

/// Takes each body's position.
pub fn bodies_are_piled(count: u64, numbers: &[f64]) -> Finding {
    /// The grid in which `games/piles` drops them.
    const ROWS: u64 = 10;
    const SPACING: f64 = 24.0;
    /// How far the weight of a pile may press bodies together, in pixels.
    const MAX_PENETRATION: f64 = 2.0;

    let centers: Vec<_> = rows::<2>(count, numbers)?.iter().map(|&row| DVec2::from(row)).collect();
    let width = (count.div_ceil(ROWS) + 1) as f64 * SPACING;
    if let Some(at) = centers.iter().find(|at| at.x.min(width - at.x).min(-at.y) < RADIUS - MAX_PENETRATION) {
        return Err(format!("a body has left the bin, at {at:.2}"));
    }
    let with_neighbor = |reach| neighbor_counts(&centers, reach).into_iter().filter(|&near| near > 0).count();
    let sunk = with_neighbor(2.0 * RADIUS - MAX_PENETRATION);
    if sunk > 0 {
        return Err(format!("{sunk} bodies are sunk in others"));
    }
    let mean_height = -centers.iter().map(|at| at.y).sum::<f64>() / count as f64;
    // That of the rows stacked exactly on each other, which is the highest that they can rest.
    if mean_height > ROWS as f64 * RADIUS + MAX_PENETRATION {
        return Err(format!("the bodies have not fallen: they are {mean_height:.0} px up on average"));
    }
    Ok(format!("all in the bin, {mean_height:.0} px up on average"))
}

/// Takes each link's centre and rotation.
pub fn chains_hold_together(count: u64, numbers: &[f64]) -> Finding {
    /// How `games/chains` hangs them.
    const LINKS: usize = 20;
    const LINK_LENGTH: f64 = 16.0;
    const SPACING: f64 = 64.0;
    const TILT: f64 = 0.6;
    /// How far a joint may come apart, in pixels.
    const MAX_GAP: f64 = 4.0;

    let mut widest = 0.0f64;
    for (index, chain) in rows::<3>(count, numbers)?.chunks(LINKS).enumerate() {
        let hook = DVec2::X * SPACING * index as f64;
        let mut pin = hook;
        for &[x, y, rotation] in chain {
            let half = DVec2::from_angle(rotation).perp() * LINK_LENGTH / 2.0;
            widest = widest.max(pin.distance(dvec2(x, y) - half));
            pin = dvec2(x, y) + half;
        }
        let start = hook + DVec2::from_angle(TILT).perp() * LINK_LENGTH * chain.len() as f64;
        if pin.distance(start) < MAX_GAP {
            return Err(format!("chain {index} has not swung"));
        }
    }
    if widest > MAX_GAP {
        return Err(format!("a joint has come {widest:.2} px apart"));
    }
    Ok(format!("no joint is more than {widest:.2} px apart"))
}

/// Takes both ends of each ray, and how far it got.
pub fn rays_hit_pillars(count: u64, numbers: &[f64]) -> Finding {
    let side = (count as f64).sqrt().ceil();
    let mut hits = 0;
    for &[from_x, from_y, to_x, to_y, distance] in rows::<5>(count, numbers)? {
        let (from, to) = (dvec2(from_x, from_y), dvec2(to_x, to_y));
        let (way, length) = (to - from).normalize_and_length();
        let entry = |cell: DVec2| {
            let [a, b] = [-0.5, 0.5].map(|edge| (cell * CELL + edge * PILLAR - from) / way);
            Some(a.min(b).max_element())
                .filter(|&entry| (0.0..=a.max(b).min_element().min(length)).contains(&entry))
        };
        let [low, high] = [(from.min(to) / CELL).floor(), (from.max(to) / CELL).ceil()]
            .map(|corner| corner.clamp(DVec2::ZERO, DVec2::splat(side)).as_uvec2());
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| dvec2(x.into(), y.into())));
        let nearest = cells.filter_map(entry).reduce(f64::min);
        let expected = nearest.unwrap_or(length);
        if (distance - expected).abs() > TOLERANCE {
            return Err(format!("a ray from {from} went {distance:.2} px, not {expected:.2}"));
        }
        hits += u64::from(nearest.is_some());
    }
    Ok(format!("all right, {}% hit", 100 * hits / count))
}
