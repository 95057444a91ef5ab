//! A function that has `await`, as data: a position and registers. It clones, hashes and moves to new code.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_problem::Place;

use super::{Binding, Instance, Specialization, Vm};
use crate::bytecode::{AwaitPoint, Holder};
use crate::{FunctionRef, Handle, HandleKind, Node, Value};

/// What a variable holds if an edit has declared it above the `await` that its function is at.
pub(crate) const UNSET: Handle = Handle { kind: &HandleKind { name: "unset" }, id: 0 };

#[derive(Clone)]
pub struct Coroutine {
    pub(crate) function: Rc<Specialization>,
    /// The one that `function` is specialized for.
    pub(crate) binding: Rc<Binding>,
    pub(crate) node: Node,
    pub(crate) registers: Box<[Value]>,
    /// The index of the `await` that it is at. `None` before its start.
    pub(crate) point: Option<u32>,
}

/// How far a [`Coroutine`] has come.
pub enum Progress {
    /// With the operand of its `await`.
    Waits(Value),
    Returned(Value),
}

impl Coroutine {
    /// It takes the inputs.
    pub(crate) fn of(function: Rc<Specialization>, this: &Instance, inputs: &mut [Value]) -> Self {
        let inputs = inputs.iter_mut().map(Value::take).chain(std::iter::repeat_with(Value::default));
        let registers = inputs.take(function.chunk.registers).collect();
        Self { function, binding: this.binding.clone(), node: this.node(), registers, point: None }
    }

    /// A call with no arguments that has not started.
    pub fn new(function: &FunctionRef, this: &Instance) -> Self {
        Self::of(this.binding.specialization(function), this, &mut [])
    }

    /// What `this` is.
    pub fn node(&self) -> Node {
        self.node
    }

    /// As a call stack shows its function.
    pub fn title(&self) -> String {
        self.function.function.title()
    }

    pub(crate) fn await_point(&self) -> Option<&AwaitPoint> {
        Some(&self.function.chunk.awaits[self.point? as usize])
    }

    /// Of the `await` that it is at.
    pub fn place(&self) -> Place {
        let function = &self.function.function;
        function.unit.place(self.await_point().map_or(function.position, |point| point.site.position))
    }

    /// All that it holds.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        let saved = self.await_point().into_iter().flat_map(|point| &point.saved);
        saved.map(|saved| &self.registers[saved.register as usize])
    }

    /// Its variables, in the order of their declarations.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Value)> {
        let saved = self.await_point().into_iter().flat_map(|point| &point.saved);
        saved.zip(self.values()).filter_map(|(saved, value)| match (&saved.holder, value) {
            (_, Value::Handle(handle)) if *handle == UNSET => None,
            (Holder::Variable { name, .. }, _) => Some((name.as_str(), value.clone().into_content())),
            _ => None,
        })
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        (self.function.function.name.as_str(), self.node, self.point).hash(hasher);
        self.values().for_each(|value| vm.hash_value(value, hasher));
    }
}
