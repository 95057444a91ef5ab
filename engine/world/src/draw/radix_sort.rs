//! A stable radix sort of indices. Fitting its digits to the keys' range makes it twice as fast on a y-sort as one by bytes.

/// For fewer items, a comparison sort is the faster.
const RADIX_SORT_FROM: usize = 512;
/// Two digits cover the subpixels of 16,384 pixels.
const MAX_DIGIT_BITS: u32 = 11;

/// Scratch memory. Each entry has 32 bits of an item's key above the item's index.
#[derive(Default)]
pub(super) struct RadixSorter {
    entries: Vec<u64>,
    spare: Vec<u64>,
}

impl RadixSorter {
    /// The items' indices, by rising key.
    pub fn sort<T>(&mut self, items: &[T], key: impl Fn(&T) -> i64) -> impl Iterator<Item = usize> {
        let index = |entry: &u64| *entry as u32 as usize;
        self.entries.clear();
        if items.len() < RADIX_SORT_FROM {
            self.entries.extend(0..items.len() as u64);
            self.entries.sort_by_key(|entry| key(&items[index(entry)]));
        } else {
            let (least, most) = key_range(items, &key);
            let bits = u64::BITS - most.abs_diff(least).leading_zeros();
            let offset = |item: &T| key(item).max(least).min(most).wrapping_sub(least) as u64;
            self.entries
                .extend(items.iter().enumerate().map(|(index, item)| offset(item) << 32 | index as u64));
            self.sort_entries(bits.min(32));
            if bits > 32 {
                for entry in &mut self.entries {
                    *entry = offset(&items[index(entry)]) >> 32 << 32 | index(entry) as u64;
                }
                self.sort_entries(bits - 32);
            }
        }
        self.entries.iter().map(index)
    }

    /// By that many bits of their keys, least significant digit first.
    fn sort_entries(&mut self, bits: u32) {
        // Filling it brings it into the cache, more quickly than scattered writes would.
        self.spare.clear();
        self.spare.resize(self.entries.len(), 0);
        let passes = bits.div_ceil(MAX_DIGIT_BITS);
        for pass in 0..passes {
            let width = bits.div_ceil(passes);
            let mask = ((1 << width) - 1) % (1 << MAX_DIGIT_BITS);
            let digit = |entry: u64| (entry >> (32 + pass * width) & mask) as usize;
            let (mut starts, mut total) = ([0u32; 1 << MAX_DIGIT_BITS], 0);
            self.entries.iter().for_each(|&entry| starts[digit(entry)] += 1);
            for start in &mut starts[..=mask as usize] {
                total += std::mem::replace(start, total);
            }
            let to = &mut self.spare[..];
            for &entry in &self.entries {
                let place = &mut starts[digit(entry)];
                to[*place as usize] = entry;
                *place += 1;
            }
            std::mem::swap(&mut self.entries, &mut self.spare);
        }
    }
}

/// A range that keys can be clamped to with no change of order. `i64::MIN` and `i64::MAX`, which stand for behind and in
/// front of all, do not widen it, as they wrap round here.
fn key_range<T>(items: &[T], key: impl Fn(&T) -> i64) -> (i64, i64) {
    let widen =
        |(low, high): (i64, i64), key: i64| (low.min(key.wrapping_sub(1)), high.max(key.wrapping_add(1)));
    let (low, high) = items.iter().map(key).fold((i64::MAX, i64::MIN), widen);
    (low.min(high), low.max(high))
}
