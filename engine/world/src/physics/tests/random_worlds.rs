//! Property tests that drive movers through random worlds, with parry as the oracle.
//!
//! `HOTFOOT_MOVES` sets the number of moves, and `HOTFOOT_SEED` the seed of the first world.

use glam::DAffine2;

use super::oracle::{ConvexPart, RandomShapes, Solid};
use super::*;
use crate::physics::nearby::LINE_MARGIN;
use crate::physics::sync::MIN_HALF_THICKNESS;

const DEFAULT_MOVES: u64 = 4_000;
const RUNS_PER_WORLD: u64 = 20;
/// Moves in a row with one velocity.
const MOVES_PER_RUN: u64 = 10;
/// Half the width of a world, in pixels.
const REACH: f64 = 120.0;
/// The deepest overlap that is allowed, in pixels: the linear slop, and a little for the oracle's error.
const TOLERANCE: f64 = 0.01;

struct Trial {
    rng: RandomShapes,
    world: PhysicsFixture,
    /// The oracle's coordinates are relative to this.
    origin: DVec2,
    solids: Vec<Solid>,
    mover: NodeId,
    parts: Vec<ConvexPart>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let (mut rng, mut world) = (RandomShapes::new(seed), PhysicsFixture::default());
        let origin = DVec2::splat(if rng.below(4) == 0 { 3e6 } else { 0.0 });
        let mover = world.tree.add(world.tree.top(), NodeType::CharacterMover).unwrap();
        let mut trial = Self { rng, world, origin, solids: Vec::new(), mover, parts: Vec::new() };
        trial.add_mover_shapes();
        trial.add_walls();
        trial
    }

    fn add_walls(&mut self) {
        let corners = [(-REACH, -REACH), (REACH, -REACH), (REACH, REACH), (-REACH, REACH), (-REACH, -REACH)];
        let opening = self.rng.magnitude(2.0, 100.0);
        let wedge = [(0.0, -opening), (150.0, 0.0), (0.0, opening)];
        let bend = self.rng.between(0.1, 0.7);
        let bowl = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|step| (DVec2::from_angle(step * bend) * 50.0).into());
        for (chain, is_loose) in [(&corners[..], false), (&wedge[..], true), (&bowl[..], true)] {
            let line = |ends: &[(f64, f64)]| ConvexPart {
                points: vec![ends[0].into(), ends[1].into()],
                radius: 0.0,
            };
            self.add_wall(
                vec![(DVec2::ZERO, segments(chain), chain.windows(2).map(line).collect())],
                is_loose,
            );
        }
        let tile = |index| {
            (
                dvec2(f64::from(index) * 16.0, 0.0),
                rectangle(16.0, 16.0),
                vec![ConvexPart::rectangle(DVec2::splat(16.0))],
            )
        };
        self.add_wall((-4..4).map(tile).collect(), true);
        for _ in 0..self.rng.below(24) {
            let (shape, parts) = self.rng.shape(60.0);
            self.add_wall(vec![(DVec2::ZERO, shape, parts)], true);
        }
    }

    fn add_wall(&mut self, shapes: Vec<(DVec2, CollisionShape, Vec<ConvexPart>)>, is_loose: bool) {
        let Self { rng, world, .. } = self;
        world.physics.sync(&mut world.tree);
        let is_compound =
            world.physics.store.colliders_of(world.physics.body_of(self.mover).unwrap()).count() > 1;
        let padding = if is_compound { LINE_MARGIN } else { 0.0 };
        let wall = world.tree.add(world.tree.top(), NodeType::StaticBody).unwrap();
        if is_loose {
            world.tree.set_position(wall, rng.point(REACH).round()).unwrap();
            rng.distort(&mut world.tree, wall);
        }
        for (offset, shape, parts) in shapes {
            let node = world.add_shape(wall, shape);
            world.shift(node, offset);
            let transform = world.tree.global_transform(node);
            self.solids.extend(parts.iter().map(|part| {
                part.transformed(transform).padded_if_line(padding).swept(DVec2::ZERO, DVec2::ZERO)
            }));
        }
        world.shift(wall, self.origin);
    }

    fn add_mover_shapes(&mut self) {
        let Self { rng, world, mover, .. } = self;
        rng.distort(&mut world.tree, *mover);
        for index in 0..1 + rng.below(5) / 4 {
            let (shape, parts) = rng.shape(16.0);
            let node = world.add_shape(*mover, shape);
            if index > 0 {
                world.shift(node, rng.point(6.0));
                rng.distort(&mut world.tree, node);
            }
            let transform: DAffine2 = world.tree.global_transform(node);
            self.parts.extend(
                parts.iter().map(|part| part.transformed(transform).padded_if_line(MIN_HALF_THICKNESS)),
            );
        }
        let settings = world.settings(*mover);
        if rng.below(2) == 0 {
            settings.mode = MoverMode::Platformer;
        }
        if rng.below(4) == 0 {
            (settings.step_height, settings.corner_nudge) = (rng.between(0.0, 10.0), rng.between(0.0, 5.0));
        }
    }

    fn position(&self) -> DVec2 {
        self.world.at(self.mover) - self.origin
    }

    /// The deepest that the mover gets into anything on a straight path.
    fn depth(&self, from: DVec2, to: DVec2) -> f64 {
        let deepest = |path: Solid| self.solids.iter().map(|solid| solid.depth(&path)).fold(-1.0, f64::max);
        self.parts.iter().map(|part| deepest(part.swept(from, to))).fold(-1.0, f64::max)
    }

    /// Whether the mover is never too deep on a straight path. Its swept area can be, as when two needles cross by
    /// their tips, so a path that fails is bisected.
    fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let middle = from.midpoint(to);
        self.depth(from, to) <= TOLERANCE
            || (from.distance(to) > 1e-3 && self.is_clear(from, middle) && self.is_clear(middle, to))
    }

    fn place_mover(&mut self) {
        let mut tries =
            std::iter::repeat_with(|| self.rng.point(REACH - 25.0)).take(200).collect::<Vec<_>>().into_iter();
        let free = tries.find(|&position| self.depth(position, position) < -0.1).expect("a world has room");
        self.world.tree.teleport(self.mover, self.origin + free).unwrap();
    }

    fn run(&mut self) -> Result<(), String> {
        let speed = if self.rng.below(2) == 0 {
            self.rng.magnitude(0.01, 100_000.0)
        } else {
            self.rng.between(50.0, 2000.0)
        };
        let wish =
            if self.rng.below(12) == 0 { DVec2::ZERO } else { DVec2::from_angle(self.rng.angle()) * speed };
        let mut path = vec![self.position()];
        for _ in 0..MOVES_PER_RUN {
            self.check_move(wish).map_err(|why| format!("{why}, moving at {wish} after {path:?}"))?;
            path.push(self.position());
        }
        let late = &path[path.len() - 7..];
        let turns_back = |three: &[DVec2]| {
            three[0].distance(three[1]) > 0.001
                && three[0].distance(three[2]) < three[0].distance(three[1]) / 4.0
        };
        if late.windows(3).all(turns_back) || (wish == DVec2::ZERO && late[0] != late[6]) {
            return Err(format!("it jitters at {wish}: {path:?}"));
        }
        Ok(())
    }

    fn check_move(&mut self, wish: DVec2) -> Result<(), String> {
        let (start, motion) = (self.position(), wish * DT);
        self.world.hold(self.mover, wish, 1);
        let (end, settings) = (self.position(), self.world.tree.get::<CharacterMover>(self.mover));
        let (is_top_down, is_assisted) = (settings.mode == MoverMode::TopDown, settings.step_height > 0.0);
        let require = |holds: bool, fault: &str| {
            if holds { Ok(()) } else { Err(format!("{fault} on the way to {end}")) }
        };

        let corners = self.world.physics.move_record.waypoints.iter().map(|corner| *corner - self.origin);
        let mut path: Vec<_> = [start].into_iter().chain(corners).chain([end]).collect();
        path.dedup();
        let depth = self.depth(end, end);
        require(depth <= TOLERANCE, &format!("it ends {depth} deep in a solid"))?;
        require(end.abs().max_element() < REACH + 10.0, "it left the world")?;
        require(self.world.signals.is_empty(), "it was crushed")?;
        require(settings.velocity.length() <= wish.length() * (1.0 + 1e-9), "it gained velocity")?;
        require(path.windows(2).all(|leg| self.is_clear(leg[0], leg[1])), "it passed through a solid")?;
        if is_top_down && !is_assisted {
            let length: f64 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            require(length <= motion.length() + TOLERANCE * 2.0, "it gained speed")?;
        }
        if (is_top_down || wish.y < 0.0) && end.distance(start + motion) > TOLERANCE * 2.0 {
            require(self.depth(start, start + motion) > -TOLERANCE * 4.0, "nothing was there to stop it")?;
        }
        if is_top_down && wish != DVec2::ZERO && start.distance(end) < motion.length().min(1.0) * 1e-6 {
            for degrees in [0.0, 30.0, -30.0, 60.0, -60.0, 80.0, -80.0] {
                let aside = end + DVec2::from_angle(f64::to_radians(degrees)).rotate(wish.normalize()) * 0.2;
                require(
                    self.depth(aside, aside) > -TOLERANCE * 4.0 || self.depth(end, aside) > 0.0,
                    "it is stuck beside a free way",
                )?;
            }
        }
        Ok(())
    }
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"))
}

