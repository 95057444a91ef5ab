//! A map's keys, in the order of its slots. A few are searched one by one, and more through a hash table.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::{Key, Value};

const FEW: usize = 8;

#[derive(Clone, Default)]
pub(super) struct KeySet {
    keys: SmallVec<[Key; 4]>,
    /// Empty until there have been more than a few keys.
    slots: HashTable<u32>,
}

impl KeySet {
    #[inline(always)]
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    #[inline(always)]
    pub fn slot_of(&self, sought: &Value) -> Option<usize> {
        let keys = self.keys();
        if self.slots.is_empty() {
            return keys.iter().position(|key| key.is(sought));
        }
        self.slots
            .find(Key::hash_of(sought), |&slot| keys[slot as usize].is(sought))
            .map(|&slot| slot as usize)
    }

    /// The key is a new one.
    #[inline]
    pub fn push(&mut self, key: Key) {
        self.keys.push(key);
        if self.keys.len() > FEW || !self.slots.is_empty() {
            let hash = |&slot: &u32| self.keys[slot as usize].table_hash();
            for slot in self.slots.len() as u32..self.keys.len() as u32 {
                self.slots.insert_unique(hash(&slot), slot, hash);
            }
        }
    }

    /// The last key takes its slot.
    pub fn swap_remove(&mut self, slot: usize) {
        let (removed, last) = (self.keys.swap_remove(slot), self.keys.len() as u32);
        if let Ok(entry) = self.slots.find_entry(removed.table_hash(), |&known| known as usize == slot) {
            entry.remove();
        }
        if let Some(moved) =
            self.keys.get(slot).and_then(|key| self.slots.find_mut(key.table_hash(), |&known| known == last))
        {
            *moved = slot as u32;
        }
    }
}

impl FromIterator<Key> for KeySet {
    /// The keys are all different.
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut set = Self::default();
        keys.into_iter().for_each(|key| set.push(key));
        set
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;

    #[test]
    fn each_key_is_found_in_its_slot_as_the_set_grows_and_shrinks() {
        let key = |number: u32| match number % 3 {
            0 => Value::Int(number.into()),
            1 => Value::Vector(glam::dvec2(number.into(), -0.0)),
            _ => number.to_string().as_str().into(),
        };
        let (mut random, mut set, mut model) = (Pcg32::new(1, 1), KeySet::default(), Vec::new());
        for step in 0..6000 {
            let (number, is_growing) = (random.next_u32() % 40, step / 500 % 2 == 0);
            let slot = model.iter().position(|&known| known == number);
            assert_eq!(set.slot_of(&key(number)), slot);
            match slot {
                Some(slot) if !is_growing => {
                    set.swap_remove(slot);
                    model.swap_remove(slot);
                }
                None if is_growing => {
                    set.push(Key::of(&key(number)).unwrap());
                    model.push(number);
                }
                _ => {}
            }
        }
    }
}
