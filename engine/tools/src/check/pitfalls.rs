//! Lints for Rhai's pitfalls: integer division, `()` used as a number, and `this` in an array method's closure.

use hotfoot_script::Kinds;
use hotfoot_script::ir::{BinaryOp, Expr, ExprKind, Op};
use hotfoot_script::{FORMAT_BY_PERCENT, Kind, Position, Value};

use super::mutability::local_of;
use super::pass::Pass;
use super::script::Checker;
use super::usage_hints::name_of;
use crate::infer::inferred_type::{InferredType, Quotient, TypeDetail};

/// How many parameters an array method's closure needs to get the item as an argument. With fewer, `this` is the item.
pub(super) fn parameters_with_item(method: &str) -> Option<usize> {
    match method {
        "all" | "drain" | "filter" | "find" | "find_map" | "index_of" | "map" | "retain" | "some" => Some(1),
        "dedup" | "order" | "order_by" | "reduce" | "reduce_rev" | "sort" | "sort_by" | "zip" => Some(2),
        _ => None,
    }
}

/// Properties and parameters that mostly lie between 0 and 1.
const FRACTIONS: [&str; 9] = ["value", "r", "g", "b", "a", "weight", "volume", "strength", "zoom"];
/// A smaller divisor suggests halving or the like, not a ratio.
const MIN_RATIO_DIVISOR: i64 = 10;

/// Whether the name suggests a cell size or a row length, where integer division is intended.
fn is_step(name: &str) -> bool {
    ["col", "row", "width", "side", "size", "tile", "cell", "step", "per", "every", "cost", "price"]
        .iter()
        .any(|word| name.contains(word))
}

