//! Lint for dead stores: writes to a copy that were meant for the original. Loop variables, parameters and a callback's
//! captures are copies, unless they are nodes.

use std::rc::Rc;

use hotfoot_game::project::facts::Fact;
use hotfoot_game::project::is_test;
use hotfoot_script::ir::{Op, Operation, Step};
use hotfoot_script::unit::Function;
use hotfoot_script::{Kind, Position};

use super::script::Checker;
use super::uses::{UseKind, Uses, ValueOrigin, ValueSink, VariableUse};
use crate::infer::inferred_type::InferredType;

/// Library methods that are called only to mutate their receiver.
const MUTATORS: [&str; 10] =
    ["push", "insert", "append", "pad", "set", "mixin", "clear", "sort", "reverse", "truncate"];

impl VariableUse {
    /// Where the value stored by `write` flows, if this use can read it.
    fn sees(&self, write: &Self) -> Option<ValueSink> {
        let overlaps = match (&self.part, &write.part) {
            (Some(one), Some(other)) => one == other || one.is_empty() || other.is_empty(),
            _ => true,
        };
        match self.act {
            UseKind::Read(sink) if overlaps => Some(sink),
            UseKind::Capture(..) => Some(ValueSink::Stored),
            _ => None,
        }
    }
}

fn writes(uses: &[VariableUse]) -> impl Iterator<Item = (&VariableUse, Position)> {
    uses.iter().filter_map(|it| {
        if let UseKind::Write { position, .. } = it.act { Some((it, position)) } else { None }
    })
}

/// The uses that can run after `earlier`.
fn following<'a>(uses: &'a [VariableUse], earlier: &VariableUse) -> impl Iterator<Item = &'a VariableUse> {
    uses[uses.partition_point(|it| it.order < earlier.followed_from)..].iter()
}

