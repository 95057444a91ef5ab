//! The watchdog's side of compiled code: the depth of calls, and a check at the end of each pass of a loop.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::{Emitter, Word};
use crate::code::Reason;

impl Emitter<'_> {
    /// Leaves the call to the interpreter unless that many more may nest.
    pub(super) fn require_depth(&mut self, levels: usize) {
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
    fn allowed_depth(&mut self) -> Word {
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

    /// Before a loop's jump back, at `pc`. The interpreter reports it if scripts must stop.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn end_pass(&mut self, pc: usize, _: usize) {
        let (allowed, exit) = (self.allowed_depth(), self.exit_to(pc, Reason::Before, false));
        self.require_else(allowed, exit);
    }

    /// A browser optimises a function only for its later calls. So the loop with that index, if it is the one that is
    /// being compiled, is left after each refuelling, and the interpreter enters it again.
    #[cfg(target_family = "wasm")]
    pub(super) fn end_pass(&mut self, pc: usize, index: usize) {
        let exit = self.burn_fuel(pc);
        if self.request.repeat.is_some_and(|(compiled, _)| compiled == index) {
            let flag = self.size(crate::system::HAS_REFUELLED.as_ptr().expose_provenance());
            let (has_refuelled, [leaving, next]) =
                (self.load(self.pointer, flag, 0), [self.cold_block(), self.builder.create_block()]);
            self.ins().brif(has_refuelled, leaving, &[], next, &[]);
            self.builder.switch_to_block(leaving);
            let zero = self.size(0);
            self.store(zero, flag, 0);
            self.ins().jump(exit, &[]);
            self.builder.switch_to_block(next);
        }
    }

    /// No thread watches the clock, so the code counts fuel as the interpreter does. Gives the exit to `pc`.
    #[cfg(target_family = "wasm")]
    pub(super) fn burn_fuel(&mut self, pc: usize) -> cranelift_codegen::ir::Block {
        let exit = self.exit_to(pc, Reason::Before, false);
        let tank = self.size(crate::system::FUEL.as_ptr().expose_provenance());
        let fuel = self.load(self.pointer, tank, 0);
        let left = self.ins().iadd_imm_s(fuel, -1);
        self.store(left, tank, 0);
        let [empty, next] = [self.cold_block(), self.builder.create_block()];
        self.ins().brif(left, next, &[], empty, &[]);
        self.builder.switch_to_block(empty);
        let vm = self.vm();
        let may_go_on = self.call(crate::system::refuel as *const (), &[vm], Some(self.pointer));
        self.ins().brif(may_go_on, next, &[], exit, &[]);
        self.builder.switch_to_block(next);
        exit
    }
}
