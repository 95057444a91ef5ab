//! Values that the user has set while playing. Like a save, each also reaches any earlier state that the game goes to.

use std::rc::Rc;

use hotfoot_problem::did_you_mean;
use hotfoot_script::{Vm, error_with_help};
use hotfoot_world::{NodeId, Property, Tree, Value as Plain};

use super::{Context, now};
use crate::convert::{field_value, live_field, to_plain, to_script, tunable_value};
use crate::running::{exclusively, report};
use crate::stage::{OnStage, node_of};
use crate::{Game, maps, nodes};

/// A node, as it is found again at another time.
#[derive(Clone)]
pub(super) struct Target {
    pub id: NodeId,
    path: String,
    /// No other node had its path, so one that has it at another time stands for it, as after a restart.
    is_unique: bool,
}

impl Target {
    pub fn of(tree: &Tree, id: NodeId) -> Self {
        let has_namesake = |id| {
            let mut siblings = tree.parent(id).into_iter().flat_map(|parent| tree.children(parent));
            siblings.any(|other| other != id && tree.name(other) == tree.name(id))
        };
        Self { id, path: tree.path(id), is_unique: !tree.ancestry(id).any(has_namesake) }
    }

    pub fn find(&self, tree: &Tree) -> Option<NodeId> {
        if tree.alive(self.id) && tree.path(self.id) == self.path {
            return Some(self.id);
        }
        self.is_unique.then(|| tree.find(tree.top(), &self.path)).flatten()
    }

    fn is(&self, other: &Self) -> bool {
        self.path == other.path && (self.id == other.id || (self.is_unique && other.is_unique))
    }
}

pub(super) struct Edit {
    /// Counted from 1, in the order in which they were made.
    number: u64,
    target: Target,
    name: String,
    value: Plain,
}

fn assign(vm: &Vm, id: NodeId, name: &str, value: &Plain) -> hotfoot_script::Result<()> {
    let node_type = vm.state().tree.node_type(id);
    if let Some(property) = node_type.property(name) {
        let assign = || nodes::set_property(vm, id, property, &to_script(value)?, Property::set);
        return maps::around_assignment(vm, id, property, assign);
    }
    let instance = vm.instance(node_of(id));
    let Some((instance, index)) = instance.as_ref().and_then(|it| Some((it, it.unit().field(name)?))) else {
        let fields = instance.iter().flat_map(|it| &it.unit().fields).map(|field| field.name.as_str());
        let help = did_you_mean(name, fields.chain(node_type.properties().map(|property| property.name)));
        return Err(error_with_help(format!("this {node_type} has no property or field `{name}`"), help));
    };
    let (unit, held) = (instance.unit(), instance.field(index));
    let value = if unit.fields[index].tunable.is_some() {
        tunable_value(vm, unit, name, value).map_err(|(cause, help)| error_with_help(cause, help))?
    } else {
        // A field keeps the type that it has now, which is what its script is ready for.
        let value_type = to_plain(&held).and_then(|held| hotfoot_world::ValueType::of(&held));
        let value = match value_type.filter(|_| !matches!(value, Plain::List(_)) || held.items().is_none()) {
            Some(it) => it.coerce(value.clone()).map_err(|why| format!("cannot set `{name}`: {why}"))?,
            None => value.clone(),
        };
        field_value(vm, unit, name, to_script(&value)?).ok_or("the field has gone")??
    };
    vm.tune(instance, index, value)
}

fn try_assign(vm: &Vm, id: NodeId, name: &str, value: &Plain) -> Result<(), String> {
    exclusively(vm, || assign(vm, id, name, value)).map_err(|error| {
        let problem = report(vm, &error);
        problem.help.map_or(problem.cause.clone(), |help| format!("{}; {help}", problem.cause))
    })
}

impl Edit {
    /// Gives whether its node is there. If that cannot take the value at this time, it goes without.
    pub fn apply_again(&self, vm: &Vm, context: &mut Context) -> bool {
        let Some(id) = self.target.find(&vm.state().tree) else { return false };
        let _ = try_assign(vm, id, &self.name, &self.value);
        context.edits_seen = context.edits_seen.max(self.number);
        context.edits_waiting.retain(|&number| number != self.number);
        true
    }

