//! Hints from how a script uses each name anywhere in the file. Lints use them to avoid false positives.

use hotfoot_script::ir::{BinaryOp, Expr, ExprKind, LoopHead, Op, Step};
use hotfoot_script::unit::Function;
use hotfoot_script::{Text, Unit, Value};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct UsageHints {
    /// Keys and variables that the script tests for `()`.
    tested: FxHashSet<Text>,
    read: FxHashSet<Text>,
    /// Keys that follow a `?.` or a `?[`.
    optional: FxHashSet<Text>,
    /// Names used as the right operand of `%`.
    moduli: FxHashSet<Text>,
    /// Names used as the upper bound of a `for` loop.
    bounds: FxHashSet<Text>,
}

/// The last name in a variable, a constant or a path, or the digits of an integer.
pub(super) fn name_of(function: &Function, expr: &Expr) -> Option<Text> {
    match &expr.kind {
        ExprKind::Local(id) => Some(function.locals[id.0].name.clone()),
        ExprKind::Constant(constant) => Some(constant.name.clone()),
        ExprKind::Literal(Value::Int(int)) => Some(int.to_string().into()),
        ExprKind::Literal(Value::Text(text)) => Some(text.clone()),
        ExprKind::Block(all) => name_of(function, all.last()?),
        // This is what `a?.b` desugars to.
        ExprKind::If(parts) => name_of(function, &parts[2]),
        ExprKind::Operation(operation) => match &operation.site.op {
            Op::Read(path) | Op::Assign(path, _) => match path.steps.last() {
                Some(Step::Member(member)) => Some(member.name.clone()),
                Some(Step::Index { .. }) => name_of(function, operation.operands.last()?),
                None => name_of(function, operation.root.as_ref()?),
            },
            Op::Method(_, callee) => Some(callee.name.clone()),
            _ => None,
        },
        _ => None,
    }
}

/// The names along the expression's path, if it has one.
fn member_names(expr: &Expr) -> impl Iterator<Item = Text> {
    let path = expr.operation().and_then(|operation| operation.site.op.path());
    path.into_iter().flat_map(|path| &path.steps).filter_map(|step| match step {
        Step::Member(member) => Some(member.name.clone()),
        Step::Index { .. } => None,
    })
}

impl UsageHints {
    pub fn of(unit: &Unit) -> Self {
        let (mut habits, mut copies) = (Self::default(), Vec::new());
        for function in &unit.functions {
            function.body.visit(&mut |expr| habits.learn(unit, function, expr, &mut copies));
        }
        // Testing a copy counts for its source, as in `let sound = KIND.sound; if sound != () { … }`.
        copies.retain(|(to, _)| habits.tested.contains(to));
        habits.tested.extend(copies.into_iter().map(|(_, from)| from));
        habits
    }

    fn learn(&mut self, unit: &Unit, function: &Function, expr: &Expr, copies: &mut Vec<(Text, Text)>) {
        let name = |expr: &Expr| name_of(function, expr);
        let operation = match &expr.kind {
            ExprKind::Coalesce(all) => return self.tested.extend(all.iter().filter_map(name)),
            // This is what `a?.b` desugars to.
            ExprKind::If(parts) if matches!(parts[1].kind, ExprKind::Literal(Value::Unit)) => {
                return parts[2].visit(&mut |expr| {
                    self.optional.extend(member_names(expr).chain(name(expr)));
                });
            }
            ExprKind::Let(id, value) => {
                return copies.extend(name(value).map(|from| (function.locals[id.0].name.clone(), from)));
            }
            ExprKind::Loop(repeat) if let LoopHead::For { items, .. } = &repeat.head => {
                let range = items.operation().filter(|range| matches!(range.site.op, Op::Binary(_)));
                return self.bounds.extend(range.and_then(|range| name(&range.operands[1])));
            }
            ExprKind::Operation(operation) => operation,
            _ => return,
        };
        let operands = &operation.operands;
        let is_blank = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(Value::Unit | Value::Bool(_)));
        match &operation.site.op {
            Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual) if operands.iter().any(is_blank) => {
                self.tested.extend(operands.iter().filter_map(name));
            }
            Op::Binary(BinaryOp::Remainder) => self.moduli.extend(name(&operands[1])),
            Op::Assign(_, Some(BinaryOp::Remainder)) => self.moduli.extend(name(&operands[0])),
            Op::Assign(_, None) => copies.extend(name(expr).zip(name(&operands[0]))),
            Op::CallScript(link) if std::ptr::eq(link.unit.as_ptr(), unit) => {
                let called = &unit.functions[link.index];
                let parameters = called.parameters.iter().map(|id| called.locals[id.0].name.clone());
                copies.extend(parameters.zip(operands).filter_map(|(to, from)| Some((to, name(from)?))));
            }
            Op::Call(callee) | Op::Method(_, callee)
                if matches!(callee.name.as_str(), "contains" | "type_of" | "assert_eq") =>
            {
                self.tested.extend(expr.children().filter_map(name));
                let last = operation.site.op.path().and_then(|path| path.steps.last());
                if let (Some(Step::Member(member)), "type_of") = (last, callee.name.as_str()) {
                    self.tested.insert(member.name.clone());
                }
            }
            _ => {}
        }
        self.read.extend(member_names(expr));
    }

    pub fn is_tested(&self, name: &str) -> bool {
        self.tested.contains(name)
    }

    pub fn is_optional(&self, name: &str) -> bool {
        self.optional.contains(name)
    }

    pub fn is_read(&self, name: &str) -> bool {
        self.read.contains(name)
    }

    pub fn is_modulus(&self, name: &str) -> bool {
        self.moduli.contains(name)
    }

    pub fn is_bound(&self, name: &str) -> bool {
        self.bounds.contains(name)
    }
}
