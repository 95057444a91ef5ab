//! Calls to script functions. A small one is inlined.

use std::rc::Rc;

use cranelift_codegen::ir::types::I32;
use hotfoot_script::Kinds;
use hotfoot_script::bytecode::{Call, Operand, Register};
use hotfoot_script::vm::Specialization;

use super::facts::{Effect, Fact};
use super::state::{Held, Source};
use super::{Emitter, Scope};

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
        #[cfg(target_family = "wasm")]
        self.burn_fuel(self.scope().pc);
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
