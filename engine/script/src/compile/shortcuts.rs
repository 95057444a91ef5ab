//! Small functions that machine code calls in the middle of a likely case. None can fail or panic: one that
//! cannot do its job says so, and the operation is then done the general way. They rely on the promises
//! of [`boundary`](super::boundary), and run no script, so no slot changes while they look into it.
#![allow(unsafe_code)]

use std::cell::Cell;

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::ir::{Cases, Member};
use crate::operate::texts;
use crate::value::{Key, peek_mut};
use crate::{Native, Node, Slot, Value, Vm, limits};

pub(super) extern "C" fn map_item<'m>(map: &'m Map, key: &ImmutableString) -> Option<&'m Dynamic> {
    Key::of(key).find(map)
}

/// As `map_item`, and notes the item's place for next time. In a large map that is wrong, and harmless.
pub(super) extern "C" fn map_item_noting<'m>(
    map: &'m Map,
    key: &ImmutableString,
    place: &Cell<usize>,
) -> Option<&'m Dynamic> {
    let item = Key::of(key).find(map)?;
    let (_, first) = map.first_key_value()?;
    let bytes = std::ptr::from_ref(item).addr().wrapping_sub(std::ptr::from_ref(first).addr());
    place.set(bytes / size_of::<Dynamic>());
    Some(item)
}

/// `item` is inside the array or map in `whole`.
pub(super) unsafe extern "C" fn share_item(item: &Dynamic, whole: &Slot, result: &Slot) -> bool {
    // SAFETY: the module's promises, and the caller's that `whole` keeps `item` alive.
    unsafe { whole.peek().shared().inspect(|whole| whole.put_view(item, result)) };
    true
}

/// The slot stays where it is until a script runs.
pub(super) extern "C" fn node_field(vm: &Vm, bits: u64, member: &Member) -> *const Slot {
    vm.field_slot(Node::from_bits(bits), member).unwrap_or(std::ptr::null())
}

fn has_field(vm: &Vm, node: Node, member: &Member) -> bool {
    vm.instance(node).is_some_and(|instance| {
        member.field.get(instance.unit(), || instance.unit().field(&member.name)).is_some()
    })
}

/// The child that the member names, or 0. No property has its name, but a field may hide it.
pub(super) extern "C" fn node_child(vm: &Vm, bits: u64, member: &Member) -> u64 {
    let node = Node::from_bits(bits);
    if has_field(vm, node, member) {
        return 0;
    }
    vm.host().child(node, Key::of(&member.name).text()).map_or(0, Node::to_bits)
}

/// The scene's root or an autoload, or 0.
pub(super) extern "C" fn global_node(vm: &Vm, name: &ImmutableString) -> u64 {
    if vm.is_computing_constant() {
        0
    } else {
        vm.host().global_node(Key::of(name).text()).map_or(0, Node::to_bits)
    }
}

pub(super) extern "C" fn has_property(vm: &Vm, bits: u64, getter: &Native) -> bool {
    vm.host().node_type(Node::from_bits(bits)).is_ok_and(|node_type| getter.is_on_node(node_type))
}

/// Whether a field or a child of the node has the member's name.
pub(super) extern "C" fn is_hidden(vm: &Vm, bits: u64, member: &Member) -> bool {
    let node = Node::from_bits(bits);
    has_field(vm, node, member) || vm.host().child(node, Key::of(&member.name).text()).is_some()
}

pub(super) extern "C" fn are_equal(a: &ImmutableString, b: &ImmutableString) -> bool {
    Key::of(a) == Key::of(b)
}

pub(super) extern "C" fn count_characters(text: &ImmutableString) -> usize {
    Key::of(text).ascii_length().unwrap_or_else(|| texts::count_characters(Key::of(text).text()))
}

/// The character at a byte's offset, with the next one's offset above it. All ones where there is none.
pub(super) extern "C" fn character_at(text: &ImmutableString, offset: usize) -> u64 {
    let text = Key::of(text).text();
    let char = match text.as_bytes().get(offset) {
        Some(&byte) if byte.is_ascii() => Some(byte.into()),
        _ => text.get(offset..).and_then(|rest| rest.chars().next()),
    };
    char.map_or(u64::MAX, |char| ((offset + char.len_utf8()) as u64) << 32 | u64::from(char))
}

/// The group that a `switch` has found for this value before, or one less than any group.
pub(super) extern "C" fn known_case(cases: &Cases, value: &Slot) -> i64 {
    // SAFETY: the module's promises.
    cases.remembered(unsafe { value.peek() }).unwrap_or(-2)
}

/// `array.push(item)`, for an array with no other holder and an item that holds no others. It takes the item.
pub(super) extern "C" fn push(array: &Slot, item: &Slot) -> bool {
    // SAFETY: the module's promises; the two are different slots.
    let (Value::Array(array), item_value) = (unsafe { array.peek_mut() }, unsafe { item.peek() }) else {
        return false;
    };
    let Some(array) = array.get_mut().and_then(peek_mut::<Array>).filter(|array| array.len() < limits::ITEMS)
    else {
        return false;
    };
    match *item_value {
        Value::Int(int) => array.push(Dynamic::from_int(int)),
        Value::Float(float) => array.push(Dynamic::from_float(float)),
        Value::Bool(bool) => array.push(Dynamic::from_bool(bool)),
        Value::Array(_) | Value::Map(_) => return false,
        _ => array.push(item.take().into_dynamic()),
    }
    true
}

/// `text += more`, on two slots that hold strings and are not the same one.
pub(super) extern "C" fn append(text: &Slot, more: &ImmutableString) -> bool {
    let more = Key::of(more).text();
    // SAFETY: the module's promises.
    match unsafe { text.peek_mut() } {
        Value::Text(text) if Key::of(text).text().len() + more.len() <= limits::TEXT_BYTES => {
            text.make_mut().push_str(more);
        }
        _ => return false,
    }
    true
}

/// A maths function's last argument and its results. Machine code reads the first two fields.
#[repr(C)]
pub(super) struct Memo {
    argument: Cell<f64>,
    results: [Cell<f64>; 2],
    pub work_out: extern "C" fn(&Memo) -> bool,
}

impl Memo {
    pub fn new(work_out: extern "C" fn(&Memo) -> bool) -> Self {
        let memo = Self { argument: Cell::default(), results: Default::default(), work_out };
        work_out(&memo);
        memo
    }
}

pub(super) extern "C" fn exp(memo: &Memo) -> bool {
    memo.results[0].set(libm::exp(memo.argument.get()));
    true
}

pub(super) extern "C" fn sines(memo: &Memo) -> bool {
    let (sin, cos) = libm::sincos(memo.argument.get());
    memo.results[0].set(sin);
    memo.results[1].set(cos);
    true
}
