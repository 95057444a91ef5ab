//! One pass over a function: its state, its slots, and calling out of it.
//!
//! Slots are used as a stack. An expression starts at the first free slot, and leaves its value there if
//! that needs a slot of its own. An operation keeps that slot for its result and one after it for each
//! operand, which is the frame that the functions in `boundary` take.

use std::any::Any;
use std::rc::Rc;

use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Signature};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};

use super::operand::{Operand, Register};
use super::shortcuts::{self, Memo};
use super::types::Type;
use crate::ir::LocalId;
use crate::value::layout::Layout;
use crate::vm::Version;
use crate::{Instance, Kind, Kinds, Slot, Vm};

/// Expressions in a function that is likely a helper called from loops, and so worth the code that they get.
const SMALL: usize = 120;

/// What is being compiled.
pub(super) struct Subject<'a> {
    pub vm: &'a Vm,
    pub version: &'a Version,
    pub this: &'a Instance,
    pub inputs: &'a [Slot],
    pub layout: &'a Layout,
    /// In expressions.
    pub size: usize,
    pub last_uses: super::liveness::LastUses,
}

pub(super) struct Pass {
    /// Whether a local turned out wider than code had already taken it to be.
    pub widened: bool,
    pub slots: usize,
    pub likely_result: Kinds,
    pub kept: Vec<Rc<dyn Any>>,
    /// Shared by all the function's sines and cosines.
    pub sines: Rc<Memo>,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    Registers(Kind, [Variable; 2]),
    Slot(usize),
}

/// Branches on their way to one place. How they hand over their values is settled once all are known.
#[derive(Default)]
pub(super) struct Join<'a> {
    pub arrivals: Vec<(Block, Operand<'a>)>,
    /// The kinds that arrive by likely branches.
    pub likely: Kinds,
}

pub(super) struct LoopExits<'a> {
    pub next: Block,
    pub done: Join<'a>,
    /// The slots in use around the loop's body, and around the loop.
    pub body_slots: usize,
    pub outer_slots: usize,
    pub wants_value: bool,
}

pub(super) struct Emitter<'a, 'b> {
    pub builder: FunctionBuilder<'b>,
    pub subject: &'a Subject<'a>,
    types: &'b mut [Type],
    pub homes: Vec<Option<Home>>,
    pub pass: Pass,
    pub vm: Register,
    pub this: Register,
    pub frame: Register,
    /// For each slot in use, whether it may own memory.
    pub slots: Vec<bool>,
    /// Where an error goes, with its position.
    pub handler: Block,
    pub loops: Vec<LoopExits<'a>>,
    /// Whether the code being emitted is unlikely to run.
    pub cold: bool,
    signatures: Vec<(Signature, SigRef)>,
}

/// Of a version's entry, and of what it calls: words in, success out.
pub(super) fn signature(convention: CallConv, words: usize) -> Signature {
    Signature {
        params: vec![AbiParam::new(I64); words],
        returns: vec![AbiParam::new(I8)],
        call_conv: convention,
    }
}

impl<'a, 'b> Emitter<'a, 'b> {
    pub fn new(mut builder: FunctionBuilder<'b>, subject: &'a Subject<'a>, types: &'b mut [Type]) -> Self {
        let (start, handler) = (builder.create_block(), builder.create_block());
        builder.append_block_params_for_function_params(start);
        builder.append_block_param(handler, I64);
        builder.switch_to_block(start);
        let &[vm, _, this, frame] = builder.block_params(start) else {
            unreachable!("an entry has four parameters")
        };
        let pass = Pass {
            widened: false,
            slots: 0,
            likely_result: Kinds::NONE,
            kept: Vec::new(),
            sines: Rc::new(Memo::new(shortcuts::sines)),
        };
        let (homes, slots) = (vec![None; types.len()], vec![false]);
        Self {
            builder,
            subject,
            types,
            homes,
            pass,
            vm,
            this,
            frame,
            slots,
            handler,
            loops: vec![],
            cold: false,
            signatures: vec![],
        }
    }

    pub fn finish(mut self, config: TargetFrontendConfig) -> Pass {
        self.builder.seal_all_blocks();
        self.builder.finalize(config);
        self.pass
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'b> {
        self.builder.ins()
    }

    pub fn word(&mut self, word: i64) -> Register {
        self.ins().iconst(I64, word)
    }

    /// The address of something that outlives the code.
    pub fn pointer<T>(&mut self, target: *const T) -> Register {
        self.word(target.expose_provenance() as i64)
    }

    pub fn load(&mut self, ty: ir::Type, base: Register, offset: i32) -> Register {
        self.ins().load(ty, MemFlagsData::trusted(), base, offset)
    }

    pub fn store(&mut self, value: Register, base: Register, offset: i32) {
        self.ins().store(MemFlagsData::trusted(), value, base, offset);
    }

    pub fn call_with(
        &mut self,
        signature: Signature,
        function: Register,
        arguments: &[Register],
    ) -> Register {
        let known =
            self.signatures.iter().find(|(known, _)| *known == signature).map(|&(_, reference)| reference);
        let reference = known.unwrap_or_else(|| {
            let reference = self.builder.import_signature(signature.clone());
            self.signatures.push((signature, reference));
            reference
        });
        let call = self.ins().call_indirect(reference, function, arguments);
        self.builder.inst_results(call)[0]
    }

    /// Calls one of [`boundary`]'s functions, and gives whether it succeeded.
    pub fn call(&mut self, function: *const (), arguments: &[Register]) -> Register {
        let function = self.pointer(function);
        self.call_with(signature(self.builder.func.signature.call_conv, arguments.len()), function, arguments)
    }

    /// Calls one that gives a word.
    pub fn call_for_word(&mut self, function: *const (), arguments: &[Register]) -> Register {
        let (function, plain) =
            (self.pointer(function), signature(self.builder.func.signature.call_conv, arguments.len()));
        self.call_with(Signature { returns: vec![AbiParam::new(I64)], ..plain }, function, arguments)
    }

    pub fn top(&self) -> usize {
        self.slots.len()
    }

    pub fn reserve(&mut self, may_own: bool) -> usize {
        self.slots.push(may_own);
        self.pass.slots = self.pass.slots.max(self.slots.len() + 2);
        self.slots.len() - 1
    }

    /// Whether to spend code on what a value of this type may be. With no hint, that pays only in hot code.
    pub fn is_worth_guessing(&self, ty: Type) -> bool {
        !self.cold && (!ty.is_unknown() || !self.loops.is_empty() || self.subject.size <= SMALL)
    }

    pub fn local_type(&self, local: LocalId) -> Type {
        self.types[local.0]
    }

    /// Notes that the local may hold this too. Code that has used it is then wrong, and is made again.
    pub fn widen(&mut self, local: LocalId, ty: Type) {
        let (before, after) = (self.types[local.0], self.types[local.0].or(ty));
        self.pass.widened |= self.homes[local.0].is_some() && before.possible != after.possible;
        self.types[local.0] = after;
    }
}
