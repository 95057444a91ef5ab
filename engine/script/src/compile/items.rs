//! Items of arrays and maps, reached in place through their [`Layout`].

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};

use super::branching::Exit;
use super::emitter::Emitter;
use super::operand::{Address, Operand, PAYLOAD, Plain, Register};
use super::shortcuts;
use super::types::Type;
use crate::ir::{Member, Step};
use crate::value::layout::{self, Layout};
use crate::{Kind, Kinds, Value};

/// The kinds of item that machine code reads and writes itself, and those that it tries when it has no hint.
const IN_PLACE: Kinds = USUAL.with(Kind::Bool).with(Kind::Node);
const USUAL: Kinds = Kinds::NUMBER.with(Kind::Vector);

/// A path that is likely to lead through arrays and maps alone, and then perhaps to a vector's component.
pub(super) struct Trail<'a> {
    links: Vec<Link<'a>>,
    pub axis: Option<usize>,
    /// The kinds of the item at its end.
    pub likely: Kinds,
}

#[derive(Clone, Copy)]
enum Link<'a> {
    Position(Operand<'a>),
    Key(Operand<'a>),
    Name(&'a Member),
}

impl Link<'_> {
    fn container(self) -> Kind {
        if let Self::Position(_) = self { Kind::Array } else { Kind::Map }
    }
}

/// The first few things in an array or a map, as a hint at the rest.
fn contents(container: &Value) -> Vec<Value> {
    let values = container.entries().into_iter().flatten().map(|(_, value)| value);
    container.items().into_iter().flatten().chain(values).take(8).collect()
}

impl Trail<'_> {
    /// The kinds of item to deal with in place.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        in_place(self.likely)
    }
}

pub(super) fn in_place(likely: Kinds) -> impl Iterator<Item = Kind> {
    (likely & if likely == Kinds::ANY { USUAL } else { IN_PLACE }).iter()
}

/// The kinds that a loop over this is likely to get.
pub(super) fn likely_items(items: Operand) -> Kinds {
    match items.ty().likely.single() {
        Some(Kind::Text) => Kind::Char.only(),
        _ => {
            Type::probably(items.sample().iter().flat_map(contents).map(|item| item.kind().only()).collect())
                .likely
        }
    }
}

