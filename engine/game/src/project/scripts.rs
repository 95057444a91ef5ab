//! Loading scripts and the modules that they import.

use std::rc::Rc;

use hotfoot_problem::{Place, Problem};
use hotfoot_script::{Environment, Global, Unit, Value, Vm};
use hotfoot_world::project_path;

use super::failure::dedup_problems;
use super::file_kind::{is_test, module_file};
use super::{Project, Script};
use crate::host::HostAccess;

/// The longest allowed chain of imports.
const MAX_IMPORT_DEPTH: usize = 64;

struct ImportResolver<'a> {
    project: &'a mut Project,
    vm: &'a Vm,
    globals: Vec<(String, Global)>,
    inherited: Vec<Problem>,
}

impl Project {
    /// The globals that come from the settings.
    pub fn globals(&self) -> Vec<(String, Global)> {
        let actions = self
            .settings
            .actions
            .constants()
            .map(|(constant, action)| (constant, Global::Constant(Value::from(action))));
        actions
            .chain(self.settings.autoloads.iter().map(|autoload| (autoload.name.clone(), Global::Node)))
            .collect()
    }

    /// Parses a script, without the checks that need the rest of the project. An error means that the file cannot be
    /// read.
    pub fn parse_script(&mut self, vm: &Vm, path: &str) -> Result<Rc<Script>, String> {
        let script = match self.scripts.get(path) {
            Some(script) => script.clone(),
            None => {
                let source = self.text(path)?;
                self.importing.push(path.into());
                let ((loaded, inherited), mut reads) = self.tracking(|project| {
                    let mut loading =
                        ImportResolver { globals: project.globals(), project, vm, inherited: Vec::new() };
                    (vm.load(&source, &mut loading), loading.inherited)
                });
                self.importing.pop().inspect(|path| reads.add(path));
                let problems = dedup_problems(loaded.problems.into_iter().chain(inherited));
                let script =
                    Rc::new(Script { unit: loaded.unit, is_valid: loaded.is_sound, problems, reads });
                self.scripts.insert(path.into(), script.clone());
                script
            }
        };
        self.depend_on_all(script.reads.file_sets());
        Ok(script)
    }

    /// The script, if it is loaded and can run.
    pub fn loaded_script(&self, path: &str) -> Option<&Rc<Unit>> {
        self.scripts.get(path).filter(|script| script.is_valid)?.unit.as_ref()
    }

    pub fn loaded_scripts(&self) -> impl Iterator<Item = &Rc<Unit>> {
        self.scripts.keys().filter_map(|path| self.loaded_script(path))
    }
}

impl Environment for ImportResolver<'_> {
    fn globals(&self) -> Vec<(&str, Global)> {
        self.globals.iter().map(|(name, meaning)| (name.as_str(), meaning.clone())).collect()
    }

    fn import(&mut self, path: &str, place: &Place) -> Result<Rc<Unit>, Option<Problem>> {
        let refuse = |cause: String| Some(Problem::error(place.clone(), cause));
        let path = module_file(&project_path(path).map_err(refuse)?);
        let chain = &self.project.importing;
        if let Some(start) = chain.iter().position(|open| **open == *path) {
            let cycle =
                format!("modules cannot import each other: {} -> {path}", chain[start..].join(" -> "));
            self.project.depend_on([&path.into()]);
            return Err(refuse(cycle)
                .map(|problem| problem.with_help("move what both need into a third module".to_owned())));
        }
        if chain.len() >= MAX_IMPORT_DEPTH {
            return Err(refuse(format!("imports nest more than {MAX_IMPORT_DEPTH} deep")));
        }
        let module = self.project.parse_script(self.vm, &path).map_err(refuse)?;
        self.inherited.extend(module.problems.iter().filter(|problem| problem.is_error()).cloned());
        module.unit.clone().ok_or(None)
    }

    fn computing_constants(&mut self, work: &mut dyn FnMut()) {
        // The project is borrowed for the load, so it is lent to the host, where `data` finds it.
        let blank = Project::new(self.project.files.clone(), self.project.extensions);
        let loading = &self.vm.script_host().loading;
        loading.replace(Some(std::mem::replace(self.project, blank)));
        work();
        *self.project = loading.take().expect("only this takes it back");
    }

    fn is_sound(&self, module: &Unit) -> bool {
        self.project.loaded_script(module.path()).is_some()
    }

    fn is_test(&self, path: &str) -> bool {
        is_test(path)
    }
}
