//! The register bytecode that both the interpreter and the compiler run. It alone defines the order of evaluation.
//!
//! A frame is a position and registers, of which the first are the function's inputs. A dead register owns no memory:
//! a value is moved at its last use, and cleared where it dies unused. So no forgotten holder forces a copy on write.

mod awaits;
mod liveness;
mod lower;
mod store_back;

use std::ops::Range;
use std::rc::Rc;

use rhai::Position;
use rustc_hash::FxHashMap;

use crate::ir::{BinaryOp, Constant, Site, Step, UnaryOp};
use crate::{Kind, Value};

pub use awaits::AwaitPoint;
pub(crate) use awaits::{Holder, Saved};
pub use fixedbitset::FixedBitSet as Registers;
pub(crate) use lower::lower;

pub type Register = u32;
/// The index of an instruction. Until the blocks are laid out, that of a block.
pub type Label = u32;

/// A function's bytecode, for one script: it knows which members of `this` are that script's.
pub struct Chunk {
    pub code: Vec<Instruction>,
    /// By instruction.
    pub positions: Vec<Position>,
    pub constants: Vec<Value>,
    pub inputs: usize,
    pub registers: usize,
    /// The register of each of the function's locals, while that is in scope.
    pub homes: Vec<Register>,
    /// Whether it is a closure that changes its `this`, which is its first input and stays in that register.
    pub gives_this_back: bool,
    /// The instructions of each loop, with its [`Instruction::Repeat`] last. Outer loops come first.
    pub loops: Vec<Range<usize>>,
    pub awaits: Vec<AwaitPoint>,
    /// In order, and none overlaps another.
    handlers: Vec<(Range<usize>, Handler)>,
    /// The live registers at the start of each basic block.
    live: FxHashMap<usize, Registers>,
}

/// A `catch` block.
#[derive(Clone, Copy)]
pub struct Handler {
    pub target: Label,
    pub caught: Register,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Copy(Register),
    /// The register's last use, which takes its value.
    Move(Register),
    Constant(u32),
}

pub enum Instruction {
    Move {
        to: Register,
        from: Operand,
    },
    Clear(Box<[Register]>),
    This {
        to: Register,
    },
    /// A constant that had no value yet when the function was lowered.
    Constant {
        to: Register,
        constant: Rc<Constant>,
    },
    NewCell {
        to: Register,
        from: Operand,
    },
    GetCell {
        to: Register,
        cell: Operand,
    },
    Unary {
        op: UnaryOp,
        to: Register,
        operand: Operand,
    },
    Binary {
        op: BinaryOp,
        to: Register,
        operands: [Operand; 2],
    },
    /// `variable op= operand`.
    Apply {
        op: BinaryOp,
        variable: Register,
        operand: Operand,
    },
    Read {
        to: Register,
        operation: Box<Operation>,
    },
    /// A read of an item that is sure to be stored over before anything sees it, and so moves it out.
    Take {
        to: Register,
        operation: Box<Operation>,
    },
    Assign(Box<Operation>),
    /// Calls a script function on the same node.
    Call {
        to: Option<Register>,
        call: Box<Call>,
    },
    Operate {
        to: Option<Register>,
        operation: Box<Operation>,
    },
    /// Fills the three registers of an [iteration](crate::operate::iteration). With a site, the operands are those of
    /// a range, which then need not be made.
    Iterate {
        state: Register,
        range: Option<Rc<Site>>,
        operands: Box<[Operand]>,
    },
    Next {
        state: Register,
        item: Register,
        done: Label,
    },
    Jump(Label),
    Branch {
        test: Operand,
        when: bool,
        target: Label,
    },
    Compare {
        op: BinaryOp,
        operands: [Operand; 2],
        when: bool,
        target: Label,
    },
    /// Jumps unless the operand is of that kind.
    Expect {
        kind: Kind,
        test: Operand,
        target: Label,
    },
    /// The only jump back, to the start of that loop.
    Repeat {
        index: u32,
        head: Label,
    },
    Return(Operand),
    /// Suspends the frame, and ends its block. It keeps every variable in scope alive, since an edit may use it afterwards.
    Await {
        to: Register,
        operand: Operand,
        index: u32,
        variables: Box<[Register]>,
    },
}

#[derive(Clone)]
pub struct Operation {
    pub site: Rc<Site>,
    pub root: Root,
    /// Whether the root is a captured variable, whose register holds its cell.
    pub is_in_cell: bool,
    pub operands: Box<[Operand]>,
}

/// Where an operation's path starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    None,
    Value(Operand),
    /// It may be changed in place.
    Variable(Register),
    This,
    /// `this`, where the path's first step is this field of the script.
    Field(usize),
}

pub struct Call {
    pub function: crate::FunctionRef,
    pub arguments: Box<[Operand]>,
}

impl Chunk {
    pub fn handler_at(&self, pc: usize) -> Option<Handler> {
        let (range, handler) =
            self.handlers.get(self.handlers.partition_point(|(range, _)| range.end <= pc))?;
        range.contains(&pc).then_some(*handler)
    }

    /// Where a function that waits is entered: at its start, and after each `await`. Their indices follow the loops'.
    pub fn entry_point(&self, index: usize) -> Option<usize> {
        let number = index.checked_sub(self.loops.len())?;
        Some(number.checked_sub(1).map_or(0, |point| self.awaits[point].pc + 1))
    }

