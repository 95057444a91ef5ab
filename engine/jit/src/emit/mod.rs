//! Bytecode to Cranelift's IR, by abstract interpretation: one pass in order, which knows what each register holds.
//!
//! An instruction makes all its guards before it changes anything, so that the interpreter can start it again. A loop is
//! emitted on assumptions about its own body. A pass that finds them wrong widens them, and another pass follows.
//!
//! | Job | Module |
//! |---|---|
//! | What is known: of registers, and of memory | `state`, `facts` |
//! | Values in memory, and their reference counts | `memory` |
//! | Leaving for the interpreter, and calling its operations | `exits`, `general` |
//! | Branches and loops | `control`, `switches`, `loops`, `iteration` |
//! | Stopping code that runs too long or too deep | `watchdog` |
//! | Operators and maths | `arithmetic`, `maths` |
//! | Paths, arrays and maps | `reads`, `writes`, `collections` |
//! | Script functions, inlined or not, and the host's | `calls`, `methods`, `nodes` |

mod arithmetic;
mod calls;
mod collections;
mod control;
mod exits;
mod facts;
mod general;
mod iteration;
mod loops;
mod maths;
mod memory;
mod methods;
mod nodes;
mod reads;
mod state;
mod switches;
mod watchdog;
mod writes;

use std::any::Any;
use std::cell::Cell;
use std::mem::offset_of;
use std::rc::Rc;

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{
    self, AbiParam, Block, Function, InstBuilder, MemFlagsData, SigRef, Signature, StackSlot,
};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, FunctionBuilderContext};
use hotfoot_script::bytecode::Chunk;
use hotfoot_script::vm::{Note, Specialization};
use hotfoot_script::{Instance, Kinds, Vm};
use rustc_hash::FxHashMap;

use crate::code::{Code, Exit, Registers, Table};
use crate::tiers::Tiers;
use control::Edge;
use facts::Effect;
use loops::Assumptions;
use state::State;

/// A value of the IR, as opposed to one of a script.
type Word = ir::Value;

/// Instructions, and those times registers, in one function. More would hold a tick.
const LONGEST: usize = 10_000;
const LARGEST: usize = 2_000_000;
/// Passes after which loops assume nothing.
const PASSES: usize = 8;

pub(crate) struct Request<'a> {
    pub vm: &'a Vm,
    pub function: &'a Rc<Specialization>,
    /// To compile one loop, or from an entry point: its index, and what each register has held at its start.
    pub repeat: Option<(usize, &'a [Kinds])>,
    /// Whether an instruction that has never run becomes an exit.
    pub skips_unseen: bool,
}

/// The function that is compiled, or one that is inlined.
struct Scope {
    function: Rc<Specialization>,
    /// Where its registers start in the frame.
    base: usize,
    pc: usize,
    /// The jumps on their way to each position. Returns go to the end of the code.
    edges: FxHashMap<usize, Vec<Edge>>,
}

struct Emitter<'a> {
    builder: FunctionBuilder<'a>,
    request: &'a Request<'a>,
    /// The instance that asked. Only what holds for its binding may be relied on.
    instance: Rc<Instance>,
    pointer: ir::Type,
    /// The entry's parameters.
    table: Word,
    this: Word,
    inputs: Word,
    result: Word,
    /// The address of this node's first field.
    fields: Word,
    /// A value for results, and then the registers.
    frame: StackSlot,
    /// The values on their way into a call.
    arguments: StackSlot,
    scopes: Vec<Scope>,
    state: State,
    /// Whether anything leads to what is emitted next.
    is_reachable: bool,
    /// The note on the instruction that is being emitted.
    note: Note,
    /// The exit before that instruction, while the registers are as it has them.
    exit: Option<Block>,
    /// By exit.
    exit_blocks: Vec<Block>,
    /// By the positions of the inlined calls that a loop is in, and its index.
    assumptions: &'a mut FxHashMap<Vec<usize>, Assumptions>,
    assumes_nothing: bool,
    /// What the bodies of the loops around this place have done so far.
    effects: Vec<Vec<Effect>>,
    /// Instructions that inlining and peeling may still add.
    budget: usize,
    signatures: Vec<(Signature, SigRef)>,
    output: Output,
}

