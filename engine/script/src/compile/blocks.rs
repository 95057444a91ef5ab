//! Blocks, and jumps between them.

use cranelift_codegen::ir::{Block, InstBuilder};

use super::emitter::Emitter;
use super::operand::Register;

impl Emitter<'_, '_> {
    pub fn block(&mut self) -> Block {
        let block = self.builder.create_block();
        if self.cold {
            self.builder.set_cold_block(block);
        }
        block
    }

    pub fn enter(&mut self, block: Block) {
        self.builder.switch_to_block(block);
    }

    pub fn jump(&mut self, block: Block) {
        self.ins().jump(block, &[]);
    }

    pub fn branch(&mut self, condition: Register, yes: Block, no: Block) {
        self.ins().brif(condition, yes, &[], no, &[]);
    }

    /// After a jump: what follows is never reached.
    pub fn dead_end(&mut self) {
        let nowhere = self.block();
        self.enter(nowhere);
    }

    /// Emits `work` into `block`, as code that is unlikely to run.
    pub fn in_cold<R>(&mut self, block: Block, work: impl FnOnce(&mut Self) -> R) -> R {
        self.builder.set_cold_block(block);
        self.enter(block);
        let was_cold = std::mem::replace(&mut self.cold, true);
        let result = work(self);
        self.cold = was_cold;
        result
    }

    pub fn enter_and(&mut self, block: Block, is_rare: bool, work: impl FnOnce(&mut Self)) {
        if is_rare {
            return self.in_cold(block, work);
        }
        self.enter(block);
        work(self);
    }

    pub fn when(&mut self, condition: Register, is_rare: bool, work: impl FnOnce(&mut Self)) {
        let (then, after) = (self.block(), self.block());
        self.branch(condition, then, after);
        self.enter_and(then, is_rare, |this| {
            work(this);
            this.jump(after);
        });
        self.enter(after);
    }
}
