//! Slow paths: calls from machine code to closures that are made here, mostly to do what the interpreter would.

use std::rc::Rc;

use cranelift_codegen::ir::types::I32;
use hotfoot_script::bytecode::{Operand, Operation, Register, Root};
use hotfoot_script::operate::operate;
use hotfoot_script::{Kinds, Native, Position, Result, Value, Vm, error_at};

use super::facts::Effect;
use super::state::{Held, Source, Typed};
use super::{Emitter, Word};
use crate::code::Reason;
use crate::runtime;

impl Emitter<'_> {
    /// Makes the instruction's operands the arguments from `first` on.
    pub(super) fn pass(&mut self, operands: &[Operand], first: usize) {
        for (number, &operand) in operands.iter().enumerate() {
            let value = self.own(operand, number);
            self.pass_owned(value, first + number);
        }
    }

    pub(super) fn pass_owned(&mut self, value: Source, number: usize) {
        let place = self.argument(number);
        self.put(value, place);
    }

    /// Calls `work` on that many arguments, and gives whether it succeeded. Its result is then first in the frame.
    pub(super) fn try_slow_path<const KEPT: usize, F>(&mut self, count: usize, work: F) -> Word
    where
        F: Fn(&Vm, &mut [Value], &mut Value) -> Result<()> + 'static,
    {
        // An exit follows, and what is stored now need not be kept across the call.
        (0..self.state.held.len()).for_each(|index| self.write_through(index));
        let words = [
            self.keep(Rc::new(work)),
            self.vm(),
            self.argument(0).base,
            self.size(count),
            self.in_frame(0).base,
        ];
        self.call(runtime::slow_path::<F, KEPT> as *const (), &words, Some(I32))
    }

    /// As above, where `work` may fail, and change anything.
    pub(super) fn slow_path(
        &mut self,
        count: usize,
        work: impl Fn(&Vm, &mut [Value]) -> Result<Value> + 'static,
    ) {
        let succeeded = self.calling_out(|this| this.try_slow_path::<0, _>(count, runtime::writing(work)));
        self.check(succeeded);
    }

    /// As above, where the first arguments are that many registers from `first` on, which `work` changes in place.
    /// They are boxed afterwards.
    pub(super) fn slow_path_on<const KEPT: usize>(
        &mut self,
        first: Register,
        count: usize,
        work: impl Fn(&Vm, &mut [Value]) -> Result<Value> + 'static,
    ) {
        let first = self.index(first);
        for number in 0..KEPT {
            let value = self.source_at(first + number, Kinds::NONE);
            self.pass_owned(value, number);
            self.set_held(first + number, Held::Dead);
        }
        let succeeded = self.calling_out(|this| this.try_slow_path::<KEPT, _>(count, runtime::writing(work)));
        for number in 0..KEPT {
            let place = self.argument(number);
            self.define(first + number, Source::At(place, Kinds::NONE));
        }
        self.check(succeeded);
    }

    /// Calls one of the host's functions that takes just that many arguments, and is sure to accept them.
    pub(super) fn call_native(&mut self, native: Rc<Native>, count: usize, position: Position) {
        let is_pure = native.is_pure();
        let work = move |vm: &Vm, values: &mut [Value], result: &mut Value| {
            (native.body)(vm, values, result).map_err(|error| error_at(error, position))
        };
        // It leaves none of them to be dropped.
        let call = |this: &mut Self| this.try_slow_path::<{ usize::MAX }, _>(count, work);
        self.suffer(Effect::Shared(None));
        let succeeded = if is_pure { call(self) } else { self.calling_out(call) };
        self.check(succeeded);
    }

    /// Makes a call that may run scripts, for which inlined calls count as calls.
    pub(super) fn calling_out(&mut self, call: impl FnOnce(&mut Self) -> Word) -> Word {
        self.suffer(Effect::Anything);
        match self.scopes.len() - 1 {
            0 => call(self),
            inlined => self.deeper(inlined, call),
        }
    }

    pub(super) fn check(&mut self, succeeded: Word) {
        let exit = self.exit_to(self.scope().pc, Reason::Error, false);
        self.require_else(succeeded, exit);
    }

    /// Takes the result of a call, which is sure to be of one of those kinds. It is unboxed if it can be.
    pub(super) fn take_result(&mut self, to: Option<Register>, possible: Kinds) {
        let place = self.in_frame(0);
        let likely =
            self.note.result.single().filter(|&kind| possible.contains(kind) && self.note.setbacks < 2);
        let result = match (possible.single(), likely.zip(to)) {
            (Some(kind), _) => Source::Typed(self.load_payload(place, kind)),
            (_, Some((kind, to))) => {
                let (has_kind, exit) =
                    (self.has_kind(place, kind), self.exit_to(self.scope().pc, Reason::Result(to), true));
                self.require_else(has_kind, exit);
                Source::Typed(self.load_payload(place, kind))
            }
            _ => Source::At(place, possible),
        };
        match to {
            Some(to) => self.define(self.index(to), result),
            None => self.release(result),
        }
    }

    /// After the instruction is done, unboxes a register that is likely to have that kind.
    pub(super) fn unbox_afterwards(&mut self, register: Register, kinds: Kinds) {
        let index = self.index(register);
        if let Some(kind) =
            kinds.single().filter(|_| self.note.setbacks < 2 && self.state.held[index] == Held::Boxed)
        {
            let place = self.in_frame(index);
            let (has_kind, exit) =
                (self.has_kind(place, kind), self.exit_to(self.scope().pc + 1, Reason::Before, true));
            self.require_else(has_kind, exit);
            self.unbox_register(index, kind);
        }
    }

    /// Does any operation, the general way.
    pub(super) fn operate(&mut self, operation: &Operation, to: Option<Register>, possible: Kinds) {
        let (site, count) = (operation.site.clone(), operation.operands.len());
        let work = move |vm: &Vm, values: &mut [Value]| {
            let (root, operands) = values.split_at_mut(1);
            operate(vm, &site, &mut root[0], operands)
        };
        self.pass(&operation.operands, 1);
        let root = match operation.root {
            Root::Variable(variable) => {
                let before = self.held(variable).kind().map_or(Kinds::NONE, |kind| kind.only());
                self.slow_path_on::<1>(variable, count + 1, work);
                self.take_result(to, possible);
                return self.unbox_afterwards(variable, before);
            }
            Root::None => Source::Typed(Typed::unit()),
            Root::Value(root) => self.own(root, count),
            Root::This | Root::Field(_) => Source::Typed(self.node()),
        };
        self.pass_owned(root, 0);
        self.slow_path(count + 1, work);
        self.take_result(to, possible);
    }
}
