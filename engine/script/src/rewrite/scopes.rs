//! Locals, and how closures capture them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::{ImmutableString, Position};

use super::{Rewriter, body_of, operation};
use crate::ir::{Expr, ExprKind, Link, Local, LocalId, Op};
use crate::limits;
use crate::unit::{Function, Role};

/// The function being rewritten, last, and those around it.
#[derive(Default)]
pub(super) struct Scopes(Vec<Frame>);

struct Frame {
    name: ImmutableString,
    role: Role,
    locals: Vec<Local>,
    /// In scope now, innermost last.
    visible: Vec<Variable>,
    this: Option<LocalId>,
    /// Each with the local of the function around that it captures.
    captures: Vec<(Variable, LocalId)>,
    /// The errors of the `catch` blocks around.
    caught: Vec<LocalId>,
}

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub id: LocalId,
    pub is_constant: bool,
}

impl Frame {
    fn add(&mut self, local: Local) -> LocalId {
        self.locals.push(local);
        LocalId(self.locals.len() - 1)
    }
}

impl Scopes {
    fn frame(&mut self) -> &mut Frame {
        self.0.last_mut().expect("expressions are rewritten inside a function")
    }

    pub fn local(&mut self, id: LocalId) -> &Local {
        &self.frame().locals[id.0]
    }

    /// A local that the script cannot name.
    pub fn hidden(&mut self) -> LocalId {
        self.frame().add(Local { name: ImmutableString::new(), usage: Rc::default() })
    }

    pub fn declare(&mut self, name: &ImmutableString, is_constant: bool) -> LocalId {
        let frame = self.frame();
        let id = frame.add(Local { name: name.clone(), usage: Rc::default() });
        frame.visible.push(Variable { id, is_constant });
        id
    }

    pub fn caught(&mut self) -> &mut Vec<LocalId> {
        &mut self.frame().caught
    }

    pub fn is_in_initialiser(&self) -> bool {
        self.0.first().is_some_and(|frame| frame.role == Role::Initialiser)
    }

    pub fn this(&mut self) -> ExprKind {
        if self.frame().role != Role::Closure {
            return ExprKind::This;
        }
        let id = self.frame().this.unwrap_or_else(|| self.hidden());
        self.frame().this = Some(id);
        ExprKind::Local(id)
    }

    pub fn find(&mut self, name: &str) -> Option<Variable> {
        Self::find_in(&mut self.0, name)
    }

    fn find_in(frames: &mut [Frame], name: &str) -> Option<Variable> {
        let (frame, around) = frames.split_last_mut()?;
        let mut known = frame.visible.iter().rev().chain(frame.captures.iter().map(|(variable, _)| variable));
        if let Some(variable) = known.find(|variable| frame.locals[variable.id.0].name == name) {
            return Some(*variable);
        }
        let outer = Self::find_in(around, name)?;
        let local = around.last()?.locals[outer.id.0].clone();
        local.usage.captured.set(true);
        let variable = Variable { id: frame.add(local), ..outer };
        frame.captures.push((variable, outer.id));
        Some(variable)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .flat_map(|frame| frame.visible.iter().map(|variable| frame.locals[variable.id.0].name.as_str()))
    }
}

impl<'a> Rewriter<'a> {
    /// Runs `inside`, after which the locals that it declared are out of scope.
    pub(super) fn scoped<R>(&mut self, inside: impl FnOnce(&mut Self) -> R) -> R {
        let visible = self.scopes.frame().visible.len();
        let result = inside(self);
        self.scopes.frame().visible.truncate(visible);
        result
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
        let context = std::mem::take(&mut self.context);
        let empty = Frame {
            name,
            role,
            locals: vec![],
            visible: vec![],
            this: None,
            captures: vec![],
            caught: vec![],
        };
        self.scopes.0.push(empty);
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

        let Frame { name, locals, this, captures, .. } = self.scopes.0.pop().expect("pushed above");
        if parameters.len() + captures.len() > limits::PARAMETERS {
            self.error(
                position,
                format!("a function may take or capture {} values at most", limits::PARAMETERS),
                None,
            );
        }
        self.context.clone_from(&context);
        let (captures, captured) = captures.into_iter().map(|(variable, outer)| (variable.id, outer)).unzip();
        let function = Function {
            name,
            role,
            position,
            locals,
            this,
            captures,
            parameters,
            body,
            context,
            interpreted: OnceCell::new(),
            fingerprint: OnceCell::new(),
            last_version: RefCell::default(),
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
        let link = Link { unit: self.unit.clone(), index: self.add_unnamed(function) };
        let captured = captured.into_iter().map(|id| Expr { kind: ExprKind::Local(id), position }).collect();
        operation(Op::Closure(link), position, captured, None)
    }
}
