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
use rhai::Position;

use super::Version;
use super::branching::Join;
use super::layout::Layout;
use super::operand::Operand;
use super::shortcuts::{self, Memo};
use super::types::Type;
use crate::ir::{Expr, ExprKind, LocalId, Op};
use crate::{Instance, Kind, Kinds, Slot, Vm};

pub(super) type Register = ir::Value;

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
    pub fn run(
        mut builder: FunctionBuilder<'b>,
        config: TargetFrontendConfig,
        subject: &'a Subject<'a>,
        types: &'b mut [Type],
    ) -> Pass {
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
        let mut emitter = Self {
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
        };
        emitter.function();
        emitter.builder.seal_all_blocks();
        emitter.builder.finalize(config);
        emitter.pass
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

    /// Calls one that takes the VM first, and leaves for the handler if it fails.
    pub fn call_checked(&mut self, function: *const (), arguments: &[Register], position: Position) {
        let arguments: Vec<_> = [self.vm].iter().chain(arguments).copied().collect();
        let succeeded = self.call(function, &arguments);
        self.check(succeeded, position);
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

    /// Keeps a slot for a result, and evaluates each operand in the next. They stay in use.
    pub fn operands(&mut self, exprs: &'a [Expr], then: Option<&Expr>) -> Vec<Operand<'a>> {
        self.reserve(false);
        self.more_operands(exprs, &exprs.iter().chain(then).collect::<Vec<_>>())
    }

    /// `all` is `exprs` and whatever else is evaluated before they are used.
    pub fn more_operands(&mut self, exprs: &'a [Expr], all: &[&Expr]) -> Vec<Operand<'a>> {
        let last_to_write = all.iter().rposition(|expr| expr.any(&mut may_write)).unwrap_or(0);
        let evaluate = |(index, expr)| {
            let mut operand = self.expr(expr);
            if index < last_to_write {
                operand = self.own(operand, self.top());
            }
            self.reserve(matches!(operand, Operand::Owned { ty, .. } if ty.may_own()));
            operand
        };
        exprs.iter().enumerate().map(evaluate).collect()
    }

    /// Puts the operands in the slots after `frame`, and gives its address.
    pub fn fill_frame(&mut self, frame: usize, operands: &[Operand]) -> Register {
        operands.iter().enumerate().for_each(|(index, &operand)| self.put(operand, frame + 1 + index));
        self.slot_address(frame)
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

/// Whether it may assign to a local or a field, itself or through a script that it calls.
fn may_write(expr: &Expr) -> bool {
    let ExprKind::Operation(operation) = &expr.kind else { return false };
    match &operation.site.op {
        Op::Assign(..) | Op::CallScript(_) => true,
        // A node's script or a map's closure can answer any method.
        Op::Method(_, callee) if callee.is_method => true,
        Op::Call(callee) | Op::Method(_, callee) => {
            callee.natives.is_empty() || callee.natives.iter().any(|native| native.intrinsic.is_none())
        }
        _ => false,
    }
}
