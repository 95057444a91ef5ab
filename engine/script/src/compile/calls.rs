//! Calls: straight to a script's or the host's function where it is known which, else the general way.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{AbiParam, InstBuilder};
use rhai::Position;

use super::branching::Exit;
use super::emitter::{Emitter, Home, signature};
use super::operand::{Address, Operand, Plain};
use super::reads::Own;
use super::types::Type;
use super::{boundary, shortcuts};
use crate::api::{Availability, Intrinsic};
use crate::ir::{Callee, Expr, ExprKind, Link, Operation, Path};
use crate::library::functions::Shortcut;
use crate::{FunctionRef, Kind, Kinds, Native, Slot, Value};

/// The host's function for arguments of these kinds. An argument without one needs no test.
struct Case<'a> {
    native: &'a Native,
    kinds: Vec<Option<Kind>>,
}

impl<'a> Emitter<'a, '_> {
    /// Does an operation the general way, leaving its result in `frame`.
    pub fn operate(
        &mut self,
        operation: &Operation,
        frame: usize,
        operands: &[Operand],
        root: Option<Address>,
    ) {
        let (site, address, count) = (
            self.pointer(&*operation.site),
            self.fill_frame(frame, operands),
            self.word(operands.len() as i64),
        );
        let root = root.map_or(address, |root| self.address(root));
        self.call_checked(
            boundary::operate as *const (),
            &[site, root, address, count],
            operation.site.position,
        );
    }

    /// As above, where the operation may change what its root holds, which may then be of these kinds too.
    pub fn operate_on_root(
        &mut self,
        operation: &'a Operation,
        frame: usize,
        operands: &[Operand],
        root: Operand<'a>,
        becomes: Type,
    ) {
        let spare = frame + 1 + operands.len();
        let local = match operation.root {
            Some(Expr { kind: ExprKind::Local(local), .. }) if operation.site.op.changes_root() => {
                Some(local)
            }
            _ => None,
        };
        if let Some(local) = local {
            self.widen(local, becomes);
        }
        if let Some(Some(Home::Slot(slot))) = local.map(|local| self.homes[local.0]) {
            return self.operate(operation, frame, operands, Some(self.slot(slot)));
        }
        self.put(root, spare);
        self.operate(operation, frame, operands, Some(self.slot(spare)));
        match local.zip(root.ty().plain()) {
            Some((local, kind)) => {
                let changed = self.load_plain(kind, self.slot(spare));
                self.set_local(local, Operand::Plain(changed));
            }
            None => self.release_at(self.slot(spare), Type::ANY),
        }
    }

    pub fn call_script(&mut self, operation: &'a Operation, link: &Link) -> Operand<'a> {
        let (frame, arguments) = (self.top(), self.operands(&operation.operands, None));
        link.function().map_or(Operand::UNIT, |function| {
            self.enter_script(&function, frame, &arguments, operation.site.position)
        })
    }

    /// Calls a function on the same node.
    fn enter_script(
        &mut self,
        function: &FunctionRef,
        frame: usize,
        arguments: &[Operand<'a>],
        position: Position,
    ) -> Operand<'a> {
        let kinds =
            arguments.iter().map(|argument| argument.ty().possible.single().map_or(Kinds::ANY, Kind::only));
        let version = self.subject.this.binding.version(function, kinds.collect());
        let (address, counter) = (self.fill_frame(frame, arguments), self.pointer(&self.subject.vm.depth));
        let (depth, allowed) = (self.load(I64, counter, 0), self.allowed_depth());
        let is_refused = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, depth, allowed);
        self.when(is_refused, true, |this| this.call_checked(boundary::refuse as *const (), &[], position));

        let deeper = self.ins().iadd_imm_s(depth, 1);
        self.store(deeper, counter, 0);
        let callee = self.pointer(Rc::as_ptr(&version));
        let entry = self.load(I64, callee, 0);
        let succeeded = self.call_with(
            signature(self.builder.func.signature.call_conv, 4),
            entry,
            &[self.vm, callee, self.this, address],
        );
        self.store(depth, counter, 0);
        self.check(succeeded, position);
        self.filled(frame, version.likely_result().map_or(Type::ANY, Type::probably))
    }

    pub fn call_function(&mut self, operation: &'a Operation, callee: &'a Callee) -> Operand<'a> {
        if let Some(folded) = self.fold(callee, &operation.operands) {
            return folded;
        }
        let (frame, arguments) = (self.top(), self.operands(&operation.operands, None));
        self.invoke(callee, frame, &arguments, false, operation.site.position)
    }

    /// A call such as `color("#ff0000")` is made once, now.
    fn fold(&mut self, callee: &Callee, arguments: &[Expr]) -> Option<Operand<'a>> {
        let known: Vec<_> = arguments
            .iter()
            .map(|argument| argument.known_value().cloned().map(Slot::new))
            .collect::<Option<_>>()?;
        let native = callee.natives.iter().find(|native| native.accepts(&known))?;
        if native.availability != Availability::Constants || native.variadic || native.intrinsic.is_some() {
            return None;
        }
        let result = Rc::new(Slot::new(native.body.call(self.subject.vm, &known).ok()?));
        let (address, ty) =
            (Address { base: self.pointer(Rc::as_ptr(&result)), offset: 0 }, Type::exactly(result.kind()));
        self.pass.kept.push(result);
        Some(self.borrowed(address, ty, None))
    }

    pub fn call_method(
        &mut self,
        operation: &'a Operation,
        path: &'a Path,
        callee: &'a Callee,
    ) -> Operand<'a> {
        let (Some(root), position) = (&operation.root, operation.site.position) else { return Operand::UNIT };
        if self.is_this(root) && path.steps.is_empty() {
            let instance = self.subject.this;
            if let Some(index) =
                instance.unit().function(&callee.name, operation.operands.len()).filter(|_| callee.is_method)
            {
                let (frame, arguments) = (self.top(), self.operands(&operation.operands, None));
                return self.enter_script(&instance.function(index), frame, &arguments, position);
            }
        }
        if callee.may_change_receiver && !(self.is_this(root) && path.steps.is_empty()) {
            return self.change_receiver(operation, root, path, callee);
        }

        // Two frames: one to read the receiver, and then one for the call.
        let (indices, arguments) = operation.operands.split_at(path.index_count());
        let all: Vec<_> = operation.operands.iter().chain([root]).collect();
        let first = self.reserve(false);
        let index_values = self.more_operands(indices, &all);
        let frame = if indices.is_empty() { first } else { self.reserve(false) };
        self.reserve(false);
        let mut values = self.more_operands(arguments, &all[indices.len()..]);
        let receiver = match self.follow(root, path, first, &index_values) {
            owned @ Operand::Owned { .. } => self.own(owned, frame + 1),
            receiver => receiver,
        };
        values.insert(0, receiver);
        match self.invoke(callee, frame, &values, self.is_this(root) && path.steps.is_empty(), position) {
            owned @ Operand::Owned { .. } => self.own(owned, first),
            result => result,
        }
    }

    /// A method that may change its receiver, which it finds by the path.
    fn change_receiver(
        &mut self,
        operation: &'a Operation,
        root: &'a Expr,
        path: &'a Path,
        callee: &'a Callee,
    ) -> Operand<'a> {
        let (frame, operands) = (self.top(), self.operands(&operation.operands, Some(root)));
        let start = self.root(root);
        let receiver = match (self.own_member(root, path), &root.kind, path.steps.len()) {
            (Some(Own::Field(index)), _, 1) => Some(self.field(index)),
            (_, &ExprKind::Local(local), 0) if !self.is_cell(local) && path.constant.is_none() => Some(start),
            _ => None,
        };
        let (kind, is_push) =
            if callee.shortcut == Some(Shortcut::Push) { (Kind::Array, true) } else { (Kind::Node, false) };
        let attempt = |this: &mut Self, receiver, next: &mut Exit, give_up: &mut Exit| {
            let receiver = this.narrow(receiver, kind, next);
            if !is_push {
                // A node is a handle, so what holds it stays as it is.
                let call = this.top();
                let arguments: Vec<_> = [receiver].into_iter().chain(operands.iter().copied()).collect();
                return this.invoke(callee, call, &arguments, false, operation.site.position);
            }
            let (array, item) = (this.locate(receiver, 0), this.own(operands[0], frame + 1));
            this.put(item, frame + 1);
            let words = [this.address(array), this.slot_address(frame + 1)];
            let is_done = this.call(shortcuts::push as *const (), &words);
            let is_refused = this.ins().icmp_imm_s(IntCC::Equal, is_done, 0);
            // The general way copies the item again, unless it was in that slot to begin with.
            this.when(is_refused, true, |this| {
                if !matches!(operands[0], Operand::Owned { .. }) {
                    this.release_at(this.slot(frame + 1), item.ty());
                }
            });
            this.require(is_done, give_up);
            Operand::UNIT
        };
        let is_likely =
            |receiver: &Operand| receiver.ty().likely.contains(kind) && (is_push || !callee.in_library);
        self.speculate(frame, receiver.filter(is_likely), attempt, |this| {
            let is_handle = start.ty().possible.is_within(Kind::Node.only().with(Kind::Handle));
            let becomes = if is_handle || !path.steps.is_empty() {
                Type::NEVER
            } else {
                Type { likely: Kinds::NONE, ..Type::ANY }
            };
            this.operate_on_root(operation, frame, &operands, start, becomes);
            this.filled(frame, Type::ANY)
        })
    }

    /// `on_this` says that the receiver is this node, whose script has no such function.
    fn invoke(
        &mut self,
        callee: &'a Callee,
        frame: usize,
        arguments: &[Operand<'a>],
        on_this: bool,
        position: Position,
    ) -> Operand<'a> {
        let may_answer =
            if callee.is_method && !on_this { Kind::Node.only().with(Kind::Map) } else { Kinds::NONE };
        let (possible, likely) = result_of(callee, arguments, may_answer);
        let general = |this: &mut Self| {
            let words =
                [this.pointer(callee), this.fill_frame(frame, arguments), this.word(arguments.len() as i64)];
            this.call_checked(boundary::invoke as *const (), &words, position);
            this.outcome(frame, possible, likely)
        };
        if callee.shortcut == Some(Shortcut::Length) {
            return self.length(frame, arguments[0], general);
        }
        if let (Some(Shortcut::Contains), &[map, key], false) = (callee.shortcut, arguments, callee.is_method)
        {
            let attempt = |this: &mut Self, (), next: &mut Exit, _: &mut Exit| {
                let entries = this.contents_of(map, Kind::Map, false, next);
                let item = this.look_up(entries, key, next);
                arguments.iter().for_each(|&argument| this.release(argument));
                Operand::Plain(Plain::Bool(this.ins().icmp_imm_s(IntCC::NotEqual, item, 0)))
            };
            let is_likely = map.ty().likely.contains(Kind::Map) && key.ty().likely.contains(Kind::Text);
            return self.speculate(frame, is_likely.then_some(()), attempt, general);
        }
        let attempt = |this: &mut Self, Case { native, kinds }, next: &mut Exit, give_up: &mut Exit| {
            let narrow = |(&argument, kind): (&Operand<'a>, Option<Kind>)| {
                kind.map_or(argument, |kind| this.narrow(argument, kind, next))
            };
            let arguments: Vec<_> = arguments.iter().zip(kinds).map(narrow).collect();
            match native.intrinsic {
                Some(intrinsic) => Operand::Plain(this.intrinsic(
                    intrinsic,
                    &arguments.iter().map(|argument| argument.plain()).collect::<Vec<_>>(),
                    give_up,
                )),
                None => this.call_native(native, frame, &arguments, position),
            }
        };
        self.speculate(frame, cases(callee, arguments, may_answer), attempt, general)
    }

    /// Calls one of the host's functions that is sure to accept the arguments.
    pub fn call_native(
        &mut self,
        native: &Native,
        frame: usize,
        arguments: &[Operand],
        position: Position,
    ) -> Operand<'a> {
        let body = self.pointer(std::ptr::from_ref(&*native.body).cast::<()>());
        let in_registers = match *arguments {
            [Operand::Plain(Plain::Node(node))] => {
                let unused = self.ins().f64const(0.0);
                Some([node, unused, unused])
            }
            [Operand::Plain(Plain::Node(node)), Operand::Plain(Plain::Vector(x, y))] => Some([node, x, y]),
            _ => None,
        };
        if let Some((entry, [node, x, y])) = native.body.node_entry().zip(in_registers) {
            let mut signature = signature(self.builder.func.signature.call_conv, 4);
            signature.params.extend([AbiParam::new(F64); 2]);
            let (entry, result) = (self.pointer(entry as *const ()), self.slot_address(frame));
            let succeeded = self.call_with(signature, entry, &[self.vm, body, result, node, x, y]);
            self.check(succeeded, position);
        } else {
            let entry = native.body.entry().expect("only functions with an entry are called directly");
            let words = [body, self.fill_frame(frame, arguments)];
            self.call_checked(entry as *const (), &words, position);
        }
        self.filled(frame, Type::of(native.returns))
    }
}

