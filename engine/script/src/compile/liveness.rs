//! After which statement each local is last used.
//!
//! A local that shares an array, or holds one of its items, makes a change to that array cost a copy. Letting
//! go of it as early as can be spares that.

use rustc_hash::FxHashMap;

use crate::ir::{Expr, ExprKind, LocalId};
use crate::unit::Function;

/// By a statement's address.
pub(super) type LastUses = FxHashMap<*const Expr, Vec<LocalId>>;

struct Scan<'a> {
    /// The statements around, each with the number of loops around it.
    open: Vec<(&'a Expr, usize)>,
    loops: usize,
    /// By local: how many statements and loops were around its declaration.
    declared: Vec<Option<(usize, usize)>>,
    last: Vec<Option<&'a Expr>>,
}

pub(super) fn last_uses(function: &Function) -> LastUses {
    let count = function.locals.len();
    let mut scan = Scan { open: Vec::new(), loops: 0, declared: vec![None; count], last: vec![None; count] };
    function
        .captures
        .iter()
        .chain(&function.parameters)
        .for_each(|input| scan.declared[input.0] = Some((0, 0)));
    scan.expr(&function.body, true);
    let mut uses = LastUses::default();
    for (local, statement) in
        scan.last.into_iter().enumerate().filter_map(|(local, last)| Some((local, last?)))
    {
        uses.entry(statement).or_default().push(LocalId(local));
    }
    uses
}

impl<'a> Scan<'a> {
    /// Within an operation, other operands may still be borrowed from a local, so nothing there `is_statement`.
    fn expr(&mut self, expr: &'a Expr, is_statement: bool) {
        match &expr.kind {
            // The innermost statement in its scope that no loop runs twice for one value of it.
            ExprKind::Local(local) => {
                let within = |(around, loops): (usize, usize)| {
                    self.open[around..].iter().rfind(|(_, depth)| *depth == loops)
                };
                self.last[local.0] = self.declared[local.0].and_then(within).map(|&(statement, _)| statement);
            }
            ExprKind::Block(statements) if is_statement => {
                for (index, statement) in statements.iter().enumerate() {
                    // The last one's value may be borrowed from the local.
                    let around = self.open.len();
                    self.open.extend((index + 1 < statements.len()).then_some((statement, self.loops)));
                    self.expr(statement, true);
                    self.open.truncate(around);
                    if let ExprKind::Let(local, _) = statement.kind {
                        self.declared[local.0] = Some((around, self.loops));
                    }
                }
            }
            ExprKind::Loop(repeat) => {
                self.loops += 1;
                if let crate::ir::LoopHead::For { item, .. } = repeat.head {
                    self.declared[item.0] = Some((self.open.len(), self.loops));
                }
                expr.children().for_each(|child| self.expr(child, is_statement));
                self.loops -= 1;
            }
            kind => {
                let is_statement =
                    is_statement && matches!(kind, ExprKind::If(_) | ExprKind::Try(_) | ExprKind::Let(..));
                expr.children().for_each(|child| self.expr(child, is_statement));
            }
        }
    }
}
