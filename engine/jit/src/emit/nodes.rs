//! What the host has: the properties and children of nodes, and the global nodes.

use std::rc::Rc;

use hotfoot_script::bytecode::{Operation, Register, Root};
use hotfoot_script::ir::{BinaryOp, Member, Step};
use hotfoot_script::operate::{assign_member, members};
use hotfoot_script::{Kind, Kinds, Native, Result, Text, Value, Vm};

use super::Emitter;
use super::facts::Question;
use super::state::{Source, Typed};

impl Emitter<'_> {
    /// The getter, if that step is to a property of this node that nothing can hide.
    fn own_getter(&self, operation: &Operation, step: usize, member: &Member) -> Option<Rc<Native>> {
        let node_type =
            self.instance.binding.node_type.filter(|_| operation.root == Root::This && step == 0)?;
        members::reserved(member, node_type).cloned()
    }

    /// Gets something of that kind, which owns no memory. Getting changes nothing, so on any surprise or error the
    /// interpreter does it again.
    fn get_from_host(
        &mut self,
        object: Typed,
        kind: Kind,
        get: impl Fn(&Vm, &mut [Value], &mut Value) -> Result<()> + 'static,
    ) -> Typed {
        self.side_exit();
        self.pass_owned(Source::Typed(object), 0);
        let succeeded =
            self.try_slow_path::<1, _>(1, move |vm: &Vm, object: &mut [Value], result: &mut Value| {
                if get(vm, object, result).is_err() || result.kind() != kind {
                    result.set(Value::Unit);
                }
                Ok(())
            });
        self.check(succeeded);
        let result = self.in_frame(0);
        self.content(result, kind)
    }

    pub(super) fn global_node(&mut self, to: Register, name: &Text) -> Option<()> {
        let name = name.clone();
        let node = self.get_from_host(Typed::unit(), Kind::Node, move |vm, _, result| {
            vm.host().global_node(&name).map(|node| result.fill(Value::Node(node)))
        });
        self.define(self.index(to), Source::Typed(node));
        Some(())
    }

    /// A property or a child, where it has been of those kinds.
    pub(super) fn member(
        &mut self,
        operation: &Operation,
        step: usize,
        object: Typed,
        member: &Member,
        expected: Kinds,
    ) -> Option<Typed> {
        let own = self.own_getter(operation, step, member);
        let getters = || own.as_ref().map_or(&member.getters[..], std::slice::from_ref).iter();
        let declared = || {
            getters()
                .filter(|it| it.parameters[0].kinds.contains(object.kind))
                .map(|it| it.returns)
                .collect::<Kinds>()
                .single()
        };
        let is_child = || member.getters.is_empty().then_some(Kind::Node);
        let kind = if expected == Kinds::NONE { declared().or_else(is_child) } else { expected.single() };
        let (kind, held) = (kind.filter(|&kind| !kind.owns() && kind != Kind::Unit)?, member.clone());
        let is_own_child = operation.root == Root::This
            && step == 0
            && member.getters.is_empty()
            && self.instance.unit().field(&member.name).is_none();
        Some(match own {
            None if is_own_child => self.get_from_host(object, kind, move |vm, object, result| {
                let child =
                    if let Value::Node(node) = object[0] { vm.host().child(node, &held.name) } else { None };
                child.into_iter().for_each(|child| result.fill(Value::Node(child)));
                Ok(())
            }),
            Some(getter) => {
                let words = self.answers(Question::Property(Rc::as_ptr(&getter), kind), |this| {
                    this.get_from_host(object, kind, move |vm, object, result| {
                        (getter.body)(vm, object, result)
                    })
                    .words
                });
                Typed { kind, words }
            }
            None => self.get_from_host(object, kind, move |vm, object, result| {
                members::get(vm, &object[0], &held, result)
            }),
        })
    }

    /// The step of an assignment's path that is to a property: the last, or the one before a vector's component.
    pub(super) fn property_step(&self, operation: &Operation) -> Option<usize> {
        let is_property = |step: usize| {
            self.note.passage(step).kinds.is_only(Kind::Node) && self.note.passage(step).is_missed
        };
        match operation.steps() {
            [first @ .., Step::Member(_)] if is_property(first.len()) => Some(first.len()),
            [first @ .., Step::Member(whole), Step::Member(Member { axis: Some(_), .. })]
                if is_property(first.len()) =>
            {
                whole.getters.iter().all(|getter| getter.as_assigned.is_none()).then_some(first.len())
            }
            _ => None,
        }
    }

    pub(super) fn set_property(
        &mut self,
        operation: &Operation,
        step: usize,
        op: Option<BinaryOp>,
    ) -> Option<()> {
        let (Step::Member(member), rest) = operation.steps()[step..].split_first()? else { return None };
        let (node, operand) =
            (self.follow(operation, step, Kinds::NONE)?, self.source(operation.operands[0], 0));
        let node = self.typed_as(node, Kind::Node)?;
        let calculated = match (rest, op) {
            ([Step::Member(component)], _) => {
                let vector = self.member(operation, step, node, member, Kind::Vector.only())?;
                Some(self.with_component(vector, component.axis?, op, operand)?)
            }
            (_, Some(op)) => {
                let before = self.member(operation, step, node, member, Kinds::NONE)?;
                Some(self.calculate(op, Source::Typed(before), operand)?)
            }
            _ => None,
        };
        let value = calculated.map_or_else(|| self.own(operation.operands[0], 0), Source::Typed);
        self.pass_owned(Source::Typed(node), 0);
        self.pass_owned(value, 1);
        self.release_moved(operation.all_operands());

        let is_sure = |setter: &&Rc<Native>| {
            let wanted = &setter.parameters[1];
            matches!(value, Source::Typed(value) if wanted.kinds.contains(value.kind) && wanted.refine.is_none())
        };
        let setter = self
            .own_getter(operation, step, member)
            .and_then(|getter| member.setter_for(&getter))
            .filter(is_sure);
        let (held, position) = (member.clone(), member.position);
        match setter.cloned() {
            Some(setter) => self.call_native(setter, 2, position),
            None => {
                let work =
                    move |vm: &Vm, operands: &mut [Value], _: &mut Value| assign_member(vm, &held, operands);
                let succeeded = self.calling_out(|this| this.try_slow_path::<0, _>(2, work));
                self.check(succeeded);
            }
        }
        self.take_result(None, Kind::Unit.only());
        Some(())
    }
}
