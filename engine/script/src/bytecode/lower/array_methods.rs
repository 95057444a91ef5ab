//! Inlines `items.map(|item| …)` and its kin: where the receiver is an array, they become a loop that calls the closure's
//! function. No closure is made, and the compiler can inline that call as it does any other.

use super::tree::Tree;
use crate::ir::{Builtin, Callee, Expr, ExprKind, LocalId, Loop, LoopHead, Op, Operation, Path};
use crate::{Kind, Value};

/// The same call as a tree, with five new locals from `first` on. The closure must be written in the call and take the item as
/// an argument.
pub(super) fn expand(Operation { site, operands, root }: &Operation, first: usize) -> Option<Expr> {
    use Builtin::{All, Any, Filter, Find, IndexOf, Map, Reduce};
    let Op::Method(path, callee) = &site.op else { return None };
    let (indices, [closure, rest @ ..]) = operands.split_at(path.index_count()) else { return None };
    let (captures, Op::Closure(link)) = closure.operation().map(|it| (&it.operands, &it.site.op))? else {
        return None;
    };
    let (builtin, function) = (callee.builtin?, link.function()?);
    let fits = matches!(
        (builtin, rest, function.parameters.len()),
        (Map | Filter | Any | All | Find | IndexOf, [], 1 | 2) | (Reduce, [] | [_], 2 | 3)
    );
    let is_hosts = callee.natives.iter().any(|native| native.parameters[0].kinds.contains(Kind::Array));
    if !fits
        || is_hosts
        || callee.may_change_receiver
        || function.this.is_some()
        || (!indices.is_empty() && !rest.is_empty())
    {
        return None;
    }

    let tree = Tree(site.position);
    let [receiver, result, item, index, answer] = [0, 1, 2, 3, 4].map(|number| LocalId(first + number));
    let given = [result, item, index]
        .into_iter()
        .skip(usize::from(builtin != Reduce))
        .take(function.parameters.len());
    let arguments = captures.iter().cloned().chain(given.map(|id| tree.local(id))).collect();
    let call = tree.operation(Op::CallScript(link.clone()), arguments, None);
    let set =
        |value| tree.operation(Op::Assign(Path::default(), None), vec![value], Some(tree.local(result)));
    let push = |value| {
        tree.operation(Op::Method(Path::default(), Callee::push()), vec![value], Some(tree.local(result)))
    };
    let stop = |value| tree.block([set(value), tree.of(ExprKind::Break(Box::new(tree.nothing())))]);
    // Anything but `true` counts as `false`.
    let test = |then, otherwise| {
        let is_true = tree.of(ExprKind::And(vec![tree.is(Kind::Bool, answer), tree.local(answer)]));
        tree.block([tree.declare(answer, call.clone()), tree.choose(is_true, then, otherwise)])
    };
    let (empty, [yes, no]) =
        (tree.operation(Op::Array, Vec::new(), None), [true, false].map(|it| tree.literal(Value::Bool(it))));
    let (initial, body) = match builtin {
        Map => (empty, push(call)),
        Filter => (empty, test(push(tree.local(item)), tree.block([]))),
        Any => (no, test(stop(yes), tree.block([]))),
        All => (yes, test(tree.block([]), stop(no))),
        Find => (tree.nothing(), test(stop(tree.local(item)), tree.block([]))),
        IndexOf => (tree.literal(Value::Int(-1)), test(stop(tree.local(index)), tree.block([]))),
        _ => (rest.first().cloned().unwrap_or_else(|| tree.nothing()), set(call)),
    };

    let is_counted = builtin == IndexOf || function.parameters.len() > 1 + usize::from(builtin == Reduce);
    let head = LoopHead::For {
        item,
        counter: is_counted.then_some(index),
        items: tree.local(receiver),
        start: site.position,
    };
    let inlined = tree.block([tree.of(ExprKind::Loop(Box::new(Loop { head, body }))), tree.local(result)]);
    let arguments =
        [tree.local(receiver), closure.clone()].into_iter().chain(rest.iter().map(|_| tree.local(result)));
    let otherwise = tree.operation(Op::Call(callee.clone()), arguments.collect(), None);
    let read = match &path.steps[..] {
        [] => root.clone()?,
        _ => {
            tree.operation(Op::Read(Path { constant: None, ..path.clone() }), indices.to_vec(), root.clone())
        }
    };
    let choice = tree.choose(tree.is(Kind::Array, receiver), inlined, otherwise);
    Some(tree.block([tree.declare(result, initial), tree.declare(receiver, read), choice]))
}
