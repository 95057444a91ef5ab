//! The table of workloads. To add one, add an entry here and a game under `games/`.

use std::time::Duration;

use crate::body_checks::{
    areas_know_their_overlaps, bodies_are_piled, chains_hold_together, rays_hit_pillars,
    runners_keep_to_the_course,
};
use crate::checks::{Check, about_size, movers_are_free, the_crowd_closes_in};
use crate::engines::Engine::{self, Chromium, Godot, Interpreter, Love, LuaJit};
use crate::measure::Run;

/// The ticks that the games run before `start`, up to `end`, and after it.
const WARM_UP: u64 = 20;
const TIMED: u64 = 200;
const AFTERWARDS: u64 = 30;
/// In place of `TIMED`, for a workload that draws.
const FRAMES: u64 = 100;

#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    /// The folder under `games/`.
    pub game: &'static str,
    /// Lines for the main scene's root, beside `size`.
    pub tunables: &'static str,
    pub size: u64,
    /// How many ticks the game needs to print everything.
    pub ticks: u64,
    pub unit: Unit,
    pub check: Check,
    /// Whether a longer run must take no more memory.
    pub stays_level: bool,
    /// The other engines that have a port of it.
    pub peers: &'static [Engine],
}

impl Workload {
    pub fn has_window(&self) -> bool {
        matches!(self.unit, Unit::EachFrame(_) | Unit::Frame)
    }
}

