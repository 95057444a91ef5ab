//! Carrying fields and closures over to a new version of a script: what was edited takes its new value, and
//! everything else keeps its live one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use hotfoot_problem::Problem;
use rhai::ImmutableString;
use rustc_hash::FxHashSet;

use super::Instance;
use super::instance::{Binding, Overrides, Rare};
use crate::ir::{Expr, ExprKind, LoopHead, Op, Operation, Step};
use crate::unit::{Function, Role};
use crate::{FunctionRef, Node, Slot, Unit, Value, Vm};

/// Removed fields that a node remembers: more than a script has, yet bounded over a day of renaming.
const MOST_ASIDE: usize = 256;

/// What a function says, apart from layout and comments.
#[derive(Clone, Default)]
pub(crate) struct Fingerprint {
    code: u64,
    /// For an initialiser, the values of the constants that it uses.
    constants: u64,
    /// For an initialiser, the members of `this` that it uses.
    fields: Vec<ImmutableString>,
}

/// A field's state, with enough of its declaration to tell whether that has been edited.
#[derive(Clone)]
pub(super) struct Aside {
    name: ImmutableString,
    value: Value,
    /// What it started as, unless it never did.
    first: Option<Value>,
    overridden: bool,
    code: u64,
    constants: u64,
}

/// The fields that an edit leaves alone, with all that they are computed from. Most of a script's are, and
/// each of a thousand nodes then only copies them.
#[derive(Default)]
pub(super) struct Untouched {
    /// The unit before the edit.
    since: u64,
    /// By the new unit's field.
    old_indices: Vec<Option<usize>>,
    /// By the old unit's field.
    is_carried: Vec<bool>,
}

impl Untouched {
    fn old_index(&self, field: usize) -> Option<usize> {
        *self.old_indices.get(field)?
    }
}

