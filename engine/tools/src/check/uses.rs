//! Def-use analysis: every read, write and capture of a function's variables, in execution order.

use std::rc::Rc;

use hotfoot_script::ir::{Callee, Expr, ExprKind, LocalId, LoopHead, Op, Operation, Site, Step};
use hotfoot_script::unit::Function;
use hotfoot_script::{Position, Text};
use rustc_hash::FxHashSet;

use super::mutability::local_of;

/// Where a value that is read goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ValueSink {
    /// Into a condition or a message.
    Tested,
    /// Into another variable or property.
    Copied,
    Passed,
    /// Into an array or a map, or to the caller.
    Stored,
}

pub(super) enum UseKind {
    Read(ValueSink),
    Write {
        position: Position,
        /// Whether the value depends on `dt`, and so is meant to accumulate over ticks.
        is_timed: bool,
        /// The order of the first use inside the assigned value.
        value_start: usize,
    },
    /// A capture by a closure: the closure's index, and the index among its captures.
    Capture(usize, usize),
}

pub(super) struct VariableUse {
    pub act: UseKind,
    /// The first key or property after the variable. It is empty for an index, and `None` for the whole variable.
    pub part: Option<Text>,
    pub order: usize,
    /// Uses with this order or higher can run after this one. In a loop, that includes earlier uses.
    pub followed_from: usize,
}

/// Where a variable's first value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueOrigin {
    Made,
    /// A parameter, or a copy of what a path leads to.
    Copy,
    /// An item of a field's array, or of that variable.
    Item(Option<LocalId>),
    /// An item of a temporary array.
    TemporaryItem,
}

pub(super) struct Uses {
    /// This list and the next two are indexed by local.
    pub all: Vec<Vec<VariableUse>>,
    pub origins: Vec<ValueOrigin>,
    loops_around: Vec<usize>,
    /// The order at which each enclosing loop starts.
    loops: Vec<usize>,
    count: usize,
}

/// The origin of the items that a loop or an array method gets from `root` and `steps`.
pub(super) fn item_origin(root: &Expr, steps: &[Step]) -> ValueOrigin {
    match &root.kind {
        ExprKind::Local(id) if steps.is_empty() => ValueOrigin::Item(Some(*id)),
        ExprKind::Local(_) | ExprKind::This => ValueOrigin::Item(None),
        ExprKind::Operation(operation) => match (&operation.site.op, &operation.root) {
            (Op::GlobalNode(_), _) => ValueOrigin::Item(None),
            (Op::Read(path), Some(root)) => item_origin(root, &path.steps),
            (Op::Method(path, callee), Some(root)) if matches!(callee.name.as_str(), "values" | "filter") => {
                item_origin(root, &path.steps)
            }
            _ => ValueOrigin::TemporaryItem,
        },
        _ => ValueOrigin::TemporaryItem,
    }
}

/// Whether the operation copies a part of a field or a variable, by a path or by a function that picks an item.
fn gives_copy(operation: &Operation) -> bool {
    let picks_item = |callee: &Callee| matches!(callee.name.as_str(), "find" | "get" | "random_item");
    let origin = match (&operation.site.op, &operation.root, &*operation.operands) {
        (Op::Read(path), Some(root), _) => item_origin(root, &path.steps),
        (Op::Method(path, callee), Some(root), _) if picks_item(callee) => item_origin(root, &path.steps),
        (Op::Call(callee), _, [items, ..]) if picks_item(callee) => item_origin(items, &[]),
        _ => return false,
    };
    origin != ValueOrigin::TemporaryItem
}

struct UseCollector<'a> {
    function: &'a Function,
    local_writes: &'a FxHashSet<*const Site>,
    uses: Uses,
}

impl Uses {
    /// `local_writes` are the operations that change their variable's own value, and not a node that it leads to.
    pub fn of(function: &Function, local_writes: &FxHashSet<*const Site>) -> Self {
        let count = function.locals.len();
        let mut uses = Self {
            all: std::iter::repeat_with(Vec::new).take(count).collect(),
            origins: vec![ValueOrigin::Made; count],
            loops_around: vec![0; count],
            loops: Vec::new(),
            count: 0,
        };
        function.parameters.iter().for_each(|id| uses.origins[id.0] = ValueOrigin::Copy);
        let mut walk = UseCollector { function, local_writes, uses };
        walk.expr(&function.body, ValueSink::Stored);
        walk.uses
    }

    fn declare(&mut self, local: LocalId, origin: ValueOrigin) {
        (self.origins[local.0], self.loops_around[local.0]) = (origin, self.loops.len());
    }

