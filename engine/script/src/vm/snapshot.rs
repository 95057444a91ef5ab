//! Scripts' state, put aside to be gone back to. Arrays and maps are shared with the live state, not copied.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Instance;
use super::cycles::Contents;
use crate::{Slot, Value, Vm};

pub struct Snapshot {
    /// Each with whether it was shelved.
    instances: Vec<(Rc<Instance>, bool)>,
    /// Their fields, end to end.
    fields: Vec<Value>,
    cells: Rc<Contents>,
}

/// Roughly the bytes of an allocation's header.
const HEADER_BYTES: usize = 32;

fn address(value: &Value) -> Option<usize> {
    if let Value::Text(text) = value {
        Some(text.as_ptr().addr())
    } else {
        value.allocation().map(|(address, _)| address)
    }
}

/// Roughly the memory that a value leads to, less what is at the addresses that have been counted.
fn weigh(value: &Value, counted: &mut FxHashSet<usize>) -> usize {
    if address(value).is_none_or(|address| !counted.insert(address)) {
        return 0;
    }
    let own = match value {
        Value::Text(_) | Value::Other(_) => value.total_size(usize::MAX),
        _ => size_of_val(value.inside()),
    };
    HEADER_BYTES + own + value.inside().iter().map(|item| weigh(item, counted)).sum::<usize>()
}

impl Snapshot {
    fn values(&self) -> impl Iterator<Item = &Value> {
        self.fields.iter().chain(self.cells.iter().map(|(_, value)| value))
    }

    /// Roughly the memory that it takes, less what it shares with an earlier one. `held` are the values that the host has
    /// beside it, and then those that it had beside the earlier one.
    pub fn bytes(&self, earlier: Option<&Self>, [held, held_earlier]: [&[Value]; 2]) -> usize {
        let mut counted = FxHashSet::default();
        earlier
            .into_iter()
            .flat_map(Self::values)
            .chain(held_earlier)
            .for_each(|value| _ = weigh(value, &mut counted));
        size_of_val(held)
            + size_of_val(&*self.instances)
            + size_of_val(&*self.fields)
            + size_of_val(&*self.cells)
            + self.values().chain(held).map(|value| weigh(value, &mut counted)).sum::<usize>()
    }
}

impl Vm {
    /// Only between calls.
    pub fn snapshot(&self) -> Snapshot {
        let all = self.instances.borrow();
        let mut snapshot =
            Snapshot { instances: Vec::new(), fields: Vec::new(), cells: self.cells.contents() };
        snapshot.instances.reserve_exact(all.iter().flatten().count());
        snapshot.fields.reserve_exact(all.iter().flatten().map(|instance| instance.fields.len()).sum());
        for instance in all.iter().flatten() {
            snapshot.instances.push((instance.clone(), instance.shelved.get()));
            snapshot.fields.extend(instance.fields.iter().map(Slot::get));
        }
        snapshot
    }

    /// Each node gets back the script that it had then, too.
    pub fn restore(&self, snapshot: &Snapshot) {
        drop(self.instances.take());
        let mut values = snapshot.fields.iter();
        for (instance, shelved) in &snapshot.instances {
            instance.shelved.set(*shelved);
            instance.fields.iter().zip(&mut values).for_each(|(field, value)| field.set(value.clone()));
            self.install(instance.clone());
        }
        for (cell, value) in snapshot.cells.iter() {
            cell.upgrade().inspect(|cell| cell.set(value.clone()));
        }
    }

    pub fn hash_state(&self, hasher: &mut impl Hasher) {
        let instances: Vec<_> = self.instances.borrow().iter().flatten().cloned().collect();
        for instance in instances {
            (instance.node(), instance.unit().path()).hash(hasher);
            instance.fields.iter().for_each(|field| self.hash_value(&field.get(), hasher));
        }
    }
}