/// The kinds that the call may give, and is likely to. Receivers of the kinds `may_answer` could give anything.
fn result_of(callee: &Callee, arguments: &[Operand], may_answer: Kinds) -> (Kinds, Kinds) {
    let may_take = |native: &&Rc<Native>| {
        native.parameters.iter().zip(arguments).all(|(wanted, given)| wanted.kinds.meets(given.ty().possible))
    };
    let must_take = |native: &Rc<Native>| {
        let mut pairs = native.parameters.iter().zip(arguments);
        pairs.all(|(wanted, given)| wanted.refine.is_none() && given.ty().possible.is_within(wanted.kinds))
    };
    let sure = callee.natives.iter().position(must_take);
    let reached = &callee.natives[..sure.map_or(callee.natives.len(), |index| index + 1)];
    let declared: Kinds = reached.iter().filter(may_take).map(|native| native.returns).collect();
    let library = match (callee.shortcut, callee.natives.iter().find_map(|native| native.intrinsic)) {
        _ if sure.is_some() => Kinds::NONE,
        (Some(Shortcut::Length), _) | (_, Some(Intrinsic::ToInt)) => Kind::Int.only(),
        (Some(Shortcut::IsEmpty | Shortcut::Contains), _) => Kind::Bool.only(),
        (_, None | Some(Intrinsic::Min | Intrinsic::Max)) if callee.in_library || callee.name == "call" => {
            Kinds::ANY
        }
        // The library has the other maths functions for no further kinds.
        _ => Kinds::NONE,
    };
    let is_open = arguments.first().is_some_and(|receiver| receiver.ty().possible.meets(may_answer));
    (
        if is_open { Kinds::ANY } else { declared | library },
        if declared == Kinds::NONE { library } else { declared },
    )
}

