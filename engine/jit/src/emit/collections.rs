//! Arrays, maps and strings: making them, and finding their items.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use hotfoot_script::bytecode::{Operand, Register};
use hotfoot_script::ir::Record;
use hotfoot_script::vm::Passage;
use hotfoot_script::{Array, Kind, Map, Text, limits, offsets};

use super::facts::{Fact, Question};
use super::memory::{Place, Region, VALUE};
use super::reads::Accessor;
use super::state::{Held, Source, Typed};
use super::{Emitter, Word};
use crate::runtime;

impl Emitter<'_> {
    /// As a script counts it.
    pub(super) fn length(&mut self, of: Typed) -> Word {
        self.answer(Question::Length(of.word()), |this| {
            let length = this.load(
                I32,
                of.word(),
                if of.kind == Kind::Text { offsets::MEASURE } else { offsets::LENGTH },
            );
            this.ins().uextend(I64, length)
        })
    }

    fn as_size(&mut self, int: Word) -> Word {
        let pointer = self.pointer;
        if pointer == I64 { int } else { self.ins().ireduce(pointer, int) }
    }

    /// `variable += operand`, on two strings.
    pub(super) fn append(&mut self, variable: Register, operand: Operand) -> Option<()> {
        let Held::Typed { value: text @ Typed { kind: Kind::Text, .. }, .. } = self.held(variable) else {
            return None;
        };
        let more = self.source(operand, 0);
        let more = self
            .typed(more)
            .filter(|more| more.kind == Kind::Text && operand.register() != Some(variable))?;
        let [first, second] = [text, more].map(|text| self.load(I32, text.word(), offsets::LENGTH));
        let bytes = self.ins().iadd(first, second);
        let fits = self.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, bytes, limits::TEXT_BYTES as i64);
        self.require(fits);
        let longer = self.call(runtime::append as *const (), &[text.word(), more.word()], Some(self.pointer));
        self.set_held(
            self.index(variable),
            Held::Typed { value: Typed::new(Kind::Text, longer), is_stored: false },
        );
        self.release_moved([operand]);
        Some(())
    }

    /// One of a string's bytes, as a character.
    pub(super) fn byte(&mut self, text: Typed, offset: Word) -> Typed {
        let offset = self.as_size(offset);
        let address = self.ins().iadd(text.word(), offset);
        let byte = self.load(I8, address, Text::BYTES);
        Typed::new(Kind::Char, self.ins().uextend(I32, byte))
    }

    /// `text[index]`, under a guard that the string is ASCII.
    pub(super) fn character(&mut self, text: Typed, index: Source) -> Option<Typed> {
        let index = self.typed(index).filter(|index| index.kind == Kind::Int)?.word();
        let (length, [characters, bytes]) = (
            self.length(text),
            [offsets::MEASURE, offsets::LENGTH].map(|at| self.load(I32, text.word(), at)),
        );
        for holds in [
            self.ins().icmp(IntCC::Equal, characters, bytes),
            self.ins().icmp(IntCC::UnsignedLessThan, index, length),
        ] {
            self.require(holds);
        }
        Some(self.byte(text, index))
    }

    /// Less the offset of the first item.
    pub(super) fn item_address(&mut self, container: Word, index: Word) -> Word {
        let index = self.as_size(index);
        // Two shifts and an addition, which most processors do within an address.
        let twice = self.ins().ishl_imm_u(index, 1);
        let words = self.ins().iadd(twice, index);
        let bytes = self.ins().ishl_imm_u(words, (VALUE / 3).ilog2() as i64);
        self.ins().iadd(container, bytes)
    }

    /// Where the item is. For a key that a map lacks, that is a `()` which must not be written.
    pub(super) fn item(&mut self, container: Typed, accessor: Accessor, passage: Passage) -> Option<Place> {
        let (pointer, anywhere) =
            (container.word(), |base| Place { base, offset: 0, region: Region::Slot(None) });
        let records: Vec<_> =
            passage.records.into_iter().flatten().filter(|_| !passage.is_megamorphic).collect();
        match (container.kind, accessor, &records[..]) {
            (Kind::Array, Accessor::Index(index), _) => {
                let index = self.typed(index).filter(|index| index.kind == Kind::Int)?.word();
                Some(self.in_array(container, index, passage.counts_from_end))
            }
            (Kind::Map, Accessor::Member(_), &[(shape, slot)]) => {
                let slot = slot as usize;
                self.establish(Fact::Shape(pointer, shape), |this| {
                    let id = this.load(I32, pointer, Map::SHAPE_ID);
                    this.ins().icmp_imm_u(IntCC::Equal, id, i64::from(shape))
                });
                Some(Place {
                    base: pointer,
                    offset: Map::SLOTS + slot * VALUE,
                    region: Region::Slot(Some(slot)),
                })
            }
            (Kind::Map, Accessor::Member(_), [_, ..]) => {
                let (id, mut offset) = (self.load(I32, pointer, Map::SHAPE_ID), self.size(0));
                for (shape, slot) in records {
                    let (is_it, its) = (
                        self.ins().icmp_imm_u(IntCC::Equal, id, i64::from(shape)),
                        self.size(Map::SLOTS + slot as usize * VALUE),
                    );
                    offset = self.ins().select(is_it, its, offset);
                }
                self.require(offset);
                Some(anywhere(self.ins().iadd(pointer, offset)))
            }
            (Kind::Map, Accessor::Member(member), []) => {
                let member = self.address(member);
                Some(anywhere(self.call(
                    runtime::look_up_member as *const (),
                    &[pointer, member],
                    Some(self.pointer),
                )))
            }
            (Kind::Map, Accessor::Index(key), _) => Some(anywhere(self.look_up(pointer, key))),
            _ => None,
        }
    }

    fn in_array(&mut self, array: Typed, index: Word, counts_from_end: bool) -> Place {
        let known = self.known_integer(index).filter(|known| (0..1 << 16).contains(known));
        let question = known
            .map_or(Question::Item(array.word(), index), |known| Question::FixedItem(array.word(), known));
        let base = self.answer(question, |this| {
            let (length, mut index) = (this.length(array), index);
            if counts_from_end {
                let (from_end, is_negative) =
                    (this.ins().iadd(index, length), this.ins().icmp_imm_s(IntCC::SignedLessThan, index, 0));
                index = this.ins().select(is_negative, from_end, index);
            }
            let is_within = this.ins().icmp(IntCC::UnsignedLessThan, index, length);
            this.require(is_within);
            if known.is_some() { array.word() } else { this.item_address(array.word(), index) }
        });
        Place { base, offset: Array::ITEMS + known.unwrap_or(0) as usize * VALUE, region: Region::Item }
    }

    pub(super) fn look_up(&mut self, map: Word, key: Source) -> Word {
        let find = |this: &mut Self| {
            let key = this.lend(key);
            let found = this.call(runtime::look_up as *const (), &[map, key], Some(this.pointer));
            this.require(found);
            found
        };
        match key {
            Source::Typed(key) => self.answer(Question::Entry(map, key), find),
            _ => find(self),
        }
    }

    pub(super) fn is_missing(&mut self, found: Word) -> Word {
        let missing = self.address(&raw const runtime::MISSING);
        self.ins().icmp(IntCC::Equal, found, missing)
    }

    /// How deep the value nests, under a guard that it may be an item. `None` for 0.
    pub(super) fn depth(&mut self, value: Source) -> Option<Word> {
        let of = |this: &mut Self, container| {
            let inner = this.load(I32, container, offsets::MEASURE);
            this.ins().iadd_imm_s(inner, 1)
        };
        let depth = match value {
            Source::Typed(container @ Typed { kind: Kind::Array | Kind::Map, .. }) => {
                of(self, container.word())
            }
            Source::Typed(_) => return None,
            Source::At(place, _) => {
                let [is_array, is_map] = [Kind::Array, Kind::Map].map(|kind| self.has_kind(place, kind));
                let (is_container, zero) = (self.ins().bor(is_array, is_map), self.ins().iconst(I32, 0));
                self.when(is_container, [zero], |this| {
                    let container = this.load_payload(place, Kind::Array);
                    [of(this, container.word())]
                })[0]
            }
        };
        let fits = self.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, depth, limits::NESTING as i64);
        self.require(fits);
        Some(depth)
    }

    /// The innermost of the containers, which are one inside another, now holds a value that deep.
    pub(super) fn deepen(&mut self, containers: &[Word], depth: Option<Word>) {
        let Some(mut depth) = depth else { return };
        for &container in containers.iter().rev() {
            let before = self.load(I32, container, offsets::MEASURE);
            let after = self.ins().umax(before, depth);
            self.store(after, container, offsets::MEASURE);
            depth = self.ins().iadd_imm_s(depth, 1);
        }
    }

    /// An array of the operands, or a map with the record's keys, if they are few.
    pub(super) fn literal(
        &mut self,
        to: Register,
        record: Option<&Record>,
        operands: &[Operand],
    ) -> Option<()> {
        const FEW: usize = 64;
        if operands.len() > FEW {
            return None;
        }
        let mut deepest = None;
        for (number, &operand) in operands.iter().enumerate() {
            let value = self.source(operand, number);
            deepest = deepest.into_iter().chain(self.depth(value)).reduce(|a, b| self.ins().umax(a, b));
        }
        let (kind, first, make, argument) = match record {
            Some(record) => {
                (Kind::Map, Map::SLOTS, runtime::new_record as *const (), self.address(&record.shape))
            }
            None => (Kind::Array, Array::ITEMS, runtime::new_array as *const (), self.size(operands.len())),
        };
        let made = Typed::new(kind, self.call(make, &[argument], Some(self.pointer)));
        deepest.inspect(|&depth| self.store(depth, made.word(), offsets::MEASURE));
        for (number, &operand) in operands.iter().enumerate() {
            let slot = record
                .and_then(|record| record.operands.iter().position(|&taken| taken == number))
                .unwrap_or(number);
            let value = self.own(operand, number);
            // Nothing else can be this place.
            self.put(value, Place { base: made.word(), offset: first + slot * VALUE, region: Region::Stack });
        }
        self.define(self.index(to), Source::Typed(made));
        self.learn(Fact::Unique(made));
        record.inspect(|record| self.learn(Fact::Shape(made.word(), record.shape.id())));
        Some(())
    }
}
