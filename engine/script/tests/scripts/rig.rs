//! A [`Vm`] on the stand-in world, driven as the game drives it.

use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;
use std::time::Duration;

use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::{Api, Environment, Execution, FunctionRef, Global, Node, Options, Unit, Value, Vm};

use crate::world::{self, HERO, World};

pub const BACK_ENDS: [Execution; 3] = [Execution::Interpreted, Execution::Compiled, Execution::Precompiled];

/// Only a test of the watchdog may meet it, however slow the machine is.
const AMPLE_TIME: Duration = Duration::from_secs(600);

thread_local! {
    static API: Rc<Api> = Rc::new(world::api());
}

pub struct Rig {
    pub vm: Rc<Vm>,
    /// The newest version of each file, for imports.
    units: Units,
}

#[derive(Default)]
struct Units(Vec<Rc<Unit>>);

impl Environment for Units {
    fn globals(&self) -> Vec<(&str, Global)> {
        Vec::new()
    }

    fn import(&mut self, path: &str, place: &Place) -> Result<Rc<Unit>, Option<Problem>> {
        let unit = self.0.iter().find(|unit| unit.path() == path).cloned();
        unit.ok_or_else(|| Some(Problem::error(place.clone(), "there is no such file")))
    }

    fn is_test(&self, _: &str) -> bool {
        false
    }
}

impl Rig {
    pub fn new(execution: Execution) -> Self {
        Self::with_time_limit(execution, AMPLE_TIME)
    }

    pub fn with_time_limit(execution: Execution, time_limit: Duration) -> Self {
        let options = Options { execution, time_limit, profile: false };
        Self {
            vm: Vm::new(API.with(Rc::clone), World::default(), Rc::new(hotfoot_jit::System), options),
            units: Units::default(),
        }
    }

    /// With that script on the hero.
    pub fn playing(execution: Execution, text: &str) -> Self {
        let mut rig = Self::new(execution);
        rig.play(HERO, "hero", text);
        rig
    }

    pub fn play(&mut self, node: Node, path: &str, text: &str) {
        let unit = self.load(path, text).unwrap_or_else(|problem| panic!("{problem}"));
        self.attach(node, &unit).unwrap_or_else(|problem| panic!("{problem}"));
    }

    /// The unit, or its first error.
    pub fn load(&mut self, path: &str, text: &str) -> Result<Rc<Unit>, Problem> {
        let loaded = self.vm.load(&Source::new(path, text), &mut self.units);
        if let Some(error) = loaded.problems.into_iter().find(Problem::is_error) {
            return Err(error);
        }
        let unit = loaded.unit.expect("a file without errors has a unit");
        self.units.0.retain(|unit| unit.path() != path);
        self.units.0.push(unit.clone());
        Ok(unit)
    }

    pub fn attach(&self, node: Node, unit: &Rc<Unit>) -> Result<(), Problem> {
        self.vm.attach(node, world::type_of(node), unit, Vec::new());
        self.run(|| self.vm.initialize(node))
    }

    /// Saves a new version of a file, and gives the notices that that brings.
    pub fn reload(&mut self, path: &str, text: &str) -> Result<Vec<Problem>, Problem> {
        let old = self.units.0.iter().find(|unit| unit.path() == path).cloned().expect("it is loaded");
        let new = self.load(path, text)?;
        let notices = self.vm.replace_unit(&old, &new);
        for instance in self.vm.scripted_nodes().into_iter().filter_map(|node| self.vm.instance(node)) {
            let node = instance.node();
            if instance.unit().path() == path {
                self.vm.refresh(node, world::type_of(node), &new, instance.overrides());
                self.run(|| self.vm.initialize(node))?;
            }
        }
        Ok(notices)
    }

    pub fn run<R>(&self, work: impl FnOnce() -> hotfoot_script::Result<R>) -> Result<R, Problem> {
        self.vm.run(work).map_err(|error| self.report(&error))
    }

    pub fn report(&self, error: &hotfoot_script::Error) -> Problem {
        self.vm.report(error, || Source::new("outside", "").start())
    }

    /// What the function gives, as a script would write it. Only inside [`Vm::run`].
    pub fn try_call(&self, node: Node, name: &str, arguments: &[Value]) -> hotfoot_script::Result<String> {
        let instance = self.vm.instance(node).expect("the node has a script");
        let index = instance.unit().function(name, arguments.len()).expect("its script has the function");
        let function = FunctionRef { unit: instance.unit().clone(), index };
        self.vm
            .call_function(&function, &instance, &mut arguments.to_vec())
            .map(|value| self.vm.debug(&value))
    }

    pub fn call_on(&self, node: Node, name: &str, arguments: &[Value]) -> Result<String, Problem> {
        self.run(|| self.try_call(node, name, arguments))
    }

    /// Calls a function of the hero's that must succeed.
    #[track_caller]
    pub fn call(&self, name: &str) -> String {
        self.call_on(HERO, name, &[]).unwrap_or_else(|problem| panic!("{problem}"))
    }

    /// One of the hero's members, as a script would write it.
    #[track_caller]
    pub fn member(&self, name: &str) -> String {
        self.vm.debug(&self.vm.get_path(HERO, &self.vm.path([name])).expect("the hero has it"))
    }

    pub fn world(&self) -> &World {
        self.vm.host_as()
    }

    pub fn take_printed(&self) -> Vec<String> {
        self.world().printed.take()
    }

    pub fn state_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.vm.hash_state(&mut hasher);
        hasher.finish()
    }
}
