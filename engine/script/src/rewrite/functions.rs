//! Functions and closures, from their parameters to a [`Function`].

use std::cell::{OnceCell, RefCell};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use rhai::{ImmutableString, Position};

use super::scopes::Frame;
use super::{Rewriter, body_of, operation};
use crate::ir::{Expr, ExprKind, Link, LocalId, Op};
use crate::limits;
use crate::unit::{Function, Role};

impl<'a> Rewriter<'a> {
    /// Runs `inside`, after which the locals that it declared are out of scope.
    pub(super) fn scoped<R>(&mut self, inside: impl FnOnce(&mut Self) -> R) -> R {
        let visible = self.scopes.frame().visible.len();
        let result = inside(self);
        self.scopes.frame().visible.truncate(visible);
        result
    }

    /// Adds to the [`Function::context`] of the closures that follow.
    pub(super) fn extend_context(&mut self, label: impl Hash) {
        let mut hasher = DefaultHasher::new();
        (self.context, label).hash(&mut hasher);
        self.context = hasher.finish();
    }

    /// Rewrites a value that is kept under that name.
    pub(super) fn labelled(&mut self, name: &str, value: &'a rhai::Expr) -> Expr {
        let around = self.context;
        self.extend_context(name);
        let value = self.expr(value);
        self.context = around;
        value
    }

    pub(super) fn function(
        &mut self,
        name: ImmutableString,
        role: Role,
        position: Position,
        parameters: &[ImmutableString],
        body: impl FnOnce(&mut Self) -> Expr,
    ) -> Function {
        self.function_and_captured(name, role, position, parameters, body).0
    }

    fn function_and_captured(
        &mut self,
        name: ImmutableString,
        role: Role,
        position: Position,
        parameters: &[ImmutableString],
        body: impl FnOnce(&mut Self) -> Expr,
    ) -> (Function, Vec<LocalId>) {
        self.scopes.open(name, role);
        let mut parameters: Vec<_> = parameters.iter().map(|name| self.scopes.declare(name, false)).collect();
        let mut body = body(self);

        // Only `let` makes a cell, so a parameter that needs one is passed under another name.
        let mut prologue = Vec::new();
        for parameter in &mut parameters {
            if self.scopes.local(*parameter).is_cell() {
                let cell = std::mem::replace(parameter, self.scopes.hidden());
                let passed = Expr { kind: ExprKind::Local(*parameter), position };
                prologue.push(Expr { kind: ExprKind::Let(cell, Box::new(passed)), position });
            }
        }
        if !prologue.is_empty() {
            prologue.push(body);
            body = Expr { kind: ExprKind::Block(prologue), position };
        }

        let Frame { name, locals, this, captures, .. } = self.scopes.close();
        if parameters.len() + captures.len() > limits::PARAMETERS {
            self.error(
                position,
                format!("a function may take or capture {} values at most", limits::PARAMETERS),
                None,
            );
        }
        let (captures, captured) = captures.into_iter().map(|(variable, outer)| (variable.id, outer)).unzip();
        let function = Function {
            name: name.into(),
            role,
            position,
            locals,
            this,
            captures,
            parameters,
            waits: body.any(&mut Expr::is_await),
            body,
            context: self.context,
            fingerprint: OnceCell::new(),
            live: Rc::new(()),
            successor: RefCell::new(None),
        };
        (function, captured)
    }

    /// Rhai passes what it takes a closure to capture as its first `outer_names` parameters.
    pub(super) fn closure(&mut self, name: &str, outer_names: usize, position: Position) -> Expr {
        let Some(&definition) = self.closures.get(name) else {
            return self.error(position, "Rhai's parser lost this closure", None);
        };
        let around = self.scopes.frame().name.clone();
        let parameters = &definition.params[outer_names..];
        let (function, captured) =
            self.function_and_captured(around, Role::Closure, position, parameters, |this| {
                this.block(body_of(definition))
            });
        let link = Link { unit: self.unit.clone(), index: self.add_unnamed(function), is_virtual: false };
        let captured = captured.into_iter().map(|id| Expr { kind: ExprKind::Local(id), position }).collect();
        operation(Op::Closure(link), position, captured, None)
    }
}
