//! Scripts' state, put aside to be gone back to. Arrays and maps are shared with the live state, not copied.

use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use super::Instance;
use crate::{Slot, Value, Vm};

pub struct Snapshot {
    /// Each with whether it was shelved.
    instances: Vec<(Rc<Instance>, bool)>,
    /// Their fields, end to end.
    fields: Vec<Value>,
    cells: Vec<(Weak<Slot>, Value)>,
}

impl Vm {
    /// Only between calls.
    pub fn snapshot(&self) -> Snapshot {
        let (all, cells) = (self.instances.borrow(), self.cells.borrow());
        let mut snapshot = Snapshot { instances: Vec::new(), fields: Vec::new(), cells: Vec::new() };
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
