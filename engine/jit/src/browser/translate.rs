//! Cranelift's IR to a WebAssembly module of one function: its frame, its control flow and its calls.

mod operations;

use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::ir::{self, BlockCall, Function, Inst, InstructionData, StackSlot, Value};
use wasm_encoder::{
    BlockType, BranchHint, BranchHints, CodeSection, EntityType, ExportKind, ExportSection, FunctionSection,
    GlobalType, ImportSection, InstructionSink, MemoryType, Module, RefType, TableType, TypeSection, ValType,
};

use super::locals::{Locals, TYPES, class_of, jumps, moves, rematerialized};
use super::order::Order;

/// The module that its imports are from, which is this program.
pub(super) const IMPORTS: &str = "player";
pub(super) const IMPORTED: [&str; 3] = ["memory", "table", "stack_pointer"];
pub(super) const EXPORT: &str = "entry";
/// The index of the one global, which it shares with Rust's own code.
const STACK_POINTER: u32 = 0;
const STACK_ALIGNMENT: u32 = 16;

/// What a `br` can name: the end of a `block` or the start of a `loop`, by the index of the block that it leads to.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Before(usize),
    Loop(usize),
    If,
}

struct Translator<'a> {
    function: &'a Function,
    order: &'a Order,
    locals: &'a Locals,
    body: wasm_encoder::Function,
    /// Those that are open, the innermost last.
    labels: Vec<Label>,
    hints: Vec<BranchHint>,
    /// The local with the frame's address, each slot's offset from that, and the frame's size.
    frame: u32,
    offsets: SecondaryMap<StackSlot, u32>,
    frame_size: u32,
}

pub(super) fn translate(mut function: Function) -> Result<Vec<u8>, String> {
    function.dfg.resolve_all_aliases();
    let (function, order) = (&function, &Order::of(&function));
    let locals = &Locals::assign(function, order);
    let (mut offsets, mut frame_size) = (SecondaryMap::new(), 0);
    for (slot, data) in function.sized_stack_slots.iter() {
        offsets[slot] = frame_size;
        frame_size += data.size.next_multiple_of(STACK_ALIGNMENT);
    }
    let mut translator = Translator {
        function,
        order,
        locals,
        body: wasm_encoder::Function::new_with_locals_types(
            [ValType::I32].iter().chain(&locals.types).copied(),
        ),
        labels: Vec::new(),
        hints: Vec::new(),
        frame: function.signature.params.len() as u32,
        offsets,
        frame_size,
    };
    translator.blocks()?;
    Ok(translator.module())
}

