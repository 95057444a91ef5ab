//! The open set of A*: a monotone bucket queue (Dial's algorithm). Priorities only grow, and in small steps.

/// The number of buckets. Every queued priority is less than this far above the minimum.
pub(super) const BUCKET_COUNT: usize = 2048;

/// Pops the items with the lowest priority first, and among those the greatest item first.
pub(super) struct BucketQueue {
    min_priority: u32,
    /// The items with the minimum priority, sorted.
    current: Vec<u64>,
    /// The other items, in one linked list for each priority modulo `BUCKET_COUNT`. Each link holds an item and the
    /// index of the next link.
    links: Vec<(u64, u32)>,
    /// The head of each list. Link indices count from 1, and 0 ends a list.
    heads: [u32; BUCKET_COUNT],
    /// A bit for each list that is not empty.
    occupied: [u64; BUCKET_COUNT / 64],
}

impl BucketQueue {
    pub fn new(least: u32) -> Self {
        Self {
            min_priority: least,
            current: Vec::new(),
            links: Vec::new(),
            heads: [0; BUCKET_COUNT],
            occupied: [0; BUCKET_COUNT / 64],
        }
    }

    #[inline]
    pub fn push(&mut self, priority: u32, item: u64) {
        debug_assert!((priority - self.min_priority) < BUCKET_COUNT as u32);
        if priority == self.min_priority {
            return self.make_current(item);
        }
        let list = priority as usize % BUCKET_COUNT;
        self.links.push((item, self.heads[list]));
        self.heads[list] = self.links.len() as u32;
        self.occupied[list / 64] |= 1 << (list % 64);
    }

    #[inline]
    fn make_current(&mut self, item: u64) {
        let mut place = self.current.len();
        self.current.push(item);
        while place > 0 && self.current[place - 1] > item {
            self.current.swap(place - 1, place);
            place -= 1;
        }
    }

    /// Skips and discards stale items (lazy deletion).
    #[inline]
    pub fn pop(&mut self, is_wanted: impl Fn(u64) -> bool) -> Option<u64> {
        loop {
            match self.current.pop() {
                Some(item) if is_wanted(item) => return Some(item),
                Some(_) => continue,
                None => self.min_priority += self.gap_to_next_list()?,
            }
            let list = self.min_priority as usize % BUCKET_COUNT;
            self.occupied[list / 64] &= !(1 << (list % 64));
            let mut place = std::mem::take(&mut self.heads[list]);
            while place != 0 {
                let item;
                (item, place) = self.links[place as usize - 1];
                if is_wanted(item) {
                    self.current.push(item);
                }
            }
            self.current.sort_unstable();
        }
    }

    fn gap_to_next_list(&self) -> Option<u32> {
        let mut gap = 0;
        while gap < BUCKET_COUNT {
            let list = (self.min_priority as usize + gap) % BUCKET_COUNT;
            match self.occupied[list / 64] >> (list % 64) {
                0 => gap += 64 - list % 64,
                bits => return Some(gap as u32 + bits.trailing_zeros()),
            }
        }
        None
    }
}