    /// `None` unless a basic block starts there.
    pub fn live_at(&self, pc: usize) -> Option<&Registers> {
        self.live.get(&pc)
    }
}

impl Operand {
    #[inline(always)]
    pub fn register(self) -> Option<Register> {
        match self {
            Self::Copy(register) | Self::Move(register) => Some(register),
            Self::Constant(_) => None,
        }
    }
}

impl Operation {
    /// The steps after the root, of which a field is a part.
    #[inline(always)]
    pub fn steps(&self) -> &[Step] {
        self.site
            .op
            .path()
            .map_or(&[], |path| &path.steps[usize::from(matches!(self.root, Root::Field(_)))..])
    }

    /// With the root's, last.
    pub fn all_operands(&self) -> impl Iterator<Item = Operand> {
        self.operands.iter().copied().chain(if let Root::Value(root) = self.root { Some(root) } else { None })
    }

    /// A call's, without its receiver.
    pub fn arguments(&self) -> &[Operand] {
        &self.operands[self.site.op.path().map_or(0, |path| path.index_count())..]
    }

    /// The operands from the path's first index on.
    #[inline(always)]
    pub fn indices(&self) -> &[Operand] {
        &self.operands[usize::from(matches!(self.site.op, crate::ir::Op::Assign(..)))..]
    }
}

/// Gives an instruction's operands and its operation's root, by the kind of reference that it is given.
macro_rules! operands_of {
    ($instruction:expr, $one:path, $($borrow:tt)+) => {{
        use Instruction::*;
        match $instruction {
            Move { from: one, .. }
            | NewCell { from: one, .. }
            | GetCell { cell: one, .. }
            | Unary { operand: one, .. }
            | Apply { operand: one, .. }
            | Await { operand: one, .. }
            | Branch { test: one, .. }
            | Expect { test: one, .. }
            | Return(one) => ($one(one), None),
            Binary { operands, .. } | Compare { operands, .. } => ($($borrow)+ operands[..], None),
            Iterate { operands, .. } => ($($borrow)+ operands[..], None),
            Call { call, .. } => ($($borrow)+ call.arguments[..], None),
            Read { operation, .. } | Take { operation, .. } | Assign(operation) | Operate { operation, .. } => {
                let Operation { operands, root, .. } = $($borrow)+ **operation;
                ($($borrow)+ operands[..], if let Root::Value(root) = root { Some(root) } else { None })
            }
            Clear(_) | This { .. } | Constant { .. } | Next { .. } | Jump(_) | Repeat { .. } => ($($borrow)+ [][..], None),
        }
    }};
}

impl Instruction {
    /// In the order in which they are read. A root comes last.
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        let (operands, root) = operands_of!(self, std::slice::from_ref, &);
        operands.iter().chain(root).copied()
    }

    fn operands_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Operand> {
        let (operands, root) = operands_of!(self, std::slice::from_mut, &mut);
        operands.iter_mut().chain(root)
    }

    pub fn operation(&self) -> Option<&Operation> {
        match self {
            Self::Read { operation, .. }
            | Self::Take { operation, .. }
            | Self::Assign(operation)
            | Self::Operate { operation, .. } => Some(operation),
            _ => None,
        }
    }

    /// The registers that it gives new values.
    pub fn written(&self) -> Range<Register> {
        match *self {
            Self::Move { to, .. }
            | Self::This { to }
            | Self::Constant { to, .. }
            | Self::NewCell { to, .. }
            | Self::GetCell { to, .. }
            | Self::Unary { to, .. }
            | Self::Binary { to, .. }
            | Self::Read { to, .. }
            | Self::Take { to, .. }
            | Self::Await { to, .. }
            | Self::Call { to: Some(to), .. }
            | Self::Operate { to: Some(to), .. }
            | Self::Next { item: to, .. } => to..to + 1,
            Self::Iterate { state, .. } => state..state + 3,
            _ => 0..0,
        }
    }

    /// The registers whose values it changes in place.
    pub fn changed(&self) -> Range<Register> {
        match (self, self.operation().map(|operation| operation.root)) {
            (&Self::Apply { variable, .. }, _) | (_, Some(Root::Variable(variable))) => {
                variable..variable + 1
            }
            (&Self::Next { state, .. }, _) => state..state + 3,
            _ => 0..0,
        }
    }

    fn target_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump(target)
            | Self::Branch { target, .. }
            | Self::Compare { target, .. }
            | Self::Expect { target, .. }
            | Self::Repeat { head: target, .. }
            | Self::Next { done: target, .. } => Some(target),
            _ => None,
        }
    }

    fn ends_block(&mut self) -> bool {
        self.target_mut().is_some() || matches!(self, Self::Await { .. } | Self::Return(_))
    }

    fn falls_through(&self) -> bool {
        !matches!(self, Self::Jump(_) | Self::Repeat { .. } | Self::Return(_))
    }
}

/// A basic block, before the blocks are laid out.
#[derive(Default)]
struct Block {
    code: Vec<(Instruction, Position)>,
    handler: Option<Handler>,
    /// The blocks that can follow it, unless it fails.
    successors: Vec<usize>,
}
