//! The memory behind values. Compiled code relies on the layouts declared here.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell};
use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit, offset_of};
use std::ptr::{self, NonNull};

use super::{Kind, Value};

#[repr(C, align(8))]
struct Header<H> {
    /// The reference count.
    count: Cell<usize>,
    length: u32,
    capacity: u32,
    /// Items that `shift` has moved the header over.
    skipped: u32,
    measure: Cell<u32>,
    head: H,
}

/// Offsets from the pointer that a string, an array or a map is.
pub mod offsets {
    use super::{Header, offset_of};

    /// A `usize`.
    pub const COUNT: usize = offset_of!(Header<()>, count);
    /// This and the next two are `u32`s.
    pub const LENGTH: usize = offset_of!(Header<()>, length);
    pub const CAPACITY: usize = offset_of!(Header<()>, capacity);
    /// A string's number of characters, or a bound on how deep an array or map nests.
    pub const MEASURE: usize = offset_of!(Header<()>, measure);
}

/// # Safety
/// A clone has the same bits as its original, and making it cannot panic.
pub(super) unsafe trait Item: Clone {
    /// Whether cloning or dropping it does anything.
    fn is_counted(&self) -> bool;
}

// SAFETY: it is `Copy`.
unsafe impl Item for u8 {
    fn is_counted(&self) -> bool {
        false
    }
}

// SAFETY: see `Value::clone`.
unsafe impl Item for Value {
    #[inline(always)]
    fn is_counted(&self) -> bool {
        self.kind().owns()
    }
}

/// A reference-counted, copy-on-write vector in one allocation: a header with an `H`, and then the items.
#[repr(transparent)]
pub(super) struct Storage<H: Clone, T: Item>(NonNull<Header<H>>, PhantomData<(H, T)>);

impl<H: Clone, T: Item> Storage<H, T> {
    pub const HEAD: usize = offset_of!(Header<H>, head);
    pub const ITEMS: usize = size_of::<Header<H>>();

    #[inline]
    fn layout(items: usize) -> Layout {
        const { assert!(align_of::<T>() <= align_of::<Header<H>>()) };
        let size = u32::try_from(items).ok().and_then(|_| items.checked_mul(size_of::<T>()));
        size.and_then(|size| {
            Layout::from_size_align(size.checked_add(Self::ITEMS)?, align_of::<Header<H>>()).ok()
        })
        .expect("the limits keep values far smaller")
    }

    #[inline]
    pub fn with_capacity(head: H, measure: u32, capacity: usize) -> Self {
        let (layout, capacity) = (Self::layout(capacity), capacity as u32);
        // SAFETY: the layout is not empty, and starts with room for a header.
        unsafe {
            let header = NonNull::new(alloc::alloc(layout))
                .unwrap_or_else(|| alloc::handle_alloc_error(layout))
                .cast();
            header.write(Header {
                count: Cell::new(1),
                length: 0,
                capacity,
                skipped: 0,
                measure: measure.into(),
                head,
            });
            Self(header, PhantomData)
        }
    }

    #[inline(always)]
    fn header(&self) -> &Header<H> {
        // SAFETY: the count keeps it alive, and only a sole holder changes what is not in a `Cell`.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    fn first(&self) -> *mut T {
        self.0.as_ptr().wrapping_add(1).cast()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.header().length as usize
    }

    #[inline(always)]
    pub fn items(&self) -> &[T] {
        // SAFETY: that many are initialized.
        unsafe { std::slice::from_raw_parts(self.first(), self.len()) }
    }

    #[inline(always)]
    pub fn head(&self) -> &H {
        &self.header().head
    }

    #[inline(always)]
    pub fn measure(&self) -> &Cell<u32> {
        &self.header().measure
    }

    #[inline(always)]
    pub fn holders(&self) -> usize {
        self.header().count.get()
    }