#[derive(Default)]
struct Output {
    table: Vec<usize>,
    kept: Vec<Rc<dyn Any>>,
    exits: Vec<Exit>,
    taken: Registers,
    /// Whether an assumption has had to be widened.
    is_wrong: bool,
}

pub(crate) fn emit(request: &Request, target: TargetFrontendConfig) -> Result<(Function, Rc<Code>), String> {
    let chunk = &request.function.chunk;
    if chunk.code.len() > LONGEST || chunk.code.len() * chunk.registers > LARGEST {
        return Err("it is too long to compile: split it".to_owned());
    }
    let (mut assumptions, mut context, mut passes) =
        (FxHashMap::default(), FunctionBuilderContext::new(), 0..);
    let (function, output) = loop {
        let mut function = Function::new();
        function.signature = Signature {
            params: vec![AbiParam::new(target.pointer_type()); 4],
            returns: vec![AbiParam::new(I32)],
            call_conv: target.default_call_conv,
        };
        let builder = FunctionBuilder::new(&mut function, &mut context);
        let mut emitter = Emitter::new(builder, request, &mut assumptions, passes.next() >= Some(PASSES));
        emitter.body();
        emitter.emit_exits();
        emitter.builder.seal_all_blocks();
        emitter.builder.finalize(target);
        let output = emitter.output;
        if !output.is_wrong {
            break (function, output);
        }
    };
    let code = Rc::new(Code {
        table: output.table.into_iter().map(Cell::new).collect(),
        _kept: output.kept,
        exits: output.exits,
        tiers: Tiers::of(request.vm, request.function).as_ref().map_or_else(Default::default, Rc::downgrade),
        repeat: request.repeat.map(|(index, _)| (index, output.taken)),
    });
    code.table[offset_of!(Table, owner) / size_of::<usize>()].set(Rc::as_ptr(&code).expose_provenance());
    Ok((function, code))
}

impl<'a> Emitter<'a> {
    fn new(
        mut builder: FunctionBuilder<'a>,
        request: &'a Request<'a>,
        assumptions: &'a mut FxHashMap<Vec<usize>, Assumptions>,
        assumes_nothing: bool,
    ) -> Self {
        let start = builder.create_block();
        builder.append_block_params_for_function_params(start);
        builder.switch_to_block(start);
        let &[table, this, inputs, result] = builder.block_params(start) else {
            unreachable!("an entry has four parameters")
        };
        let [frame, arguments] = [(); 2].map(|()| {
            builder.create_sized_stack_slot(ir::StackSlotData::new(ir::StackSlotKind::ExplicitSlot, 0, 3))
        });
        let pointer = builder.func.signature.params[0].value_type;
        Self {
            pointer,
            fields: builder.ins().load(pointer, fixed(), this, Instance::FIELDS_OFFSET as i32),
            builder,
            request,
            instance: request.vm.current(),
            table,
            this,
            inputs,
            result,
            frame,
            arguments,
            scopes: Vec::new(),
            state: State::default(),
            is_reachable: true,
            note: Note::default(),
            exit: None,
            exit_blocks: Vec::new(),
            assumptions,
            assumes_nothing,
            effects: Vec::new(),
            budget: calls::GROWTH,
            signatures: Vec::new(),
            output: Output {
                table: vec![std::ptr::from_ref(request.vm).expose_provenance(), 0],
                ..Output::default()
            },
        }
    }

    fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    fn scope(&self) -> &Scope {
        &self.scopes[self.scopes.len() - 1]
    }

    fn scope_mut(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("the function's own scope is never left")
    }

    fn chunk(&self) -> &Chunk {
        &self.scope().function.chunk
    }

