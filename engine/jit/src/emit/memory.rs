//! Values in memory: their tags, their payloads and their reference counts.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self, InstBuilder, StackSlot};
use hotfoot_script::{Array, Handle, Kind, Kinds, Map, Text, Value, offsets};

use super::facts::{Effect, Fact};
use super::state::{Source, Typed, no_word};
use super::{Emitter, Word};
use crate::runtime;

pub(super) const VALUE: usize = size_of::<Value>();
const PAYLOAD: usize = size_of::<u64>();

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub base: Word,
    pub offset: usize,
    pub region: Region,
}

/// Places in regions that cannot alias are never the same place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Region {
    /// No facts are kept about these two.
    Stack,
    Constant,
    Item,
    /// Of a map: that slot, or any.
    Slot(Option<usize>),
    /// That field of this node, or any field of any.
    Field(Option<usize>),
    Cell,
}

impl Region {
    pub fn may_alias(self, other: Self) -> bool {
        match (self, other) {
            (Self::Slot(a), Self::Slot(b)) | (Self::Field(a), Self::Field(b)) => {
                a.zip(b).is_none_or(|(a, b)| a == b)
            }
            _ => self == other,
        }
    }

    fn has_facts(self) -> bool {
        !matches!(self, Self::Stack | Self::Constant)
    }
}

