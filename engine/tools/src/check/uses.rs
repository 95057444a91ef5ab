//! Def-use analysis: every read, write and capture of a function's variables, in execution order.

use std::rc::Rc;

use hotfoot_script::ir::{Expr, ExprKind, LocalId, LoopHead, Op, Operation, Site, Step};
use hotfoot_script::unit::Function;
use hotfoot_script::{Position, Text};
use rustc_hash::FxHashSet;

use super::usage::local_of;

/// Where a value that is read goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sink {
    /// Into a condition or a message.
    Tested,
    /// Into another variable or property.
    Copied,
    Passed,
    /// Into an array or a map, or to the caller.
    Stored,
}

pub(super) enum Act {
    Read(Sink),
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

pub(super) struct Use {
    pub act: Act,
    /// The first key or property after the variable. It is empty for an index, and `None` for the whole variable.
    pub part: Option<Text>,
    pub order: usize,
    /// Uses with this order or higher can run after this one. In a loop, that includes earlier uses.
    pub followed_from: usize,
}

/// Where a variable's first value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Made,
    /// A parameter, or a copy of what a path leads to.
    Copy,
    /// An item of a field's array, or of that variable.
    Item(Option<LocalId>),
    /// An item of a temporary array.
    PassingItem,
}

pub(super) struct Uses {
    /// This list and the next two are indexed by local.
    pub all: Vec<Vec<Use>>,
    pub origins: Vec<Origin>,
    loops_around: Vec<usize>,
    /// The order at which each enclosing loop starts.
    loops: Vec<usize>,
    count: usize,
}

/// The origin of the items that a loop or an array method gets from `root` and `steps`.
pub(super) fn item_origin(root: &Expr, steps: &[Step]) -> Origin {
    match &root.kind {
        ExprKind::Local(id) if steps.is_empty() => Origin::Item(Some(*id)),
        ExprKind::Local(_) | ExprKind::This => Origin::Item(None),
        ExprKind::Operation(operation) => match (&operation.site.op, &operation.root) {
            (Op::GlobalNode(_), _) => Origin::Item(None),
            (Op::Read(path), Some(root)) => item_origin(root, &path.steps),
            (Op::Method(path, callee), Some(root)) if matches!(callee.name.as_str(), "values" | "filter") => {
                item_origin(root, &path.steps)
            }
            _ => Origin::PassingItem,
        },
        _ => Origin::PassingItem,
    }
}

struct Walk<'a> {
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
            origins: vec![Origin::Made; count],
            loops_around: vec![0; count],
            loops: Vec::new(),
            count: 0,
        };
        function.parameters.iter().for_each(|id| uses.origins[id.0] = Origin::Copy);
        let mut walk = Walk { function, local_writes, uses };
        walk.expr(&function.body, Sink::Stored);
        walk.uses
    }

    fn declare(&mut self, local: LocalId, origin: Origin) {
        (self.origins[local.0], self.loops_around[local.0]) = (origin, self.loops.len());
    }

    fn add(&mut self, local: LocalId, part: Option<Text>, act: Act) {
        let followed_from = self.loops.get(self.loops_around[local.0]).copied().unwrap_or(self.count + 1);
        self.all[local.0].push(Use { act, part, order: self.count, followed_from });
        self.count += 1;
    }
}

impl Walk<'_> {
    fn expr(&mut self, expr: &Expr, sink: Sink) {
        match &expr.kind {
            ExprKind::Local(id) => {
                self.uses.add(*id, None, Act::Read(if sink == Sink::Copied { Sink::Stored } else { sink }));
            }
            ExprKind::Block(all) => {
                for (at, part) in all.iter().enumerate() {
                    self.expr(part, if at + 1 == all.len() { sink } else { Sink::Passed });
                }
            }
            ExprKind::Let(id, value) => {
                // Desugaring moves arguments into unnamed temporaries.
                self.expr(
                    value,
                    if self.function.locals[id.0].name.is_empty() { Sink::Stored } else { Sink::Copied },
                );
                let is_read = value.operation().is_some_and(|it| matches!(it.site.op, Op::Read(_)));
                let is_copy = is_read && item_origin(value, &[]) != Origin::PassingItem;
                self.uses.declare(*id, if is_copy { Origin::Copy } else { Origin::Made });
            }
            ExprKind::If(parts) => {
                parts.iter().zip([Sink::Tested, sink, sink]).for_each(|(part, sink)| self.expr(part, sink));
            }
            ExprKind::Loop(repeat) => {
                if let LoopHead::For { items, .. } = &repeat.head {
                    self.expr(items, Sink::Passed);
                }
                self.uses.loops.push(self.uses.count);
                match &repeat.head {
                    LoopHead::For { item, items, .. } => self.uses.declare(*item, item_origin(items, &[])),
                    LoopHead::While(condition) | LoopHead::Do { condition, .. } => {
                        self.expr(condition, Sink::Tested)
                    }
                }
                self.expr(&repeat.body, Sink::Passed);
                self.uses.loops.pop();
            }
            ExprKind::Return(value) | ExprKind::Break(value) => self.expr(value, Sink::Stored),
            ExprKind::Operation(operation) => self.operation(operation, sink),
            _ => expr.children().for_each(|child| self.expr(child, sink)),
        }
    }

    fn operation(&mut self, operation: &Operation, sink: Sink) {
        let (op, value_start) = (&operation.site.op, self.uses.count);
        let steps = op.path().map_or(&[][..], |path| &path.steps);
        let inner = match op {
            Op::Closure(link) => {
                for (number, captured) in operation.operands.iter().enumerate() {
                    local_of(captured)
                        .inspect(|&id| self.uses.add(id, None, Act::Capture(link.index, number)));
                }
                return;
            }
            Op::Binary(op) if op.is_comparison() => Sink::Tested,
            Op::Unary(_) | Op::Binary(_) | Op::Interpolate => sink,
            Op::Array | Op::Map(_) => Sink::Stored,
            Op::Assign(path, _) if path.index_count() > 0 => Sink::Stored,
            Op::Assign(..) => Sink::Copied,
            Op::Call(callee) | Op::Method(_, callee) => match callee.name.as_str() {
                "print" | "debug" => Sink::Tested,
                "push" | "insert" | "pad" | "set" | "append" => Sink::Stored,
                _ if sink == Sink::Tested => sink,
                _ => Sink::Passed,
            },
            _ => Sink::Passed,
        };
        operation.operands.iter().for_each(|operand| self.expr(operand, inner));
        let Some(root) = &operation.root else { return };
        let sink = if matches!(op, Op::Read(_)) { sink } else { inner.min(Sink::Passed) };
        let Some(local) = local_of(root) else { return self.expr(root, sink) };
        let (part, position) = match steps.first() {
            Some(Step::Member(member)) => (Some(member.name.clone()), member.position),
            Some(Step::Index { .. }) => (Some(Text::new()), root.position),
            None => (None, root.position),
        };
        if !self.local_writes.contains(&Rc::as_ptr(&operation.site)) {
            return self.uses.add(local, part, Act::Read(sink));
        }
        let locals = &self.function.locals;
        let is_time =
            |expr: &Expr| local_of(expr).is_some_and(|id| matches!(&*locals[id.0].name, "dt" | "delta"));
        let is_timed = operation.operands.iter().any(|operand| operand.any(&mut &is_time));
        let part = part.or_else(|| matches!(op, Op::Method(..)).then(Text::new));
        self.uses.add(local, part, Act::Write { position, is_timed, value_start });
    }
}
