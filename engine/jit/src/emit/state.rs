//! What each register holds at a place in the code, and how instructions use their operands.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::types::{I8, I32, I64};
use hotfoot_script::bytecode::{Operand, Register};
use hotfoot_script::{Kind, Kinds, Value};

use super::facts::Fact;
use super::memory::{Place, Region};
use super::{Emitter, Word};

/// Fills the words that a payload does not have.
pub(super) fn no_word() -> Word {
    cranelift_codegen::packed_option::ReservedValue::reserved_value()
}

/// An unboxed value: its kind is known, and its payload is in up to two words.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Typed {
    pub kind: Kind,
    pub words: [Word; 2],
}

/// A value that is being looked at, and is not owned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Typed(Typed),
    /// With the kinds that have been met there, which is only a hint.
    At(Place, Kinds),
}

/// A register owns what it holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Dead,
    /// Its payload is written through to the frame before the first exit that needs it.
    Typed {
        value: Typed,
        is_stored: bool,
    },
    /// The whole value is in the frame.
    Boxed,
}

#[derive(Clone, Default)]
pub(super) struct State {
    /// By the place in the frame.
    pub held: Vec<Held>,
    pub facts: Vec<Fact>,
}

impl Typed {
    pub fn unit() -> Self {
        Self::new(Kind::Unit, no_word())
    }

    pub fn new(kind: Kind, word: Word) -> Self {
        Self { kind, words: [word, no_word()] }
    }

    pub fn vector(words: [Word; 2]) -> Self {
        Self { kind: Kind::Vector, words }
    }

    pub fn word(self) -> Word {
        self.words[0]
    }

    pub fn used_words(self) -> impl Iterator<Item = Word> {
        self.words.into_iter().filter(|&word| word != no_word())
    }
}

impl Source {
    /// What it is known or likely to be.
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Typed(value) => value.kind.only(),
            Self::At(_, kinds) => kinds,
        }
    }
}

impl Held {
    pub fn kind(self) -> Option<Kind> {
        if let Self::Typed { value, .. } = self { Some(value.kind) } else { None }
    }
}

impl Emitter<'_> {
    /// Where one of the running function's registers is in the frame.
    pub(super) fn index(&self, register: Register) -> usize {
        self.scope().base + register as usize
    }

    pub(super) fn held(&self, register: Register) -> Held {
        self.state.held[self.index(register)]
    }

    pub(super) fn set_held(&mut self, index: usize, held: Held) {
        self.state.held[index] = held;
        self.exit = None;
    }

    pub(super) fn source_at(&mut self, index: usize, kinds: Kinds) -> Source {
        match self.state.held[index] {
            Held::Typed { value, .. } => Source::Typed(value),
            Held::Boxed => Source::At(self.in_frame(index), kinds),
            Held::Dead => Source::Typed(Typed::unit()),
        }
    }

    /// The instruction's operand of that number.
    pub(super) fn source(&mut self, operand: Operand, number: usize) -> Source {
        match operand {
            Operand::Copy(register) | Operand::Move(register) => {
                self.source_at(self.index(register), self.note.operand(number))
            }
            Operand::Constant(index) => {
                let function = self.scope().function.clone();
                Source::Typed(self.constant(&function.chunk.constants[index as usize]))
            }
        }
    }

    /// The value must outlive the code.
    pub(super) fn constant(&mut self, value: &Value) -> Typed {
        let word = match *value {
            Value::Unit => return Typed::unit(),
            Value::Bool(bool) => self.ins().iconst(I8, i64::from(bool)),
            Value::Int(int) => self.ins().iconst(I64, int),
            Value::Char(char) => self.ins().iconst(I32, i64::from(u32::from(char))),
            Value::Float(float) => self.ins().f64const(float),
            Value::Vector(vector) => {
                return Typed::vector(vector.to_array().map(|part| self.ins().f64const(part)));
            }
            _ => {
                let base = self.address(value);
                return self.load_payload(Place { base, offset: 0, region: Region::Constant }, value.kind());
            }
        };
        Typed::new(value.kind(), word)
    }

    /// Unboxes it, under a guard, if it has only ever been of one kind.
    pub(super) fn typed(&mut self, source: Source) -> Option<Typed> {
        self.typed_as(source, source.kinds().single()?)
    }

    pub(super) fn typed_as(&mut self, source: Source, kind: Kind) -> Option<Typed> {
        match source {
            Source::Typed(value) => (value.kind == kind).then_some(value),
            Source::At(place, _) => Some(self.content(place, kind)),
        }
    }

    /// Makes the operand's value the caller's to put somewhere, at once. It is after all guards.
    pub(super) fn own(&mut self, operand: Operand, number: usize) -> Source {
        let source = self.source(operand, number);
        match operand {
            Operand::Move(register) => self.set_held(self.index(register), Held::Dead),
            _ => self.retain(source),
        }
        source
    }

    /// Ends the use of operands that were only looked at.
    pub(super) fn release_moved(&mut self, operands: impl IntoIterator<Item = Operand>) {
        for operand in operands {
            if let Operand::Move(register) = operand {
                self.clear(self.index(register));
            }
        }
    }

    pub(super) fn clear(&mut self, index: usize) {
        if self.state.held[index] != Held::Dead {
            let source = self.source_at(index, Kinds::ANY);
            self.release(source);
            self.set_held(index, Held::Dead);
        }
    }

    /// Gives a register a value that the caller owns.
    pub(super) fn define(&mut self, index: usize, value: Source) {
        self.clear(index);
        match value {
            Source::Typed(value) => self.set_held(index, Held::Typed { value, is_stored: false }),
            Source::At(..) => {
                let place = self.in_frame(index);
                self.put(value, place);
                self.set_held(index, Held::Boxed);
            }
        }
    }

    /// Ends an instruction that has only looked at its operands. Its result may be a part of one.
    pub(super) fn conclude(
        &mut self,
        to: Option<Register>,
        mut result: Source,
        operands: impl IntoIterator<Item = Operand>,
    ) {
        if to.is_some() {
            self.retain(result);
            result = self.set_aside(result);
        }
        self.release_moved(operands);
        to.into_iter().for_each(|to| self.define(self.index(to), result));
    }

    /// Moves a value's bits out of a place that may be freed.
    pub(super) fn set_aside(&mut self, value: Source) -> Source {
        let Source::At(_, kinds) = value else { return value };
        let place = self.in_frame(0);
        self.put(value, place);
        Source::At(place, kinds)
    }

    /// Puts the register's whole value in the frame.
    pub(super) fn box_register(&mut self, index: usize) {
        if self.state.held[index] != Held::Boxed {
            let (source, place) = (self.source_at(index, Kinds::NONE), self.in_frame(index));
            self.put(source, place);
            self.set_held(index, Held::Boxed);
        }
    }

    /// Takes a boxed register to be of that kind.
    pub(super) fn unbox_register(&mut self, index: usize, kind: Kind) {
        let place = self.in_frame(index);
        let value = self.load_payload(place, kind);
        self.set_held(index, Held::Typed { value, is_stored: true });
    }

    pub(super) fn write_through(&mut self, index: usize) {
        if let Held::Typed { value, is_stored: false } = self.state.held[index] {
            let place = self.in_frame(index);
            self.store_payload(value, place);
            self.state.held[index] = Held::Typed { value, is_stored: true };
        }
    }
}
