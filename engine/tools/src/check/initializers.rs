//! Use before initialization: finds a field that an earlier field's initializer reads before it has a value.

use hotfoot_script::ir::{Expr, ExprKind, LoopHead, Op, Step};
use hotfoot_script::{Position, Unit};
use rustc_hash::FxHashSet;

use super::script::Checker;

/// How many levels of nested calls are followed.
const MAX_CALL_DEPTH: usize = 8;

/// Follows the code that an initializer is certain to run.
struct InitializerWalk<'a> {
    unit: &'a Unit,
    /// The field whose initializer is being followed.
    current_field: usize,
    /// Each function is visited once, since a later initializer can only find fewer uninitialized fields.
    seen: FxHashSet<usize>,
    assigned: FxHashSet<usize>,
    /// Each early read: the field, the position, and the field that was being initialized.
    early: Vec<(usize, Position, usize)>,
}

impl InitializerWalk<'_> {
    fn function(&mut self, index: usize, depth: usize) {
        if depth <= MAX_CALL_DEPTH && !self.unit.is_inherited(index) && self.seen.insert(index) {
            let unit = self.unit;
            // A function may give a field its value early.
            unit.functions[index].body.visit(&mut |expr| {
                if let Some(Op::Assign(path, None)) = expr.operation().map(|operation| &operation.site.op)
                    && let [Step::Member(member)] = &*path.steps
                {
                    self.assigned.extend(unit.field(&member.name));
                }
            });
            self.expr(&unit.functions[index].body, depth);
        }
    }

    fn expr(&mut self, expr: &Expr, depth: usize) {
        let leaves = |expr: &Expr| {
            expr.is_await()
                || matches!(expr.kind, ExprKind::Return(_) | ExprKind::Break(_) | ExprKind::Continue)
        };
        match &expr.kind {
            ExprKind::If(parts) => self.expr(&parts[0], depth),
            ExprKind::And(all) | ExprKind::Or(all) | ExprKind::Coalesce(all) => {
                all.iter().take(1).for_each(|first| self.expr(first, depth));
            }
            ExprKind::Loop(repeat)
                if let LoopHead::While(head) | LoopHead::For { items: head, .. } = &repeat.head =>
            {
                self.expr(head, depth);
            }
            ExprKind::Loop(_) | ExprKind::Try(_) => {}
            ExprKind::Block(all) => {
                let certain =
                    all.iter().position(|expr| expr.any(&mut &leaves)).map_or(all.len(), |at| at + 1);
                all[..certain].iter().for_each(|expr| self.expr(expr, depth));
            }
            _ => expr.children().for_each(|child| self.expr(child, depth)),
        }
        let Some(operation) = expr.operation() else { return };
        let is_on_this = operation.root.as_ref().is_some_and(|root| matches!(root.kind, ExprKind::This));
        match (&operation.site.op, operation.site.op.path().map_or(&[][..], |path| &path.steps)) {
            (Op::CallScript(link), _) if std::ptr::eq(link.unit.as_ptr(), self.unit) => {
                self.function(link.index, depth + 1);
            }
            (Op::Method(_, callee), []) if is_on_this => {
                let own = self.unit.function(&callee.name, operation.operands.len());
                own.into_iter().for_each(|index| self.function(index, depth + 1));
            }
            (_, [Step::Member(member), ..]) if is_on_this => {
                let is_waiting = |index: &usize| {
                    *index >= self.current_field
                        && self.unit.is_initialized_per_node(&self.unit.fields[*index])
                };
                let early = self.unit.field(&member.name).filter(is_waiting);
                let early = early.filter(|index| !self.assigned.contains(index));
                self.early.extend(early.map(|index| (index, member.position, self.current_field)));
            }
            _ => {}
        }
    }
}

impl Checker<'_> {
    pub fn check_use_before_init(&mut self) {
        let unit = self.unit;
        let mut run = InitializerWalk {
            unit,
            current_field: 0,
            seen: FxHashSet::default(),
            assigned: FxHashSet::default(),
            early: Vec::new(),
        };
        for (turn, field) in unit.fields.iter().enumerate() {
            run.current_field = turn;
            run.function(field.initializer, 0);
        }
        for (index, position, turn) in run.early {
            let (name, reader) = (&unit.fields[index].name, &unit.fields[turn].name);
            let help = match index == turn {
                true => format!("give `{name}` a first value that does not depend on itself"),
                false => format!("initializers run from the top: move `let {name}` above `let {reader}`"),
            };
            self.error(
                position,
                format!("`{name}` has no value yet when the initializer of `{reader}` reads it"),
                help,
            );
        }
    }
}
