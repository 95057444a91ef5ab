//! A key-value store of bytes, and its file format: a line with the version, the records, and a CRC-32 checksum.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::chunks::{MAX_SAVE_BYTES, read_chunk, read_text, too_large, write_chunk};
use super::values;

const SIGNATURE: &str = "hotfoot data ";
/// The format version. Increase it with any change to this layout or to what the records hold. Version 1 is
/// the same, with only strings as the keys of maps.
const VERSION: u64 = 2;
/// Each write copies the key table, which takes a few milliseconds at this size.
const MAX_KEYS: usize = 100_000;
/// The length prefixes of a record's key and value.
const RECORD_OVERHEAD: usize = 8;
/// An upper bound on the size of the first line and the checksum.
const FILE_OVERHEAD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFile {
    Save,
    Bindings,
}

impl SaveFile {
    pub const ALL: [Self; 2] = [Self::Save, Self::Bindings];

    pub fn name(self) -> &'static str {
        ["save", "bindings"][self as usize]
    }
}

/// Copy-on-write: a clone costs nothing until either copy changes, and can be sent to another thread.
#[derive(Clone, Debug, Default)]
pub struct Records {
    entries: Arc<BTreeMap<Arc<str>, Arc<[u8]>>>,
    bytes: usize,
    keys_version: u64,
}

impl PartialEq for Records {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Hash for Records {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries.hash(state);
    }
}

/// Version stamps are never reused, so that a rewound game cannot match a stamp from its discarded future.
fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveFileError {
    Newer { version: u64 },
    Corrupt,
}

fn size(key: &str, value: &[u8]) -> usize {
    RECORD_OVERHEAD + key.len() + value.len()
}

fn check_limits(keys: usize, bytes: usize) -> Result<(), String> {
    if bytes > MAX_SAVE_BYTES - FILE_OVERHEAD {
        return Err(too_large());
    }
    if keys > MAX_KEYS {
        return Err(format!("save data has at most {MAX_KEYS} keys"));
    }
    Ok(())
}

impl Records {
    pub fn get(&self, key: &str) -> Option<&[u8]> {
        self.entries.get(key).map(|value| &**value)
    }

