//! The buckets of a spatial hash, packed in order into one array, as in a compressed sparse row matrix with slack.
//! Neighbouring cells are then neighbours in memory however full they are, and no bucket has its own allocation.

/// The array is repacked when the buckets that have outgrown their place fill more than one part in this many.
const UNPACKED_SHARE: usize = 8;
/// Repacking leaves a bucket at most this much room beyond twice its length.
const MAX_SLACK: u32 = 4;

/// Where one bucket lies in the array.
#[derive(Clone, Copy, Default)]
struct BucketRange {
    start: u32,
    len: u32,
    capacity: u32,
}

#[derive(Clone)]
pub(super) struct Buckets<T> {
    ranges: Vec<BucketRange>,
    items: Vec<T>,
    /// The length of `items` after the last repacking. A bucket that outgrows its place moves to the end.
    packed_len: usize,
}

impl<T: Copy> Buckets<T> {
    pub fn new(count: usize) -> Self {
        Self { ranges: vec![BucketRange::default(); count], items: Vec::new(), packed_len: 0 }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.ranges.len()
    }

    #[inline]
    pub fn get(&self, bucket: usize) -> &[T] {
        let BucketRange { start, len, .. } = self.ranges[bucket];
        &self.items[start as usize..start as usize + len as usize]
    }

    #[inline]
    pub fn push(&mut self, bucket: usize, item: T) {
        if self.ranges[bucket].len == self.ranges[bucket].capacity {
            self.grow(bucket, item);
        }
        let range = &mut self.ranges[bucket];
        self.items[(range.start + range.len) as usize] = item;
        range.len += 1;
    }

    /// Removes the item at `index`, and puts the bucket's last item in its place.
    #[inline]
    pub fn swap_remove(&mut self, bucket: usize, index: usize) {
        let range = &mut self.ranges[bucket];
        range.len -= 1;
        self.items[range.start as usize + index] = self.items[(range.start + range.len) as usize];
    }

    /// Empties every bucket, and keeps its room.
    pub fn clear(&mut self) {
        self.ranges.iter_mut().for_each(|range| range.len = 0);
    }

    #[cold]
    fn grow(&mut self, bucket: usize, filler: T) {
        if (self.items.len() - self.packed_len) * UNPACKED_SHARE > self.packed_len + self.count() {
            self.repack();
        }
        let BucketRange { start, len, .. } = self.ranges[bucket];
        let (end, capacity) = (self.items.len(), len + len / 2 + 1);
        self.items.extend_from_within(start as usize..(start + len) as usize);
        self.items.resize(end + capacity as usize, filler);
        self.ranges[bucket] = BucketRange { start: end as u32, len, capacity };
    }

    /// Works in place, since a second array would double the peak memory. It closes every gap from the front, and then
    /// spreads the buckets out again from the back, so that none overwrites one that has yet to move.
    fn repack(&mut self) {
        let unpacked = self.items[self.packed_len..].to_vec();
        let (mut filled, mut end) = (0, 0);
        for range in &mut self.ranges {
            range.capacity = range.capacity.min(range.len * 2 + MAX_SLACK);
            end += range.capacity as usize;
            let (start, len) = (range.start as usize, range.len as usize);
            if start < self.packed_len {
                self.items.copy_within(start..start + len, filled);
                range.start = filled as u32;
                filled += len;
            }
        }
        let old_packed_len = std::mem::replace(&mut self.packed_len, end);
        for range in self.ranges.iter_mut().rev() {
            let (start, len) = (range.start as usize, range.len as usize);
            end -= range.capacity as usize;
            match start.checked_sub(old_packed_len) {
                Some(start) => self.items[end..end + len].copy_from_slice(&unpacked[start..start + len]),
                None => self.items.copy_within(start..start + len, end),
            }
            range.start = end as u32;
        }
        self.items.truncate(self.packed_len);
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::Buckets;

    #[test]
    fn buckets_match_plain_lists_and_reuse_their_memory_as_a_crowd_moves_through_them() {
        let mut random = Pcg32::new(3, 1);
        let (mut buckets, mut lists) = (Buckets::new(64), vec![Vec::new(); 64]);
        for step in 0..12_800 {
            let bucket = (step / 200 + random.next_u32() as usize % 2) % 64;
            buckets.push(bucket, step);
            lists[bucket].push(step);
            let behind = (bucket + 62) % 64;
            for _ in 0..lists[behind].len().min(3) {
                let index = random.next_u32() as usize % lists[behind].len();
                buckets.swap_remove(behind, index);
                lists[behind].swap_remove(index);
            }
            assert_eq!((buckets.get(bucket), buckets.get(behind)), (&lists[bucket][..], &lists[behind][..]));
        }
        assert!(lists.iter().enumerate().all(|(bucket, list)| buckets.get(bucket) == list));
        assert!(buckets.items.len() < 2000, "{}", buckets.items.len());
    }
}
