//! Someone who works on a running game, at random.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;
use hotfoot_tools::inspect::WriteDestination;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::{NodeId, Value};

use super::monkey::Monkey;
use super::subject::Subject;
use crate::support::{
    Coverage, Kind, Outcome, ReadOnlyStorage, TestRng, WorkingCopy, expect_readable, samples,
};

const SETTINGS: &str = "project.toml";
/// The most ticks for which damage or a wild value stays. Some make a game very slow.
const MISHAP_TICKS: u64 = 12;
const WILD_FACTOR: f64 = 1e9;
/// How often a random change is tried, to get one outcome for one kind of file.
const ATTEMPTS: usize = 40;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Those that have run, and not those for which the game stood still.
    pub ticks: u64,
    pub saves_taken: u64,
    pub saves_refused: u64,
    pub renames: u64,
    pub edits: u64,
    pub seeks: u64,
    pub restarts: u64,
    /// For an error that neither the first files nor a restart could fix, such as a bad value in an autoload.
    pub relaunches: u64,
}

pub struct Developer<'a> {
    pub game: LiveGame,
    pub tally: Tally,
    pub coverage: Coverage,
    launch: Launch,
    copy: WorkingCopy,
    monkey: Monkey,
    rng: TestRng,
    list: DrawList,
    announce: &'a dyn Fn(String),
}

/// With storage, a game gives up its past when its id changes.
fn start(files: &MemoryFiles, launch: &Launch) -> LiveGame {
    let storage = Box::new(ReadOnlyStorage::default());
    LiveGame::with_storage(Arc::new(files.clone()), launch.clone(), Some(storage), |_| {})
}

fn scaled(value: &Value, factor: f64) -> Value {
    match *value {
        Value::Bool(is_on) => Value::Bool(!is_on),
        Value::Int(number) => Value::Int((number as f64 * factor) as i64),
        Value::Float(number) => Value::Float(number * factor),
        Value::Vector(vector) => Value::Vector(vector * factor),
        _ => value.clone(),
    }
}