impl Emitter<'_> {
    fn on_stack(&mut self, slot: StackSlot, index: usize) -> Place {
        let (size, pointer) = (&mut self.builder.func.sized_stack_slots[slot].size, self.pointer);
        *size = (*size).max(((index + 1) * VALUE) as u32);
        Place { base: self.ins().stack_addr(pointer, slot, 0), offset: index * VALUE, region: Region::Stack }
    }

    pub(super) fn in_frame(&mut self, index: usize) -> Place {
        self.on_stack(self.frame, index)
    }

    pub(super) fn argument(&mut self, index: usize) -> Place {
        self.on_stack(self.arguments, index)
    }

    pub(super) fn address_of(&mut self, place: Place) -> Word {
        self.ins().iadd_imm_s(place.base, place.offset as i64)
    }

    /// The address of the value, or of its bits. Those are good until the next call is prepared.
    pub(super) fn lend(&mut self, source: Source) -> Word {
        let place = match source {
            Source::At(place, _) => place,
            Source::Typed(_) => {
                let place = self.argument(0);
                self.put(source, place);
                place
            }
        };
        self.address_of(place)
    }

    /// The type and the offset of each word of a payload.
    fn payload(&self, kind: Kind) -> [Option<(ir::Type, usize)>; 2] {
        let only = |ty| [Some((ty, PAYLOAD)), None];
        match kind {
            Kind::Unit => [None; 2],
            Kind::Bool => only(I8),
            Kind::Int | Kind::Node => only(I64),
            Kind::Float => only(F64),
            Kind::Char => only(I32),
            Kind::Vector => [Some((F64, PAYLOAD)), Some((F64, PAYLOAD + size_of::<f64>()))],
            Kind::Handle => [
                Some((self.pointer, PAYLOAD + offset_of!(Handle, kind))),
                Some((I64, PAYLOAD + offset_of!(Handle, id))),
            ],
            _ => only(self.pointer),
        }
    }

    pub(super) fn load_payload(&mut self, place: Place, kind: Kind) -> Typed {
        let load = if place.region == Region::Constant { Self::load_fixed } else { Self::load };
        let words = self.payload(kind).map(|word| {
            word.map_or(no_word(), |(ty, offset)| load(self, ty, place.base, place.offset + offset))
        });
        Typed { kind, words }
    }

    pub(super) fn store_payload(&mut self, value: Typed, place: Place) {
        for (word, (_, offset)) in value.used_words().zip(self.payload(value.kind).into_iter().flatten()) {
            // Values move as whole words, and loading one would stall after a narrower store.
            let word = if matches!(value.kind, Kind::Bool | Kind::Char) {
                self.ins().uextend(I64, word)
            } else {
                word
            };
            self.store(word, place.base, place.offset + offset);
        }
    }

    pub(super) fn tag(&mut self, place: Place) -> Word {
        self.load(I64, place.base, place.offset)
    }

    pub(super) fn has_kind(&mut self, place: Place, kind: Kind) -> Word {
        let tag = self.tag(place);
        self.ins().icmp_imm_s(IntCC::Equal, tag, kind as i64)
    }

    pub(super) fn known_kind(&self, place: Place) -> Option<Kind> {
        self.find_fact(|fact| {
            if let Fact::Kind(known, kind) = fact
                && known == place
            {
                Some(kind)
            } else {
                None
            }
        })
    }

    /// The value at a place where those kinds have been met.
    pub(super) fn at(&self, place: Place, kinds: Kinds) -> Source {
        Source::At(place, self.known_kind(place).map_or(kinds, Kind::only))
    }

    pub(super) fn expect(&mut self, place: Place, kind: Kind) {
        if place.region.has_facts() {
            return self.establish(Fact::Kind(place, kind), |this| this.has_kind(place, kind));
        }
        let has_kind = self.has_kind(place, kind);
        self.require(has_kind);
    }

    /// Unboxes what is there, under a guard.
    pub(super) fn content(&mut self, place: Place, kind: Kind) -> Typed {
        let is_sought = |known, value: Typed| (known == place && value.kind == kind).then_some(value);
        self.find_fact(
            |fact| if let Fact::Content(known, value) = fact { is_sought(known, value) } else { None },
        )
        .unwrap_or_else(|| {
            self.expect(place, kind);
            let value = self.load_payload(place, kind);
            place.region.has_facts().then(|| self.learn(Fact::Content(place, value)));
            value
        })
    }

    /// Writes the value's bits over whatever is there.
    pub(super) fn put(&mut self, source: Source, place: Place) {
        let kind = match source {
            Source::Typed(value) => {
                if self.known_kind(place) != Some(value.kind) {
                    let tag = self.ins().iconst(I64, value.kind as i64);
                    self.store(tag, place.base, place.offset);
                }
                self.store_payload(value, place);
                Some(value.kind)
            }
            Source::At(from, _) => {
                for offset in (0..VALUE).step_by(size_of::<u64>()) {
                    let word = self.load(I64, from.base, from.offset + offset);
                    self.store(word, place.base, place.offset + offset);
                }
                None
            }
        };
        if place.region.has_facts() {
            self.suffer(Effect::Stored(place.region, kind));
            if let Source::Typed(value) = source {
                (self.known_kind(place).is_none()).then(|| self.learn(Fact::Kind(place, value.kind)));
                self.learn(Fact::Content(place, value));
            }
        }
    }

    /// Calls `retain` or `release` on a value whose count is not ours to read, if it has one.
    fn count_slowly(&mut self, source: Source, function: *const ()) {
        let call = |this: &mut Self| {
            // The arguments of a call may be on their way, so the bits go after them.
            let place =
                if let Source::At(place, _) = source { place } else { this.in_frame(this.state.held.len()) };
            matches!(source, Source::Typed(_)).then(|| this.put(source, place));
            let address = this.address_of(place);
            this.call(function, &[address], None);
            []
        };
        match source {
            Source::Typed(_) => call(self),
            Source::At(place, _) => {
                let tag = self.tag(place);
                let owns =
                    self.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, tag, Kind::FIRST_OWNING as i64);
                self.when(owns, [], call)
            }
        };
    }

    pub(super) fn retain(&mut self, source: Source) {
        match source {
            Source::Typed(value) if !value.kind.owns() => {}
            Source::Typed(value @ Typed { kind: Kind::Text | Kind::Array | Kind::Map, .. }) => {
                let count = self.load(self.pointer, value.word(), offsets::COUNT);
                let count = self.ins().iadd_imm_s(count, 1);
                self.store(count, value.word(), offsets::COUNT);
                self.suffer(Effect::Shared(Some(value.kind)));
            }
            _ => {
                self.count_slowly(source, runtime::retain as *const ());
                matches!(source, Source::At(..)).then(|| self.suffer(Effect::Shared(None)));
            }
        }
    }

    pub(super) fn release(&mut self, source: Source) {
        let (value, free) = match source {
            Source::Typed(value) if !value.kind.owns() => return,
            Source::Typed(value @ Typed { kind: Kind::Text, .. }) => {
                (value, runtime::free::<Text> as *const ())
            }
            Source::Typed(value @ Typed { kind: Kind::Array, .. }) => {
                (value, runtime::free::<Array> as *const ())
            }
            Source::Typed(value @ Typed { kind: Kind::Map, .. }) => {
                (value, runtime::free::<Map> as *const ())
            }
            _ => return self.count_slowly(source, runtime::release as *const ()),
        };
        let count = self.load(self.pointer, value.word(), offsets::COUNT);
        let left = self.ins().iadd_imm_s(count, -1);
        self.store(left, value.word(), offsets::COUNT);
        let was_last = self.ins().icmp_imm_s(IntCC::Equal, left, 0);
        self.when(was_last, [], |this| {
            let one = this.size(1);
            this.store(one, value.word(), offsets::COUNT);
            this.call(free, &[value.word()], None);
            []
        });
    }
}