    #[inline(always)]
    pub fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    /// Makes it the only holder, with room for that many more items.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if self.holders() != 1 || more > self.header().capacity as usize - self.len() {
            self.reallocate(more);
        }
    }

    #[inline(never)]
    fn reallocate(&mut self, more: usize) {
        let length = self.len();
        let capacity =
            if more == 0 { length } else { (length + more).max(2 * length).max(4).max(32 / size_of::<T>()) };
        let mut new = Self::with_capacity(self.head().clone(), self.measure().get(), capacity);
        if self.holders() == 1 {
            // SAFETY: the items move to an allocation that has room for them, and the old one forgets them.
            unsafe {
                ptr::copy_nonoverlapping(self.first(), new.first(), length);
                self.set_len(0);
                new.set_len(length);
            }
        } else {
            new.extend_from_slice(self.items());
        }
        *self = new;
    }

    /// # Safety
    /// It is the only holder, and that many items are initialized.
    #[inline(always)]
    unsafe fn set_len(&mut self, length: usize) {
        // SAFETY: the caller's promise.
        unsafe { (*self.0.as_ptr()).length = length as u32 };
    }

    #[inline(always)]
    pub fn items_mut(&mut self) -> &mut [T] {
        self.reserve(0);
        // SAFETY: it is the only holder now.
        unsafe { std::slice::from_raw_parts_mut(self.first(), self.len()) }
    }

    #[inline]
    pub fn head_mut(&mut self) -> &mut H {
        self.reserve(0);
        // SAFETY: it is the only holder now.
        unsafe { &mut (*self.0.as_ptr()).head }
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        self.reserve(items.len());
        items.iter().filter(|item| item.is_counted()).for_each(|item| std::mem::forget(item.clone()));
        // SAFETY: it is the only holder now, and has room. These bits are those of the clones just made.
        unsafe {
            ptr::copy_nonoverlapping(items.as_ptr(), self.first().add(self.len()), items.len());
            self.set_len(self.len() + items.len());
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let last = self.len().checked_sub(1)?;
        self.reserve(0);
        // SAFETY: it is the only holder now, and forgets the item that it gives.
        unsafe {
            self.set_len(last);
            Some(self.first().add(last).read())
        }
    }

    /// Removes the first item in constant time, by moving the header over it.
    pub fn shift(&mut self) -> Option<T> {
        const { assert!(size_of::<T>().is_multiple_of(align_of::<Header<H>>())) };
        let length = self.len().checked_sub(1)? as u32;
        self.reserve(0);
        // SAFETY: it is the only holder now. The header stays aligned and ends where the second item starts.
        unsafe {
            let (item, header) = (self.first().read(), self.0.read());
            self.0 = self.0.byte_add(size_of::<T>());
            self.0.write(Header {
                length,
                capacity: header.capacity - 1,
                skipped: header.skipped + 1,
                ..header
            });
            Some(item)
        }
    }

    #[inline(never)]
    fn free(&mut self) {
        let (capacity, skipped) = (self.header().capacity as usize, self.header().skipped as usize);
        // SAFETY: the last holder is going, and this is where the allocation starts and how it was made.
        unsafe {
            let items = std::slice::from_raw_parts_mut(self.first(), self.len());
            items.iter_mut().filter(|item| item.is_counted()).for_each(|item| ptr::drop_in_place(item));
            self.0.drop_in_place();
            alloc::dealloc(
                self.0.byte_sub(skipped * size_of::<T>()).as_ptr().cast(),
                Self::layout(capacity + skipped),
            );
        }
    }
}

impl<H: Clone> Storage<H, Value> {
    #[inline(always)]
    pub fn push(&mut self, item: Value) {
        let mut item = ManuallyDrop::new(item);
        self.reserve(1);
        // SAFETY: it is the only holder now, and has room. The place holds a value before it is referred to.
        unsafe {
            let place = self.first().add(self.len());
            place.write(Value::Unit);
            (*place).overwrite(item.take());
            self.set_len(self.len() + 1);
        }
    }

    #[inline]
    pub fn of_nothing(head: H, length: usize) -> Self {
        let mut new = Self::with_capacity(head, 0, length);
        new.extend_with(length, &Value::Unit);
        new
    }

    #[inline(always)]
    pub fn extend_with(&mut self, count: usize, item: &Value) {
        self.reserve(count);
        let all = self.len()..self.len() + count;
        // SAFETY: it is the only holder now, and has room for them.
        unsafe {
            all.clone().for_each(|index| {
                self.first().add(index).write(if let Value::Unit = item { Value::Unit } else { item.clone() })
            });
            self.set_len(all.end);
        }
    }
}

impl<H: Clone, T: Item> Clone for Storage<H, T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.header().count.set(self.holders() + 1);
        Self(self.0, PhantomData)
    }
}

impl<H: Clone, T: Item> Drop for Storage<H, T> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.holders() {
            1 => self.free(),
            holders => self.header().count.set(holders - 1),
        }
    }
}

/// Bytes that are always UTF-8.
#[derive(Clone)]
#[repr(transparent)]
pub(super) struct Utf8<H: Clone>(Storage<H, u8>);

impl<H: Clone> Utf8<H> {
    pub const HEAD: usize = Storage::<H, u8>::HEAD;
    pub const BYTES: usize = Storage::<H, u8>::ITEMS;

