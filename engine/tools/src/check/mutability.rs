//! Finds which variables a script mutates or reassigns, and which functions may run inside a `try`.

use hotfoot_script::Unit;
use hotfoot_script::ir::{Expr, ExprKind, Link, LocalId, Op};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mutability {
    Fixed,
    /// Its contents may be mutated, but its type stays the same.
    Changed,
    Reassigned,
}

pub(super) fn local_of(expr: &Expr) -> Option<LocalId> {
    if let ExprKind::Local(id) = expr.kind { Some(id) } else { None }
}

/// How each local of a function is mutated, including by the function's closures.
pub(super) fn of_locals(unit: &Unit, function: usize) -> Vec<Mutability> {
    let mut usages = vec![Mutability::Fixed; unit.functions[function].locals.len()];
    unit.functions[function].body.visit(&mut |expr| {
        let Some(operation) = expr.operation() else { return };
        let mut raise = |expr: &Expr, usage: Mutability| {
            local_of(expr).inspect(|id| usages[id.0] = usages[id.0].max(usage));
        };
        match (&operation.site.op, &operation.root) {
            (Op::Closure(link), _) => {
                let inside = of_locals(unit, link.index);
                for (outer, inner) in operation.operands.iter().zip(&unit.functions[link.index].captures) {
                    raise(outer, inside[inner.0]);
                }
            }
            (Op::Assign(path, _), Some(root)) if path.steps.is_empty() => raise(root, Mutability::Reassigned),
            (Op::Method(path, callee), Some(root))
                if path.steps.is_empty() && matches!(callee.name.as_str(), "take" | "call") =>
            {
                raise(root, Mutability::Reassigned);
            }
            (op, Some(root)) if op.changes_root() => raise(root, Mutability::Changed),
            _ => {}
        }
    });
    usages
}

/// For each function, whether a `try` in this script may catch its errors.
pub(super) fn functions_called_in_try(unit: &Unit) -> Vec<bool> {
    let own = |link: &Link| std::ptr::eq(link.unit.as_ptr(), unit).then_some(link.index);
    let run_by = |expr: &Expr, found: &mut Vec<usize>| {
        expr.visit(&mut |expr| match expr.operation().map(|operation| &operation.site.op) {
            Some(Op::CallScript(link) | Op::Closure(link)) => found.extend(own(link)),
            Some(Op::Method(_, callee)) => found.extend(unit.overloads(&callee.name).map(|(index, _)| index)),
            _ => {}
        });
    };
    let is_try = |expr: &Expr| matches!(expr.kind, ExprKind::Try(_));
    let is_closure = |expr: &&Expr| expr.operation().is_some_and(|it| matches!(it.site.op, Op::Closure(_)));
    let mut found = Vec::new();
    for function in &unit.functions {
        function.body.visit(&mut |expr| match &expr.kind {
            ExprKind::Try(attempt) => run_by(&attempt.body, &mut found),
            // As in `assert_fails(|| this.nothing)`.
            ExprKind::Operation(operation) if let Op::CallScript(link) = &operation.site.op => {
                let catches = || link.function().is_some_and(|function| function.body.any(&mut &is_try));
                let closures = operation.operands.iter().filter(is_closure).filter(|_| catches());
                closures.for_each(|closure| run_by(closure, &mut found));
            }
            _ => {}
        });
    }
    let mut tried = vec![false; unit.functions.len()];
    while let Some(index) = found.pop() {
        if !unit.is_inherited(index) && !std::mem::replace(&mut tried[index], true) {
            run_by(&unit.functions[index].body, &mut found);
        }
    }
    tried
}
