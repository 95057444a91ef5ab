//! Strings: reference-counted and copy-on-write, with their length in characters and their hash cached.

use std::borrow::Borrow;
use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;

use foldhash::fast::FixedState;
use rhai::ImmutableString;
use rustc_hash::FxHashSet;

use super::storage::Utf8;

#[derive(Clone)]
#[repr(transparent)]
pub struct Text(Utf8<Caches>);

#[derive(Clone, Default)]
struct Caches {
    /// 0 until it is asked for.
    hash: Cell<u32>,
    /// Two interned strings are equal only if they are one.
    is_interned: Cell<bool>,
    /// The last character that was looked up and its byte offset, so that indexing in order takes linear time.
    cursor: Cell<(u32, u32)>,
}

thread_local! {
    static INTERNED: RefCell<FxHashSet<Text>> = RefCell::default();
}

impl Text {
    /// The offset of the first byte from the string's pointer.
    pub const BYTES: usize = Utf8::<Caches>::BYTES;

    /// The offset of a byte that is 1 if it is interned.
    pub const IS_INTERNED: usize = Utf8::<Caches>::HEAD + std::mem::offset_of!(Caches, is_interned);

    /// For what is written in a script, which is then compared by its address.
    pub(crate) fn interned(text: &str) -> Self {
        INTERNED.with_borrow_mut(|all| {
            if let Some(known) = all.get(text) {
                return known.clone();
            }
            if all.len() == all.capacity() {
                all.retain(|known| !known.is_unique());
                all.reserve(all.len());
            }
            let new = Self::from(text);
            new.0.storage().head().is_interned.set(true);
            all.insert(new.clone());
            new
        })
    }

    #[inline(always)]
    fn is_interned(&self) -> bool {
        self.0.storage().head().is_interned.get()
    }

    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    #[inline]
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Utf8::with_capacity(Caches::default(), bytes))
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    #[inline(always)]
    pub fn char_count(&self) -> usize {
        self.0.storage().measure().get() as usize
    }

    pub(crate) fn is_unique(&self) -> bool {
        self.0.storage().holders() == 1
    }

    #[inline(always)]
    pub fn ptr_eq(&self, other: &Self) -> bool {
        self.0.storage().address() == other.0.storage().address()
    }

    #[inline]
    pub fn push_str(&mut self, more: &str) {
        self.0.push_str(more);
        self.changed_to(self.char_count() + if more.is_ascii() { more.len() } else { more.chars().count() });
    }

    /// A copy of a stretch of it, whose characters need no counting if it is ASCII.
    #[inline(always)]
    pub(crate) fn part(&self, part: &str) -> Self {
        let mut new = Self::with_capacity(part.len());
        new.0.push_str(part);
        new.changed_to(if self.char_count() == self.len() { part.len() } else { part.chars().count() });
        new
    }

    #[inline(always)]
    pub fn push(&mut self, more: &Self) {
        self.0.push_str(more);
        self.changed_to(self.char_count() + more.char_count());
    }

    pub fn pop(&mut self) -> Option<char> {
        let last = self.0.pop()?;
        self.changed_to(self.char_count() - 1);
        self.0.storage().head().cursor.take();
        Some(last)
    }

    #[inline(always)]
    fn changed_to(&mut self, characters: usize) {
        self.0.storage().measure().set(characters as u32);
        self.0.storage().head().hash.set(0);
        self.0.storage().head().is_interned.set(false);
    }

    /// Where that many characters end, or the text does.
    #[inline]
    pub fn offset_of(&self, characters: usize) -> usize {
        if characters >= self.char_count() {
            self.len()
        } else if self.char_count() == self.len() {
            characters
        } else {
            self.seek(characters)
        }
    }

    fn seek(&self, index: usize) -> usize {
        let cursor = &self.0.storage().head().cursor;
        let known = [(0, 0), cursor.get(), (self.char_count() as u32, self.len() as u32)];
        let nearest =
            known.into_iter().min_by_key(|&(at, _)| index.abs_diff(at as usize)).unwrap_or_default();
        let (at, offset) = (nearest.0 as usize, nearest.1 as usize);
        let offset = match index.checked_sub(at) {
            Some(ahead) => {
                self[offset..].char_indices().nth(ahead).map_or(self.len(), |(more, _)| offset + more)
            }
            None => self[..offset].char_indices().nth_back(at - index - 1).map_or(0, |(offset, _)| offset),
        };
        cursor.set((index as u32, offset as u32));
        offset
    }

    /// A negative index counts from the end.
    #[inline]
    pub fn char_at(&self, index: i64) -> Option<char> {
        self[self.offset_of(super::index_within(self.char_count(), index)?)..].chars().next()
    }

    #[inline]
    pub(super) fn cached_hash(&self) -> u32 {
        let hash = &self.0.storage().head().hash;
        if hash.get() == 0 {
            hash.set((FixedState::default().hash_one(self.as_str()) as u32).max(1));
        }
        hash.get()
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Text {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        let mut new = Self::with_capacity(text.len());
        new.push_str(text);
        new
    }
}

macro_rules! like_str {
    ($($type:ty),*) => {$(
        impl From<$type> for Text {
            fn from(text: $type) -> Self {
                text.as_str().into()
            }
        }

        impl PartialEq<$type> for Text {
            fn eq(&self, other: &$type) -> bool {
                self.as_str() == other.as_str()
            }
        }
    )*};
}

like_str!(String, &String, ImmutableString, &ImmutableString, &Text);

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.ptr_eq(other)
            || (!(self.is_interned() && other.is_interned()) && self.as_str() == other.as_str())
    }
}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        self.as_str() == other
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Eq for Text {}

impl Ord for Text {
    fn cmp(&self, other: &Self) -> Ordering {
        // Most strings differ at once, which needs no call.
        self.bytes().next().cmp(&other.bytes().next()).then_with(|| self.as_str().cmp(other.as_str()))
    }
}

impl PartialOrd for Text {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl fmt::Write for Text {
    #[inline]
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.push_str(more);
        Ok(())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_found_from_wherever_the_last_one_was() {
        let text = Text::from("a café 🙂 à pied");
        let all: Vec<_> = text.chars().collect();
        for (first, second) in
            (0..=all.len()).flat_map(|first| (0..=all.len()).map(move |second| (first, second)))
        {
            assert_eq!(text.char_at(first as i64), all.get(first).copied());
            assert_eq!(text.char_at(second as i64), all.get(second).copied());
        }
    }
}