impl Checker<'_> {
    /// Records a write to a variable's own value. A path that may go through a node does not count.
    pub fn record_copy_write(&mut self, operation: &Operation, root: &InferredType) {
        let (mut owner, reported) = (root.clone(), self.problems.len());
        let is_value = |owner: &InferredType| !owner.kinds.meets(Kind::Node.only().with(Kind::Handle));
        let mut steps =
            operation.site.op.path().iter().flat_map(|path| &path.steps).collect::<Vec<_>>().into_iter();
        let stays_inside = steps.all(|step| {
            let Step::Member(member) = step else {
                owner = owner.item();
                return true;
            };
            let is_key = is_value(&owner) || {
                let is_property = member
                    .getters
                    .iter()
                    .any(|getter| !is_value(&InferredType::of(getter.parameters[0].kinds)));
                !is_property && !self.resolver.has_fact(Fact::Field, &member.name)
            };
            owner = self.member(&owner, &member.name, member.position).0;
            is_key
        });
        self.problems.truncate(reported);
        let is_write = match &operation.site.op {
            Op::Method(_, callee) => {
                let is_only_in_library =
                    callee.natives.is_empty() && !self.resolver.has_fact(Fact::Function, &callee.name);
                callee.in_library
                    && MUTATORS.contains(&callee.name.as_str())
                    && (is_value(&owner) || is_only_in_library)
            }
            op => matches!(op, Op::Assign(..)),
        };
        if stays_inside && is_write {
            self.copies.writes.insert(Rc::as_ptr(&operation.site));
        }
    }

    pub fn lost_writes(&mut self) {
        let unit = self.unit;
        let all: Vec<_> =
            unit.functions.iter().map(|function| Uses::of(function, &self.copies.writes)).collect();
        for (index, (function, uses)) in unit.functions.iter().zip(&all).enumerate() {
            for local in (0..function.locals.len()).filter(|&local| !function.locals[local].name.is_empty()) {
                let is_item = function.parameters.first().is_some_and(|first| first.0 == local);
                let origin = self.copies.over_items.get(&index).filter(|_| is_item).copied();
                self.lost_in_copy(function, uses, local, origin);
                self.lost_in_callbacks(&function.locals[local].name, &uses.all[local], &all);
            }
        }
    }

    /// `given` is the origin of a closure's first parameter, if an array method supplies it.
    fn lost_in_copy(&mut self, function: &Function, uses: &Uses, local: usize, given: Option<ValueOrigin>) {
        let (all, name) = (&uses.all[local], &function.locals[local].name);
        let origin = given.unwrap_or(uses.origins[local]);
        // A test may change a copy to show that the original is unaffected.
        let is_meant =
            origin == ValueOrigin::Made || (origin == ValueOrigin::Copy && is_test(self.unit.path()));
        if is_meant || all.iter().any(|it| matches!(it.act, UseKind::Capture(..))) {
            return;
        }
        let is_drawing = function.parameters.iter().any(|id| function.locals[id.0].name == "canvas");
        let is_lost = |write: &VariableUse| {
            let outlives_loop = match origin {
                ValueOrigin::Item(Some(array)) if given.is_none() => {
                    uses.all[array.0].iter().any(|it| it.order > write.order)
                }
                _ => matches!(origin, ValueOrigin::Item(_)),
            };
            // A copy is often changed on purpose and then passed on.
            let min_sink = match write.act {
                _ if !outlives_loop || is_drawing => ValueSink::Tested,
                UseKind::Write { is_timed: true, .. } => ValueSink::Stored,
                _ if write.part.is_none() => ValueSink::Tested,
                _ => ValueSink::Passed,
            };
            // An unread write is harmless if the variable is read elsewhere, like a counter's last increment.
            let is_spare = origin == ValueOrigin::Copy
                && write.part.is_none()
                && all.iter().any(|it| it.sees(write).is_some());
            !is_spare
                && !following(all, write).any(|later| later.sees(write).is_some_and(|sink| sink >= min_sink))
        };
        let Some((write, position)) = writes(all).find(|(write, _)| is_lost(write)) else { return };
        let part = write
            .part
            .iter()
            .filter(|part| !part.is_empty())
            .map(|part| format!(".{part}"))
            .collect::<String>();
        let (what, help) = match origin {
            ValueOrigin::Copy => {
                ("", format!("write to the original, or assign or return `{name}` afterwards"))
            }
            _ => (
                " of the item",
                format!("write to the array: `for i in 0..items.len() {{ items[i]{part} = … }}`"),
            ),
        };
        self.warn(position, format!("`{name}` is a copy{what}, so this write is lost"), help);
    }

    fn lost_in_callbacks(&mut self, name: &str, uses: &[VariableUse], all: &[Uses]) {
        let help =
            || format!("keep it in a field: `let {name} = …;` at the top of the script, and `this.{name}`");
        let is_shared = |it: &VariableUse| matches!(it.act, UseKind::Capture(closure, _) if !self.copies.callbacks.contains(&closure));
        let is_shared = uses.iter().any(is_shared);
        for capture in uses {
            let UseKind::Capture(closure, number) = capture.act else { continue };
            if !self.copies.callbacks.contains(&closure) {
                continue;
            }
            let inside = &all[closure].all[self.unit.functions[closure].captures[number].0];
            // A callback's copy persists between calls, so it works as a private counter.
            let is_lost = |write: &VariableUse| {
                let own = inside.iter().filter_map(|it| it.sees(write)).max();
                let is_wanted = |other: &VariableUse| match other.act {
                    UseKind::Capture(..) => other.order != capture.order,
                    _ => other.order > capture.order && own < Some(ValueSink::Passed),
                };
                own.is_none() || uses.iter().any(|other| other.sees(write).is_some() && is_wanted(other))
            };
            if let Some((_, position)) = writes(inside).find(|(write, _)| is_lost(write)) {
                self.warn(
                    position,
                    format!("a callback has its own copy of `{name}`, so this write is lost"),
                    help(),
                );
            }
            let is_too_late = |write: &VariableUse| {
                let is_own_task =
                    matches!(write.act, UseKind::Write { value_start, .. } if value_start <= capture.order);
                write.order > capture.order
                    && write.followed_from > write.order
                    && (is_own_task
                        || !(is_shared || following(uses, write).any(|later| later.sees(write).is_some())))
            };
            if let Some((_, position)) = writes(uses).find(|(write, _)| is_too_late(write)) {
                self.warn(
                    position,
                    format!("a callback has copied `{name}` already, and will not see this write"),
                    help(),
                );
            }
        }
    }
}
