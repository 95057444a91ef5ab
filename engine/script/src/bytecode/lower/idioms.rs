//! Two ways of writing that would be slow if taken literally.

use super::tree::Tree;
use crate::ir::{BinaryOp, Builtin, Expr, ExprKind, LocalId, Op, Operation, Step};
use crate::{Kind, Unit};

/// `x in a..b` on integers is two comparisons. It has three new locals from `first` on.
pub(super) fn in_range(Operation { site, operands, .. }: &Operation, first: usize) -> Option<Expr> {
    let (Op::Call(callee), [range, sought]) = (&site.op, &operands[..]) else { return None };
    let range = range.operation().filter(|_| callee.builtin == Some(Builtin::Contains))?;
    let (op, below) = match range.site.op {
        Op::Binary(op @ BinaryOp::Range) => (op, BinaryOp::Less),
        Op::Binary(op @ BinaryOp::RangeInclusive) => (op, BinaryOp::LessOrEqual),
        _ => return None,
    };
    let (tree, [from, to, item]) = (Tree(site.position), [0, 1, 2].map(|number| LocalId(first + number)));
    let binary =
        |tree: &Tree, op, a, b| tree.operation(Op::Binary(op), vec![tree.local(a), tree.local(b)], None);
    let are_integers =
        |all: &[LocalId]| tree.of(ExprKind::And(all.iter().map(|&id| tree.is(Kind::Int, id)).collect()));
    // In a block, the range is not taken for this idiom again.
    let made = tree.block([binary(&Tree(range.site.position), op, from, to)]);
    let is_within =
        ExprKind::And(vec![binary(&tree, BinaryOp::LessOrEqual, from, item), binary(&tree, below, item, to)]);
    let otherwise = tree.operation(Op::Call(callee.clone()), vec![made.clone(), tree.local(item)], None);
    Some(tree.block([
        tree.declare(from, range.operands[0].clone()),
        tree.declare(to, range.operands[1].clone()),
        // A wrong range fails before the item is worked out.
        tree.choose(are_integers(&[from, to]), tree.block([]), made),
        tree.declare(item, sought.clone()),
        tree.choose(are_integers(&[from, to, item]), tree.of(is_within), otherwise),
    ]))
}

/// `this.log = this.log + a + b` on a string is `this.log += "" + a + b`, which does not copy it. So is
/// `` this.log = `${this.log}${a}` ``.
pub(super) fn appending(operation: &Operation, script: &Unit) -> Option<Expr> {
    let Operation { site, operands, root: root @ Some(Expr { kind: ExprKind::This, .. }) } = operation else {
        return None;
    };
    let (Op::Assign(path, None), [value]) = (&site.op, &operands[..]) else { return None };
    let [Step::Member(field)] = &path.steps[..] else { return None };
    let is_field = |expr: &Expr| match expr.operation() {
        Some(Operation { site, root: Some(Expr { kind: ExprKind::This, .. }), .. }) => {
            matches!(&site.op, Op::Read(read) if matches!(&read.steps[..], [Step::Member(it)] if it.name == field.name))
        }
        _ => false,
    };
    if script.field(&field.name).is_none() || value.any(&mut |expr| !is_harmless(expr)) {
        return None;
    }
    let (mut added, tree) = (value.clone(), Tree(site.position));
    let start = first_part(&mut added).filter(|start| is_field(start))?;
    let read = std::mem::replace(start, tree.literal("".into()));
    let is_text = tree.operation(Op::Is(Kind::Text), vec![read], None);
    let append = tree.operation(Op::Assign(path.clone(), Some(BinaryOp::Add)), vec![added], root.clone());
    // In a block, the value is not taken for this idiom again.
    let assign =
        tree.operation(Op::Assign(path.clone(), None), vec![tree.block([value.clone()])], root.clone());
    Some(tree.choose(is_text, append, assign))
}

/// The start of a sum or of an interpolated string.
fn first_part(expr: &mut Expr) -> Option<&mut Expr> {
    let is_joined = |expr: &Expr| {
        matches!(expr.operation().map(|it| &it.site.op), Some(Op::Binary(BinaryOp::Add) | Op::Interpolate))
    };
    let (true, ExprKind::Operation(operation)) = (is_joined(expr), &mut expr.kind) else { return None };
    let skips_empty = matches!(operation.site.op, Op::Interpolate);
    let is_empty =
        |part: &Expr| matches!(part.known_value(), Some(crate::Value::Text(text)) if text.is_empty());
    let first = operation.operands.iter_mut().find(|part| !(skips_empty && is_empty(part)))?;
    if !skips_empty && is_joined(first) { first_part(first) } else { Some(first) }
}

/// Whether it can neither change a field nor run a script.
fn is_harmless(expr: &Expr) -> bool {
    match expr.operation().map(|operation| &operation.site.op) {
        Some(Op::Call(callee) | Op::Method(_, callee)) => {
            let is_pure = callee.natives.iter().all(|native| native.is_pure());
            is_pure && !callee.is_method && !callee.takes_callback && !callee.may_change_receiver
        }
        Some(Op::Assign(..) | Op::CallScript(_) | Op::Await) => false,
        _ => true,
    }
}
