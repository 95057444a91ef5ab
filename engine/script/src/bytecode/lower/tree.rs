//! For lowering an operation as another tree, which does the same more quickly.

use std::rc::Rc;

use rhai::Position;

use crate::ir::{Expr, ExprKind, LocalId, Op, Operation, Site};
use crate::{Kind, Value};

/// The most new locals that such a tree declares.
pub(super) const LOCALS: usize = 5;

/// Makes expressions at one position.
pub(super) struct Tree(pub Position);

impl Tree {
    pub fn of(&self, kind: ExprKind) -> Expr {
        Expr { kind, position: self.0 }
    }

    pub fn literal(&self, value: Value) -> Expr {
        self.of(ExprKind::Literal(value))
    }

    pub fn nothing(&self) -> Expr {
        self.literal(Value::Unit)
    }

    pub fn local(&self, id: LocalId) -> Expr {
        self.of(ExprKind::Local(id))
    }

    pub fn declare(&self, id: LocalId, value: Expr) -> Expr {
        self.of(ExprKind::Let(id, Box::new(value)))
    }

    pub fn block<const N: usize>(&self, all: [Expr; N]) -> Expr {
        self.of(ExprKind::Block(all.into()))
    }

    pub fn choose(&self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        self.of(ExprKind::If(Box::new([condition, then, otherwise])))
    }

    pub fn is(&self, kind: Kind, id: LocalId) -> Expr {
        self.operation(Op::Is(kind), vec![self.local(id)], None)
    }

    pub fn operation(&self, op: Op, operands: Vec<Expr>, root: Option<Expr>) -> Expr {
        self.of(ExprKind::Operation(Box::new(Operation {
            site: Rc::new(Site { op, position: self.0 }),
            operands,
            root,
        })))
    }
}
