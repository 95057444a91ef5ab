//! One pass over a function: where values are, and moving them between registers and slots.
//!
//! Slots are used as a stack. An expression starts at the first free slot, and leaves its value there if
//! that needs a slot of its own. An operation keeps that slot for its result and one after it for each
//! operand, which is the frame that the functions in [`boundary`] take.

use std::any::Any;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlagsData, SigRef, Signature};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, Variable};
use rhai::Position;

use super::branching::Join;
use super::layout::Layout;
use super::types::Type;
use super::{Version, boundary};
use crate::ir::{Expr, ExprKind, LocalId, Op};
use crate::{Instance, Kind, Kinds, Slot, Value, Vm};

pub(super) type Register = ir::Value;

pub(super) const SLOT_BYTES: i32 = size_of::<Slot>() as i32;
/// Where a slot's payload starts, after its tag.
pub(super) const PAYLOAD: i32 = 8;

/// What is being compiled.
pub(super) struct Subject<'a> {
    pub vm: &'a Vm,
    pub version: &'a Version,
    pub this: &'a Instance,
    pub inputs: &'a [Slot],
    pub layout: Option<&'a Layout>,
    /// In expressions.
    pub size: usize,
}

pub(super) struct Pass {
    /// Whether a local turned out wider than code had already taken it to be.
    pub widened: bool,
    pub slots: usize,
    pub likely_result: Kinds,
    pub kept: Vec<Rc<dyn Any>>,
}

#[derive(Clone, Copy)]
pub(super) enum Plain {
    Unit,
    Bool(Register),
    Int(Register),
    Float(Register),
    Vector(Register, Register),
    Node(Register),
}

#[derive(Clone, Copy)]
pub(super) struct Address {
    pub base: Register,
    pub offset: i32,
}