    /// In the order of their keys.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.entries.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn set(&mut self, key: &str, value: &[u8]) -> Result<(), String> {
        let old = self.get(key);
        let bytes = self.bytes - old.map_or(0, |old| size(key, old)) + size(key, value);
        check_limits(self.entries.len() + usize::from(old.is_none()), bytes)?;
        self.put(key, Some(value));
        Ok(())
    }

    pub fn remove(&mut self, key: &str) {
        self.put(key, None);
    }

    /// Sets or removes a key without checking the limits.
    pub(crate) fn put(&mut self, key: &str, value: Option<&[u8]>) {
        if self.get(key) == value {
            return;
        }
        let entries = Arc::make_mut(&mut self.entries);
        let old = match value {
            Some(value) => entries.insert(key.into(), value.into()),
            None => entries.remove(key),
        };
        if old.is_some() != value.is_some() {
            self.keys_version = new_version();
        }
        self.bytes += value.map_or(0, |value| size(key, value));
        self.bytes -= old.map_or(0, |old| size(key, &old));
    }

    /// A three-way merge: applies the keys that `new` has set or removed since `base`, and keeps all others.
    pub fn merge(mut self, base: &Self, new: &Self) -> Result<Self, String> {
        for (key, _) in base.iter().filter(|(key, _)| new.get(key).is_none()) {
            self.put(key, None);
        }
        for (key, value) in new.iter().filter(|&(key, value)| base.get(key) != Some(value)) {
            self.put(key, Some(value));
        }
        check_limits(self.entries.len(), self.bytes).map(|()| self)
    }

    /// The keys of save data whose bytes do not decode to a value.
    pub fn corrupt_keys(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|(_, value)| values::decode(value).is_none()).map(|(key, _)| key)
    }

    /// An estimate of the memory that these records do not share with `earlier`.
    pub(crate) fn unshared_bytes(&self, earlier: Option<&Self>) -> usize {
        /// Bytes per entry in the key table.
        const ENTRY: usize = 64;
        let is_shared = |key: &str, value: &[u8]| {
            earlier.and_then(|earlier| earlier.get(key)).is_some_and(|old| std::ptr::eq(old, value))
        };
        match earlier {
            Some(earlier) if self.is_same_as(earlier) => 0,
            _ => self
                .iter()
                .map(|(key, value)| ENTRY + if is_shared(key, value) { 0 } else { value.len() })
                .sum(),
        }
    }

    /// A version stamp: records with the same version have the same keys.
    pub(crate) fn keys_version(&self) -> u64 {
        self.keys_version
    }

    /// True only if nothing has changed since one was cloned from the other, or both are empty.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries) || (self.bytes == 0 && other.bytes == 0)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.bytes + FILE_OVERHEAD);
        out.extend(format!("{SIGNATURE}{VERSION}\n").bytes());
        for (key, value) in self.iter() {
            write_chunk(&mut out, key.as_bytes());
            write_chunk(&mut out, value);
        }
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveFileError> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let version = str::from_utf8(line).ok().and_then(|line| line.strip_prefix(SIGNATURE)?.parse().ok());
        match version {
            Some(1..=VERSION) => Self::parse(bytes, line.len() + 1).ok_or(SaveFileError::Corrupt),
            Some(version) if version > VERSION => Err(SaveFileError::Newer { version }),
            _ => Err(SaveFileError::Corrupt),
        }
    }

    fn parse(bytes: &[u8], start: usize) -> Option<Self> {
        let (checked, checksum) = bytes.split_last_chunk()?;
        let mut rest =
            checked.get(start..).filter(|_| crc32fast::hash(checked).to_le_bytes() == *checksum)?;
        let mut records = Self::default();
        while !rest.is_empty() {
            let (key, value) = (read_text(&mut rest)?, read_chunk(&mut rest)?);
            records.set(key, value).ok()?;
        }
        Some(records)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] = include_bytes!("../../../../../tests/binary/fixtures/version-1/save.dat");

    #[test]
    fn a_file_of_version_1_is_written_again_with_the_same_records() {
        let written = Records::from_bytes(VERSION_1).unwrap().to_bytes();
        let records = "hotfoot data 1\n".len()..VERSION_1.len() - 4;
        assert!(written.starts_with(b"hotfoot data 2\n"));
        assert_eq!(written[records.clone()], VERSION_1[records]);
        assert_eq!(Records::from_bytes(&written).unwrap().to_bytes(), written);
    }

    #[test]
    fn truncation_and_corruption_are_detected() {
        for at in 0..VERSION_1.len() {
            assert_eq!(Records::from_bytes(&VERSION_1[..at]), Err(SaveFileError::Corrupt));
            let mut bytes = VERSION_1.to_vec();
            bytes[at] ^= 0x40;
            assert_eq!(Records::from_bytes(&bytes), Err(SaveFileError::Corrupt));
        }
    }

    #[test]
    fn the_largest_data_fits_the_largest_file() {
        let (mut records, largest) = (Records::default(), MAX_SAVE_BYTES - FILE_OVERHEAD - size("a", &[]));
        assert_eq!(records.set("a", &vec![0; largest + 1]), Err(too_large()));
        records.set("a", &vec![0; largest]).unwrap();
        assert!(records.to_bytes().len() <= MAX_SAVE_BYTES);
        assert!(Records::from_bytes(&records.to_bytes()).is_ok_and(|read| read == records));
        assert_eq!(records.set("b", &[]), Err(too_large()));
        records.remove("a");
        (0..MAX_KEYS).for_each(|key| records.set(&key.to_string(), &[]).unwrap());
        assert!(records.set("7", &[1]).is_ok() && records.set("b", &[]).is_err());
        assert!(Records::from_bytes(&records.to_bytes()).is_ok_and(|read| read == records));

        let mut other = Records::default();
        other.set("b", &[]).unwrap();
        assert!(records.merge(&Records::default(), &other).is_err());
    }
}
