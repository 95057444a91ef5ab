//! Rhai that does something else than it seems to: a division of integers, and `this` in an array's closure.

use hotfoot_problem::Problem;
use hotfoot_script::ir::{BinaryOp, Expr, ExprKind};
use hotfoot_script::{Kind, Position, Value};

use super::known::{Detail, Known};
use super::script::Checker;
use super::usage::local_of;

/// Where an array method's closure gets the item, as a count of parameters. With fewer, `this` is the item.
fn parameters_with_item(method: &str) -> Option<usize> {
    match method {
        "all" | "drain" | "filter" | "find" | "find_map" | "index_of" | "map" | "retain" | "some" => Some(1),
        "dedup" | "order" | "order_by" | "reduce" | "reduce_rev" | "sort" | "sort_by" | "zip" => Some(2),
        _ => None,
    }
}

impl Checker<'_> {
    pub fn operator(
        &mut self,
        op: BinaryOp,
        written: &[Expr],
        operands: &[Known],
        position: Position,
    ) -> Known {
        let mut known = Known::of_operator(op, &operands[0], &operands[1]);
        if !matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide) {
            return known;
        }
        for (one, other) in [(&operands[0], &operands[1]), (&operands[1], &operands[0])] {
            let Detail::Truncated { is_zero, .. } = one.detail else { continue };
            // Nobody means to multiply by 0.
            let is_pointless = is_zero && op == BinaryOp::Multiply && other.kinds.contains(Kind::Float);
            if other.is_floating || other.kind() == Some(Kind::Vector) || is_pointless {
                self.feed_float(one);
            } else if known.kind() == Some(Kind::Int) {
                known.detail = one.detail.clone();
            }
        }
        // Dividing variables and constants is how grids are indexed, so only plain numbers count.
        if let [ExprKind::Literal(Value::Int(top)), ExprKind::Literal(Value::Int(bottom))] =
            [&written[0].kind, &written[1].kind]
            && op == BinaryOp::Divide
            && top.checked_rem(*bottom).is_some_and(|rest| rest != 0)
        {
            known.detail = Detail::Truncated { division: position, is_zero: top / bottom == 0 };
        }
        known
    }

    /// The value is used where a float is meant.
    pub fn feed_float(&mut self, value: &Known) {
        if let Detail::Truncated { division, .. } = value.detail {
            let cause = "this divides integers, so the fraction is dropped before it becomes a float";
            let help = "write one side as a float, as in `1.0 / 2`, or add `.to_float()` if that is meant";
            self.problems.push(Problem::warning(self.place(division), cause).with_help(help.to_owned()));
        }
    }

    pub fn unbound_this(&mut self, method: &str, arguments: &[Known]) {
        let Some(least) = parameters_with_item(method) else { return };
        for argument in arguments {
            let Detail::Closure(index) = argument.detail else { continue };
            let closure = &self.unit.functions[index];
            let (Some(this), true) = (closure.this, closure.parameters.len() >= least) else { continue };
            let mut first = closure.position;
            closure.body.any(&mut |expr| {
                let is_this = local_of(expr) == Some(this);
                first = if is_this { expr.position } else { first };
                is_this
            });
            let help = "keep the node in a variable first: `let me = this;`, and use `me` in the closure";
            self.error(
                first,
                format!("`this` is not bound in a closure given to `{method}`"),
                help.to_owned(),
            );
        }
    }
}
