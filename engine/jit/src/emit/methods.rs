//! Calls that are resolved by their arguments: to the host's functions, the library's, and other nodes' scripts.

use std::rc::Rc;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use hotfoot_script::bytecode::{Operand, Operation, Register, Root};
use hotfoot_script::ir::{Builtin, Callee, Op};
use hotfoot_script::operate::invoke;
use hotfoot_script::{Kind, Kinds, Native, Position, Value};

use super::Emitter;
use super::state::{Source, Typed};

impl Emitter<'_> {
    pub(super) fn operation(&mut self, to: Option<Register>, operation: &Operation) {
        let done = self.speculate(|this| match (&operation.site.op, to) {
            (Op::Array, Some(to)) => this.literal(to, None, &operation.operands),
            (Op::Map(record), Some(to)) => this.literal(to, Some(record), &operation.operands),
            (Op::GlobalNode(name), Some(to)) => this.global_node(to, name),
            (Op::InRange(range), _) => this.in_range(to, operation.operands[0], range),
            (Op::Method(_, callee), _) if callee.changes_in_library && this.note.end.is_only(Kind::Array) => {
                match (callee.builtin, operation.arguments().len()) {
                    (Some(Builtin::Push), 1) => this.push(to, operation),
                    (Some(Builtin::Pop), 0) => this.pop(to, operation),
                    _ => None,
                }
            }
            (Op::Call(callee) | Op::Method(_, callee), _) => this.invoke(to, operation, callee),
            _ => None,
        });
        let done = done.or_else(|| match &operation.site.op {
            Op::Case(cases) => self.case(to, operation.operands[0], &cases.known_groups()),
            _ => None,
        });
        if done.is_none() {
            let possible = match operation.site.op {
                Op::Interpolate => Kind::Text.only(),
                Op::Closure(_) => Kind::Closure.only(),
                Op::Case(_) => Kind::Int.only(),
                Op::InRange(_) => Kind::Bool.only(),
                _ => Kinds::ANY,
            };
            self.operate(operation, to, possible);
        }
    }

    /// A call that leaves what holds its receiver as it is.
    fn invoke(&mut self, to: Option<Register>, operation: &Operation, callee: &Callee) -> Option<()> {
        let mut arguments = Vec::new();
        if operation.root != Root::None {
            let receiver = self.follow(operation, operation.steps().len(), self.note.end)?;
            arguments.push(self.unboxed(receiver));
        }
        let (has_receiver, first) = (arguments.len(), operation.operands.len() - operation.arguments().len());
        arguments.extend(
            operation.arguments().iter().zip(first..).map(|(&operand, number)| self.source(operand, number)),
        );
        let receiver = arguments.first().copied().map(|first| self.unboxed(first));
        let kind = if let Some(Source::Typed(value)) = receiver { Some(value.kind) } else { None };
        let stays = kind == Some(Kind::Node) || (kind == Some(Kind::Handle) && !callee.changes_in_host);
        if callee.may_change_receiver && (has_receiver == 1 || callee.changes_in_host) && !stays {
            return None;
        }
        let is_this = operation.root == Root::This && operation.steps().is_empty();
        let may_answer_itself =
            callee.is_method && !is_this && kind.is_none_or(|kind| matches!(kind, Kind::Node | Kind::Map));
        let native = if may_answer_itself { None } else { self.sure_native(callee, &mut arguments) };

        let quick = match (&native, callee.builtin, receiver, &arguments[..]) {
            (Some(native), ..) if let Some(intrinsic) = native.intrinsic => {
                self.intrinsic(intrinsic, native.returns.single()?, &arguments)
            }
            (Some(native), ..) => self.fold(native, operation),
            _ if may_answer_itself
                || callee
                    .natives
                    .iter()
                    .any(|it| kind.is_none_or(|kind| it.parameters[0].kinds.contains(kind))) =>
            {
                None
            }
            (_, Some(builtin @ (Builtin::Len | Builtin::IsEmpty)), Some(Source::Typed(of)), [_])
                if of.kind.has_length() =>
            {
                let length = self.length(of);
                Some(match builtin {
                    Builtin::Len => Typed::new(Kind::Int, length),
                    _ => Typed::new(Kind::Bool, self.ins().icmp_imm_s(IntCC::Equal, length, 0)),
                })
            }
            (
                _,
                Some(Builtin::Contains),
                Some(Source::Typed(map @ Typed { kind: Kind::Map, .. })),
                &[_, key],
            ) => {
                let found = self.look_up(map.word(), key);
                let is_missing = self.is_missing(found);
                Some(Typed::new(Kind::Bool, self.ins().bxor_imm_u(is_missing, 1)))
            }
            _ => None,
        };
        if let Some(result) = quick {
            self.conclude(to, Source::Typed(result), operation.all_operands());
            return Some(());
        }

        if has_receiver == 1 {
            self.retain(arguments[0]);
            self.pass_owned(arguments[0], 0);
        }
        for (index, &operand) in operation.arguments().iter().enumerate() {
            let value = self.own(operand, first + index);
            self.pass_owned(value, has_receiver + index);
        }
        self.release_moved(operation.all_operands());
        let (possible, site) =
            (native.as_ref().map_or(Kinds::ANY, |native| native.returns), operation.site.clone());
        match native {
            Some(native) if !native.variadic => self.call_native(native, arguments.len(), Position::NONE),
            // The commonest of the host's functions need not go through its declaration.
            Some(native) if native.name == "call" && kind == Some(Kind::Closure) => {
                self.slow_path(arguments.len(), |vm, values| match values {
                    [Value::Closure(closure), rest @ ..] => vm.call_closure(closure, None, rest),
                    _ => unreachable!("its kind has been guarded"),
                });
            }
            Some(native) => self.slow_path(arguments.len(), move |vm, values| native.call(vm, values)),
            None => self.slow_path(arguments.len(), move |vm, values| match &site.op {
                Op::Call(callee) | Op::Method(_, callee) => invoke(vm, callee, values),
                _ => unreachable!("it is a call"),
            }),
        }
        self.take_result(to, possible);
        Some(())
    }

    /// The host's function that is sure to answer, once the arguments whose kinds decide that have been guarded.
    fn sure_native(&mut self, callee: &Callee, arguments: &mut [Source]) -> Option<Rc<Native>> {
        let may_take = |native: &&Rc<Native>| {
            native
                .parameters
                .iter()
                .zip(&*arguments)
                .all(|(wanted, given)| wanted.kinds.meets(given.kinds()) || given.kinds() == Kinds::NONE)
        };
        let native = callee
            .natives
            .iter()
            .find(may_take)
            .filter(|native| native.parameters.iter().all(|it| it.refine.is_none()))?;
        for (number, argument) in arguments.iter_mut().enumerate() {
            let wanted = |native: &Rc<Native>| {
                native.parameters.get(number).map_or(Kinds::ANY, |parameter| parameter.kinds)
            };
            *argument = match argument.kinds() {
                _ if callee.natives.iter().all(|native| wanted(native) == Kinds::ANY) => continue,
                // Either kind of number comes to the same, unless an earlier function takes integers.
                Kinds::NUMBER
                    if callee.natives.iter().all(|it| !wanted(it).is_only(Kind::Int))
                        && wanted(native) == Kinds::NUMBER =>
                {
                    Source::Typed(Typed::new(Kind::Float, self.float(*argument)?))
                }
                _ => Source::Typed(self.typed(*argument)?),
            };
        }
        Some(native.clone())
    }

    /// A call such as `color("#ff0000")` is made once, now.
    fn fold(&mut self, native: &Native, operation: &Operation) -> Option<Typed> {
        if !native.is_pure() || operation.root != Root::None {
            return None;
        }
        let constant = |operand: &Operand| {
            if let Operand::Constant(index) = *operand {
                self.chunk().constants.get(index as usize).cloned()
            } else {
                None
            }
        };
        let mut known: Vec<_> = operation.operands.iter().map(constant).collect::<Option<_>>()?;
        let result = Rc::new(native.call(self.request.vm, &mut known).ok()?);
        self.output.kept.push(result.clone());
        Some(self.constant(&result))
    }
}