    fn add(&mut self, local: LocalId, part: Option<Text>, act: UseKind) {
        let followed_from = self.loops.get(self.loops_around[local.0]).copied().unwrap_or(self.count + 1);
        self.all[local.0].push(VariableUse { act, part, order: self.count, followed_from });
        self.count += 1;
    }
}

impl UseCollector<'_> {
    fn expr(&mut self, expr: &Expr, sink: ValueSink) {
        match &expr.kind {
            ExprKind::Local(id) => {
                self.uses.add(
                    *id,
                    None,
                    UseKind::Read(if sink == ValueSink::Copied { ValueSink::Stored } else { sink }),
                );
            }
            ExprKind::Block(all) => {
                for (at, part) in all.iter().enumerate() {
                    self.expr(part, if at + 1 == all.len() { sink } else { ValueSink::Passed });
                }
            }
            ExprKind::Let(id, value) => {
                // Desugaring moves arguments into unnamed temporaries.
                self.expr(
                    value,
                    if self.function.locals[id.0].name.is_empty() {
                        ValueSink::Stored
                    } else {
                        ValueSink::Copied
                    },
                );
                let is_copy = value.operation().is_some_and(gives_copy);
                self.uses.declare(*id, if is_copy { ValueOrigin::Copy } else { ValueOrigin::Made });
            }
            ExprKind::If(parts) => {
                parts
                    .iter()
                    .zip([ValueSink::Tested, sink, sink])
                    .for_each(|(part, sink)| self.expr(part, sink));
            }
            ExprKind::Loop(repeat) => {
                if let LoopHead::For { items, .. } = &repeat.head {
                    self.expr(items, ValueSink::Passed);
                }
                self.uses.loops.push(self.uses.count);
                match &repeat.head {
                    LoopHead::For { item, items, .. } => self.uses.declare(*item, item_origin(items, &[])),
                    LoopHead::While(condition) | LoopHead::Do { condition, .. } => {
                        self.expr(condition, ValueSink::Tested)
                    }
                }
                self.expr(&repeat.body, ValueSink::Passed);
                self.uses.loops.pop();
            }
            ExprKind::Return(value) | ExprKind::Break(value) => self.expr(value, ValueSink::Stored),
            ExprKind::Operation(operation) => self.operation(operation, sink),
            _ => expr.children().for_each(|child| self.expr(child, sink)),
        }
    }

    fn operation(&mut self, operation: &Operation, sink: ValueSink) {
        let (op, value_start) = (&operation.site.op, self.uses.count);
        let steps = op.path().map_or(&[][..], |path| &path.steps);
        let inner = match op {
            Op::Closure(link) => {
                for (number, captured) in operation.operands.iter().enumerate() {
                    local_of(captured)
                        .inspect(|&id| self.uses.add(id, None, UseKind::Capture(link.index, number)));
                }
                return;
            }
            Op::Binary(op) if op.is_comparison() => ValueSink::Tested,
            Op::Unary(_) | Op::Binary(_) | Op::Interpolate => sink,
            Op::Array | Op::Map(_) => ValueSink::Stored,
            Op::Assign(path, _) if path.index_count() > 0 => ValueSink::Stored,
            Op::Assign(..) => ValueSink::Copied,
            Op::Call(callee) | Op::Method(_, callee) => match callee.name.as_str() {
                "print" | "debug" => ValueSink::Tested,
                "push" | "insert" | "pad" | "set" | "append" => ValueSink::Stored,
                _ if sink == ValueSink::Tested => sink,
                _ => ValueSink::Passed,
            },
            _ => ValueSink::Passed,
        };
        operation.operands.iter().for_each(|operand| self.expr(operand, inner));
        let Some(root) = &operation.root else { return };
        let sink = if matches!(op, Op::Read(_)) { sink } else { inner.min(ValueSink::Passed) };
        let Some(local) = local_of(root) else { return self.expr(root, sink) };
        let (part, position) = match steps.first() {
            Some(Step::Member(member)) => (Some(member.name.clone()), member.position),
            Some(Step::Index { .. }) => (Some(Text::new()), root.position),
            None => (None, root.position),
        };
        if !self.local_writes.contains(&Rc::as_ptr(&operation.site)) {
            return self.uses.add(local, part, UseKind::Read(sink));
        }
        let locals = &self.function.locals;
        let is_time =
            |expr: &Expr| local_of(expr).is_some_and(|id| matches!(&*locals[id.0].name, "dt" | "delta"));
        let is_timed = operation.operands.iter().any(|operand| operand.any(&mut &is_time));
        let part = part.or_else(|| matches!(op, Op::Method(..)).then(Text::new));
        self.uses.add(local, part, UseKind::Write { position, is_timed, value_start });
    }
}
