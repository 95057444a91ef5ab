//! Someone who works on a running game, at random.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::{Launch, Records, SaveFile, Storage};
use hotfoot_problem::Problem;
use hotfoot_tools::inspect::WriteDestination;
use hotfoot_tools::{LiveGame, reachable_files};
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::{NodeId, Value};

use crate::support::{Kind, TestRng, expect_readable, sample_in_memory, samples};

const SETTINGS: &str = "project.toml";
/// The most ticks for which damage or a wild value stays. Some make a game very slow.
const MISHAP_TICKS: u64 = 12;
const WILD_FACTOR: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Those that have run, and not those for which the game stood still.
    pub ticks: u64,
    pub saves_taken: u64,
    pub saves_refused: u64,
    pub edits: u64,
    pub seeks: u64,
    pub restarts: u64,
    /// For an error that neither the first files nor a restart could fix, such as a bad value in an autoload.
    pub relaunches: u64,
}

/// With storage, a game gives up its past when its id changes.
struct Nowhere;

impl Storage for Nowhere {
    fn read(&mut self, _: &str, _: SaveFile) -> Option<Records> {
        None
    }

    fn is_ready(&self) -> bool {
        true
    }

    fn write(&mut self, _: &str, _: SaveFile, _: Records) {}

    fn flush(&mut self) {}

    fn take_problems(&mut self) -> Vec<Problem> {
        Vec::new()
    }
}

pub struct Developer<'a> {
    pub game: LiveGame,
    pub tally: Tally,
    launch: Launch,
    files: MemoryFiles,
    /// The files that this sample uses, as they were at first.
    originals: BTreeMap<String, Vec<u8>>,
    rng: TestRng,
    list: DrawList,
    announce: &'a dyn Fn(String),
}

fn start(files: &MemoryFiles, launch: &Launch) -> LiveGame {
    LiveGame::with_storage(Arc::new(files.clone()), launch.clone(), Some(Box::new(Nowhere)), |_| {})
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
    pub fn new(scene: &str, seed: u64, announce: &'a dyn Fn(String)) -> Self {
        let files = sample_in_memory();
        let used = reachable_files(Arc::new(files.clone()), vec![scene.to_owned()]);
        let originals = used.into_iter().map(|path| (path.clone(), files.read(&path).unwrap())).collect();
        let launch = Launch { scene: Some(scene.to_owned()), seed, live: true, ..Launch::default() };
        let rng = TestRng::new(scene.bytes().fold(seed, |seed, byte| seed.rotate_left(7) ^ u64::from(byte)));
        let (game, (tally, list)) = (start(&files, &launch), Default::default());
        let mut developer = Self { game, tally, launch, files, originals, rng, list, announce };
        developer.load_every_sample();
        Self { tally, ..developer }
    }

    /// Random input opens the others through the menu sooner or later, and a game keeps what it has loaded.
    fn load_every_sample(&mut self) {
        const MENU: &str = "scripts/menu/menu.rhai";
        let mut scenes = samples();
        scenes.sort_by_key(|scene| Some(scene) == self.launch.scene.as_ref());
        for scene in scenes {
            let visit = format!("{}\nfn reloaded() {{ change_scene({scene:?}); }}", self.text(MENU));
            assert!(self.save(MENU, visit.as_bytes()));
            self.play(2);
        }
        self.undo(MENU);
    }

    /// One deed, and then that many ticks of play.
    pub fn do_something(&mut self, ticks: u64) {
        let mishap = ticks.min(MISHAP_TICKS) / 2;
        match self.rng.below(50) {
            0 => self.restart(),
            1..3 => self.loop_a_span(ticks / 4),
            3..8 => self.seek(),
            8..16 => self.tune(mishap),
            16..33 => self.save_well(),
            _ => self.save_badly(mishap),
        }
        self.play(ticks);
        self.recover();
    }

    /// Puts every file back, and makes the game forget its past.
    pub fn start_afresh(&mut self) {
        self.undo_all();
        // It keeps glyphs up to a limit of its own, which one wild font size can reach.
        self.list = DrawList::default();
        let settings = self.text(SETTINGS);
        assert!(settings.contains("\nid = \""));
        self.save(SETTINGS, settings.replace("\nid = \"", "\nid = \"other-").as_bytes());
        self.save(SETTINGS, settings.as_bytes());
        self.play(2);
        self.recover();
    }

    fn say(&self, deed: String) {
        (self.announce)(format!("tick {}, at which it {deed}", self.tally.ticks));
    }

    /// What the window does in each frame.
    fn play(&mut self, ticks: u64) {
        for _ in 0..ticks {
            let (before, game) = (self.game.current_tick(), &mut self.game);
            self.rng.input().into_iter().for_each(|event| game.input(event));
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
        self.game = start(&self.files, &self.launch);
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
            self.save_well();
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
            && let Ok(contents) = rewrite.apply(&self.files.read(rewrite.path()).unwrap())
        {
            self.save(rewrite.path(), &contents);
        }
    }

    fn text(&self, path: &str) -> String {
        String::from_utf8(self.originals[path].clone()).unwrap()
    }

    /// Two files of one kind. Some samples have no map.
    fn any_files(&mut self) -> (Kind, [String; 2]) {
        use Kind::{Image, Map, Scene, Script, Settings};
        let kind = [Script, Script, Script, Scene, Scene, Map, Image, Settings][self.rng.below(8)];
        let alike: Vec<_> =
            self.originals.keys().filter(|path| Kind::of(path) == Some(kind)).cloned().collect();
        if alike.is_empty() { self.any_files() } else { (kind, [(); 2].map(|()| self.rng.pick(&alike))) }
    }

    fn save(&mut self, path: &str, contents: &[u8]) -> bool {
        self.say(format!("saves {path} as:\n{}", str::from_utf8(contents).unwrap_or("(not text)")));
        self.files.write(path, contents);
        self.reload(path)
    }

    fn reload(&mut self, path: &str) -> bool {
        let is_taken = !self.game.reload(Some([path.to_owned()].into())).is_empty();
        self.tally.saves_taken += u64::from(is_taken);
        self.tally.saves_refused +=
            u64::from(!is_taken && self.game.problems().iter().any(Problem::is_error));
        is_taken
    }

    /// A small change, which stays if the game takes it.
    fn save_well(&mut self) {
        let (kind, [path, other]) = self.any_files();
        let contents = match kind {
            Kind::Image => self.originals[&other].clone(),
            _ => self.rng.nudge(&self.text(&path)).into_bytes(),
        };
        if !self.save(&path, &contents) {
            self.undo(&path);
        }
    }

    fn save_badly(&mut self, ticks: u64) {
        let (kind, [path, other]) = self.any_files();
        if self.rng.below(12) == 0 {
            self.say(format!("deletes {path}"));
            self.files.remove(&path);
            self.reload(&path);
        } else if kind.is_code() {
            let text = self.rng.damage_text(&self.text(&path), &self.text(&other));
            self.save(&path, text.as_bytes());
        } else {
            let bytes = self.rng.damage_bytes(self.originals[&path].clone());
            self.save(&path, &bytes);
        }
        self.play(ticks);
        self.undo(&path);
    }

    fn undo(&mut self, path: &str) {
        self.save(path, &self.originals[path].clone());
    }

    /// In one go, as version control does.
    fn undo_all(&mut self) {
        self.say("puts every file back".to_owned());
        self.originals.iter().for_each(|(path, contents)| self.files.write(path, contents));
        self.game.reload(Some(self.originals.keys().cloned().collect::<BTreeSet<_>>()));
    }
}
