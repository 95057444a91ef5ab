//! Carrying fields over to a new version of a script: what was edited takes its new value, and
//! everything else keeps its live one.

use std::rc::Rc;

use crate::Text;
use crate::vm::{Aside, Binding, Instance, Overrides, Rare, Untouched};
use crate::{Node, Slot, Unit, Value, Vm};

/// Removed fields that a node remembers: more than a script has, yet bounded over a day of renaming.
const MOST_ASIDE: usize = 256;

impl Vm {
    /// Moves a node's script state to `unit` and these overrides. Fields to be computed anew wait for
    /// [`Vm::initialize`].
    pub fn refresh(&self, node: Node, node_type: u32, unit: &Rc<Unit>, overrides: Overrides) {
        let Some(old) = self.instance(node) else { return self.attach(node, node_type, unit, overrides) };
        let binding = self.binding(unit, node_type);
        let before = old.copy_rare();
        let is_same = |((a, x), (b, y)): (&(_, Value), &(_, Value))| a == b && self.are_identical(x, y);
        let is_as_given = before.pending.is_empty()
            && before.overrides.len() == overrides.len()
            && before.overrides.iter().zip(&overrides).all(is_same);
        let untouched = if is_as_given { self.untouched(old.unit(), &binding) } else { Rc::default() };
        let is_untouched = |name| unit.field(name).and_then(|index| untouched.old_index(index)).is_some();

        let mut rare = Rare { overrides, ..Rare::default() };
        rare.computed.extend(before.computed.iter().filter(|(name, _)| is_untouched(name)).cloned());
        let mut aside = self.set_aside(&old, &before, &untouched);
        let mut changed = Vec::new();
        let mut values = Vec::with_capacity(unit.fields.len());
        for (index, field) in unit.fields.iter().enumerate() {
            if let Some(old_index) = untouched.old_index(index) {
                values.push(Slot::new(old.field(old_index)));
                continue;
            }
            let kept = aside.iter().rposition(|kept| kept.name == field.name).map(|at| aside.remove(at));
            let given = rare.overrides.iter().rfind(|(name, _)| *name == field.name).map(|(_, value)| value);
            let fresh = given.or(field.default.get());
            let print = self.fingerprint(unit, field.initializer);
            let kept = kept.filter(|kept| {
                let Some(first) = &kept.first else { return false };
                let same_start = fresh.is_some_and(|fresh| self.are_identical(first, fresh));
                if field.tunable.is_some() || given.is_some() || kept.overridden {
                    return same_start
                        && fresh.is_some_and(|fresh| {
                            field.tunable.is_none() || fresh.kind() == kept.value.kind()
                        });
                }
                let stale = kept.constants != print.constants
                    || print.fields.iter().any(|name| changed.contains(&name));
                kept.code == print.code && !(stale && self.are_identical(first, &kept.value))
            });
            match &kept {
                Some(kept) => {
                    let is_default =
                        |first: &Value| field.default.get().is_some_and(|it| self.are_identical(it, first));
                    let first = kept.first.clone().filter(|first| !is_default(first));
                    rare.computed.extend(first.map(|first| (field.name.clone(), first)))
                }
                None if fresh.is_none() => rare.pending.insert(0, index),
                None => {}
            }
            changed.extend(kept.is_none().then_some(&field.name));
            values
                .push(Slot::new(kept.map(|kept| kept.value).or_else(|| fresh.cloned()).unwrap_or_default()));
        }
        rare.aside = aside.split_off(aside.len().saturating_sub(MOST_ASIDE));
        self.install(Instance::new(node, binding, values.into(), rare));
    }

    /// Gives a field a value that has been through [`Vm::fit_field`]. As after a save, the fields that are
    /// computed from it follow, if they still hold their first values. On an error no field has changed.
    pub fn tune(&self, old: &Rc<Instance>, index: usize, value: Value) -> crate::Result<()> {
        let (unit, mut rare) = (old.unit(), old.copy_rare());
        let fields: Rc<[Slot]> = old.fields.iter().cloned().collect();
        fields[index].set(value);
        let mut changed = vec![&unit.fields[index].name];
        for (at, field) in unit.fields.iter().enumerate().skip(index + 1) {
            let follows =
                self.fingerprint(unit, field.initializer).fields.iter().any(|it| changed.contains(&it))
                    && rare.overrides.iter().all(|(name, _)| *name != field.name);
            let is_untouched = |(name, first): &(Text, Value)| {
                *name == field.name && self.are_identical(first, &old.field(at))
            };
            if follows && rare.computed.iter().any(is_untouched) {
                rare.computed.retain(|(name, _)| *name != field.name);
                rare.pending.insert(0, at);
                changed.push(&field.name);
            }
        }
        self.install(Instance::new(old.node(), old.binding.clone(), fields, rare));
        self.initialize(old.node()).inspect_err(|_| self.install(old.clone()))
    }

    /// Worked out once for all the nodes that go from `old` to this binding.
    fn untouched(&self, old: &Rc<Unit>, binding: &Binding) -> Rc<Untouched> {
        if let Some(known) = binding.untouched.borrow().as_ref().filter(|known| known.since == old.id) {
            return known.clone();
        }
        let (new, mut touched) = (&binding.unit, Vec::new());
        let mut untouched =
            Untouched { since: old.id, old_indices: Vec::new(), is_carried: vec![false; old.fields.len()] };
        for field in &new.fields {
            let print = self.fingerprint(new, field.initializer);
            let old_index = old.field(&field.name).filter(|&index| {
                let former = &old.fields[index];
                let former_print = self.fingerprint(old, former.initializer);
                let [was, is] = [former, field]
                    .map(|it| (it.tunable.is_some(), it.default.get().map(|value| self.digest(value))));
                was == is
                    && (former_print.code, former_print.constants) == (print.code, print.constants)
                    && !print.fields.iter().any(|name| touched.contains(&name))
            });
            match old_index {
                Some(index) => untouched.is_carried[index] = true,
                None => touched.push(&field.name),
            }
            untouched.old_indices.push(old_index);
        }
        binding.untouched.borrow_mut().insert(Rc::new(untouched)).clone()
    }

    /// Everything that the instance remembers but the untouched fields, its live fields last.
    fn set_aside(&self, instance: &Instance, rare: &Rare, untouched: &Untouched) -> Vec<Aside> {
        let unit = instance.unit();
        let find = |values: &[(Text, Value)], name| {
            values.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone())
        };
        let live = unit
            .fields
            .iter()
            .enumerate()
            .filter(|&(index, _)| untouched.is_carried.get(index) != Some(&true))
            .map(|(index, field)| {
                let (given, print) =
                    (find(&rare.overrides, &field.name), self.fingerprint(unit, field.initializer));
                Aside {
                    name: field.name.clone(),
                    value: instance.field(index),
                    overridden: given.is_some(),
                    first: given
                        .or_else(|| find(&rare.computed, &field.name))
                        .or_else(|| field.default.get().cloned()),
                    code: print.code,
                    constants: print.constants,
                }
            });
        rare.aside.iter().cloned().chain(live).collect()
    }
}