    fn live_value(&self, vm: &Vm) -> Option<Plain> {
        let tree = &vm.state().tree;
        let id = self.target.find(tree)?;
        let property = tree.node_type(id).property(&self.name);
        property.map(|property| property.get(tree, id)).or_else(|| live_field(vm, id, &self.name))
    }
}

#[derive(Default)]
pub(crate) struct Edits {
    /// The latest for each value, oldest first.
    standing: Vec<Rc<Edit>>,
    count: u64,
    /// The latest is part of a drag, which the next of the same value goes on with.
    is_open: bool,
}

impl Edits {
    /// Gives a state from the past those that it has not had.
    pub(super) fn catch_up(&self, vm: &Vm, context: &mut Context) {
        let numbers = self.standing.iter().map(|edit| edit.number);
        let is_owed = |number: &u64| *number > context.edits_seen || context.edits_waiting.contains(number);
        context.edits_waiting = numbers.filter(is_owed).collect();
        context.edits_seen = self.count;
        self.apply_waiting(vm, context);
    }

    /// Applies those whose nodes have appeared, and gives them.
    pub(super) fn apply_waiting(&self, vm: &Vm, context: &mut Context) -> Vec<Rc<Edit>> {
        if context.edits_waiting.is_empty() {
            return Vec::new();
        }
        let apply =
            |edit: &&Rc<Edit>| context.edits_waiting.contains(&edit.number) && edit.apply_again(vm, context);
        self.standing.iter().filter(apply).cloned().collect()
    }

    pub fn live_values(&self, vm: &Vm) -> Vec<Option<Plain>> {
        self.standing.iter().map(|edit| edit.live_value(vm)).collect()
    }

    /// Drops those whose values a save has changed from `before`, since the save is the later word.
    pub fn drop_replaced(&mut self, vm: &Vm, before: Vec<Option<Plain>>) {
        let mut before = before.into_iter();
        self.standing.retain(|edit| match (before.next().flatten(), edit.live_value(vm)) {
            (Some(before), Some(after)) => before == after,
            _ => true,
        });
        self.is_open = false;
    }
}

impl Game {
    /// Sets a node's property, field or tunable, at once. The value is checked as a scene's is, against the type
    /// and any limits; an error says why it is refused, and then nothing has changed.
    ///
    /// As after a save, fields that are computed from it follow, and a tick that has failed runs again. It holds
    /// in any earlier tick that the game seeks to, from the start of each loop, and in the ghost path, until a save
    /// changes the same value. It is no override: a new default in the script still reaches the node. Only the
    /// latest edit of a value is kept, so call it for every move of a slider.
    pub fn edit(&mut self, node: NodeId, name: &str, value: Plain) -> Result<(), String> {
        let (vm, timeline) = (&*self.vm, &mut self.timeline);
        vm.state().tree.check(node)?;
        let target = Target::of(&vm.state().tree, node);
        try_assign(vm, node, name, &value)?;

        let edits = &mut timeline.edits;
        let is_same = |edit: &Rc<Edit>| edit.name == name && edit.target.is(&target);
        let continues =
            std::mem::replace(&mut edits.is_open, true) && edits.standing.last().is_some_and(is_same);
        edits.standing.retain(|edit| !is_same(edit));
        edits.count += 1;
        let edit = Rc::new(Edit { number: edits.count, target, name: name.to_owned(), value });
        edits.standing.push(edit.clone());
        timeline.context.edits_seen = edit.number;
        if timeline.is_in_the_present() {
            timeline.history.note_edit(now(vm), edit);
        }
        timeline.note_change(continues);
        if self.launch.live
            && timeline.retry.is_some()
            && !timeline.context.era.is_over()
            && !self.owes_restart
        {
            self.error = None;
        }
        if self.vm.project().has_news {
            self.publish();
        }
        Ok(())
    }

    /// Call it when a slider is let go. Until then, edits of one value count as one change, and
    /// [`Ghost::previous`](crate::Ghost::previous) stays the path from before the first.
    pub fn finish_edit(&mut self) {
        self.timeline.edits.is_open = false;
    }
}
