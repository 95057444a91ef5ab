//! Telling whether a function has been edited.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::Text;
use crate::ir::{Expr, ExprKind, LoopHead, Op, Operation, Step};
use crate::unit::Function;
use crate::unit::{Fingerprint, Role};
use crate::{FunctionRef, Hook, Unit, Vm};

impl Vm {
    pub(super) fn fingerprint<'a>(&self, unit: &'a Rc<Unit>, index: usize) -> &'a Fingerprint {
        let (unit, index) = unit.home_of(index);
        let function = &unit.functions[index];
        function.fingerprint.get_or_init(|| {
            let mut code = DefaultHasher::new();
            function.parameters.len().hash(&mut code);
            self.hash_expr(unit, function, &function.body, &mut code);
            let (constants, fields) = match function.role {
                Role::Initializer => self.sources(FunctionRef { unit: unit.clone(), index }),
                _ => Default::default(),
            };
            Fingerprint { code: code.finish(), constants, fields }
        })
    }

    /// A hash of what a part of the function says.
    pub(super) fn code_of(&self, function: &FunctionRef, expr: &Expr) -> u64 {
        let mut code = DefaultHasher::new();
        self.hash_expr(&function.unit, function, expr, &mut code);
        code.finish()
    }

    fn hash_expr(&self, unit: &Rc<Unit>, function: &Function, expr: &Expr, code: &mut DefaultHasher) {
        expr.visit(&mut |expr| {
            (std::mem::discriminant(&expr.kind), expr.children().count()).hash(code);
            match &expr.kind {
                ExprKind::Literal(value) => self.hash_value(value, code),
                ExprKind::Constant(constant) => constant.name.hash(code),
                ExprKind::Local(id) | ExprKind::Let(id, _) => {
                    function.locals.get(id.0).map(|local| &local.name).hash(code)
                }
                ExprKind::Loop(repeat) => {
                    let is_until = matches!(repeat.head, LoopHead::Do { until: true, .. });
                    (std::mem::discriminant(&repeat.head), is_until).hash(code);
                }
                ExprKind::Operation(operation) => self.hash_op(unit, &operation.site.op, code),
                _ => {}
            }
        });
    }

    /// Whether a hook says something else in the new version of a script, or has come or gone.
    pub fn is_hook_edited(&self, hook: Hook, old: &Rc<Unit>, new: &Rc<Unit>) -> bool {
        let [old, new] = [old, new].map(|unit| Some(self.start_of(&unit.function_at(unit.hook(hook)?))));
        old != new
    }

    /// Hashes of its statements before any that waits. An edit of the others reaches a call that is waiting.
    fn start_of(&self, function: &FunctionRef) -> Vec<u64> {
        let statements = match &function.body.kind {
            ExprKind::Block(all) => all,
            _ => std::slice::from_ref(&function.body),
        };
        let first = statements.iter().take_while(|statement| !statement.any(&mut Expr::is_await));
        first.map(|statement| self.code_of(function, statement)).collect()
    }

    /// A hash of the constants, and the members of `this`, that it and the functions that it calls use.
    fn sources(&self, initializer: FunctionRef) -> (u64, Vec<Text>) {
        let (mut constants, mut fields) = (DefaultHasher::new(), Vec::new());
        // A default that is computed at load may come from a data file.
        let field = initializer.unit.fields.iter().find(|field| field.initializer == initializer.index);
        field
            .and_then(|field| field.default.get())
            .inspect(|default| self.hash_value(default, &mut constants));
        let (own, mut to_visit, mut visited) =
            (initializer.unit.clone(), vec![initializer], FxHashSet::default());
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
                        to_visit.extend(index.map(|index| own.function_at(index)));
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
            Op::Map(keys) => keys[..].hash(hasher),
            Op::Closure(link) => self.fingerprint(unit, link.index).code.hash(hasher),
            Op::CallScript(link) => link.function().map(|function| function.name.clone()).hash(hasher),
            Op::Call(callee) | Op::Method(_, callee) => callee.name.hash(hasher),
            Op::GlobalNode(name) => name.hash(hasher),
            Op::Case(cases) => cases.hash(hasher),
            Op::InRange(range) => range.hash(hasher),
            _ => {}
        }
    }
}