    /// A constant of the size of a pointer.
    fn size(&mut self, size: usize) -> Word {
        let pointer = self.pointer;
        self.ins().iconst(pointer, size as i64)
    }

    /// The address of something that outlives the code. It is loaded from the table.
    fn address<T>(&mut self, target: *const T) -> Word {
        let (table, address) = (&mut self.output.table, target.expose_provenance());
        let index = table.iter().position(|&known| known == address).unwrap_or_else(|| {
            table.push(address);
            table.len() - 1
        });
        self.load_fixed(self.pointer, self.table, index * size_of::<usize>())
    }

    /// The address of something that the code keeps alive.
    fn keep<T: 'static>(&mut self, kept: Rc<T>) -> Word {
        let address = self.address(Rc::as_ptr(&kept));
        self.output.kept.push(kept);
        address
    }

    fn vm(&mut self) -> Word {
        self.address(self.request.vm)
    }

    fn load(&mut self, ty: ir::Type, base: Word, offset: usize) -> Word {
        self.ins().load(ty, MemFlagsData::trusted(), base, offset as i32)
    }

    /// Loads what never changes.
    fn load_fixed(&mut self, ty: ir::Type, base: Word, offset: usize) -> Word {
        self.ins().load(ty, fixed(), base, offset as i32)
    }

    fn store(&mut self, word: Word, base: Word, offset: usize) {
        self.ins().store(MemFlagsData::trusted(), word, base, offset as i32);
    }

    /// Calls a function of the [runtime](crate::runtime). Without a type to return, what it gives is no word.
    fn call(&mut self, function: *const (), arguments: &[Word], returns: Option<ir::Type>) -> Word {
        let function = self.size(function.expose_provenance());
        self.call_at(function, arguments, returns)
    }

    fn call_at(&mut self, function: Word, arguments: &[Word], returns: Option<ir::Type>) -> Word {
        let signature = Signature {
            params: arguments
                .iter()
                .map(|&word| AbiParam::new(self.builder.func.dfg.value_type(word)))
                .collect(),
            returns: returns.into_iter().map(AbiParam::new).collect(),
            call_conv: self.builder.func.signature.call_conv,
        };
        let known =
            self.signatures.iter().find(|(known, _)| *known == signature).map(|&(_, reference)| reference);
        let reference = known.unwrap_or_else(|| {
            let reference = self.builder.import_signature(signature.clone());
            self.signatures.push((signature, reference));
            reference
        });
        let call = self.ins().call_indirect(reference, function, arguments);
        self.builder.inst_results(call).first().copied().unwrap_or(state::no_word())
    }

    fn cold_block(&mut self) -> Block {
        let block = self.builder.create_block();
        self.builder.set_cold_block(block);
        block
    }

    /// The words that `rarely` gives if the condition holds, and else the usual ones. It may make no guard.
    fn when<const N: usize>(
        &mut self,
        condition: Word,
        usual: [Word; N],
        rarely: impl FnOnce(&mut Self) -> [Word; N],
    ) -> [Word; N] {
        let (rare, after) = (self.cold_block(), self.builder.create_block());
        let chosen =
            usual.map(|word| self.builder.append_block_param(after, self.builder.func.dfg.value_type(word)));
        self.ins().brif(condition, rare, &[], after, &usual.map(Into::into));
        self.builder.switch_to_block(rare);
        let words = rarely(self);
        self.ins().jump(after, &words.map(Into::into));
        self.builder.switch_to_block(after);
        chosen
    }

    fn known_integer(&self, word: Word) -> Option<i64> {
        if let ir::InstructionData::UnaryImm { imm, .. } = self.definition(word)? {
            Some(imm.bits())
        } else {
            None
        }
    }

    fn definition(&self, word: Word) -> Option<ir::InstructionData> {
        let dfg = &self.builder.func.dfg;
        dfg.value_def(word).inst().map(|instruction| dfg.insts[instruction])
    }
}

fn fixed() -> MemFlagsData {
    MemFlagsData::trusted().with_readonly().with_can_move()
}
