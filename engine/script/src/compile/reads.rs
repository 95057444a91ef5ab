//! Reading along a path: this node's fields and properties, components and items in place.

use cranelift_codegen::ir::types::I64;

use super::boundary;
use super::branching::Exit;
use super::emitter::{Address, Emitter, Operand, Plain, SLOT_BYTES};
use super::items::Shape;
use super::types::Type;
use crate::ir::{Expr, ExprKind, Member, Operation, Path, Step};
use crate::{Instance, Kind, Kinds, Native};

/// What the first step from `this` is, where that is known.
#[derive(Clone, Copy)]
pub(super) enum Own<'a> {
    Field(usize),
    Property(&'a Member, &'a Native),
}

impl<'a> Emitter<'a, '_> {
    /// Whether it is sure to be the node that the function runs on. A closure's `this` is not.
    pub fn is_this(&self, root: &Expr) -> bool {
        matches!(root.kind, ExprKind::This)
    }

    /// The root of a path: a local as it is held, or a value in the first free slot.
    pub fn root(&mut self, root: &'a Expr) -> Operand<'a> {
        let value = if let ExprKind::Local(local) = root.kind { self.local(local) } else { self.expr(root) };
        self.reserve(false);
        value
    }

    pub fn own_member(&self, root: &Expr, path: &'a Path) -> Option<Own<'a>> {
        let Step::Member(member) = path.steps.first().filter(|_| self.is_this(root))? else { return None };
        let binding = &self.subject.this.binding;
        let property = || {
            member
                .getters
                .iter()
                .find(|getter| binding.node_type.is_some_and(|node_type| getter.is_on_node(node_type)))
        };
        binding
            .unit
            .field(&member.name)
            .map(Own::Field)
            .or_else(|| property().map(|getter| Own::Property(member, getter)))
    }

    pub fn field_address(&mut self, index: usize) -> Address {
        Address {
            base: self.load(I64, self.this, Instance::FIELDS_OFFSET as i32),
            offset: index as i32 * SLOT_BYTES,
        }
    }

    pub fn field(&mut self, index: usize) -> Operand<'a> {
        let this = self.subject.this;
        let (sample, field) = (&this.fields[index], &this.unit().fields[index]);
        let ty = match field.default.get().filter(|_| field.tunable.is_some()) {
            Some(default) => Type::exactly(default.kind()),
            None => Type::probably(sample.kind().only()),
        };
        let address = self.field_address(index);
        self.borrowed(address, ty, Some(sample))
    }

    /// Its value, which is in the first free slot if it needs one.
    pub fn own_value(&mut self, own: Own<'a>) -> Operand<'a> {
        let value = match own {
            Own::Field(index) => self.field(index),
            Own::Property(member, getter) => {
                let this = self.this_node();
                self.call_native(getter, self.top(), &[this], member.position)
            }
        };
        self.reserve(false);
        value
    }

    pub fn read(&mut self, operation: &'a Operation, path: &'a Path) -> Operand<'a> {
        let (frame, indices) = (self.top(), self.operands(&operation.operands, operation.root.as_ref()));
        operation.root.as_ref().map_or(Operand::UNIT, |root| self.follow(root, path, frame, &indices))
    }

    /// The value at the end of the path. The indices have the slots after `frame`.
    pub fn follow(
        &mut self,
        root: &'a Expr,
        path: &'a Path,
        frame: usize,
        indices: &[Operand<'a>],
    ) -> Operand<'a> {
        let spare = self.top();
        let (start, first) = match self.own_member(root, path) {
            Some(own) => (self.own_value(own), 1),
            None if path.steps.is_empty() => (self.expr(root), 0),
            None => (self.root(root), 0),
        };
        let steps = &path.steps[first..];
        let Some(last) = steps.last() else {
            self.slots.truncate(spare);
            return if let Operand::Owned { .. } = start { self.own(start, frame) } else { start };
        };
        let shape = Shape::of(steps);
        let likely = match (last, &shape) {
            (Step::Member(member), _) => likely_member(member),
            (_, Some(shape)) => self.likely_item(start, shape),
            _ => Kinds::ANY,
        };
        let is_length = matches!(steps, [Step::Member(member)] if member.name == "len");
        let possible = match (start.ty().possible.single(), steps) {
            (Some(Kind::Array | Kind::Text), _) if is_length => Kind::Int.only(),
            _ => Kinds::ANY,
        };
        let general = |this: &mut Self| {
            let start_address = this.locate(start, spare);
            let (path, first, start_address) =
                (this.pointer(path), this.word(first as i64), this.address(start_address));
            let words = [
                path,
                first,
                start_address,
                this.fill_frame(frame, indices),
                this.word(indices.len() as i64),
            ];
            this.call_checked(boundary::read as *const (), &words, root.position);
            this.release(start);
            this.outcome(frame, possible, likely)
        };
        let component = |vector: Plain, axis: Option<usize>| match (vector, axis) {
            (Plain::Vector(x, y), Some(axis)) => Operand::Plain(Plain::Float([x, y][axis])),
            _ => Operand::Plain(vector),
        };
        let value = match shape {
            Some(Shape { indices: 0, axis }) => {
                let attempt = |this: &mut Self, kind, next: &mut Exit, _: &mut Exit| {
                    component(this.narrow(start, kind, next).plain(), axis)
                };
                self.speculate(frame, (start.ty().likely & Kind::Vector.only()).iter(), attempt, general)
            }
            Some(shape) => {
                let find =
                    |this: &mut Self, otherwise: &mut Exit| this.find_item(start, indices, false, otherwise);
                let load = |this: &mut Self, kind, payload, _: &mut Exit| {
                    let item = this.load_payload(kind, payload);
                    this.release(start);
                    component(item, shape.axis)
                };
                self.at_item(frame, self.kinds_to_index(start, &shape, indices), find, load, general)
            }
            None if is_length && self.subject.layout.is_some() => self.array_length(frame, start, general),
            None => general(self),
        };
        self.slots.truncate(spare);
        value
    }

    pub fn array_length(
        &mut self,
        frame: usize,
        array: Operand<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let attempt = |this: &mut Self, _, next: &mut Exit, _: &mut Exit| {
            let items = this.items_of(array, false, next);
            let length = this.length_of(items);
            this.release(array);
            Operand::Plain(Plain::Int(length))
        };
        self.speculate(frame, (array.ty().likely & Kind::Array.only()).iter(), attempt, general)
    }
}

/// A name hints at a kind: `position` is probably a node's, and so a vector.
fn likely_member(member: &Member) -> Kinds {
    match member.name.as_str() {
        "x" | "y" => Kind::Float.only(),
        "len" => Kind::Int.only(),
        _ => Type::probably(member.getters.iter().map(|getter| getter.returns).collect()).likely,
    }
}