    #[inline]
    pub fn with_capacity(head: H, capacity: usize) -> Self {
        Self(Storage::with_capacity(head, 0, capacity))
    }

    #[inline(always)]
    pub fn storage(&self) -> &Storage<H, u8> {
        &self.0
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        // SAFETY: only whole strings and characters are added and removed.
        unsafe { str::from_utf8_unchecked(self.0.items()) }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    pub fn pop(&mut self) -> Option<char> {
        let last = self.as_str().chars().next_back()?;
        (0..last.len_utf8()).for_each(|_| _ = self.0.pop());
        Some(last)
    }
}

/// Values move a word at a time. A wider load stalls after the single stores that have just made the value, as store
/// forwarding fails.
type Words = [MaybeUninit<u64>; 3];

impl Value {
    #[inline(always)]
    fn bits(&self) -> ManuallyDrop<Self> {
        let first = ptr::from_ref(self).cast::<MaybeUninit<u64>>();
        // SAFETY: these are the words of a valid value.
        unsafe {
            std::mem::transmute::<Words, _>([
                first.read_volatile(),
                first.add(1).read_volatile(),
                first.add(2).read_volatile(),
            ])
        }
    }

    /// Overwrites it without dropping it.
    #[inline(always)]
    fn overwrite(&mut self, value: Self) {
        let first = ptr::from_mut(self).cast::<MaybeUninit<u64>>();
        // SAFETY: a valid value replaces a valid value.
        unsafe {
            let [tag, low, high] = std::mem::transmute::<Self, Words>(value);
            first.write_volatile(tag);
            first.add(1).write_volatile(low);
            first.add(2).write_volatile(high);
        }
    }

    /// Moves it out, and leaves `()`.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        let bits = self.bits();
        std::mem::forget(std::mem::take(self));
        ManuallyDrop::into_inner(bits)
    }

    /// Assigns, without a call unless the old value owns memory.
    #[inline(always)]
    pub fn set(&mut self, value: Self) {
        if self.kind().owns() {
            self.clear();
        }
        self.overwrite(value);
    }

    #[inline(never)]
    fn clear(&mut self) {
        *self = Self::Unit;
    }
}

impl Clone for Value {
    /// Every payload is plain data or a counted pointer, so a clone is the same bits and a higher count.
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.kind().owns() {
            match self {
                Self::Text(text) => std::mem::forget(text.clone()),
                Self::Array(array) => std::mem::forget(array.clone()),
                Self::Map(map) => std::mem::forget(map.clone()),
                Self::Other(other) => std::mem::forget(other.clone()),
                Self::Closure(closure) => std::mem::forget(closure.clone()),
                Self::Cell(cell) => std::mem::forget(cell.clone()),
                _ => {}
            }
        }
        ManuallyDrop::into_inner(self.bits())
    }
}

/// A field or a captured variable. Scripts re-enter, so no reference to what it holds outlives one of its methods.
#[derive(Default)]
#[repr(transparent)]
pub struct Slot(Cell<Value>);

impl Slot {
    #[inline]
    pub fn new(value: Value) -> Self {
        Self(Cell::new(value))
    }

    /// `work` cannot reach the slot: it neither drops a value nor runs other code.
    #[inline(always)]
    fn access<R>(&self, work: impl FnOnce(&mut Value) -> R) -> R {
        // SAFETY: a slot belongs to one thread, and this is the only reference into it.
        work(unsafe { &mut *self.0.as_ptr() })
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.access(|value| value.kind())
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        self.access(|value| value.clone())
    }

    #[inline(always)]
    pub fn take(&self) -> Value {
        self.access(Value::take)
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        let old = self.take();
        self.access(|held| held.overwrite(value));
        old.discard();
    }

    /// Runs `work` on the value, during which the slot holds `()`.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut Value) -> R) -> R {
        let mut value = self.take();
        let result = work(&mut value);
        self.set(value);
        result
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

/// A constant's value, or a field's default.
#[derive(Default)]
pub struct Settled(OnceCell<Slot>);

impl Settled {
    #[inline]
    pub fn get(&self) -> Option<&Value> {
        // SAFETY: the slot changes only in `empty`, once nothing can reach its unit.
        self.0.get().map(|slot| unsafe { &*slot.0.as_ptr() })
    }

    pub(crate) fn set(&self, value: Value) {
        let _ = self.0.set(Slot::new(value));
    }

    /// Only once nothing can reach its unit.
    pub(crate) fn empty(&self) {
        self.0.get().inspect(|slot| slot.set(Value::Unit));
    }
}
