//! Assignments: to locals, fields, properties, components and items in place.

use super::branching::Exit;
use super::emitter::{Emitter, Home};
use super::operand::{Address, Operand, Plain};
use super::reads::{Guess, Own, guesses_by_name, names_child};
use super::shortcuts;
use super::types::{PLAIN, Type, inline_cases, inline_result, result_kinds};
use crate::ir::{BinaryOp, ExprKind, LocalId, Member, Operation, Path, Step};
use crate::{Kind, Kinds, Native};

/// `= value` or `op= value`, on a whole value or one component of it.
#[derive(Clone, Copy)]
struct Change<'a> {
    op: Option<BinaryOp>,
    axis: Option<usize>,
    value: Operand<'a>,
}

/// The kinds of the target before, of the value, and of the target after.
type Case = [Kind; 3];

/// What is assigned to, where that is not an item.
#[derive(Clone, Copy)]
enum Target<'a> {
    Local(LocalId, Operand<'a>),
    OwnField(usize, Operand<'a>),
    Field {
        node: Operand<'a>,
        member: &'a Member,
        ty: Type,
    },
    /// With `is_sure`, the node is known to have it.
    Property {
        node: Operand<'a>,
        member: &'a Member,
        getter: &'a Native,
        setter: &'a Native,
        is_sure: bool,
    },
}

impl<'a> Change<'a> {
    /// The likely cases for a target of that type.
    fn cases(self, target: Type) -> Vec<Case> {
        let part = match self.axis {
            Some(_) if !target.likely.contains(Kind::Vector) => return Vec::new(),
            Some(_) => Type::exactly(Kind::Float),
            None => target,
        };
        let value = self.value.ty();
        let mut cases: Vec<Case> = match self.op {
            Some(op) => inline_cases(op, part, value)
                .into_iter()
                .filter_map(|[a, b]| Some([a, b, inline_result(op, a, b)?]))
                .collect(),
            None => {
                let same = (part.likely & value.likely & PLAIN)
                    .iter()
                    .filter(|&kind| kind != Kind::Unit)
                    .map(|kind| [kind; 3]);
                let to_float = part.likely.contains(Kind::Float)
                    && value.likely.contains(Kind::Int)
                    && !part.is_unknown();
                same.chain(to_float.then_some([Kind::Float, Kind::Int, Kind::Int])).take(3).collect()
            }
        };
        if self.axis.is_some() {
            cases.retain(|&[.., after]| Kinds::NUMBER.contains(after));
            cases.iter_mut().for_each(|case| *case = [Kind::Vector, case[1], Kind::Vector]);
        }
        cases
    }

    /// Those of them that this target takes.
    fn cases_for(self, target: Target<'a>) -> Vec<Case> {
        let keeps_kind =
            |&[before, _, after]: &Case| before == after || (before, after) == (Kind::Float, Kind::Int);
        let mut cases = self.cases(match target {
            Target::Local(_, held) | Target::OwnField(_, held) => held.ty(),
            Target::Field { ty, .. } => ty,
            Target::Property { getter, .. } => Type::of(getter.returns),
        });
        cases.retain(|case| match target {
            Target::Local(..) => true,
            // A tunable keeps its type, and another node's field may be one.
            Target::OwnField(_, held) => held.ty().plain().is_none() || keeps_kind(case),
            Target::Field { .. } => keeps_kind(case),
            Target::Property { setter, .. } => setter.parameters[1].kinds.contains(case[2]),
        });
        // A string is replaced or added to, in a local or a field of this node.
        if let (Target::Local(_, held) | Target::OwnField(_, held), None | Some(BinaryOp::Add), None) =
            (target, self.op, self.axis)
            && [held.ty(), self.value.ty()].iter().all(|ty| ty.likely.contains(Kind::Text))
            && !(held.ty().is_unknown() && self.value.ty().is_unknown())
        {
            cases.push([Kind::Text; 3]);
        }
        cases
    }
}

fn property<'a>(
    node: Operand<'a>,
    member: &'a Member,
    getter: &'a Native,
    is_sure: bool,
) -> Option<Target<'a>> {
    let setter =
        crate::operate::setter(member, getter).filter(|setter| setter.parameters[1].refine.is_none())?;
    let is_direct = Type::of(getter.returns).plain().is_some() && getter.as_assigned.is_none();
    is_direct.then_some(Target::Property { node, member, getter, setter, is_sure })
}

/// The steps without a last `.x` or `.y`, and that.
fn split_axis(steps: &[Step]) -> (&[Step], Option<usize>) {
    match steps {
        [rest @ .., Step::Member(Member { axis: Some(axis), .. })] => (rest, Some(*axis)),
        _ => (steps, None),
    }
}

/// The members that the steps go through, if they all seem to be children.
fn as_children(steps: &[Step]) -> Option<Vec<&Member>> {
    steps
        .iter()
        .map(|step| match step {
            Step::Member(member) if names_child(member) => Some(member),
            _ => None,
        })
        .collect()
}

