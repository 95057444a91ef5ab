//! A game's own tests: each `fn test_*()` in `tests/**/*.rhai` and each recording there, run in a fresh game.

use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_game::convert::node_of;
use hotfoot_game::host::HostAccess;
use hotfoot_game::launch::{Launch, idle_vm};
use hotfoot_game::load;
use hotfoot_game::project::{FileKind, Project};
use hotfoot_game::recording::Replay;
use hotfoot_game::sim::faults::FaultTracker;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::scenes;
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Coroutine, Unit, Value};
use hotfoot_script::{FunctionRef, Result, Vm};
use hotfoot_world::NodeType;

use crate::extensions::TOOLS;
use crate::live_game::LiveGame;
use crate::test_api::keep_history_if_needed;

pub struct GameTest {
    pub path: String,
    /// `None` stands for a file that does not load, whatever tests it has.
    pub name: Option<String>,
}

pub struct Suite {
    /// Files are loaded once, here, for all tests.
    loader: Rc<Vm>,
    launch: Launch,
    print: Rc<dyn Fn(&str)>,
}

impl Suite {
    pub fn new(files: Arc<dyn Files>, interpret: bool, print: impl Fn(&str) + 'static) -> Self {
        let (mut project, launch) = (Project::new(files, TOOLS), Launch { interpret, ..Launch::default() });
        project.parse_settings();
        let print: Rc<dyn Fn(&str)> = Rc::new(print);
        Self { loader: idle_vm(project, &launch, print.clone()), launch, print }
    }

    /// In order of file and place.
    pub fn tests(&self) -> Vec<GameTest> {
        let (vm, mut tests) = (&self.loader, Vec::new());
        let files = vm.project().files.clone();
        for path in files.list("tests") {
            if FileKind::of(&path) != Some(FileKind::Script) {
                let name = Some("replays".to_owned());
                tests.extend(Replay::is_recording_file(&*files, &path).then_some(GameTest { path, name }));
                continue;
            }
            let loaded = vm.run(|| load::script(&mut vm.project(), vm, &path));
            let names: Vec<_> = match loaded {
                Ok(unit) => {
                    let names = unit.named_functions().map(|(_, function)| &function.name);
                    names
                        .filter(|name| name.starts_with("test_"))
                        .map(|name| Some(name.to_string()))
                        .collect()
                }
                Err(_) => vec![None],
            };
            tests.extend(names.into_iter().map(|name| GameTest { path: path.clone(), name }));
        }
        tests
    }

    /// The test has passed if none of its problems is an error.
    pub fn run(&self, test: &GameTest) -> Vec<Problem> {
        if FileKind::of(&test.path) != Some(FileKind::Script) {
            return self.replay(&test.path).unwrap_or_else(|problem| vec![*problem]);
        }
        let vm = idle_vm(self.loader.project().clone(), &self.launch, self.print.clone());
        let loaded = vm.run(|| load::script(&mut vm.project(), &vm, &test.path));
        let mut problems = match loaded {
            Ok(unit) => {
                let name = test.name.as_deref().unwrap_or_default();
                let function = unit.overloads(name).next().map(|(index, _)| unit.function_at(index));
                let result = function.map_or(Ok(()), |function| vm.run(|| play(&vm, &unit, &function)));
                Vec::from_iter(result.err().map(|error| report(&vm, &error)))
            }
            Err(failure) => failure.into_problems(&Source::new(&test.path, "").start()),
        };
        problems.extend(FaultTracker::default().take_new(&vm));
        *self.loader.project() = vm.project().clone();
        problems
    }

    fn replay(&self, path: &str) -> std::result::Result<Vec<Problem>, Box<Problem>> {
        let (files, print) = (self.loader.project().files.clone(), self.print.clone());
        let bytes = files.read(path).map_err(|cause| Problem::error(Source::new(path, "").start(), cause))?;
        let replay = Replay::read(path, &bytes)?;
        let warning = replay.warning();
        let mut game =
            LiveGame::new(files, Launch { replay: Some(replay), ..self.launch.clone() }, move |line| {
                print(line)
            });
        game.play_to_the_end();
        Ok(game.problems().iter().cloned().chain(warning).collect())
    }

    /// What is wrong with the files that tests have loaded, warnings included.
    pub fn problems(&self) -> Vec<Problem> {
        self.loader.project().problems()
    }
}

/// Runs one test. Its script is attached to the tree's hidden top node, which outlives every scene.
fn play(vm: &Vm, script: &Rc<Unit>, test: &FunctionRef) -> Result<()> {
    if !test.parameters.is_empty() {
        let problem = Problem::error(test.unit.place(test.position), "a test takes no parameters");
        return Err(hotfoot_script::error_from_problem(problem));
    }
    exclusively(vm, || scenes::start(vm, None))?;
    keep_history_if_needed(vm, script);
    let top = node_of(vm.state().tree.top());
    vm.attach(top, NodeType::Node as u32, script, Vec::new());
    vm.initialize(top)?;
    vm.instance(top).map_or(Ok(()), |this| match test.waits {
        true => crate::test_api::drive(vm, &mut Coroutine::new(test, &this), Ok(Value::Unit)).map(drop),
        false => vm.call_function(test, &this, &mut []).map(drop),
    })
}