impl Vm {
    fn fingerprint<'a>(&self, unit: &'a Rc<Unit>, index: usize) -> &'a Fingerprint {
        let function = &unit.functions[index];
        function.fingerprint.get_or_init(|| {
            let mut code = DefaultHasher::new();
            function.parameters.len().hash(&mut code);
            function.body.visit(&mut |expr| {
                (std::mem::discriminant(&expr.kind), expr.children().count()).hash(&mut code);
                match &expr.kind {
                    ExprKind::Literal(value) => self.hash_value(value, &mut code),
                    ExprKind::Constant(constant) => constant.name.hash(&mut code),
                    ExprKind::Local(id) | ExprKind::Let(id, _) => function.locals[id.0].name.hash(&mut code),
                    ExprKind::Loop(repeat) => {
                        let is_until = matches!(repeat.head, LoopHead::Do { until: true, .. });
                        (std::mem::discriminant(&repeat.head), is_until).hash(&mut code);
                    }
                    ExprKind::Operation(operation) => self.hash_op(unit, &operation.site.op, &mut code),
                    _ => {}
                }
            });
            let (constants, fields) = match function.role {
                Role::Initialiser => self.sources(FunctionRef { unit: unit.clone(), index }),
                _ => Default::default(),
            };
            Fingerprint { code: code.finish(), constants, fields }
        })
    }

    /// Whether a hook says something else in the new version of a script, or has come or gone.
    pub fn is_hook_edited(&self, hook: crate::Hook, old: &Rc<Unit>, new: &Rc<Unit>) -> bool {
        let [old, new] =
            [old, new].map(|unit| unit.hook(hook).map(|index| self.fingerprint(unit, index).code));
        old != new
    }

    /// A hash of the constants, and the members of `this`, that it and the functions that it calls use.
    fn sources(&self, initialiser: FunctionRef) -> (u64, Vec<ImmutableString>) {
        let (mut constants, mut fields) = (DefaultHasher::new(), Vec::new());
        let (own, mut to_visit, mut visited) =
            (initialiser.unit.clone(), vec![initialiser], FxHashSet::default());
        while let Some(function) = to_visit.pop() {
            if !visited.insert((function.unit.id, function.index)) {
                continue;
            }
            function.body.visit(&mut |expr| {
                if let ExprKind::Constant(constant) = &expr.kind {
                    constant.value.get().inspect(|value| self.hash_value(value, &mut constants));
                }
                let Some(Operation { site, operands, root }) = expr.operation() else { return };
                let is_on_this = matches!(root, Some(Expr { kind: ExprKind::This, .. }));
                match (&site.op, site.op.path().and_then(|path| path.steps.first())) {
                    (Op::CallScript(link) | Op::Closure(link), _) => to_visit.extend(link.function()),
                    (_, Some(Step::Member(member))) if is_on_this => fields.push(member.name.clone()),
                    (Op::Method(_, callee), None) if is_on_this => {
                        let index = own.function(&callee.name, operands.len());
                        to_visit.extend(index.map(|index| FunctionRef { unit: own.clone(), index }));
                    }
                    _ => {}
                }
            });
        }
        (constants.finish(), fields)
    }

    fn hash_op(&self, unit: &Rc<Unit>, op: &Op, hasher: &mut DefaultHasher) {
        std::mem::discriminant(op).hash(hasher);
        for step in op.path().into_iter().flat_map(|path| &path.steps) {
            if let Step::Member(member) = step { member.name.hash(hasher) } else { hasher.write_u8(0) }
        }
        match op {
            Op::Unary(op) => op.symbol().hash(hasher),
            Op::Binary(op) | Op::Assign(_, Some(op)) => op.symbol().hash(hasher),
            Op::Map(keys) => keys.hash(hasher),
            Op::Closure(link) => self.fingerprint(unit, link.index).code.hash(hasher),
            Op::CallScript(link) => link.function().map(|function| function.name.clone()).hash(hasher),
            Op::Call(callee) | Op::Method(_, callee) => callee.name.hash(hasher),
            Op::GlobalNode(name) => name.hash(hasher),
            Op::Case(cases) => cases.hash(hasher),
            Op::InRange(range) => range.hash(hasher),
            _ => {}
        }
    }

    /// Moves a node's script state to `unit` and these overrides. Fields to be computed anew wait for
    /// [`Vm::initialise`].
    pub fn refresh(&self, node: Node, node_type: u32, unit: &Rc<Unit>, overrides: Overrides) {
        let Some(old) = self.instance(node) else { return self.attach(node, node_type, unit, overrides) };
        let binding = self.binding(unit, node_type);
        let before = old.rare.borrow().as_deref().cloned().unwrap_or_default();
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
            let print = self.fingerprint(unit, field.initialiser);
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
        let (unit, mut rare) = (old.unit(), old.rare.borrow().as_deref().cloned().unwrap_or_default());
        let fields: Rc<[Slot]> = old.fields.iter().cloned().collect();
        fields[index].set(value);
        let mut changed = vec![&unit.fields[index].name];
        for (at, field) in unit.fields.iter().enumerate().skip(index + 1) {
            let follows =
                self.fingerprint(unit, field.initialiser).fields.iter().any(|it| changed.contains(&it))
                    && rare.overrides.iter().all(|(name, _)| *name != field.name);
            let is_untouched = |(name, first): &(ImmutableString, Value)| {
                *name == field.name && self.are_identical(first, &old.field(at))
            };
            if follows && rare.computed.iter().any(is_untouched) {
                rare.computed.retain(|(name, _)| *name != field.name);
                rare.pending.insert(0, at);
                changed.push(&field.name);
            }
        }
        self.install(Instance::new(old.node(), old.binding.clone(), fields, rare));
        self.initialise(old.node()).inspect_err(|_| self.install(old.clone()))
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
            let print = self.fingerprint(new, field.initialiser);
            let old_index = old.field(&field.name).filter(|&index| {
                let former = &old.fields[index];
                let former_print = self.fingerprint(old, former.initialiser);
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
        let find = |values: &[(ImmutableString, Value)], name| {
            values.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone())
        };
        let live = unit
            .fields
            .iter()
            .enumerate()
            .filter(|&(index, _)| untouched.is_carried.get(index) != Some(&true))
            .map(|(index, field)| {
                let (given, print) =
                    (find(&rare.overrides, &field.name), self.fingerprint(unit, field.initialiser));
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

    /// Points closures and function names from earlier versions of a file at its new version, and frees
    /// the old machine code. Only between calls. Gives a notice for each live closure that keeps old code.
    pub fn replace_unit(&self, old: &Rc<Unit>, new: &Rc<Unit>) -> Vec<Problem> {
        let mut retired = self.retired.borrow_mut();
        retired.retain(|unit| unit.strong_count() > 0);
        retired.push(Rc::downgrade(old));
        let mut notices = Vec::new();
        // Its earliest versions may be from before a rename.
        let is_earlier = |unit: &Rc<Unit>| {
            !Rc::ptr_eq(unit, new) && (unit.path() == old.path() || Rc::ptr_eq(&unit.newest(), old))
        };
        for unit in retired.iter().filter_map(|unit| unit.upgrade()).filter(is_earlier) {
            unit.replacement.replace(Some(new.clone()));
            // Those that are not in use too: going back in time may make them again.
            for (index, function) in
                unit.functions.iter().enumerate().filter(|(_, function)| function.role == Role::Closure)
            {
                let is_in_use = Rc::strong_count(&function.live) > 1;
                let (running, _) = FunctionRef { unit: unit.clone(), index }.newest();
                match self.match_closure(&running, new).and_then(|found| capture_order(function, found)) {
                    Some(successor) => drop(function.successor.replace(Some(successor))),
                    None if is_in_use && Rc::ptr_eq(&running.unit, old) => {
                        notices.push(keeps_old_code(&running))
                    }
                    None => {}
                }
            }
        }
        self.bindings.borrow_mut().retain(|_, binding| !Rc::ptr_eq(&binding.unit, old));
        for binding in self.bindings.borrow().values().chain([&self.nobody.binding]) {
            if binding.versions.borrow().keys().any(|&(unit, _)| unit == old.id) {
                binding.versions.take();
            }
        }
        notices
    }

    /// A closure is matched within its function: by its code, or else, once those with the same code are
    /// paired off, by the call that it is given to. Either must leave no doubt.
    fn match_closure(&self, old: &FunctionRef, new: &Rc<Unit>) -> Option<FunctionRef> {
        let siblings = |unit: &Rc<Unit>| -> Vec<(usize, u64)> {
            let is_sibling = |&(_, function): &(usize, &Function)| {
                function.role == Role::Closure && function.name == old.name
            };
            unit.functions
                .iter()
                .enumerate()
                .filter(is_sibling)
                .map(|(index, _)| (index, self.fingerprint(unit, index).code))
                .collect()
        };
        let (before, after) = (siblings(&old.unit), siblings(new));
        let code = self.fingerprint(&old.unit, old.index).code;
        let edited = |unit: &Unit, these: &[(usize, u64)], those: &[(usize, u64)]| -> Vec<usize> {
            let unpaired = these.iter().filter(|(_, code)| those.iter().all(|(_, other)| other != code));
            unpaired
                .map(|&(index, _)| index)
                .filter(|&index| unit.functions[index].context == old.context)
                .collect()
        };
        let index = match after.iter().find(|&&(_, other)| other == code) {
            Some(&(index, _)) => index,
            None => match (&*edited(&old.unit, &before, &after), &*edited(new, &after, &before)) {
                ([_], [index]) => *index,
                _ => return None,
            },
        };
        Some(FunctionRef { unit: new.clone(), index })
            .filter(|new| new.parameters.len() == old.parameters.len())
    }
}

/// Where each capture of the new code is among those that closures of `made` hold. `None` if one is not.
fn capture_order(made: &Function, new: FunctionRef) -> Option<(FunctionRef, Rc<[usize]>)> {
    let held =
        |name: &ImmutableString| made.captures.iter().position(|local| made.locals[local.0].name == name);
    let order = new.captures.iter().map(|local| held(&new.locals[local.0].name)).collect::<Option<_>>()?;
    Some((new, order))
}

fn keeps_old_code(closure: &FunctionRef) -> Problem {
    Problem::notice(
        closure.unit.place(closure.position),
        "this closure is still in use, and keeps its old code",
    )
    .with_help(
        "the new file has no sure match for it that captures the same variables; F5 restarts the scene"
            .to_owned(),
    )
}
