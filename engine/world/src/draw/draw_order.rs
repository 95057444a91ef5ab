//! The drawing order of a list's quads. Nested y-sorts and the sort by z reorder their indices, so no quad is moved.

use std::ops::Range;

use super::radix_sort::RadixSorter;

/// Places in the order that stay together in a sort.
#[derive(Clone, Copy)]
struct SortRun {
    key: i64,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct DrawOrder {
    /// The quad at each place. Those past its end are in the order in which they were added.
    indices: Vec<u32>,
    /// A stack: the runs of a sort lie over those of the sorts that enclose it.
    runs: Vec<SortRun>,
    sorter: RadixSorter,
    spare_indices: Vec<u32>,
}

/// A sort that has begun.
pub(super) struct OpenSort {
    first_run: usize,
    first_place: usize,
}

#[inline(always)]
fn index_at(indices: &[u32], place: u32) -> u32 {
    indices.get(place as usize).copied().unwrap_or(place)
}

impl DrawOrder {
    pub fn clear(&mut self) {
        self.indices.clear();
    }

    /// The indices of the first quads.
    pub fn sorted(&self) -> &[u32] {
        &self.indices
    }

    #[inline]
    pub fn index_at(&self, place: usize) -> usize {
        index_at(&self.indices, place as u32) as usize
    }

    /// Every place from that one on must be put in exactly one run, in order.
    pub fn begin_sort(&self, first_place: usize) -> OpenSort {
        OpenSort { first_run: self.runs.len(), first_place }
    }

    #[inline(always)]
    pub fn add_run(&mut self, key: i64, places: Range<usize>) {
        if !places.is_empty() {
            self.runs.push(SortRun { key, start: places.start as u32, end: places.end as u32 });
        }
    }

    /// Sorts the runs by key, with a stable sort.
    pub fn finish_sort(&mut self, OpenSort { first_run, first_place }: OpenSort) {
        let runs = &self.runs[first_run..];
        let sorted = self.sorter.sort(runs, |run| run.key);
        let index_at = |place| index_at(&self.indices, place);
        // Where each run is one quad, its place is known without a look at it.
        if runs.last().is_some_and(|last| last.end as usize - first_place == runs.len()) {
            self.spare_indices.extend(sorted.map(|run| index_at((first_place + run) as u32)));
        } else {
            self.spare_indices.extend(sorted.flat_map(|run| runs[run].start..runs[run].end).map(index_at));
        }
        self.runs.truncate(first_run);
        self.indices.truncate(first_place);
        self.indices.extend(self.indices.len() as u32..first_place as u32);
        self.indices.append(&mut self.spare_indices);
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::DrawOrder;

    #[test]
    fn nested_sorts_of_keys_of_any_range_agree_with_a_stable_sort() {
        let mut random = Pcg32::new(5, 1);
        // How many runs there are, and how many in a hundred have one of the two extreme keys, as flat tiles do.
        let mixes = [(0, 0), (40, 10), (700, 0), (700, 10), (700, 100)];
        for (bits, (runs, extremes)) in (0..=64).flat_map(|bits| mixes.map(|mix| (bits, mix))) {
            let (mut order, mut expected, mut count) = (DrawOrder::default(), Vec::new(), 3);
            let outer = order.begin_sort(count);
            for _ in 0..runs {
                let key = (random.next_u64() as i64).checked_shr(64 - bits).unwrap_or(0);
                let extreme = [i64::MIN, i64::MAX][random.next_u32() as usize % 2];
                let key = if random.next_u32() % 100 < extremes { extreme } else { key };
                let (start, length) = (count, 1 + (random.next_u32() % (1 + bits % 3)) as usize);
                count += length;
                let inner = order.begin_sort(start);
                (start..count).for_each(|place| order.add_run(-(place as i64), place..place + 1));
                order.finish_sort(inner);
                order.add_run(key, start..count);
                expected.extend((start..count).rev().map(|index| (key, index as u32)));
            }
            order.finish_sort(outer);
            expected.sort_by_key(|&(key, _)| key);
            let expected: Vec<_> = (0..3).chain(expected.into_iter().map(|(_, index)| index)).collect();
            assert_eq!(order.sorted(), expected, "{runs} keys of {bits} bits, {extremes}% extreme");
        }
    }
}