impl<'a> Emitter<'a, '_> {
    pub fn set_local(&mut self, local: LocalId, value: Operand<'a>) {
        self.widen(local, value.ty());
        match self.homes[local.0] {
            Some(Home::Registers(kind, variables)) if value.ty().plain() == Some(kind) => {
                variables
                    .into_iter()
                    .zip(value.plain().registers())
                    .for_each(|(variable, register)| self.builder.def_var(variable, register));
            }
            Some(Home::Slot(slot)) => self.replace(self.slot(slot), self.local_type(local), value),
            // The local has just widened, and this pass will be made again.
            _ => {}
        }
    }

    /// Puts a value where one of that type is.
    fn replace(&mut self, address: Address, held: Type, value: Operand<'a>) {
        // It may be borrowed from that very place.
        let value = if let Operand::Borrowed { .. } = value { self.own(value, self.top()) } else { value };
        self.release_at(address, held);
        self.put_at(value, address);
    }

    pub fn assign(&mut self, operation: &'a Operation, path: &'a Path, op: Option<BinaryOp>) -> Operand<'a> {
        let Some(root) = &operation.root else { return Operand::UNIT };
        let (frame, operands) = (self.top(), self.operands(&operation.operands, Some(root)));
        let (value, indices) = (operands[0], &operands[1..]);
        let local = match root.kind {
            ExprKind::Local(local) if !self.is_cell(local) && path.constant.is_none() => Some(local),
            _ => None,
        };
        if let (Some(local), None, true) = (local, op, path.steps.is_empty()) {
            self.set_local(local, value);
            return Operand::UNIT;
        }

        let start = self.root(root);
        let becomes = match op.filter(|_| path.steps.is_empty()) {
            Some(op) => Type {
                possible: result_kinds(op, start.ty().possible, value.ty().possible),
                likely: Kinds::NONE,
            },
            None if path.steps.is_empty() => value.ty(),
            None => Type::NEVER,
        };
        let general = |this: &mut Self| {
            this.operate_on_root(operation, frame, &operands, start, becomes);
            Operand::UNIT
        };

        // What the path starts from, if it can be changed in place, and the steps after that.
        let own = self.own_member(root, path);
        let (whole, steps) = match (own, local) {
            (Some(Own::Property(member, getter)), _) => {
                (property(start, member, getter, true), &path.steps[1..])
            }
            (Some(Own::Field(index)), _) => {
                (Some(Target::OwnField(index, self.field(index))), &path.steps[1..])
            }
            (None, local) => (local.map(|local| Target::Local(local, start)), &path.steps[..]),
        };
        let (held, (inner, axis)) = (
            if let Some(Target::Local(_, held) | Target::OwnField(_, held)) = whole {
                Some(held)
            } else {
                None
            },
            split_axis(steps),
        );
        // As in `enemies[i].hp`, the steps after the last index may start from a node.
        let (to_node, inner) = held
            .and_then(|held| self.node_among_items(held, inner, indices))
            .map_or((None, inner), |(trail, split)| (Some(trail), &inner[split..]));
        // `this` and `scene` are nodes too, though nothing holds them.
        let node =
            held.or((own.is_none() && matches!(start, Operand::Plain(Plain::Node(_)))).then_some(start));
        let children = inner.split_last().and_then(|(_, before)| as_children(before));
        let targets: Vec<_> = match (inner, node, &children) {
            ([], ..) => whole.into_iter().collect(),
            ([.., Step::Member(member)], Some(node), Some(children)) => {
                let target = |guess| match guess {
                    Guess::Field(ty) => Some(Target::Field { node, member, ty }),
                    Guess::Property(getter) => property(node, member, getter, false),
                    Guess::Child => None,
                };
                let guesses = match children.first() {
                    _ if to_node.is_some() => guesses_by_name(member),
                    None => self.guesses(node, member),
                    Some(&first) if matches!(self.guesses(node, first)[..], [Guess::Child]) => {
                        guesses_by_name(member)
                    }
                    Some(_) => Vec::new(),
                };
                guesses.into_iter().filter_map(target).collect()
            }
            _ => Vec::new(),
        };
        let change = Change { op, axis, value };
        let cases = targets
            .into_iter()
            .flat_map(|target| change.cases_for(target).into_iter().map(move |case| (target, case)));
        let attempt = |this: &mut Self, (mut target, case), next: &mut Exit, give_up: &mut Exit| {
            if let Target::Field { node, .. } | Target::Property { node, .. } = &mut target {
                if let Some(trail) = &to_node {
                    let item = this.find_item(*node, trail, false, give_up);
                    let payload = this.item_payload(item, Kind::Node, give_up);
                    *node = Operand::Plain(this.load_payload(Kind::Node, payload));
                }
                for child in children.iter().flatten() {
                    *node = this.node_child(*node, child, give_up);
                }
            }
            this.assign_to(target, case, change, next, give_up);
            to_node.iter().for_each(|trail| this.release_keys(trail));
            Operand::UNIT
        };
        let may_be_item = !steps.is_empty() && held.is_some_and(|held| held.ty().likely.contains(Kind::Map));
        self.speculate_warmly(frame, cases, attempt, may_be_item, |this| match held {
            Some(held) => this.assign_item(frame, held, steps, indices, change, general),
            None => general(this),
        })
    }

    fn assign_to(
        &mut self,
        target: Target<'a>,
        [before, given, _]: Case,
        change: Change<'a>,
        next: &mut Exit,
        give_up: &mut Exit,
    ) {
        let value = self.narrow(change.value, given, next);
        let (held, address) = match target {
            Target::Local(local, held) => (
                held,
                if let Some(Home::Slot(slot)) = self.homes[local.0] { Some(self.slot(slot)) } else { None },
            ),
            Target::OwnField(index, held) => (held, Some(self.field_address(index))),
            Target::Field { node, member, ty } => {
                let address = self.node_field(node, member, next);
                (Operand::Borrowed { address, ty, sample: None }, Some(address))
            }
            Target::Property { node, member, getter, setter, is_sure } => {
                let (node, spare) =
                    (if is_sure { node } else { self.node_with(node, member, getter, next) }, self.top());
                let is_replaced = change.op.is_none() && change.axis.is_none();
                let held = if is_replaced {
                    Plain::Unit
                } else {
                    self.call_native(getter, spare, &[node], member.position).plain()
                };
                let after = self.changed(change, held, value.plain(), give_up);
                self.call_native(setter, spare, &[node, Operand::Plain(after)], member.position);
                return;
            }
        };
        let held = self.narrow(held, before, next);
        if let (Kind::Text, Some(address)) = (before, address) {
            return self.assign_text(address, change.op, value, give_up);
        }
        let mut after = self.changed(change, held.plain(), value.plain(), give_up);
        match target {
            Target::Local(local, _) if address.is_none() => {
                return self.set_local(local, Operand::Plain(after));
            }
            Target::Local(local, _) => self.widen(local, Type::exactly(after.kind())),
            _ if (before, after.kind()) == (Kind::Float, Kind::Int) => {
                after = Plain::Float(self.float(after))
            }
            _ => {}
        }
        // What it held owns nothing, so there is nothing to release.
        match address {
            Some(address) if after.kind() == before => self.store_payload(after, address),
            Some(address) => self.store_plain(after, address),
            None => {}
        }
    }

    fn assign_text(
        &mut self,
        address: Address,
        op: Option<BinaryOp>,
        value: Operand<'a>,
        give_up: &mut Exit,
    ) {
        if op.is_none() {
            return self.replace(address, Type::exactly(Kind::Text), value);
        }
        let (more, text) = (self.locate(value, 0), self.address(address));
        let more = self.address(more);
        let is_itself = self.are_same(more, text);
        self.forbid(is_itself, give_up);
        let words = [text, self.address(Address { base: more, offset: super::operand::PAYLOAD })];
        let is_done = self.call(shortcuts::append as *const (), &words);
        self.require(is_done, give_up);
        self.release(value);
    }

    /// Only where the item keeps its kind, so that its payload alone changes.
    fn assign_item(
        &mut self,
        frame: usize,
        whole: Operand<'a>,
        steps: &'a [Step],
        indices: &[Operand<'a>],
        change: Change<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let Some(trail) = self.trail(whole, steps, indices) else { return general(self) };
        let change = Change { axis: trail.axis, ..change };
        // With no hint from the items, the value's kind is one.
        let kinds = super::items::in_place(if trail.likely == Kinds::ANY && change.op.is_none() {
            change.value.ty().likely
        } else {
            trail.likely
        });
        let cases = kinds.filter_map(|kind| {
            change.cases(Type::exactly(kind)).into_iter().find(|&[before, _, after]| before == after)
        });
        let find = |this: &mut Self, otherwise: &mut Exit| this.find_item(whole, &trail, true, otherwise);
        let store = |this: &mut Self, [kind, given, _]: Case, item, next: &mut Exit, give_up: &mut Exit| {
            let payload = this.item_payload(item, kind, next);
            let (before, value) =
                (this.load_payload(kind, payload), this.narrow(change.value, given, give_up).plain());
            let after = this.changed(change, before, value, give_up);
            after
                .registers()
                .zip([0, 8])
                .for_each(|(register, offset)| this.store(register, payload.base, payload.offset + offset));
            this.release_keys(&trail);
            Operand::UNIT
        };
        self.at_item(frame, cases, find, store, general)
    }

    /// What the target becomes.
    fn changed(&mut self, change: Change, before: Plain, value: Plain, give_up: &mut Exit) -> Plain {
        let mut apply =
            |this: &mut Self, part| change.op.map_or(value, |op| this.calculate(op, part, value, give_up));
        let (Plain::Vector(x, y), Some(axis)) = (before, change.axis) else { return apply(self, before) };
        let mut components = [x, y];
        let component = apply(self, Plain::Float(components[axis]));
        components[axis] = self.float(component);
        Plain::Vector(components[0], components[1])
    }
}