impl Checker<'_> {
    pub fn operator(
        &mut self,
        op: BinaryOp,
        written: &[Expr],
        operands: &[InferredType],
        position: Position,
    ) -> InferredType {
        let mut inferred = InferredType::of_operator(op, &operands[0], &operands[1]);
        self.unusable_operands(op, operands, position);
        let is_arithmetic =
            matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide);
        if !is_arithmetic && !op.is_comparison() {
            return inferred;
        }
        for (one, other) in [(0, 1), (1, 0)] {
            let TypeDetail::Truncated { quotient, .. } = operands[one].detail else { continue };
            // Nobody means to multiply by 0.
            let is_pointless = quotient == Quotient::Literal { is_zero: true }
                && op == BinaryOp::Multiply
                && operands[other].kinds.contains(Kind::Float);
            if op == BinaryOp::Multiply && self.is_divided_by(&written[one], &written[other]) {
                // As in `x / step * step`, which rounds down on purpose.
            } else if operands[other].float_hint
                || operands[other].kind() == Some(Kind::Vector)
                || is_pointless
            {
                let is_fraction =
                    matches!(operands[other].value(), Some(Value::Float(x)) if x.fract() != 0.0);
                self.check_integer_division(
                    &operands[one],
                    if op.is_comparison() && is_fraction { FRACTIONS[0] } else { "" },
                );
            } else if inferred.int_hint {
                inferred.detail = operands[one].detail.clone();
            }
        }
        if let Some(quotient) = (op == BinaryOp::Divide).then(|| self.quotient(written, operands)).flatten() {
            inferred.detail = TypeDetail::Truncated { division: position, quotient };
        }
        inferred
    }

    fn is_divided_by(&self, division: &Expr, factor: &Expr) -> bool {
        let name = |expr: &Expr| name_of(&self.unit.functions[self.function], expr);
        let divisor = division.operation().and_then(|division| name(division.operands.get(1)?));
        divisor.is_some() && divisor == name(factor)
    }

    /// Guesses the intent of a division, if it may be truncating by mistake.
    fn quotient(&self, written: &[Expr], operands: &[InferredType]) -> Option<Quotient> {
        let int = |inferred: &InferredType| {
            if let Some(Value::Int(int)) = inferred.value() { Some(*int) } else { None }
        };
        let (top, bottom) = (int(&operands[0]), int(&operands[1]));
        if top.zip(bottom).is_some_and(|(top, bottom)| top.checked_rem(bottom).is_none_or(|rest| rest == 0))
            && written.iter().all(|side| side.known_value().is_some())
        {
            return None;
        }
        if let [ExprKind::Literal(Value::Int(top)), ExprKind::Literal(Value::Int(bottom))] =
            [&written[0].kind, &written[1].kind]
        {
            return Some(Quotient::Literal { is_zero: top / bottom == 0 });
        }
        let is_operator = |expr: &Expr, op| {
            expr.operation().is_some_and(|it| matches!(it.site.op, Op::Binary(own) if own == op))
        };
        let divisor = name_of(&self.unit.functions[self.function], &written[1]).unwrap_or_default();
        // With `%` it splits an index into a row and a column, and `a * 100 / b` is scaled to stay whole.
        if !operands.iter().all(|operand| operand.int_hint)
            || self.hints.is_modulus(&divisor)
            || is_operator(&written[0], BinaryOp::Multiply)
        {
            return None;
        }
        let lower = divisor.to_lowercase();
        let is_fixed = written[1].known_value().is_some();
        let is_counted = self.hints.is_bound(&divisor) && local_of(&written[0]).is_some();
        let is_a_whole = ["max", "total", "full"].iter().any(|word| lower.contains(word));
        let varies = !is_fixed && written[0].known_value().is_none();
        if is_a_whole
            || (!is_step(&lower) && (varies || (is_counted && bottom.is_none_or(|bottom| bottom > 2))))
        {
            Some(Quotient::Ratio)
        } else {
            bottom.is_none_or(|bottom| bottom >= MIN_RATIO_DIVISOR).then_some(Quotient::Unclear)
        }
    }

    /// Records an integer division whose result is used as a float. `name` is the receiving property or parameter.
    pub fn check_integer_division(&mut self, value: &InferredType, name: &str) {
        if let TypeDetail::Truncated { division, quotient } = value.detail
            && self.pass == Pass::Likely
            && (quotient != Quotient::Unclear || FRACTIONS.contains(&name))
        {
            self.truncations.push(division);
        }
    }

    pub fn report_integer_divisions(&mut self) {
        let cause = "this divides integers, so the fraction is dropped before it becomes a float";
        let help = "make one side a float, as in `1.0 / 2` or `hp.to_float() / max_hp`; \
                    `(a / b).to_float()` says that it is meant";
        for division in std::mem::take(&mut self.truncations) {
            self.warn(division, cause, help.to_owned());
        }
    }

    fn unusable_operands(&mut self, op: BinaryOp, operands: &[InferredType], position: Position) {
        let symbol = op.symbol();
        if op == BinaryOp::Remainder && operands[0].kinds == Kind::Text.only() {
            return self.fail(position, FORMAT_BY_PERCENT);
        }
        let is_number = |inferred: &InferredType| inferred.kinds.is_within(Kinds::NUMBER);
        if operands.iter().any(is_number) && operands.iter().any(|inferred| inferred.type_name() == "task") {
            let help = "a function that waits gives a task: its result is `(await call())`";
            return self.error(position, format!("one side of `{symbol}` is a task"), help.to_owned());
        }
        let is_nothing =
            |inferred: &InferredType| inferred.is_unit() || matches!(inferred.detail, TypeDetail::Unset);
        // `()` can be concatenated with a string or an array.
        let may_join = |inferred: &InferredType| {
            inferred.kinds.meets(Kind::Text.only().with(Kind::Array)) && !is_nothing(inferred)
        };
        let takes_nothing = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
            || (op == BinaryOp::Add && operands.iter().any(may_join));
        if !takes_nothing && operands.iter().any(is_nothing) {
            let help = "give it a number as its first value, or test it with `!= ()` before";
            self.error(
                position,
                format!("one side of `{symbol}` is `()`, which is no number"),
                help.to_owned(),
            );
        }
    }

    pub fn unbound_this(&mut self, method: &str, arguments: &[InferredType]) {
        let Some(min_parameters) = parameters_with_item(method) else { return };
        for argument in arguments {
            let TypeDetail::Closure(index) = argument.detail else { continue };
            let closure = &self.unit.functions[index];
            let (Some(this), true) = (closure.this, closure.parameters.len() >= min_parameters) else {
                continue;
            };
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