#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Plain(Plain),
    /// In a slot of the frame, and to be emptied or moved out by whatever uses it.
    Owned {
        slot: usize,
        ty: Type,
    },
    /// In a local, a field or a constant. `sample` is what it holds now, as a hint.
    Borrowed {
        address: Address,
        ty: Type,
        sample: Option<&'a Slot>,
    },
    Constant(&'a Value),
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

impl Plain {
    pub fn kind(self) -> Kind {
        match self {
            Self::Unit => Kind::Unit,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Float(_) => Kind::Float,
            Self::Vector(..) => Kind::Vector,
            Self::Node(_) => Kind::Node,
        }
    }

    pub fn registers(self) -> impl Iterator<Item = Register> {
        let pair = match self {
            Self::Unit => [None, None],
            Self::Bool(only) | Self::Int(only) | Self::Float(only) | Self::Node(only) => [Some(only), None],
            Self::Vector(x, y) => [Some(x), Some(y)],
        };
        pair.into_iter().flatten()
    }

    /// A value of that kind, from its registers by their place and type.
    pub fn build(kind: Kind, mut register: impl FnMut(usize, ir::Type) -> Register) -> Self {
        match kind {
            Kind::Bool => Self::Bool(register(0, I8)),
            Kind::Int => Self::Int(register(0, I64)),
            Kind::Float => Self::Float(register(0, F64)),
            Kind::Vector => Self::Vector(register(0, F64), register(1, F64)),
            Kind::Node => Self::Node(register(0, I64)),
            _ => Self::Unit,
        }
    }
}

impl Operand<'_> {
    pub const UNIT: Self = Self::Plain(Plain::Unit);

    pub fn ty(self) -> Type {
        match self {
            Self::Plain(plain) => Type::exactly(plain.kind()),
            Self::Owned { ty, .. } | Self::Borrowed { ty, .. } => ty,
            Self::Constant(value) => Type::exactly(value.kind()),
        }
    }

    /// Its registers, where it has been narrowed to a kind that has them.
    pub fn plain(self) -> Plain {
        if let Self::Plain(plain) = self { plain } else { Plain::Unit }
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
        let pass = Pass { widened: false, slots: 0, likely_result: Kinds::NONE, kept: Vec::new() };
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

    pub fn slot(&self, slot: usize) -> Address {
        Address { base: self.frame, offset: slot as i32 * SLOT_BYTES }
    }

    pub fn address(&mut self, address: Address) -> Register {
        self.ins().iadd_imm_s(address.base, i64::from(address.offset))
    }

    pub fn slot_address(&mut self, slot: usize) -> Register {
        self.address(self.slot(slot))
    }

    /// Where the operand is in memory. One that is in registers is put in the slot `spare`.
    pub fn locate(&mut self, operand: Operand, spare: usize) -> Address {
        match operand {
            Operand::Plain(plain) => {
                self.store_plain(plain, self.slot(spare));
                self.slot(spare)
            }
            Operand::Owned { slot, .. } => self.slot(slot),
            Operand::Borrowed { address, .. } => address,
            Operand::Constant(value) => Address { base: self.pointer(value), offset: 0 },
        }
    }

    pub fn tag(&mut self, address: Address) -> Register {
        self.load(I64, address.base, address.offset)
    }

    pub fn set_tag(&mut self, kind: Kind, address: Address) {
        let tag = self.word(kind as i64);
        self.store(tag, address.base, address.offset);
    }

    pub fn load_plain(&mut self, kind: Kind, address: Address) -> Plain {
        Plain::build(kind, |index, ty| {
            self.load(ty, address.base, address.offset + PAYLOAD + 8 * index as i32)
        })
    }

    pub fn store_payload(&mut self, plain: Plain, address: Address) {
        for (index, mut register) in plain.registers().enumerate() {
            // A whole word, since a slot is copied by words, and a load waits long for a narrower store.
            if let Plain::Bool(_) = plain {
                register = self.ins().uextend(I64, register);
            }
            self.store(register, address.base, address.offset + PAYLOAD + 8 * index as i32);
        }
    }

    pub fn store_plain(&mut self, plain: Plain, address: Address) {
        self.set_tag(plain.kind(), address);
        self.store_payload(plain, address);
    }

    /// What is in that slot, which a call has just filled.
    pub fn filled(&mut self, slot: usize, ty: Type) -> Operand<'a> {
        match ty.plain() {
            Some(kind) => Operand::Plain(self.load_plain(kind, self.slot(slot))),
            None if ty.possible == Kinds::NONE => Operand::UNIT,
            None => Operand::Owned { slot, ty },
        }
    }

    pub fn borrowed(&mut self, address: Address, ty: Type, sample: Option<&'a Slot>) -> Operand<'a> {
        ty.plain().map_or(Operand::Borrowed { address, ty, sample }, |kind| {
            Operand::Plain(self.load_plain(kind, address))
        })
    }

    /// Moves or copies the operand into a slot that owns nothing.
    pub fn put(&mut self, operand: Operand, slot: usize) {
        self.pass.slots = self.pass.slots.max(slot + 3);
        let (target, ty) = (self.slot(slot), operand.ty());
        match operand {
            Operand::Plain(plain) => return self.store_plain(plain, target),
            Operand::Owned { slot: from, .. } if from == slot => return,
            _ => {}
        }
        let source = self.locate(operand, slot);
        let words = [0, 8, 16].map(|offset| (offset, self.load(I64, source.base, source.offset + offset)));
        words.into_iter().for_each(|(offset, word)| self.store(word, target.base, target.offset + offset));
        match operand {
            _ if !ty.may_own() => {}
            Operand::Owned { .. } => self.set_tag(Kind::Unit, source),
            _ => self.if_owning(words[0].1, ty, |this| {
                let copy = this.address(target);
                this.call(boundary::retain as *const (), &[copy]);
            }),
        }
    }

    /// The operand as one that no later code can change: in registers, a constant, or in that slot.
    pub fn own(&mut self, operand: Operand<'a>, slot: usize) -> Operand<'a> {
        if let Operand::Plain(_) | Operand::Constant(_) = operand {
            return operand;
        }
        self.put(operand, slot);
        Operand::Owned { slot, ty: operand.ty() }
    }

    fn if_owning(&mut self, tag: Register, ty: Type, work: impl FnOnce(&mut Self)) {
        if ty.possible.is_within(Kinds::OWNING) {
            return work(self);
        }
        let owns = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, tag, Kind::FIRST_OWNING as i64);
        self.when(owns, ty.is_unknown() || !ty.likely.meets(Kinds::OWNING), work);
    }

    pub fn release_slot(&mut self, slot: usize, ty: Type) {
        if ty.may_own() {
            let tag = self.tag(self.slot(slot));
            self.if_owning(tag, ty, |this| this.release_range(slot, 1));
        }
    }

    pub fn release_range(&mut self, first: usize, count: usize) {
        let arguments = [self.slot_address(first), self.word(count as i64)];
        self.call(boundary::release as *const (), &arguments);
    }

    /// Is done with an operand that nothing has taken.
    pub fn release(&mut self, operand: Operand) {
        if let Operand::Owned { slot, ty } = operand {
            self.release_slot(slot, ty);
        }
    }

    /// Empties the slots in use from `first` on, on the way out of their scopes.
    pub fn release_from(&mut self, first: usize) {
        let owning: Vec<_> = (first..self.top()).filter(|&slot| self.slots[slot]).collect();
        match *owning {
            [first, _, _, _, .., last] => self.release_range(first, last + 1 - first),
            _ => owning.into_iter().for_each(|slot| self.release_slot(slot, Type::ANY)),
        }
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
        Op::Assign(..) | Op::CallScript(_) | Op::Method(..) => true,
        Op::Call(callee) => {
            callee.natives.is_empty() || callee.natives.iter().any(|native| native.intrinsic.is_none())
        }
        _ => false,
    }
}
