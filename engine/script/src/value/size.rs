//! Holds strings, arrays and maps to their [`limits`].

use rhai::Blob;

use super::Value;
use crate::error::fatal;
use crate::{Result, limits};

#[inline]
pub(crate) fn check_items(length: usize) -> Result<()> {
    check_length(length, limits::ITEMS, "items")
}

#[inline]
pub(crate) fn check_bytes(length: usize) -> Result<()> {
    check_length(length, limits::TEXT_BYTES, "bytes in a string")
}

#[inline]
fn check_length(length: usize, limit: usize, what: &str) -> Result<()> {
    if length > limit { Err(fatal(format!("this makes more than {limit} {what}"))) } else { Ok(()) }
}

impl Value {
    /// At least the number of arrays and maps inside one another, itself included.
    #[inline(always)]
    pub fn depth(&self) -> u32 {
        match self {
            Self::Array(array) => array.inner_depth().get().saturating_add(1),
            Self::Map(map) => map.inner_depth().get().saturating_add(1),
            _ => 0,
        }
    }

    /// The value, if it may be put into an array or map.
    #[inline(always)]
    pub fn into_item(self) -> Result<Self> {
        if self.depth() > limits::NESTING as u32 {
            self.check_nesting()?;
        }
        Ok(self)
    }

    #[cold]
    pub(crate) fn check_nesting(&self) -> Result<()> {
        if self.fits_depth(limits::NESTING as u32) {
            return Ok(());
        }
        Err(format!("arrays and maps nest more than {} deep", limits::NESTING).into())
    }

    /// The depth is only a bound, since removing an item does not lower it. This makes it tight enough to tell.
    fn fits_depth(&self, room: u32) -> bool {
        let (inner, inside) = match self {
            _ if self.depth() <= room => return true,
            Self::Array(array) if room > 0 => (array.inner_depth(), &**array),
            Self::Map(map) if room > 0 => (map.inner_depth(), map.slots()),
            _ => return false,
        };
        let fits = inside.iter().all(|item| item.fits_depth(room - 1));
        inner.set(inside.iter().map(Self::depth).max().unwrap_or(0));
        fits
    }

    /// The values directly inside an array or map, in no particular order.
    #[inline]
    pub fn inside(&self) -> &[Self] {
        match self {
            Self::Array(array) => array,
            Self::Map(map) => map.slots(),
            _ => &[],
        }
    }

    /// Its items and bytes at all depths, or some number over `most`. Items are shared, so a value that fits in memory
    /// may still be too large to go through.
    pub(crate) fn total_size(&self, most: usize) -> usize {
        let mut total = match self {
            Self::Text(text) => text.len(),
            _ => self.as_opaque::<Blob>().map_or(0, |blob| blob.len()),
        };
        for item in self.inside() {
            let Some(left) = most.checked_sub(total) else { break };
            total += item.total_size(left) + usize::from(item.depth() > 0);
        }
        total.max(1)
    }

    /// Refuses a value that is too large to be copied, compared or written out whole.
    #[inline]
    pub fn check_total_size(&self) -> Result<()> {
        if self.depth() == 0 {
            return Ok(());
        }
        check_length(self.total_size(limits::TOTAL_SIZE), limits::TOTAL_SIZE, "items and bytes in one value")
    }

    /// Refuses a string, array or blob that has outgrown its limit.
    pub(crate) fn check_size(&self) -> Result<()> {
        match self {
            Self::Text(text) => check_bytes(text.len()),
            _ => check_items(self.as_opaque::<Blob>().map_or(self.inside().len(), |blob| blob.len())),
        }
    }
}
