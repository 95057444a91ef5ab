//! Reading along a path: fields, properties, components and items in place.

use cranelift_codegen::ir::types::{I8, I64};

use super::branching::Exit;
use super::emitter::Emitter;
use super::items::Trail;
use super::operand::{Address, Operand, Plain, Register, SLOT_BYTES};
use super::types::Type;
use super::{boundary, shortcuts};
use crate::ir::{Expr, ExprKind, Member, Operation, Path, Step};
use crate::{Instance, Kind, Kinds, Native, Value};

/// What the first step from `this` is, where that is known.
#[derive(Clone, Copy)]
pub(super) enum Own<'a> {
    Field(usize),
    Property(&'a Member, &'a Native),
}

/// What a step from some node is likely to be.
#[derive(Clone, Copy)]
pub(super) enum Guess<'a> {
    Field(Type),
    Property(&'a Native),
    Child,
}

/// Children are named with a capital by custom, and fields are not.
pub(super) fn names_child(member: &Member) -> bool {
    member.getters.is_empty() && member.name.starts_with(char::is_uppercase)
}

fn properties(member: &Member) -> impl Iterator<Item = &Native> + Clone {
    member
        .getters
        .iter()
        .map(|getter| &**getter)
        .filter(|getter| getter.node_types != 0 && !getter.outlives_node)
}

/// What the member of a node is likely to be, going by its name alone.
pub(super) fn guesses_by_name(member: &Member) -> Vec<Guess<'_>> {
    if names_child(member) {
        return vec![Guess::Child];
    }
    let is_everywhere = properties(member).any(|getter| getter.is_on_node(0));
    let field = (!is_everywhere).then_some(Guess::Field(Type::ANY));
    properties(member).take(2).map(Guess::Property).chain(field).collect()
}

