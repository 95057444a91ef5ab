//! Evaluating an operation's operands into the slots of its frame.

use super::emitter::Emitter;
use super::operand::{Operand, Register};
use crate::ir::{Expr, ExprKind, Op};

impl<'a> Emitter<'a, '_> {
    /// Keeps a slot for a result, and evaluates each operand in the next. They stay in use.
    pub fn operands(&mut self, exprs: &'a [Expr], then: Option<&Expr>) -> Vec<Operand<'a>> {
        self.reserve(false);
        self.more_operands(exprs, &exprs.iter().chain(then).collect::<Vec<_>>())
    }

    /// `all` is `exprs` and whatever else is evaluated before they are used.
    pub fn more_operands(&mut self, exprs: &'a [Expr], all: &[&Expr]) -> Vec<Operand<'a>> {
        let last_to_write = all.iter().rposition(|expr| expr.any(&mut may_write)).unwrap_or(0);
        let evaluate = |(index, expr)| {
            let mut operand = self.expr(expr);
            if index < last_to_write {
                operand = self.own(operand, self.top());
            }
            self.reserve(matches!(operand, Operand::Owned { ty, .. } if ty.may_own()));
            operand
        };
        exprs.iter().enumerate().map(evaluate).collect()
    }

    /// Puts the operands in the slots after `frame`, and gives its address.
    pub fn fill_frame(&mut self, frame: usize, operands: &[Operand]) -> Register {
        operands.iter().enumerate().for_each(|(index, &operand)| self.put(operand, frame + 1 + index));
        self.slot_address(frame)
    }
}

/// Whether it may assign to a local or a field, itself or through a script that it calls.
fn may_write(expr: &Expr) -> bool {
    let ExprKind::Operation(operation) = &expr.kind else { return false };
    match &operation.site.op {
        Op::Assign(..) | Op::CallScript(_) => true,
        // A node's script or a map's closure can answer any method.
        Op::Method(_, callee) if callee.is_method => true,
        Op::Call(callee) | Op::Method(_, callee) => {
            callee.natives.is_empty() || callee.natives.iter().any(|native| native.intrinsic.is_none())
        }
        _ => false,
    }
}