/// What the time from `start` to `end` is shared among.
#[derive(Clone, Copy)]
pub enum Unit {
    Run,
    /// The whole process, in place of that time.
    Launch,
    /// Each of `size` things, in each timed tick.
    EachTick(&'static str),
    /// The same, in a window that draws a frame for each tick.
    EachFrame(&'static str),
    /// Each of so many moves in each timed tick, whatever the size.
    Moves(u64),
    /// Each frame in a window, whatever the size.
    Frame,
}

impl Unit {
    pub fn time_of(self, run: &Run) -> Duration {
        if let Self::Launch = self { run.lifetime } else { run.time }
    }

    /// How many things share one tick or frame.
    pub fn things(self, size: u64) -> u64 {
        match self {
            Self::Run | Self::Launch | Self::Frame => 1,
            Self::EachTick(_) | Self::EachFrame(_) => size,
            Self::Moves(count) => count,
        }
    }

    pub fn count(self, size: u64) -> f64 {
        match self {
            Self::Run | Self::Launch => 1.0,
            Self::EachTick(_) | Self::Moves(_) => self.things(size) as f64 * TIMED as f64,
            Self::EachFrame(_) | Self::Frame => self.things(size) as f64 * FRAMES as f64,
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Run => "the run".into(),
            Self::Launch => "launch to exit".into(),
            Self::EachTick(thing) => format!("a {thing} and tick"),
            Self::EachFrame(thing) => format!("a {thing} and frame"),
            Self::Moves(_) => "a move".into(),
            Self::Frame => "a frame".into(),
        }
    }
}

/// One computation in the first tick.
const fn script(name: &'static str, size: u64, checksum: f64) -> Workload {
    let check = Check::Checksum(checksum);
    Workload {
        name,
        game: name,
        tunables: "",
        size,
        ticks: 1,
        unit: Unit::Run,
        check,
        stays_level: false,
        peers: &[Interpreter, Chromium, Godot, LuaJit],
    }
}

const WALLS: Workload = Workload {
    name: "walls",
    game: "walls",
    tunables: "",
    size: 2000,
    ticks: WARM_UP + TIMED + AFTERWARDS + 1,
    unit: Unit::EachTick("mover"),
    check: Check::Judge(movers_are_free),
    stays_level: false,
    peers: &[Godot],
};

/// `size` things in each tick, with a port to Godot.
const fn ticking(name: &'static str, size: u64, thing: &'static str, check: Check) -> Workload {
    let (ticks, unit) = (WARM_UP + TIMED + 1, Unit::EachTick(thing));
    Workload { name, game: name, size, ticks, unit, check, ..WALLS }
}

const TREE: Workload = ticking("tree", 5000, "joint", Check::Checksum(380.8));

const SPRITES: Workload = Workload {
    ticks: WARM_UP + FRAMES + 1,
    unit: Unit::EachFrame("sprite"),
    peers: &[Godot, Love],
    ..script("sprites", 50_000, 749.4)
};

const LABELS: Workload = Workload {
    ticks: WARM_UP + FRAMES + 1,
    unit: Unit::EachFrame("label"),
    check: Check::Judge(about_size),
    stays_level: true,
    peers: &[],
    ..script("labels", 1000, 0.0)
};

const WIDGETS: Workload = Workload {
    unit: Unit::Frame,
    stays_level: false,
    peers: &[Godot],
    name: "widgets",
    game: "widgets",
    size: 2000,
    ..LABELS
};
const WIDGETS_SCROLL: Workload = Workload { name: "widgets-scroll", tunables: "work = 'scroll'", ..WIDGETS };

/// Its warm-up is a second longer, until nodes are freed as fast as they are made.
const CHURN: Workload = Workload {
    name: "churn",
    game: "churn",
    size: 10_000,
    ticks: 60 + WARM_UP + TIMED + 1,
    unit: Unit::EachTick("node"),
    peers: &[Godot],
    ..LABELS
};

const MAP: Workload = Workload { peers: &[], ..script("map", 1000, 1.0) };
const MAP_MOVES: Workload = Workload {
    name: "map-moves",
    tunables: "work = 'moves'",
    ticks: WARM_UP + TIMED + 1,
    unit: Unit::Moves(2000),
    ..MAP
};
const MAP_FRAMES: Workload = Workload {
    name: "map-frames",
    tunables: "work = 'frames'",
    ticks: WARM_UP + FRAMES + 1,
    unit: Unit::Frame,
    ..MAP
};

pub const WORKLOADS: &[Workload] = &[
    Workload {
        ticks: WARM_UP + TIMED + 1,
        unit: Unit::EachTick("node"),
        peers: &[Godot, LuaJit],
        ..script("steer", 5000, 4568.7)
    },
    Workload { peers: &[Chromium, Godot], ..WALLS },
    Workload { name: "crowd", tunables: "crowded = true", ..WALLS },
    Workload { name: "mixed", tunables: "mixed = true", peers: &[], ..WALLS },
    Workload { peers: &[], ..ticking("slopes", 2000, "mover", Check::Judge(runners_keep_to_the_course)) },
    ticking("areas", 5000, "sensor", Check::Judge(areas_know_their_overlaps)),
    ticking("piles", 2000, "body", Check::Judge(bodies_are_piled)),
    ticking("chains", 2000, "link", Check::Judge(chains_hold_together)),
    ticking("rays", 2000, "ray", Check::Judge(rays_hit_pillars)),
    SPRITES,
    Workload { name: "sprites-sorted", tunables: "y_sort = true", peers: &[], ..SPRITES },
    Workload { ticks: SPRITES.ticks, unit: Unit::Frame, peers: &[Godot], ..script("lights", 64, 64.0) },
    LABELS,
    WIDGETS,
    Workload { name: "widgets-layout", tunables: "work = 'lay out'", ..WIDGETS },
    Workload { name: "widgets-change", tunables: "work = 'change'", ..WIDGETS },
    Workload { size: 400, ..WIDGETS_SCROLL },
    Workload { size: 40_000, ..WIDGETS_SCROLL },
    Workload { ticks: LABELS.ticks, unit: LABELS.unit, peers: &[Godot], ..script("markup", 500, 521_133.0) },
    CHURN,
    ticking("signals", 5000, "node", Check::Checksum(26_701_830.0)),
    ticking("timers", 10_000, "node", Check::Checksum(924_581.0)),
    ticking("tweens", 5000, "node", Check::Checksum(1013.1)),
    ticking("keyframes", 2000, "player", Check::Checksum(163.1)),
    ticking("waits", 10_000, "node", Check::Checksum(35_394_911.0)),
    ticking("patrols", 10_000, "node", Check::Checksum(3_102_078.0)),
    ticking("heirs", 10_000, "node", Check::Checksum(1_975_673.0)),
    ticking("watches", 10_000, "node", Check::Checksum(20_236_458.0)),
    TREE,
    Workload { name: "tree-scattered", tunables: "scattered = true", ..TREE },
    Workload { peers: &[Godot], ..script("paths", 1000, 74_348.0) },
    ticking("flow", 5000, "walker", Check::Judge(the_crowd_closes_in)),
    Workload { peers: &[Godot], ..script("terrain", 256, 43_297_237.0) },
    Workload { unit: Unit::Launch, peers: &[Godot], ..script("start", 20, 20.0) },
    MAP,
    Workload { size: 100, ..MAP_MOVES },
    MAP_MOVES,
    Workload { name: "map-spread", tunables: "work = 'moves'\nspread = 1000", ..MAP_MOVES },
    Workload { size: 100, ..MAP_FRAMES },
    MAP_FRAMES,
    script("fib", 30, 832_040.0),
    script("flood", 512, 104_595_456.0),
    script("boids", 512, 183.9),
    script("inventory", 300_000, 1_787_400.0),
    Workload { peers: &[Interpreter, Chromium, Godot], ..script("caves", 160, 1_752_506.0) },
    Workload { peers: &[Interpreter, Chromium, Godot], ..script("battle", 600, 1_081_596.0) },
    Workload { peers: &[Interpreter, Chromium, Godot], ..script("dialogue", 8000, 609_245.0) },
    script("units", 5000, 6_825_267.9),
    script("search", 40, 120_419.0),
    script("orbits", 120_000, 74_830.6),
    script("pipeline", 200, 104_319_064.0),
    script("trees", 100, 41_992_065.0),
    script("rope", 3000, 77.21),
    script("floats", 720, 15_192_595.0),
    script("minimax", 12, 90_829.0),
    script("village", 3200, 576_970.0),
    script("cards", 10_000, 6_602_765.0),
    script("islands", 768, 19_497_891.0),
    script("workshop", 32_000, 3_809_045.0),
    Workload {
        ticks: WARM_UP + TIMED + 1,
        unit: Unit::EachTick("node"),
        peers: &[Godot],
        ..script("hunters", 2000, 5_733_708.0)
    },
    Workload {
        tunables: "plays_itself = true",
        ..ticking("survival", 5000, "chaser", Check::Judge(crate::checks::the_horde_is_fought))
    },
];