impl<'a> Developer<'a> {
    pub fn new(subject: &Subject, seed: u64, announce: &'a dyn Fn(String)) -> Self {
        let (copy, scene) = (subject.working_copy(), subject.scene());
        let launch = Launch { scene, seed, live: true, ..Launch::default() };
        let rng = TestRng::new(
            subject.name().bytes().fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)),
        );
        let (game, (tally, coverage, monkey, list)) = (start(&copy.files, &launch), Default::default());
        let mut developer = Self { game, tally, coverage, launch, copy, monkey, rng, list, announce };
        if let Subject::Sample(_) = subject {
            developer.load_every_sample();
        }
        Self { tally, ..developer }
    }

    /// Random input opens the others through the menu sooner or later, and a game keeps what it has loaded.
    fn load_every_sample(&mut self) {
        const MENU: &str = "scripts/menu/menu.rhai";
        let mut scenes = samples();
        scenes.sort_by_key(|scene| Some(scene) == self.launch.scene.as_ref());
        for scene in scenes {
            let visit = format!("{}\nfn reloaded() {{ change_scene({scene:?}); }}", self.copy.text(MENU));
            assert!(self.save(MENU, visit.as_bytes()));
            self.play(2);
        }
        self.undo(MENU);
    }

    /// One deed, and then that many ticks of play.
    pub fn do_something(&mut self, ticks: u64) {
        let (mishap, kind) = (ticks.min(MISHAP_TICKS) / 2, self.any_kind());
        match self.rng.below(50) {
            0 => self.restart(),
            1..3 => self.loop_a_span(ticks / 4),
            3..8 => self.seek(),
            8..16 => self.tune(mishap),
            16..20 => self.change(kind, Outcome::Renamed, mishap),
            20..35 => self.change(kind, Outcome::Taken, mishap),
            _ => self.change(kind, Outcome::Refused, mishap),
        }
        self.play(ticks);
        self.recover();
    }

    /// Changes files of each kind until the game has taken one, refused one, and followed one to a new name.
    pub fn exercise(&mut self, kinds: &[Kind]) {
        for &kind in kinds {
            for &outcome in kind.outcomes() {
                for _ in 0..ATTEMPTS {
                    if !self.coverage.contains(&(kind, outcome)) {
                        self.change(kind, outcome, 2);
                        self.recover();
                    }
                }
            }
        }
    }

    /// Puts every file back, and makes the game forget its past.
    pub fn start_afresh(&mut self) {
        self.undo_all();
        // It keeps glyphs up to a limit of its own, which one wild font size can reach.
        self.list = DrawList::default();
        self.forget_the_past();
        self.recover();
    }

    /// The history's size depends on the machine's speed, so it is dropped before the heap is read.
    pub fn forget_the_past(&mut self) {
        let mut settings: toml::Table = self.copy.text(SETTINGS).parse().unwrap();
        settings["game"].as_table_mut().unwrap().insert("id".into(), "another-game".into());
        self.save(SETTINGS, settings.to_string().as_bytes());
        self.undo(SETTINGS);
        self.play(2);
    }

    pub fn say(&self, deed: String) {
        (self.announce)(format!("tick {}, at which it {deed}", self.tally.ticks));
    }

    /// What the window does in each frame.
    pub fn play(&mut self, ticks: u64) {
        for _ in 0..ticks {
            let (before, game) = (self.game.current_tick(), &mut self.game);
            self.monkey.input(game, &mut self.rng).into_iter().for_each(|event| game.input(event));
            game.tick();
            drop((game.take_sounds(), game.take_rumbles()));
            game.take_new_problems().iter().for_each(expect_readable);
            let view = View::new(game.settings().window.size.as_dvec2());
            game.draw(view, 0.5, &mut self.list);
            if before.is_multiple_of(16) {
                game.draw_collision_shapes(view, 0.5, &mut self.list);
            }
            if game.is_stopped_by_error() {
                return;
            }
            self.tally.ticks += u64::from(game.current_tick() != before);
        }
    }

    fn recover(&mut self) {
        for remedy in [Self::undo_all, Self::restart, Self::relaunch] {
            if self.game.is_stopped_by_error() {
                remedy(self);
                self.play(2);
            }
        }
        assert!(!self.game.is_stopped_by_error(), "{}", self.game.problems()[0]);
    }

    fn restart(&mut self) {
        self.say("restarts".to_owned());
        self.tally.restarts += 1;
        self.game.restart_scene();
    }

    fn relaunch(&mut self) {
        println!("A restart has not fixed this:\n{}", self.game.problems()[0]);
        self.tally.relaunches += 1;
        self.game = start(&self.copy.files, &self.launch);
    }

    fn any_past_tick(&mut self) -> u64 {
        let reach = self.game.seekable_range();
        reach.start() + self.rng.below((reach.end() - reach.start()) as usize) as u64
    }

    fn seek(&mut self) {
        for _ in 0..=self.rng.below(3) {
            let tick = self.any_past_tick();
            self.say(format!("seeks to {tick}"));
            self.tally.seeks += 1;
            self.game.seek(tick);
        }
        self.game.play();
    }

    /// With a file change and a ghost path in it.
    fn loop_a_span(&mut self, ticks: u64) {
        let first = self.any_past_tick();
        self.say(format!("loops from {first}"));
        if self.game.mark_span(first, first + ticks).is_ok() {
            self.game.start_loop();
            let node = self.any_node();
            self.game.set_ghost_node(Some(node));
            self.play(ticks);
            let kind = self.any_kind();
            self.save_well(kind);
            while !self.game.trace_ghost(Duration::from_millis(12)) {}
            self.play(2 * ticks);
            self.game.clear_span();
        }
    }

    fn any_node(&mut self) -> NodeId {
        let tree = self.game.inspect().tree();
        let nodes: Vec<_> = tree.walk(tree.top()).skip(1).collect();
        nodes[self.rng.below(nodes.len())]
    }

    /// Sets a value as the inspector does, and then writes it to a file or takes it back.
    fn tune(&mut self, ticks: u64) {
        let node = self.any_node();
        let mut members = self.game.inspect().members(node);
        members.retain(|member| member.value_type.is_some() && scaled(&member.value, 2.0) != member.value);
        let member = members.swap_remove(self.rng.below(members.len()));
        let factor = self.rng.pick(&[0.9, 1.1, 0.9, 1.1, 0.0, -1.0, WILD_FACTOR]);
        let value = scaled(&member.value, factor);
        self.say(format!("sets `{}` of {} to {value}", member.name, self.game.inspect().tree().path(node)));
        self.tally.edits += u64::from(self.game.edit(node, &member.name, value).is_ok());
        self.game.finish_edit();
        if factor == WILD_FACTOR || factor <= 0.0 {
            self.play(ticks);
            // The node may have gone.
            let _ = self.game.edit(node, &member.name, member.value);
            return;
        }
        let to = [WriteDestination::Script, WriteDestination::Scene][self.rng.below(2)];
        if let Ok(rewrite) = self.game.inspect().write_back(node, &member.name, to)
            && let Ok(contents) = rewrite.apply(&self.copy.files.read(rewrite.path()).unwrap())
        {
            self.save(rewrite.path(), &contents);
        }
    }

    fn any_kind(&mut self) -> Kind {
        let kinds = self.copy.weighted_kinds();
        kinds[self.rng.below(kinds.len())]
    }

    fn save(&mut self, path: &str, contents: &[u8]) -> bool {
        self.say(format!("saves {path} as:\n{}", str::from_utf8(contents).unwrap_or("(not text)")));
        self.copy.files.write(path, contents);
        self.reload([path.to_owned()].into())
    }

    fn reload(&mut self, paths: BTreeSet<String>) -> bool {
        let is_taken = !self.game.reload(Some(paths)).is_empty();
        self.tally.saves_taken += u64::from(is_taken);
        self.tally.saves_refused += u64::from(!is_taken && self.game.has_errors());
        is_taken
    }

    /// A change that is likely to have that outcome. One that does not stay lasts for that many ticks.
    fn change(&mut self, kind: Kind, outcome: Outcome, ticks: u64) {
        match outcome {
            Outcome::Refused => self.save_badly(kind, ticks),
            Outcome::Renamed if kind != Kind::Settings => self.rename(kind, ticks),
            _ => self.save_well(kind),
        }
    }

    /// A small change, which stays if the game takes it.
    fn save_well(&mut self, kind: Kind) {
        let path = self.copy.any_file(kind, &mut self.rng);
        let contents = self.copy.nudged(&path, &mut self.rng);
        if self.save(&path, &contents) {
            self.coverage.insert((kind, Outcome::Taken));
        } else {
            self.undo(&path);
        }
    }

    fn save_badly(&mut self, kind: Kind, ticks: u64) {
        let (path, was_sound) = (self.copy.any_file(kind, &mut self.rng), !self.game.has_errors());
        if self.rng.below(12) == 0 {
            self.say(format!("deletes {path}"));
            self.copy.files.remove(&path);
            self.reload([path.clone()].into());
        } else {
            let contents = self.copy.damaged(&path, &mut self.rng);
            if !self.save(&path, &contents) && self.game.has_errors() && was_sound {
                self.coverage.insert((kind, Outcome::Refused));
            }
        }
        self.play(ticks);
        self.undo(&path);
    }

    /// Saves the file under its new name too, and then takes both changes back.
    fn rename(&mut self, kind: Kind, ticks: u64) {
        let old = self.copy.any_file(kind, &mut self.rng);
        let new = WorkingCopy::other_name(&old);
        self.say(format!("renames {old}"));
        self.tally.renames += 1;
        self.reload(self.copy.rename(&old, &new));
        self.play(ticks);
        let contents = self.copy.nudged(&old, &mut self.rng);
        if self.save(&new, &contents) {
            self.coverage.insert((kind, Outcome::Renamed));
        }
        let original = self.copy.original(&old).to_vec();
        self.save(&new, &original);
        self.say(format!("renames {new}"));
        self.reload(self.copy.rename(&new, &old));
    }

    fn undo(&mut self, path: &str) {
        let original = self.copy.original(path).to_vec();
        self.save(path, &original);
    }

    /// In one go, as version control does.
    fn undo_all(&mut self) {
        self.say("puts every file back".to_owned());
        self.game.reload(Some(self.copy.restore_all()));
    }
}