impl Translator<'_> {
    fn ins(&mut self) -> InstructionSink<'_> {
        self.body.instructions()
    }

    fn module(self) -> Vec<u8> {
        // A call's type has the index of its signature, and the function's own comes last.
        let (mut types, signatures) = (TypeSection::new(), &self.function.dfg.signatures);
        for signature in signatures.values().chain([&self.function.signature]) {
            let types_of =
                |list: &[ir::AbiParam]| Vec::from_iter(list.iter().map(|it| TYPES[class_of(it.value_type)]));
            types.ty().function(types_of(&signature.params), types_of(&signature.returns));
        }
        let memory =
            MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let table = TableType {
            element_type: RefType::FUNCREF,
            minimum: 0,
            maximum: None,
            table64: false,
            shared: false,
        };
        let global = GlobalType { val_type: ValType::I32, mutable: true, shared: false };
        let (mut imports, mut hints, mut module) = (ImportSection::new(), BranchHints::new(), Module::new());
        let kinds = [EntityType::Memory(memory), EntityType::Table(table), EntityType::Global(global)];
        IMPORTED.into_iter().zip(kinds).for_each(|(name, kind)| _ = imports.import(IMPORTS, name, kind));
        hints.function_hints(0, self.hints);
        module
            .section(&types)
            .section(&imports)
            .section(FunctionSection::new().function(signatures.len() as u32));
        module.section(ExportSection::new().export(EXPORT, ExportKind::Func, 0));
        module.section(&hints).section(CodeSection::new().function(&self.body));
        module.finish()
    }

    fn blocks(&mut self) -> Result<(), String> {
        let (function, order, frame, size) = (self.function, self.order, self.frame, self.frame_size as i32);
        self.ins()
            .global_get(STACK_POINTER)
            .i32_const(size)
            .i32_sub()
            .local_tee(frame)
            .global_set(STACK_POINTER);
        let mut labelled = self.labelled();
        self.open(labelled.pop().unwrap_or_default());
        for (index, &block) in order.blocks.iter().enumerate() {
            if self.labels.pop_if(|label| *label == Label::Before(index)).is_some() {
                self.ins().end();
            }
            if order.is_header(index) {
                self.ins().loop_(BlockType::Empty);
                self.labels.push(Label::Loop(index));
                self.open(std::mem::take(&mut labelled[index]));
            }
            for inst in
                function.layout.block_insts(block).filter(|&inst| self.locals.is_needed(function, inst))
            {
                self.instruction(inst, index)?;
            }
            for _ in order.loops_around(index).filter(|blocks| *blocks.end() == index) {
                self.labels.pop();
                self.ins().end();
            }
        }
        self.ins().unreachable().end();
        Ok(())
    }

    /// The blocks that a `br` goes forward to, by the header of the loop that they are in. Those in none come last.
    fn labelled(&self) -> Vec<Vec<usize>> {
        let (function, order) = (self.function, self.order);
        let mut is_target = vec![false; order.blocks.len()];
        for (index, &block) in order.blocks.iter().enumerate() {
            let (unusual, usual) =
                function.layout.last_inst(block).map_or((None, None), |last| self.ways(last, index));
            let usual = usual.filter(|&jump| self.target(jump) != index + 1);
            for target in unusual.into_iter().chain(usual).map(|jump| self.target(jump)) {
                is_target[target] |= target > index;
            }
        }
        let mut labelled = vec![Vec::new(); order.blocks.len() + 1];
        for target in (0..order.blocks.len()).filter(|&index| is_target[index]) {
            let header = order.headers[target].iter().rfind(|&&header| header != target);
            labelled[header.map_or(order.blocks.len(), |&header| header)].push(target);
        }
        labelled
    }

    fn open(&mut self, targets: Vec<usize>) {
        for &target in targets.iter().rev() {
            self.ins().block(BlockType::Empty);
            self.labels.push(Label::Before(target));
        }
    }

    fn target(&self, jump: BlockCall) -> usize {
        self.order.place[jump.block(&self.function.dfg.value_lists)]
    }

    fn is_cold(&self, jump: BlockCall) -> bool {
        self.function.layout.is_cold(self.order.blocks[self.target(jump)])
    }

    /// The jumps at the end of a block: the one that is made on a condition, and the one that is made otherwise.
    fn ways(&self, last: Inst, from: usize) -> (Option<BlockCall>, Option<BlockCall>) {
        match *jumps(self.function, last) {
            [yes, no] if self.target(yes) == from + 1 => (Some(no), Some(yes)),
            [yes, no] => (Some(yes), Some(no)),
            ref others => (None, others.first().copied()),
        }
    }

    fn instruction(&mut self, inst: Inst, block: usize) -> Result<(), String> {
        let dfg = &self.function.dfg;
        let (arguments, results) = (dfg.inst_args(inst), dfg.inst_results(inst));
        match dfg.insts[inst] {
            InstructionData::Jump { .. } | InstructionData::Brif { .. } => return self.branch(inst, block),
            InstructionData::CallIndirect { sig_ref, .. } => {
                arguments[1..].iter().chain(&arguments[..1]).for_each(|&argument| self.push(argument));
                self.ins().call_indirect(0, sig_ref.as_u32());
            }
            InstructionData::MultiAry { opcode: ir::Opcode::Return, .. } => {
                let (frame, size) = (self.frame, self.frame_size as i32);
                arguments.iter().for_each(|&argument| self.push(argument));
                self.ins().local_get(frame).i32_const(size).i32_add().global_set(STACK_POINTER).return_();
            }
            _ if results.first().is_some_and(|&it| rematerialized(self.function, it).is_some()) => {
                return Ok(());
            }
            _ => self.operation(inst)?,
        }
        results.iter().rev().for_each(|&result| self.pop(result));
        Ok(())
    }

    fn push(&mut self, value: Value) {
        let frame = self.frame;
        let (is_wide, made) = (self.class(value) == 1, rematerialized(self.function, value));
        let (made, offsets, local) =
            (made.map(|inst| self.function.dfg.insts[inst]), &self.offsets, self.locals.of(value));
        let mut ins = self.body.instructions();
        match made {
            Some(InstructionData::UnaryImm { imm, .. }) if is_wide => ins.i64_const(imm.bits()),
            Some(InstructionData::UnaryImm { imm, .. }) => ins.i32_const(imm.bits() as i32),
            Some(InstructionData::UnaryIeee64 { imm, .. }) => {
                ins.f64_const(f64::from_bits(imm.bits()).into())
            }
            Some(InstructionData::StackAddr { stack_slot, offset, .. }) => {
                ins.local_get(frame).i32_const(offsets[stack_slot] as i32 + i32::from(offset)).i32_add()
            }
            _ => ins.local_get(local.expect("a value that is used has a local")),
        };
    }

    fn pop(&mut self, value: Value) {
        match self.locals.of(value) {
            Some(local) => self.ins().local_set(local),
            None => self.ins().drop(),
        };
    }

    fn class(&self, value: Value) -> usize {
        class_of(self.function.dfg.value_type(value))
    }

    /// As 32 bits, which are not 0 if the value is not.
    fn push_condition(&mut self, value: Value) {
        self.push(value);
        if self.class(value) == 1 {
            self.ins().i64_const(0).i64_ne();
        }
    }

    fn branch(&mut self, inst: Inst, from: usize) -> Result<(), String> {
        let (conditional, Some(otherwise)) = self.ways(inst, from) else { return Ok(()) };
        if let Some(jump) = conditional {
            self.push_condition(self.function.dfg.inst_args(inst)[0]);
            if self.target(jumps(self.function, inst)[0]) == from + 1 {
                self.ins().i32_eqz();
            }
            // The browser then keeps exits out of the way, and their calls out of its choice of registers.
            if self.is_cold(jump) != self.is_cold(otherwise) {
                let (offset, is_likely) = (self.body.byte_len() as u32, self.is_cold(otherwise));
                self.hints
                    .push(BranchHint { branch_func_offset: offset, branch_hint_value: is_likely.into() });
            }
            if self.needed_moves(jump).is_empty() {
                let depth = self.depth(jump, from)?;
                self.ins().br_if(depth);
            } else {
                self.ins().if_(BlockType::Empty);
                self.labels.push(Label::If);
                self.jump(jump, from, false)?;
                self.labels.pop();
                self.ins().end();
            }
        }
        self.jump(otherwise, from, self.target(otherwise) == from + 1)
    }

    fn needed_moves(&self, jump: BlockCall) -> Vec<(Value, Value)> {
        moves(self.function, jump)
            .filter(|&(to, given)| self.locals.of(to).is_some() && to != given)
            .collect()
    }

    fn jump(&mut self, jump: BlockCall, from: usize, falls_through: bool) -> Result<(), String> {
        // All are read before any is written, as a loop's values may change places.
        let moves = self.needed_moves(jump);
        moves.iter().for_each(|&(_, given)| self.push(given));
        moves.iter().rev().for_each(|&(parameter, _)| self.pop(parameter));
        if !falls_through {
            let depth = self.depth(jump, from)?;
            self.ins().br(depth);
        }
        Ok(())
    }

    fn depth(&self, jump: BlockCall, from: usize) -> Result<u32, String> {
        let target = self.target(jump);
        let label = if target <= from { Label::Loop(target) } else { Label::Before(target) };
        let depth = self.labels.iter().rev().position(|&open| open == label);
        depth.map(|depth| depth as u32).ok_or_else(|| "its control flow is irreducible".to_owned())
    }
}
