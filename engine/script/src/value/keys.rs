//! Finding a key in one of Rhai's maps, several times faster than by comparing `str`s.
//!
//! A key is a `SmartString`. One of up to 23 bytes is held in place: a byte with its length and a set low bit,
//! then its text. Two such keys are compared a word at a time. The version of that crate is pinned.
#![allow(unsafe_code)]

use std::borrow::Borrow;
use std::cmp::Ordering;

use rhai::{Dynamic, ImmutableString, Map};
use smartstring::alias::String as SmartString;

/// Bytes of text that fit in place.
const IN_PLACE: usize = 23;
const IS_KNOWN_LAYOUT: bool = cfg!(all(target_endian = "little", target_pointer_width = "64"));

/// Ordered exactly as its text is.
#[repr(transparent)]
pub(crate) struct Key(SmartString);

impl Key {
    #[inline(always)]
    pub fn of(text: &ImmutableString) -> &Self {
        Borrow::<SmartString>::borrow(text).borrow()
    }

    #[inline(always)]
    pub fn find<'m>(&self, map: &'m Map) -> Option<&'m Dynamic> {
        map.get(self)
    }

    /// As `as_str`, which makes two calls that cannot be inlined.
    #[inline(always)]
    pub fn text(&self) -> &str {
        let Some(length) = self.length_in_place() else { return &self.0 };
        // SAFETY: that many bytes after the marker are the text.
        unsafe {
            let start = std::ptr::from_ref(self).cast::<u8>().add(1);
            str::from_utf8_unchecked(std::slice::from_raw_parts(start, length))
        }
    }

    /// A quick answer for most short texts: their length, which is also the count of their characters.
    #[inline(always)]
    pub fn ascii_length(&self) -> Option<usize> {
        let length = self.length_in_place()?;
        // SAFETY: it is three words in place, all initialised. Stale bytes can only make the answer `None`.
        let [a, b, c] = unsafe { std::ptr::from_ref(self).cast::<[u64; 3]>().read() };
        ((a | b | c) & u64::from_le_bytes([0x80; 8]) == 0).then_some(length)
    }

    /// The words that an equal key in place starts with, each with a mask of the bytes that count.
    pub fn words_in_place(&self) -> Option<Vec<(u64, u64)>> {
        let bytes = [&[marker(self.length_in_place()?)], self.text().as_bytes()].concat();
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        Some(bytes.chunks(8).map(|chunk| (word(chunk), u64::MAX >> (64 - 8 * chunk.len()))).collect())
    }

    /// `text[range]` as a string of its own. A short one is copied as one block, with what follows it as
    /// stale bytes, which takes no call and no branch on its length.
    #[inline(always)]
    pub fn part_of(text: &str, range: std::ops::Range<usize>) -> SmartString {
        let part = &text[range.clone()];
        match text.as_bytes()[range.start.saturating_sub(1)..].first_chunk::<{ IN_PLACE + 1 }>() {
            Some(block) if IS_KNOWN_LAYOUT && range.start > 0 && part.len() <= IN_PLACE => {
                let mut block = *block;
                let first = u64::from_le_bytes(*block.first_chunk().expect("it is longer than a word"));
                block[..8].copy_from_slice(&(first & !0xff | u64::from(marker(part.len()))).to_le_bytes());
                // SAFETY: this is a marker, and then that many bytes of whole characters.
                unsafe { std::mem::transmute_copy(&block) }
            }
            _ => part.into(),
        }
    }

    /// Its length, if its text is held in place.
    #[inline(always)]
    fn length_in_place(&self) -> Option<usize> {
        if !IS_KNOWN_LAYOUT {
            return None;
        }
        // SAFETY: the first byte is the marker, or else the low byte of an aligned pointer.
        let marker = unsafe { std::ptr::from_ref(self).cast::<u8>().read() };
        (marker & 1 == 1).then_some(usize::from(marker >> 1))
    }

    /// Up to eight bytes of a text in place, from `start` on, as a number that orders as they do.
    #[inline(always)]
    fn word(&self, start: usize, length: usize) -> u64 {
        // SAFETY: `start` is 0 or 8, so the word ends within the 23 bytes, all of which are initialised.
        let word = unsafe { std::ptr::from_ref(self).byte_add(1 + start).cast::<u64>().read_unaligned() };
        let kept = length.saturating_sub(start).min(8);
        word.swap_bytes() & (u128::from(u64::MAX) << (64 - 8 * kept)) as u64
    }

    #[inline(never)]
    fn cmp_slowly(&self, other: &Self) -> Ordering {
        self.0.as_str().cmp(other.0.as_str())
    }
}

#[inline(always)]
fn marker(length: usize) -> u8 {
    (length as u8) << 1 | 1
}

impl Borrow<Key> for SmartString {
    #[inline(always)]
    fn borrow(&self) -> &Key {
        // SAFETY: `Key` is a transparent wrapper.
        unsafe { &*std::ptr::from_ref(self).cast::<Key>() }
    }
}

impl Ord for Key {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let (Some(ours), Some(theirs)) = (self.length_in_place(), other.length_in_place()) else {
            return self.cmp_slowly(other);
        };
        // Most keys differ in their first letter.
        if let (Some(a), Some(b)) = (self.text().as_bytes().first(), other.text().as_bytes().first())
            && a != b
        {
            return a.cmp(b);
        }
        let at = |start| self.word(start, ours).cmp(&other.word(start, theirs));
        at(0).then_with(|| match ours.min(theirs) {
            0..=8 => ours.cmp(&theirs),
            9..=16 => at(8).then(ours.cmp(&theirs)),
            _ => self.cmp_slowly(other),
        })
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_part_of_a_text_is_cut_and_counted_rightly() {
        let text = "a door, a café and a long way home from any of them, à pied";
        let ends = || (0..=text.len()).filter(|&end| text.is_char_boundary(end));
        for range in
            ends().flat_map(|start| ends().filter(move |&end| end >= start).map(move |end| start..end))
        {
            let (key, wanted) = (Key(Key::part_of(text, range.clone())), &text[range]);
            assert_eq!(key.0.as_str(), wanted);
            assert!(key.ascii_length().is_none_or(|length| length == wanted.chars().count()), "{wanted}");
        }
    }

    #[test]
    fn keys_are_ordered_as_their_texts() {
        let mut keys = Vec::new();
        for length in 0..27 {
            for ending in ["", "\0", "a", "b", "é", "\0a"] {
                let text = "a".repeat(length) + ending;
                // One that has been longer has stale bytes after its end.
                let mut shortened = SmartString::from(format!("{text}zz"));
                shortened.truncate(text.len());
                keys.extend([Key(text.into()), Key(shortened)]);
            }
        }
        keys.extend(["b", "ba", "é"].map(|text| Key(text.into())));
        assert!(keys[0].length_in_place().is_some());
        assert!(keys.iter().all(|key| key.text() == key.0.as_str()));
        for (a, b) in keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b))) {
            assert_eq!(a.cmp(b), a.0.as_str().cmp(b.0.as_str()), "{:?} and {:?}", a.0, b.0);
        }
    }
}