/// What is left of a path to read.
#[derive(Clone, Copy)]
struct Stretch<'a, 'i> {
    path: &'a Path,
    start: Operand<'a>,
    first: usize,
    end: usize,
    /// The slot for the result. The indices have those after it.
    frame: usize,
    indices: &'i [Operand<'a>],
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

    /// What the path's first step is, if it starts at `this`. The code fails here on a field with no value yet.
    pub fn own_member(&mut self, root: &Expr, path: &'a Path) -> Option<Own<'a>> {
        let Step::Member(member) = path.steps.first().filter(|_| self.is_this(root))? else { return None };
        let binding = &self.subject.this.binding;
        let Some(index) = binding.unit.field(&member.name) else {
            let node_type = binding.node_type?;
            let getter = member.getters.iter().find(|getter| getter.is_reserved_on(node_type))?;
            return Some(Own::Property(member, getter));
        };
        if binding.unit.fields[index].default.get().is_none() {
            let is_waiting = self.load(I8, self.this, Instance::WAITING_OFFSET as i32);
            self.when(is_waiting, true, |this| {
                let words = [this.this, this.pointer(member), this.word(index as i64)];
                this.call_checked(boundary::require_value as *const (), &words, member.position);
            });
        }
        Some(Own::Field(index))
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
    fn own_value(&mut self, own: Own<'a>) -> Operand<'a> {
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

    /// What `node.member` is likely to be, going by the node that the operand holds now, or else by the name.
    pub fn guesses(&self, node: Operand<'a>, member: &'a Member) -> Vec<Guess<'a>> {
        let (vm, ty) = (self.subject.vm, node.ty());
        if !ty.likely.contains(Kind::Node)
            || !self.is_worth_guessing(ty)
            || (ty.is_unknown() && member.axis.is_some())
        {
            return Vec::new();
        }
        let Some(Value::Node(sample)) = node.sample() else { return guesses_by_name(member) };
        let field = vm
            .instance(sample)
            .and_then(|instance| Some(instance.field(instance.unit().field(&member.name)?)));
        if field.is_none() && names_child(member) {
            return vec![Guess::Child];
        }
        let node_type = vm.host().node_type(sample).ok();
        let property = properties(member)
            .filter(|getter| node_type.is_some_and(|node_type| getter.is_on_node(node_type)));
        field
            .map(|field| Guess::Field(Type::probably(field.kind().only())))
            .into_iter()
            .chain(property.map(Guess::Property))
            .collect()
    }

    /// Where the node's field is, if its script has that one.
    pub fn node_field(&mut self, node: Operand<'a>, member: &Member, otherwise: &mut Exit) -> Address {
        let words = [self.vm, self.node_register(node, otherwise), self.pointer(member)];
        let base = self.call_for_word(shortcuts::node_field as *const (), &words);
        self.require(base, otherwise);
        Address { base, offset: 0 }
    }

    pub fn node_child(&mut self, node: Operand<'a>, member: &Member, otherwise: &mut Exit) -> Operand<'a> {
        let words = [self.vm, self.node_register(node, otherwise), self.pointer(member)];
        let child = self.call_for_word(shortcuts::node_child as *const (), &words);
        self.require(child, otherwise);
        Operand::Plain(Plain::Node(child))
    }

    /// The operand as a node that has the property.
    pub fn node_with(
        &mut self,
        node: Operand<'a>,
        member: &Member,
        getter: &Native,
        otherwise: &mut Exit,
    ) -> Operand<'a> {
        let words = [self.vm, self.node_register(node, otherwise), self.pointer(getter)];
        let has_it = self.call(shortcuts::has_property as *const (), &words);
        self.require(has_it, otherwise);
        if getter.hideable_on != 0 {
            let words = [words[0], words[1], self.pointer(member)];
            let is_hidden = self.call(shortcuts::is_hidden as *const (), &words);
            self.forbid(is_hidden, otherwise);
        }
        Operand::Plain(Plain::Node(words[1]))
    }

    fn node_register(&mut self, node: Operand<'a>, otherwise: &mut Exit) -> Register {
        let Plain::Node(node) = self.narrow(node, Kind::Node, otherwise).plain() else {
            unreachable!("it may be a node")
        };
        node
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
        let (spare, end) = (self.top(), path.steps.len());
        let (start, first) = match self.own_member(root, path) {
            Some(own) => (self.own_value(own), 1),
            None if path.steps.is_empty() => (self.expr(root), 0),
            None => (self.root(root), 0),
        };
        let whole = Stretch { path, start, first, end, frame, indices };
        let value =
            match self.node_among_items(start, &path.steps[first..], indices).map(|(_, split)| first + split)
            {
                // As in `enemies[i].position`: first the item, and then the rest as from any node.
                Some(split) => {
                    let start = self.stretch(Stretch { end: split, ..whole });
                    let rest =
                        Stretch { path, start, first: split, end, frame: self.reserve(false), indices: &[] };
                    let value = self.stretches(rest);
                    self.own(value, frame)
                }
                None => self.stretches(whole),
            };
        self.slots.truncate(spare);
        value
    }

    fn stretches(&mut self, whole: Stretch<'a, '_>) -> Operand<'a> {
        let Stretch { path, mut start, mut first, end, frame, .. } = whole;
        // A step from a node gives a value of its own, from which the rest may again be done in place.
        while first + 1 < end
            && let Step::Member(_) = path.steps[first]
            && start.ty().likely == Kind::Node.only()
        {
            let frame = self.reserve(false);
            start = self.stretch(Stretch { path, start, first, end: first + 1, frame, indices: &[] });
            first += 1;
        }
        match start {
            Operand::Owned { .. } if first == end => self.own(start, frame),
            _ if first == end => start,
            _ => self.stretch(Stretch { start, first, ..whole }),
        }
    }

    /// Tries what it is likely to be: a component, a length, a node's member, an item.
    fn stretch(&mut self, stretch: Stretch<'a, '_>) -> Operand<'a> {
        let Stretch { start, frame, .. } = stretch;
        let [Step::Member(member)] = &stretch.path.steps[stretch.first..stretch.end] else {
            return self.read_item(stretch);
        };
        let rest = |this: &mut Self| this.read_item(stretch);
        if member.name == "len" {
            return self.length(frame, start, rest);
        }
        if let (Some(axis), true) = (member.axis, start.ty().likely.contains(Kind::Vector)) {
            let attempt = |this: &mut Self, (), next: &mut Exit, _: &mut Exit| {
                component(this.narrow(start, Kind::Vector, next), Some(axis))
            };
            return self.speculate(frame, [()], attempt, rest);
        }
        let attempt = |this: &mut Self, guess, next: &mut Exit, _: &mut Exit| match guess {
            Guess::Field(ty) => {
                Operand::Borrowed { address: this.node_field(start, member, next), ty, sample: None }
            }
            Guess::Property(getter) => {
                let node = this.node_with(start, member, getter, next);
                this.call_native(getter, this.top(), &[node], member.position)
            }
            Guess::Child => this.node_child(start, member, next),
        };
        self.speculate_warmly(
            frame,
            self.guesses(start, member),
            attempt,
            start.ty().likely.contains(Kind::Map),
            rest,
        )
    }

    fn read_item(&mut self, stretch: Stretch<'a, '_>) -> Operand<'a> {
        let Stretch { path, start, first, end, frame, indices } = stretch;
        let steps = &path.steps[first..end];
        let trail = self.trail(start, steps, indices);
        let likely = match (steps.last(), &trail) {
            (_, Some(Trail { axis: None, likely, .. })) if *likely != Kinds::ANY => *likely,
            (Some(Step::Member(member)), _) => likely_member(member),
            _ => Kinds::ANY,
        };
        let general = |this: &mut Self| {
            let start_address = this.locate(start, this.top());
            let (steps, range) = (this.pointer(path), this.word((first << 32 | end) as i64));
            let words = [
                steps,
                range,
                this.address(start_address),
                this.fill_frame(frame, indices),
                this.word(indices.len() as i64),
            ];
            this.call_checked(boundary::read as *const (), &words, rhai::Position::NONE);
            this.release(start);
            this.outcome(frame, Kinds::ANY, likely)
        };
        let Some(trail) = trail else { return general(self) };
        let find = |this: &mut Self, otherwise: &mut Exit| this.find_item(start, &trail, false, otherwise);
        let load = |this: &mut Self, kind, item, next: &mut Exit, _: &mut Exit| {
            let value = this.item_value(item, kind, (start, frame, likely), next);
            this.release(start);
            this.release_keys(&trail);
            component(value, trail.axis)
        };
        self.at_item(
            frame,
            trail.kinds().map(Some).chain(trail.axis.is_none().then_some(None)),
            find,
            load,
            general,
        )
    }

    /// The length of an array or a string.
    pub fn length(
        &mut self,
        frame: usize,
        value: Operand<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let attempt = |this: &mut Self, kind, next: &mut Exit, _: &mut Exit| {
            let length = if kind == Kind::Array {
                let items = this.contents_of(value, kind, false, next);
                this.length_of(items)
            } else {
                let text = this.text_of(value, next);
                this.call_for_word(shortcuts::count_characters as *const (), &[text])
            };
            this.release(value);
            Operand::Plain(Plain::Int(length))
        };
        self.speculate(
            frame,
            [Kind::Array, Kind::Text].into_iter().filter(|&kind| value.ty().likely.contains(kind)),
            attempt,
            general,
        )
    }
}

fn component(value: Operand, axis: Option<usize>) -> Operand {
    match (value, axis) {
        (Operand::Plain(Plain::Vector(x, y)), Some(axis)) => Operand::Plain(Plain::Float([x, y][axis])),
        _ => value,
    }
}

/// A name hints at a kind: `position` is probably a node's, and so a vector.
fn likely_member(member: &Member) -> Kinds {
    match member.name.as_str() {
        "x" | "y" => Kinds::NUMBER,
        "len" => Kind::Int.only(),
        _ => Type::probably(member.getters.iter().map(|getter| getter.returns).collect()).likely,
    }
}