/// The likely cases in which it is certain which of the host's functions answers.
fn cases<'a>(callee: &'a Callee, arguments: &[Operand], may_answer: Kinds) -> Vec<Case<'a>> {
    let guess = |native: &Native, whole: bool| -> Option<Vec<Option<Kind>>> {
        let pick = |(index, argument): (usize, &Operand)| {
            let Type { possible, likely } = argument.ty();
            let is_open = index == 0 && possible.meets(may_answer);
            if !is_open && callee.natives.iter().all(|native| native.parameters[index].kinds == Kinds::ANY) {
                return Some(None);
            }
            let mut fitting = (likely & native.parameters[index].kinds)
                .iter()
                .filter(|&kind| !(is_open && may_answer.contains(kind)));
            if whole { fitting.next() } else { fitting.last() }.map(Some)
        };
        arguments.iter().enumerate().map(pick).collect()
    };
    let mut cases = Vec::<Case>::new();
    if callee.natives.iter().any(|native| native.variadic) {
        return cases;
    }
    for kinds in
        callee.natives.iter().flat_map(|native| [guess(native, false), guess(native, true)]).flatten()
    {
        let has_kinds = |native: &&Rc<Native>| {
            native
                .parameters
                .iter()
                .zip(&kinds)
                .all(|(wanted, kind)| kind.is_none_or(|kind| wanted.kinds.contains(kind)))
        };
        for native in callee.natives.iter().filter(has_kinds) {
            // A further test can be made now only on a constant.
            let refined =
                native.parameters.iter().zip(arguments).filter(|(wanted, _)| wanted.refine.is_some());
            let verdicts: Option<Vec<_>> =
                refined.map(|(wanted, given)| constant(given).map(|value| wanted.accepts(value))).collect();
            match verdicts {
                Some(verdicts) if verdicts.contains(&false) => continue,
                Some(_) if cases.iter().all(|case| case.kinds != kinds) => cases.push(Case { native, kinds }),
                _ => {}
            }
            break;
        }
    }
    cases.truncate(if cases.iter().all(|case| case.native.intrinsic.is_some()) { 3 } else { 1 });
    cases
}

fn constant<'a>(operand: &Operand<'a>) -> Option<&'a Value> {
    if let Operand::Constant(value) = operand { Some(value) } else { None }
}
