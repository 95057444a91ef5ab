//! Assignments: to locals, this node's fields and properties, components and items in place.

use super::branching::Exit;
use super::emitter::{Emitter, Home, Operand, Plain};
use super::items::Shape;
use super::reads::Own;
use super::types::{PLAIN, Type, inline_cases, inline_result, result_kinds};
use crate::ir::{BinaryOp, ExprKind, LocalId, Operation, Path};
use crate::{Kind, Kinds};

/// `= value` or `op= value`, on a whole value or one component of it.
#[derive(Clone, Copy)]
struct Change<'a> {
    op: Option<BinaryOp>,
    axis: Option<usize>,
    value: Operand<'a>,
}

/// The kinds of the target before, of the value, and of the target after.
type Case = [Kind; 3];

impl Change<'_> {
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
            Some(Home::Slot(slot)) => {
                // It may be borrowed from the local itself.
                let value =
                    if let Operand::Borrowed { .. } = value { self.own(value, self.top()) } else { value };
                self.release_slot(slot, self.local_type(local));
                self.put(value, slot);
            }
            // The local has just widened, and this pass will be made again.
            _ => {}
        }
    }

    pub fn assign(&mut self, operation: &'a Operation, path: &'a Path, op: Option<BinaryOp>) -> Operand<'a> {
        let Some(root) = &operation.root else { return Operand::UNIT };
        let (frame, operands) = (self.top(), self.operands(&operation.operands, Some(root)));
        let (value, indices) = (operands[0], &operands[1..]);
        let own = self.own_member(root, path);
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
        let Some(shape) = Shape::of(&path.steps[usize::from(own.is_some())..]) else { return general(self) };
        let change = Change { op, axis: shape.axis, value };
        match (own, local) {
            (Some(Own::Property(member, getter)), _) => {
                let setter = crate::operate::setter(member, getter)
                    .filter(|setter| setter.parameters[1].refine.is_none());
                let Some(setter) =
                    setter.filter(|_| indices.is_empty() && Type::of(getter.returns).plain().is_some())
                else {
                    return general(self);
                };
                let mut cases = change.cases(Type::of(getter.returns));
                cases.retain(|&[.., after]| setter.parameters[1].kinds.contains(after));
                let attempt = |this: &mut Self, [_, given, _]: Case, next: &mut Exit, give_up: &mut Exit| {
                    let (value, spare) = (this.narrow(value, given, next).plain(), this.top());
                    let is_replaced = op.is_none() && shape.axis.is_none();
                    let before = if is_replaced {
                        Plain::Unit
                    } else {
                        this.call_native(getter, spare, &[start], member.position).plain()
                    };
                    let after = this.changed(change, before, value, give_up);
                    this.call_native(setter, spare, &[start, Operand::Plain(after)], member.position)
                };
                self.speculate(frame, cases, attempt, general)
            }
            (Some(Own::Field(index)), _) => {
                let field = self.field(index);
                if !indices.is_empty() {
                    return self.assign_item(frame, field, &shape, indices, change, general);
                }
                let mut cases = change.cases(field.ty());
                cases.retain(|&[before, _, after]| {
                    field.ty().plain().is_none()
                        || before == after
                        || (before, after) == (Kind::Float, Kind::Int)
                });
                let attempt =
                    |this: &mut Self, [held, given, _]: Case, next: &mut Exit, give_up: &mut Exit| {
                        let (before, value) =
                            (this.narrow(field, held, next).plain(), this.narrow(value, given, next).plain());
                        let mut after = this.changed(change, before, value, give_up);
                        if (held, after.kind()) == (Kind::Float, Kind::Int) {
                            after = Plain::Float(this.float(after));
                        }
                        let address = this.field_address(index);
                        if after.kind() == held {
                            this.store_payload(after, address)
                        } else {
                            this.store_plain(after, address)
                        }
                        Operand::UNIT
                    };
                self.speculate(frame, cases, attempt, general)
            }
            (None, Some(_)) if !indices.is_empty() => {
                self.assign_item(frame, start, &shape, indices, change, general)
            }
            (None, Some(local)) => {
                let attempt =
                    |this: &mut Self, [held, given, _]: Case, next: &mut Exit, give_up: &mut Exit| {
                        let (before, value) =
                            (this.narrow(start, held, next).plain(), this.narrow(value, given, next).plain());
                        let after = this.changed(change, before, value, give_up);
                        match this.homes[local.0] {
                            // What it held owns nothing, so there is nothing to release.
                            Some(Home::Slot(slot)) => {
                                this.widen(local, Type::exactly(after.kind()));
                                this.store_plain(after, this.slot(slot));
                            }
                            _ => this.set_local(local, Operand::Plain(after)),
                        }
                        Operand::UNIT
                    };
                self.speculate(frame, change.cases(start.ty()), attempt, general)
            }
            (None, None) => general(self),
        }
    }

    /// Only where the item keeps its kind, so that its payload alone changes.
    fn assign_item(
        &mut self,
        frame: usize,
        array: Operand<'a>,
        shape: &Shape,
        indices: &[Operand<'a>],
        change: Change<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let case = |kind: Kind| {
            change.cases(Type::exactly(kind)).into_iter().find(|&[before, _, after]| before == after)
        };
        let mut kinds = self.kinds_to_index(array, shape, indices);
        kinds.retain(|&kind| case(kind).is_some());
        let find = |this: &mut Self, otherwise: &mut Exit| this.find_item(array, indices, true, otherwise);
        let store = |this: &mut Self, kind, payload: super::emitter::Address, give_up: &mut Exit| {
            let given = case(kind).map_or(kind, |[_, given, _]| given);
            let (before, value) =
                (this.load_payload(kind, payload), this.narrow(change.value, given, give_up).plain());
            let after = this.changed(change, before, value, give_up);
            after
                .registers()
                .zip([0, 8])
                .for_each(|(register, offset)| this.store(register, payload.base, payload.offset + offset));
            Operand::UNIT
        };
        self.at_item(frame, kinds, find, store, general)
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