/// Tries a world for each seed, and reports all that fail.
fn try_worlds(worlds: u64, fault: impl Fn(u64) -> Option<String>) {
    let first = setting("HOTFOOT_SEED", 0);
    let faults: Vec<_> =
        (first..first + worlds).filter_map(|seed| Some(format!("seed {seed}: {}", fault(seed)?))).collect();
    assert!(faults.is_empty(), "{} of {worlds} worlds failed:\n{}", faults.len(), faults.join("\n"));
}

fn fault_in_still_world(seed: u64) -> Option<String> {
    let mut trial = Trial::new(seed);
    trial.place_mover();
    (0..RUNS_PER_WORLD).find_map(|_| trial.run().err())
}

#[test]
fn movers_keep_out_of_solids_and_never_stick_jitter_or_speed_up() {
    try_worlds(
        setting("HOTFOOT_MOVES", DEFAULT_MOVES).div_ceil(RUNS_PER_WORLD * MOVES_PER_RUN),
        fault_in_still_world,
    );
}

#[test]
fn a_resting_mover_is_not_shifted_by_rounding_or_by_a_graze() {
    assert_eq!([38565, 39870].map(fault_in_still_world), [None, None]);
}

#[test]
fn a_mover_among_moving_walls_is_free_of_them_or_told_that_it_is_crushed() {
    const TICKS: u64 = 200;
    try_worlds(setting("HOTFOOT_MOVES", DEFAULT_MOVES).div_ceil(TICKS * 4), |seed| {
        let mut trial = Trial::new(seed);
        trial.place_mover();
        let (mover, start) = (trial.mover, trial.position());
        let mut walls = Vec::new();
        for side in [-1.0, 1.0] {
            let (shape, parts) = trial.rng.shape(60.0);
            let wall = trial.world.wall(trial.origin + start + dvec2(side * 90.0, 0.0), shape);
            let spin = f64::from(trial.rng.below(2)) * trial.rng.between(-0.1, 0.1);
            walls.push((wall, parts, trial.rng.magnitude(0.2, 20.0), spin));
        }
        trial.world.hold(mover, DVec2::ZERO, 1);
        let fixed = trial.solids.len();
        for tick in 0..TICKS {
            let Trial { world, rng, solids, origin, .. } = &mut trial;
            let wish = rng.point(200.0) + dvec2(0.0, 100.0);
            world.tick(|world| {
                for (index, (wall, _, speed, spin)) in walls.iter().enumerate() {
                    let toward = (world.at(mover) + rng.point(20.0) - world.at(*wall)).normalize_or_zero();
                    world.shift(*wall, toward * *speed);
                    world.tree.set_rotation(*wall, world.tree.rotation(*wall) + spin).unwrap();
                    if index == 0 {
                        world.slide(mover, wish);
                    }
                }
            });
            if !world.signals.is_empty() {
                break;
            }
            solids.truncate(fixed);
            for (wall, parts, ..) in &walls {
                let transform = DAffine2::from_translation(-*origin) * world.tree.global_transform(*wall);
                solids.extend(
                    parts.iter().map(|part| part.transformed(transform).swept(DVec2::ZERO, DVec2::ZERO)),
                );
            }
            let (at, depth) = (trial.position(), trial.depth(trial.position(), trial.position()));
            if depth > TOLERANCE * 4.0 || at.abs().max_element() > REACH + 10.0 {
                return Some(format!("in tick {tick} it is at {at}, {depth} deep in a solid"));
            }
        }
        None
    });
}
