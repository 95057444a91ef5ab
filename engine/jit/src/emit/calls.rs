//! Calls to script functions. A small one is inlined.

use std::rc::Rc;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use hotfoot_script::Kinds;
use hotfoot_script::bytecode::{Call, Operand, Register};
use hotfoot_script::vm::Specialization;

use super::facts::{Effect, Fact};
use super::state::{Held, Source};
use super::{Emitter, Scope, Word};
use crate::code::Reason;
use crate::tiers::Tiers;

/// Instructions that inlining and peeling may add to a function.
pub(super) const GROWTH: usize = 400;
/// Instructions in a function that is inlined.
const SMALL: usize = 40;
const DEEPEST: usize = 4;

impl Emitter<'_> {
    pub(super) fn call_script(&mut self, to: Option<Register>, call: &Call) {
        let (vm, called) = (self.request.vm, self.instance.binding.specialization(&call.function));
        // The VM times the calls that it makes.
        let Some(tiers) = Tiers::of(vm, &called).filter(|_| !vm.is_profiling()) else {
            let function = call.function.clone();
            self.pass(&call.arguments, 0);
            self.slow_path(call.arguments.len(), move |vm, inputs| {
                vm.call_function(&function, &vm.current(), inputs)
            });
            return self.take_result(to, Kinds::ANY);
        };
        let size = called.chunk.code.len();
        let is_recursive =
            self.scopes.iter().filter(|scope| Rc::ptr_eq(&scope.function, &called)).count() > 1;
        let has_run = called.notes.borrow().instructions[0].has_run;
        if has_run
            && size <= SMALL.min(self.budget)
            && self.scopes.len() <= DEEPEST
            && !is_recursive
            && called.chunk.loops.is_empty()
            && !called.function.waits
        {
            self.budget -= size;
            return self.inline(to, called, &call.arguments);
        }

        let levels = self.scopes.len();
        self.require_depth(levels);
        self.pass(&call.arguments, 0);
        self.suffer(Effect::Anything);
        self.output.kept.push(called);
        let succeeded = self.deeper(levels, |this| {
            let tiers = this.keep(tiers);
            let [entry, table] =
                [Tiers::ENTRY, Tiers::TABLE].map(|offset| this.load(this.pointer, tiers, offset));
            let words = [table, this.this, this.argument(0).base, this.in_frame(0).base];
            this.call_at(entry, &words, Some(I32))
        });
        self.check(succeeded);
        self.take_result(to, Kinds::ANY);
    }

    /// Leaves the call to the interpreter unless that many more may nest.
    fn require_depth(&mut self, levels: usize) {
        let (counter, allowed) = (self.depth_counter(), self.allowed_depth());
        let depth = self.load(self.pointer, counter, 0);
        let deeper = self.ins().iadd_imm_s(depth, levels as i64);
        let may_call = self.ins().icmp(IntCC::UnsignedLessThanOrEqual, deeper, allowed);
        let refused = self.exit_to(self.scope().pc, Reason::Before, false);
        self.require_else(may_call, refused);
    }

    fn depth_counter(&mut self) -> Word {
        self.address(self.request.vm.depth_and_limit().0)
    }

    /// 0 once the watchdog has barked. Another thread writes it, so it is loaded every time.
    pub(super) fn allowed_depth(&mut self) -> Word {
        let (address, pointer) = (self.address(self.request.vm.depth_and_limit().1), self.pointer);
        self.ins().atomic_load(pointer, cranelift_codegen::ir::MemFlagsData::trusted(), address)
    }

    /// Makes a call with that many more calls counted.
    pub(super) fn deeper(&mut self, levels: usize, call: impl FnOnce(&mut Self) -> Word) -> Word {
        let counter = self.depth_counter();
        let depth = self.load(self.pointer, counter, 0);
        let deeper = self.ins().iadd_imm_s(depth, levels as i64);
        self.store(deeper, counter, 0);
        let result = call(self);
        self.store(depth, counter, 0);
        result
    }

    fn inline(&mut self, to: Option<Register>, called: Rc<Specialization>, arguments: &[Operand]) {
        if !self.knows(Fact::MayInline) {
            self.require_depth(DEEPEST);
            self.learn(Fact::MayInline);
        }
        self.output.kept.push(called.clone());
        let (base, end, pc) = (self.state.held.len(), called.chunk.code.len(), self.scope().pc);
        self.state.held.resize(base + called.chunk.registers, Held::Dead);
        for (number, &argument) in arguments.iter().enumerate() {
            let value = self.own(argument, number);
            self.define(base + number, value);
        }
        self.scopes.push(Scope { function: called, base, pc: 0, edges: Default::default() });
        self.instructions(0..end, 0);
        self.arrive_at(end);
        self.scopes.pop();
        self.state.held.truncate(base);
        self.start_instruction(pc);
        to.filter(|_| self.is_reachable).inspect(|&to| self.unbox_afterwards(to, self.note.result));
    }

    pub(super) fn return_inlined(&mut self, result: Operand) {
        let caller = &self.scopes[self.scopes.len() - 2];
        let to = caller.function.chunk.code[caller.pc].written().next().map(|to| caller.base + to as usize);
        let value: Source = self.own(result, 0);
        match to {
            Some(to) => self.define(to, value),
            None => self.release(value),
        }
        (self.scope().base..self.state.held.len()).for_each(|index| self.clear(index));
        self.jump(self.chunk().code.len());
    }
}
