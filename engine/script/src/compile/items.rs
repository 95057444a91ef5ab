//! Arrays' items, reached in place through their [`Layout`].

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};

use super::branching::Exit;
use super::emitter::{Address, Emitter, Operand, PAYLOAD, Plain, Register};
use super::layout::{self, Layout};
use crate::ir::Step;
use crate::{Kind, Kinds, Value};

/// The kinds of item that machine code reads and writes itself.
const ITEM_KINDS: [Kind; 5] = [Kind::Int, Kind::Float, Kind::Vector, Kind::Bool, Kind::Node];
/// Expressions in a function that is likely a helper called from loops, and so worth the code that they get.
const SMALL: usize = 80;

/// A path that is only indices, and then perhaps `.x` or `.y`.
pub(super) struct Shape {
    pub indices: usize,
    pub axis: Option<usize>,
}

impl Shape {
    pub const ITEM: Self = Self { indices: 1, axis: None };

    pub fn of(steps: &[Step]) -> Option<Self> {
        let indices = steps.iter().take_while(|step| matches!(step, Step::Index { .. })).count();
        match &steps[indices..] {
            [] => Some(Self { indices, axis: None }),
            [Step::Member(member)] => Some(Self { indices, axis: Some(member.axis?) }),
            _ => None,
        }
    }
}

