//! The console: runs a line of Rhai on a node, and makes live edits of what that changes.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_game::convert::{node_of, to_plain};
use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::snapshots;
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::{Environment, FunctionRef, Global, Unit, Value, Vm};
use hotfoot_world::{NodeId, Value as Plain};

use super::LiveGame;
use crate::history::assign::{try_assign, value_of};
use crate::inspect::summary;

/// The name of the line's function, and of its file.
const CONSOLE: &str = "console";

#[derive(Debug, Default)]
pub struct LineOutcome {
    /// As a script would write it.
    pub value: String,
    /// Each member that the line has edited, with its value before.
    pub edits: Vec<(NodeId, Rc<str>, Plain)>,
}

/// The names that a line can use: the project's globals, and the constants and modules of the node's script.
struct Scope {
    globals: Vec<(String, Global)>,
    modules: Vec<(String, Rc<Unit>)>,
}

impl Scope {
    fn of(vm: &Vm, node: NodeId) -> Self {
        let mut scope = Self { globals: vm.project().globals(), modules: Vec::new() };
        if let Some(instance) = vm.instance(node_of(node)) {
            let unit = instance.unit();
            let constants = unit.constants.iter().filter_map(|(constant, _)| {
                Some((constant.name.as_str().to_owned(), Global::Constant(constant.value.get()?.clone())))
            });
            scope.globals.extend(constants);
            let modules = unit.imports.iter().filter(|(name, _)| name.as_str() != "base");
            scope.modules.extend(modules.map(|(name, module)| (name.as_str().to_owned(), module.clone())));
        }
        scope
    }
}

impl Environment for Scope {
    fn globals(&self) -> Vec<(&str, Global)> {
        self.globals.iter().map(|(name, meaning)| (name.as_str(), meaning.clone())).collect()
    }

    fn import(&mut self, path: &str, place: &Place) -> Result<Rc<Unit>, Option<Problem>> {
        let module = self.modules.iter().find(|(name, _)| name == path).map(|(_, module)| module.clone());
        module.ok_or_else(|| Some(Problem::error(place.clone(), "the console cannot import")))
    }

    fn is_test(&self, _: &str) -> bool {
        false
    }
}

fn compile(vm: &Vm, node: NodeId, line: &str) -> Result<FunctionRef, String> {
    let mut scope = Scope::of(vm, node);
    let imports: String =
        scope.modules.iter().map(|(name, _)| format!("import \"{name}\" as {name}; ")).collect();
    let loaded =
        vm.load(&Source::new(CONSOLE, &format!("{imports}fn {CONSOLE}() {{ {line}\n}}")), &mut scope);
    if let Some(problem) = loaded.problems.iter().find(|problem| problem.is_error()) {
        return Err(message(problem));
    }
    let function = loaded.unit.and_then(|unit| Some(unit.function_at(unit.function(CONSOLE, 0)?)));
    function.ok_or_else(|| "this is not a line of Rhai".to_owned())
}

fn message(problem: &Problem) -> String {
    let place = (problem.place.source().path() != CONSOLE).then(|| format!(", at {}", problem.place));
    let help = problem.help.as_ref().map(|help| format!("; {help}"));
    format!("{}{}{}", problem.cause, place.unwrap_or_default(), help.unwrap_or_default())
}

/// Every value in the game that the inspector can edit.
fn editable_values(vm: &Vm) -> BTreeMap<(NodeId, Rc<str>), Plain> {
    let (tree, mut values) = (&vm.state().tree, BTreeMap::new());
    for id in tree.walk(tree.top()).skip(1) {
        let properties = tree.node_type(id).properties();
        for property in properties.filter(|it| !it.is_read_only() && !it.fixed && it.view_of.is_none()) {
            values.extend(value_of(vm, id, property.name).map(|value| ((id, property.name.into()), value)));
        }
        let Some(instance) = vm.instance(node_of(id)) else { continue };
        for (index, field) in instance.unit().fields.iter().enumerate() {
            let value = Some(instance.field(index))
                .filter(|value| field.tunable.is_some() || !matches!(value, Value::Array(_) | Value::Map(_)));
            values
                .extend(value.and_then(|it| to_plain(&it)).map(|it| ((id, field.name.as_str().into()), it)));
        }
    }
    values
}

impl LiveGame {
    /// Runs a line of Rhai between two ticks, with the node as `this`. On an error nothing has changed.
    ///
    /// Each property, tunable and plain field that it changes becomes an [edit](LiveGame::edit). Whatever else it
    /// does, such as adding a node, belongs to the current tick alone.
    pub fn run_line(&mut self, node: NodeId, line: &str) -> Result<LineOutcome, String> {
        let vm = self.game.vm.clone();
        vm.state().tree.check(node)?;
        let function = compile(&vm, node, line)?;
        let (before, hash, values) = (snapshots::take(&vm), self.state_hash(), editable_values(&vm));
        let mut outcome = LineOutcome::default();
        let run = || vm.call_on(&function, node_of(node)).map(|value| outcome.value = summary(&vm, &value));
        if let Err(error) = exclusively(&vm, run) {
            snapshots::put_back(&vm, before);
            return Err(message(&report(&vm, &error)));
        }
        if self.state_hash() == hash {
            return Ok(outcome);
        }
        self.timeline.history.request_keyframe();
        for ((id, name), new) in editable_values(&vm) {
            // An edit needs the value that it replaces. One that the inspector would refuse stays as the line left it.
            let is_alive = vm.state().tree.alive(id);
            if let Some(old) = values.get(&(id, name.clone())).filter(|old| is_alive && **old != new)
                && try_assign(&vm, id, &name, &new).is_ok()
            {
                let _ = try_assign(&vm, id, &name, old);
                self.edit(id, &name, new)?;
                self.finish_edit();
                outcome.edits.push((id, name, old.clone()));
            }
        }
        self.follow_edit(false);
        Ok(outcome)
    }
}
