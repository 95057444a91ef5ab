//! Scripts' state, put aside to be gone back to. Arrays and maps are shared with the live state, not copied.

use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashSet;

use super::Instance;
use crate::{Slot, Value, Vm};

pub struct Snapshot {
    /// Each with whether it was shelved.
    instances: Vec<(Rc<Instance>, bool)>,
    /// Their fields, end to end.
    fields: Vec<Value>,
    cells: Vec<(Weak<Slot>, Value)>,
}

/// Bytes for one entry of a map, with its key and the slack of its tree.
const ENTRY_BYTES: usize = 80;

/// Roughly the memory that a value owns.
fn weigh(value: &Value) -> usize {
    let item = |item: Value| size_of::<rhai::Dynamic>() + weigh(&item);
    match value {
        Value::Text(text) => text.len(),
        Value::Array(_) => ENTRY_BYTES + value.items().into_iter().flatten().map(item).sum::<usize>(),
        Value::Map(_) => {
            let entries = value.entries().into_iter().flatten();
            6 * ENTRY_BYTES + entries.map(|(_, item)| ENTRY_BYTES + weigh(&item)).sum::<usize>()
        }
        Value::Other(shared) => shared.get().as_blob_ref().map_or(0, |blob| blob.len()),
        // An item that is no plain number has a box of its own.
        Value::Vector(_) | Value::Node(_) => ENTRY_BYTES / 2,
        _ => 0,
    }
}

impl Snapshot {
    fn values(&self) -> impl Iterator<Item = &Value> {
        self.fields.iter().chain(self.cells.iter().map(|(_, value)| value))
    }

    /// Roughly the memory that it takes, less what it shares with an earlier one.
    pub fn bytes(&self, earlier: Option<&Self>) -> usize {
        let address = |value: &Value| match value {
            Value::Text(text) => Some(std::ptr::from_ref::<str>(text).addr()),
            _ => value.shared().map(|shared| std::ptr::from_ref(shared.get()).addr()),
        };
        let mut counted: FxHashSet<_> =
            earlier.into_iter().flat_map(Self::values).filter_map(address).collect();
        let own = self.values().filter(|value| address(value).is_some_and(|it| counted.insert(it)));
        size_of_val(&*self.instances)
            + size_of_val(&*self.fields)
            + size_of_val(&*self.cells)
            + own.map(weigh).sum::<usize>()
    }
}

impl Vm {
    /// Only between calls.
    pub fn snapshot(&self) -> Snapshot {
        let (all, cells) = (self.instances.borrow(), self.cells.borrow());
        let mut snapshot = Snapshot { instances: Vec::new(), fields: Vec::new(), cells: Vec::new() };
        snapshot.instances.reserve_exact(all.iter().flatten().count());
        snapshot.fields.reserve_exact(all.iter().flatten().map(|instance| instance.fields.len()).sum());
        for instance in all.iter().flatten() {
            snapshot.instances.push((instance.clone(), instance.shelved.get()));
            snapshot.fields.extend(instance.fields.iter().map(Slot::get));
        }
        snapshot.cells.extend(cells.iter().filter_map(|cell| Some((cell.clone(), cell.upgrade()?.get()))));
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
        for (cell, value) in &snapshot.cells {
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

/// A closure that captures itself would otherwise never be freed.
impl Drop for Vm {
    fn drop(&mut self) {
        self.cells.take().iter().filter_map(Weak::upgrade).for_each(|cell| cell.set(Value::Unit));
    }
}