impl<'a> Emitter<'a, '_> {
    fn layout(&self) -> &'a Layout {
        self.subject.layout.expect("items are done in place only where there is a layout")
    }

    /// The kinds that the array's items are likely to have, going by what it holds now.
    pub fn likely_item(&self, array: Operand<'a>, shape: &Shape) -> Kinds {
        let sample = match array {
            _ if shape.axis.is_some() => return Kind::Vector.only(),
            Operand::Constant(value) => Some(value.clone()),
            Operand::Borrowed { sample, .. } => sample.map(|sample| sample.get()),
            _ => None,
        };
        let inner = (1..shape.indices).fold(sample, |outer, _| outer?.shared()?.item(0));
        let kinds: Kinds =
            inner.iter().flat_map(Value::items).flatten().take(8).map(|item| item.kind().only()).collect();
        super::types::Type::probably(kinds).likely
    }

    /// Those of the likely kinds that are worth doing in place here.
    pub fn inline_item_kinds(&self, likely: Kinds, may_be_array: bool) -> Vec<Kind> {
        let is_hot =
            !self.cold && (!self.loops.is_empty() || self.subject.size <= SMALL || likely != Kinds::ANY);
        let is_worth_it = may_be_array && is_hot && self.subject.layout.is_some();
        ITEM_KINDS.into_iter().filter(|&kind| is_worth_it && likely.contains(kind)).collect()
    }

    /// As above, for `array[i][j]…` with these indices.
    pub fn kinds_to_index(&self, array: Operand<'a>, shape: &Shape, indices: &[Operand<'a>]) -> Vec<Kind> {
        let are_integers =
            !indices.is_empty() && indices.iter().all(|index| index.ty().likely.contains(Kind::Int));
        self.inline_item_kinds(
            self.likely_item(array, shape),
            are_integers && array.ty().likely.contains(Kind::Array),
        )
    }

    /// The `Vec` of an operand that is an array. With `to_change`, it must have no other holder.
    pub fn items_of(&mut self, array: Operand<'a>, to_change: bool, otherwise: &mut Exit) -> Register {
        let array = self.narrow(array, Kind::Array, otherwise);
        let Address { base, offset } = self.locate(array, 0);
        if to_change {
            let owner = self.load(I64, base, offset + PAYLOAD + layout::OWNER);
            let holders = self.load(I64, owner, 0);
            self.require_equal(holders, 1, otherwise);
        }
        let dynamic = self.load(I64, base, offset + PAYLOAD + layout::TARGET);
        self.load(I64, dynamic, layout::PAYLOAD)
    }

    pub fn length_of(&mut self, items: Register) -> Register {
        self.load(I64, items, self.layout().length)
    }

    /// The address of an item. A negative index is left to `outside` too.
    fn item_of(&mut self, items: Register, index: Register, outside: &mut Exit) -> Register {
        let length = self.length_of(items);
        let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.require(is_inside, outside);
        let (first, offset) =
            (self.load(I64, items, self.layout().items), self.ins().imul_imm_s(index, layout::ITEM_BYTES));
        self.ins().iadd(first, offset)
    }

    pub fn item_or_end(
        &mut self,
        array: Operand<'a>,
        index: Register,
        ended: &mut Exit,
        otherwise: &mut Exit,
    ) -> Register {
        let items = self.items_of(array, false, otherwise);
        self.item_of(items, index, ended)
    }

    /// The address of `array[i][j]…`.
    pub fn find_item(
        &mut self,
        array: Operand<'a>,
        indices: &[Operand<'a>],
        to_change: bool,
        otherwise: &mut Exit,
    ) -> Register {
        let mut at = self.items_of(array, to_change, otherwise);
        for (depth, &index) in indices.iter().enumerate() {
            if depth > 0 {
                self.require_item_tag(at, Kind::Array, otherwise);
                at = self.load(I64, at, layout::PAYLOAD);
            }
            let Plain::Int(index) = self.narrow(index, Kind::Int, otherwise).plain() else {
                unreachable!("it may be an integer")
            };
            at = self.item_of(at, index, otherwise);
        }
        at
    }

    fn require_item_tag(&mut self, item: Register, kind: Kind, otherwise: &mut Exit) {
        let tag = self.load(I8, item, 0);
        self.require_equal(tag, i64::from(self.layout().tag(kind) as i8), otherwise);
    }

    /// Where the payload is, if the item has that kind.
    pub fn item_payload(&mut self, item: Register, kind: Kind, otherwise: &mut Exit) -> Address {
        let layout = self.layout();
        self.require_item_tag(item, kind, otherwise);
        let vtable = match kind {
            Kind::Vector => layout.vector_vtable,
            Kind::Node => layout.node_vtable,
            Kind::Bool => return Address { base: item, offset: layout.bool_payload },
            _ => return Address { base: item, offset: layout::PAYLOAD },
        };
        let boxed = self.load(I64, item, layout::PAYLOAD);
        let its_vtable = self.load(I64, boxed, 8);
        self.require_equal(its_vtable, vtable as i64, otherwise);
        Address { base: self.load(I64, boxed, 0), offset: 0 }
    }

    pub fn load_payload(&mut self, kind: Kind, payload: Address) -> Plain {
        Plain::build(kind, |index, ty| self.load(ty, payload.base, payload.offset + 8 * index as i32))
    }

    /// Reads the item that `find` gives the address of, in place if it has one of these kinds.
    pub fn load_item(
        &mut self,
        slot: usize,
        kinds: Vec<Kind>,
        find: impl FnOnce(&mut Self, &mut Exit) -> Register,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        self.at_item(
            slot,
            kinds,
            find,
            |this, kind, payload, _| Operand::Plain(this.load_payload(kind, payload)),
            general,
        )
    }

    /// Has `work` deal with the payload of the item that `find` gives the address of.
    pub fn at_item(
        &mut self,
        slot: usize,
        kinds: Vec<Kind>,
        find: impl FnOnce(&mut Self, &mut Exit) -> Register,
        mut work: impl FnMut(&mut Self, Kind, Address, &mut Exit) -> Operand<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let (mut find, mut item) = (Some(find), self.frame);
        let attempt = |this: &mut Self, kind, next: &mut Exit, give_up: &mut Exit| {
            if let Some(find) = find.take() {
                item = find(this, give_up);
            }
            let payload = this.item_payload(item, kind, next);
            work(this, kind, payload, give_up)
        };
        self.speculate(slot, kinds, attempt, general)
    }
}
