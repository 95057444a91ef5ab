//! Writes to a `for` variable that holds a copy of a map or a vector. A node is a handle, so a write to one
//! is not lost; only arrays that the script is seen to fill with maps or vectors count.

use hotfoot_problem::Problem;
use hotfoot_script::ir::{Expr, ExprKind, LocalId, LoopHead, Member, Op, Step};
use hotfoot_script::{Kind, Text, Unit, Value};
use rustc_hash::FxHashSet;

use super::usage::local_of;

#[derive(PartialEq, Eq, Hash)]
enum Variable {
    Field(Text),
    /// With the index of its function.
    Local(usize, LocalId),
}

/// The variables that are given a map or a vector, and those that are given arrays of such.
#[derive(Default)]
struct Copies {
    single: FxHashSet<Variable>,
    arrays: FxHashSet<Variable>,
}

pub(super) fn find(unit: &Unit) -> Vec<Problem> {
    let (mut problems, mut copies) = (Vec::new(), None);
    for (index, function) in unit.functions.iter().enumerate() {
        function.body.visit(&mut |expr| {
            let ExprKind::Loop(repeat) = &expr.kind else { return };
            let LoopHead::For { item, items, .. } = &repeat.head else { return };
            let Some(member) = unread_write(&repeat.body, *item) else { return };
            if copies.get_or_insert_with(|| Copies::of(unit)).is_array(index, items) {
                let name = &function.locals[item.0].name;
                let cause = format!("`{name}` is a copy of the item, so this write is lost");
                let help = format!(
                    "write to the array: `for i in 0..items.len() {{ items[i].{} = … }}`",
                    member.name
                );
                problems.push(Problem::warning(unit.place(member.position), cause).with_help(help));
            }
        });
    }
    problems
}

/// The first member of the local that is assigned to, and never read after that.
fn unread_write(body: &Expr, local: LocalId) -> Option<&Member> {
    fn walk<'a>(expr: &'a Expr, local: LocalId, unread: &mut Vec<&'a Member>) {
        let on_local = expr.operation().filter(|it| it.root.as_ref().and_then(local_of) == Some(local));
        let Some(operation) = on_local else {
            if local_of(expr) == Some(local) {
                unread.clear();
            }
            // A loop's start comes after its end too, so what it writes may be read anywhere in it.
            let before = matches!(expr.kind, ExprKind::Loop(_)).then(|| unread.len());
            expr.children().for_each(|child| walk(child, local, unread));
            return unread.truncate(before.unwrap_or(usize::MAX));
        };
        operation.operands.iter().for_each(|operand| walk(operand, local, unread));
        let op = &operation.site.op;
        match (op, op.path().map_or(&[][..], |path| &path.steps)) {
            // A longer path may lead through a node.
            (
                Op::Assign(..),
                [Step::Member(member)] | [Step::Member(member), Step::Member(Member { axis: Some(_), .. })],
            ) => {
                unread.push(member);
            }
            (_, [Step::Member(member), ..]) => unread.retain(|written| written.name != member.name),
            _ => unread.clear(),
        }
    }
    let mut unread = Vec::new();
    walk(body, local, &mut unread);
    unread.first().copied()
}

fn variable(function: usize, root: &Expr, steps: &[Step]) -> Option<Variable> {
    match (&root.kind, steps) {
        (ExprKind::This, [Step::Member(field)]) => Some(Variable::Field(field.name.clone())),
        (ExprKind::Local(id), []) => Some(Variable::Local(function, *id)),
        (ExprKind::Operation(operation), []) if let Op::Read(path) = &operation.site.op => {
            variable(function, operation.root.as_ref()?, &path.steps)
        }
        _ => None,
    }
}

fn is_copied(value: &Value) -> bool {
    matches!(value.kind(), Kind::Map | Kind::Vector)
}

impl Copies {
    fn of(unit: &Unit) -> Self {
        let mut copies = Self::default();
        for field in &unit.fields {
            let variable = Variable::Field(field.name.clone());
            copies.assign(field.initialiser, variable, &unit.functions[field.initialiser].body);
        }
        for (index, function) in unit.functions.iter().enumerate() {
            function.body.visit(&mut |expr| copies.learn(index, expr));
        }
        copies
    }

    fn learn(&mut self, function: usize, expr: &Expr) {
        if let ExprKind::Let(id, value) = &expr.kind {
            return self.assign(function, Variable::Local(function, *id), value);
        }
        let Some(operation) = expr.operation() else { return };
        let target = operation.root.as_ref().zip(operation.site.op.path());
        let target = target.and_then(|(root, path)| variable(function, root, &path.steps));
        match (&operation.site.op, target.zip(operation.operands.last())) {
            (Op::Assign(..), Some((target, value))) => self.assign(function, target, value),
            (Op::Method(_, callee), Some((target, value)))
                if matches!(callee.name.as_str(), "push" | "insert" | "pad")
                    && self.is_single(function, value) =>
            {
                self.arrays.insert(target);
            }
            _ => {}
        }
    }

    fn assign(&mut self, function: usize, variable: Variable, value: &Expr) {
        if self.is_single(function, value) {
            self.single.insert(variable);
        } else if self.is_array(function, value) {
            self.arrays.insert(variable);
        }
    }

    fn is_single(&self, function: usize, expr: &Expr) -> bool {
        match expr.operation().map(|operation| &operation.site.op) {
            Some(Op::Map(_)) => true,
            Some(Op::Call(callee)) => callee.name == "vec2",
            _ => {
                expr.known_value().is_some_and(is_copied)
                    || variable(function, expr, &[]).is_some_and(|variable| self.single.contains(&variable))
            }
        }
    }

    fn is_array(&self, function: usize, expr: &Expr) -> bool {
        match (expr.operation(), expr.known_value().and_then(Value::items)) {
            (Some(array), _) if matches!(array.site.op, Op::Array) => {
                !array.operands.is_empty() && array.operands.iter().all(|item| self.is_single(function, item))
            }
            (_, Some(mut items)) => items.len() > 0 && items.all(|item| is_copied(&item)),
            _ => variable(function, expr, &[]).is_some_and(|variable| self.arrays.contains(&variable)),
        }
    }
}