impl<'a> Emitter<'a, '_> {
    fn layout(&self) -> &'a Layout {
        self.subject.layout
    }

    /// `None` where those steps from `start` are unlikely to be such a path, or not worth the code.
    pub fn trail(&self, start: Operand<'a>, steps: &'a [Step], indices: &[Operand<'a>]) -> Option<Trail<'a>> {
        let (mut links, mut indices) = (Vec::new(), indices.iter());
        let (mut samples, mut likely) = (Vec::from_iter(start.sample()), start.ty().likely);
        for (index, step) in steps.iter().enumerate() {
            let is_last = index + 1 == steps.len();
            let link = match step {
                Step::Member(member)
                    if is_last && index > 0 && member.axis.is_some() && likely.contains(Kind::Vector) =>
                {
                    return Some(Trail { links, axis: member.axis, likely: Kind::Vector.only() });
                }
                // With no hint, a property's name is more likely that than a key.
                Step::Member(member)
                    if likely == Kinds::ANY && (member.name == "len" || !member.getters.is_empty()) =>
                {
                    return None;
                }
                Step::Member(member) => Link::Name(member),
                Step::Index { .. } => match *indices.next()? {
                    index if index.ty().likely.contains(Kind::Int) && likely.contains(Kind::Array) => {
                        Link::Position(index)
                    }
                    index if index.ty().likely.contains(Kind::Text) => Link::Key(index),
                    _ => return None,
                },
            };
            if !likely.contains(link.container()) || (index == 0 && !self.is_worth_guessing(start.ty())) {
                return None;
            }
            samples = match link {
                Link::Name(member) => {
                    let named = |map: &Value| Some(map.entries()?.find(|(key, _)| member.name == *key)?.1);
                    samples.iter().filter_map(named).collect()
                }
                _ => samples.first().map(contents).unwrap_or_default(),
            };
            likely = Type::probably(samples.iter().map(|sample| sample.kind().only()).collect()).likely;
            links.push(link);
        }
        Some(Trail { links, axis: None, likely }).filter(|trail| !trail.links.is_empty())
    }

    /// The trail up to the last index and how many steps that takes, if it likely gives a node and more follow.
    pub fn node_among_items(
        &self,
        start: Operand<'a>,
        steps: &'a [Step],
        indices: &[Operand<'a>],
    ) -> Option<(Trail<'a>, usize)> {
        let last_index = steps.iter().rposition(|step| matches!(step, Step::Index { .. }))?;
        let split = Some(last_index + 1).filter(|&split| split < steps.len())?;
        let trail = self.trail(start, &steps[..split], indices)?;
        (trail.likely == Kind::Node.only()).then_some((trail, split))
    }

    /// The `Vec` or map of an operand of that kind. With `to_change`, it must have no other holder.
    pub fn contents_of(
        &mut self,
        container: Operand<'a>,
        kind: Kind,
        to_change: bool,
        otherwise: &mut Exit,
    ) -> Register {
        let container = self.narrow(container, kind, otherwise);
        let Address { base, offset } = self.locate(container, 0);
        if to_change {
            let count = self.load(I64, base, offset + PAYLOAD);
            let holders = self.load(I64, count, 0);
            self.require_equal(holders, 1, otherwise);
        }
        let dynamic = self.load(I64, base, offset + PAYLOAD + layout::TARGET);
        self.load(I64, dynamic, layout::PAYLOAD)
    }

    pub fn length_of(&mut self, items: Register) -> Register {
        self.load(I64, items, self.layout().length)
    }

    /// The address of an item. A negative index is left to `outside` too.
    pub fn item_of(&mut self, items: Register, index: Register, outside: &mut Exit) -> Register {
        let length = self.length_of(items);
        let is_inside = self.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.require(is_inside, outside);
        let (first, offset) =
            (self.load(I64, items, self.layout().items), self.ins().imul_imm_s(index, layout::ITEM_BYTES));
        self.ins().iadd(first, offset)
    }

    /// The address of a map's item, or 0.
    pub fn look_up(&mut self, map: Register, key: Operand<'a>, not_text: &mut Exit) -> Register {
        if let Operand::Constant(Value::Text(name)) = key {
            return self.look_up_name(map, name);
        }
        let key = self.text_of(key, not_text);
        self.call_for_word(shortcuts::map_item as *const (), &[map, key])
    }

    /// The address of the string in an operand that is one.
    pub fn text_of(&mut self, text: Operand<'a>, otherwise: &mut Exit) -> Register {
        let text = self.narrow(text, Kind::Text, otherwise);
        let Address { base, offset } = self.locate(text, 0);
        self.address(Address { base, offset: offset + PAYLOAD })
    }

    /// The address of the item at the end of the trail.
    pub fn find_item(
        &mut self,
        start: Operand<'a>,
        trail: &Trail<'a>,
        to_change: bool,
        otherwise: &mut Exit,
    ) -> Register {
        let mut at = self.contents_of(start, trail.links[0].container(), to_change, otherwise);
        for (depth, &link) in trail.links.iter().enumerate() {
            if depth > 0 {
                at = self.item_contents(at, link.container(), otherwise);
            }
            at = match link {
                Link::Position(index) => {
                    let Plain::Int(index) = self.narrow(index, Kind::Int, otherwise).plain() else {
                        unreachable!("it may be an integer")
                    };
                    self.item_of(at, index, otherwise)
                }
                Link::Key(key) => self.look_up(at, key, otherwise),
                Link::Name(member) => self.look_up_name(at, &member.name),
            };
            if link.container() == Kind::Map {
                self.require(at, otherwise);
            }
        }
        at
    }

    /// Is done with the trail's keys.
    pub fn release_keys(&mut self, trail: &Trail<'a>) {
        for link in &trail.links {
            if let Link::Key(key) = *link {
                self.release(key);
            }
        }
    }

    /// The `Vec` or map in an item of that kind.
    pub fn item_contents(&mut self, item: Register, kind: Kind, otherwise: &mut Exit) -> Register {
        self.require_item_tag(item, kind, otherwise);
        self.load(I64, item, layout::PAYLOAD)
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

    /// An item of `whole` as a value: in registers if it has that kind, and with none whatever it is, in `slot`.
    pub fn item_value(
        &mut self,
        item: Register,
        kind: Option<Kind>,
        (whole, slot, likely): (Operand<'a>, usize, Kinds),
        otherwise: &mut Exit,
    ) -> Operand<'a> {
        if let Some(kind) = kind {
            let payload = self.item_payload(item, kind, otherwise);
            return Operand::Plain(self.load_payload(kind, payload));
        }
        let whole = self.locate(whole, 0);
        let words = [item, self.address(whole), self.slot_address(slot)];
        self.call(shortcuts::share_item as *const (), &words);
        self.outcome(slot, Kinds::ANY, likely)
    }

    /// As [`Emitter::speculate`], with each case working on the item that `find` gives the address of.
    pub fn at_item<C>(
        &mut self,
        slot: usize,
        cases: impl IntoIterator<Item = C>,
        find: impl FnOnce(&mut Self, &mut Exit) -> Register,
        mut work: impl FnMut(&mut Self, C, Register, &mut Exit, &mut Exit) -> Operand<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let (mut find, mut item) = (Some(find), self.frame);
        let attempt = |this: &mut Self, case, next: &mut Exit, give_up: &mut Exit| {
            if let Some(find) = find.take() {
                item = find(this, give_up);
            }
            work(this, case, item, next, give_up)
        };
        self.speculate(slot, cases, attempt, general)
    }
}
