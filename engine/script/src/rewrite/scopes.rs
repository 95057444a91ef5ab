//! Locals, and how closures capture them.

use std::rc::Rc;

use rhai::ImmutableString;

use crate::ir::{ExprKind, Local, LocalId};
use crate::unit::Role;

/// The function being rewritten, last, and those around it.
#[derive(Default)]
pub(super) struct Scopes(Vec<Frame>);

pub(super) struct Frame {
    pub name: ImmutableString,
    role: Role,
    pub locals: Vec<Local>,
    /// In scope now, innermost last.
    pub visible: Vec<Variable>,
    pub this: Option<LocalId>,
    /// Each with the local of the function around that it captures.
    pub captures: Vec<(Variable, LocalId)>,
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
    /// Starts a function, inside the one being rewritten if there is one.
    pub fn open(&mut self, name: ImmutableString, role: Role) {
        self.0.push(Frame {
            name,
            role,
            locals: vec![],
            visible: vec![],
            this: None,
            captures: vec![],
            caught: vec![],
        });
    }

    pub fn close(&mut self) -> Frame {
        self.0.pop().expect("a function is open")
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.0.last_mut().expect("expressions are rewritten inside a function")
    }

    pub fn local(&mut self, id: LocalId) -> &Local {
        &self.frame().locals[id.0]
    }

    /// A local that the script cannot name.
    pub fn hidden(&mut self) -> LocalId {
        self.frame().add(Local { name: Default::default(), usage: Rc::default() })
    }

    pub fn declare(&mut self, name: &ImmutableString, is_constant: bool) -> LocalId {
        let frame = self.frame();
        let id = frame.add(Local { name: name.into(), usage: Rc::default() });
        frame.visible.push(Variable { id, is_constant });
        id
    }

    pub fn caught(&mut self) -> &mut Vec<LocalId> {
        &mut self.frame().caught
    }

    pub fn is_in_initializer(&self) -> bool {
        self.0.first().is_some_and(|frame| frame.role == Role::Initializer)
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
