//! The cycle collector. A closure can capture the variable that holds it, and counting alone would never free the two.
//!
//! It works by trial deletion: it follows some values, and counts the handles that it meets. A value with more handles
//! than those is in use elsewhere, with all that it holds. A handle that is missed can only keep something alive.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;

use crate::{Slot, Value, Vm};

/// The fewest new captured variables between two collections.
const FEWEST: usize = 64;

/// What each captured variable holds, as a snapshot has it.
pub(super) type Contents = [(Weak<Slot>, Value)];

/// Every captured variable. All cycles of values go through one.
#[derive(Default)]
pub(super) struct Cells {
    all: RefCell<Vec<Weak<Slot>>>,
    /// How many there may be before the next collection, beyond the fewest.
    allowance: Cell<usize>,
    snapshots: RefCell<Vec<Weak<Contents>>>,
}

impl Vm {
    /// Visits each value that the scripts' fields and `pending` lead to. One that is shared is looked into once.
    pub fn visit_reachable(&self, mut pending: Vec<Value>, mut visit: impl FnMut(&Value)) {
        for instance in self.instances.borrow().iter().flatten() {
            pending.extend(instance.fields.iter().map(Slot::get));
        }
        let mut visited = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if value.allocation().is_none_or(|(address, _)| visited.insert(address)) {
                visit(&value);
                value.inside().iter().filter(|item| item.allocation().is_none()).for_each(&mut visit);
                pending.append(&mut directly_inside(&value));
            }
        }
    }

    pub fn new_cell(&self, value: Value) -> Value {
        if self.cells.all.borrow().len() >= FEWEST + self.cells.allowance.get() {
            self.cells.collect();
        }
        let cell = Rc::new(Slot::new(value));
        self.cells.all.borrow_mut().push(Rc::downgrade(&cell));
        Value::Cell(cell)
    }
}

impl Cells {
    pub fn contents(&self) -> Rc<Contents> {
        let contents =
            self.all.borrow().iter().filter_map(|cell| Some((cell.clone(), cell.upgrade()?.get()))).collect();
        let mut snapshots = self.snapshots.borrow_mut();
        snapshots.retain(|snapshot| snapshot.strong_count() > 0);
        snapshots.push(Rc::downgrade(&contents));
        contents
    }

    /// What snapshots say that variables held keeps nothing in use: restoring one fills those variables again.
    #[cold]
    fn collect(&self) {
        let may_lead_on = |cell: &Rc<Slot>| cell.kind().owns();
        let cells: Vec<_> =
            self.all.borrow().iter().filter_map(Weak::upgrade).filter(may_lead_on).map(Value::Cell).collect();
        let snapshots: Vec<_> = self.snapshots.borrow().iter().filter_map(Weak::upgrade).collect();
        let remembered = snapshots.iter().flat_map(|contents| contents.iter().map(|(_, value)| value));
        let holdings = Holdings::of(cells.iter().chain(remembered));
        holdings.empty_unused_cells();
        // The more there is to go through, the rarer collections are, so that they take constant time a variable.
        let in_use = holdings.all.iter().filter(|held| held.is_in_use);
        let work: usize = in_use.map(|held| 1 + held.value.inside().len()).sum();
        let work = work + snapshots.iter().map(|contents| contents.len()).sum::<usize>();
        drop((holdings, cells));
        self.all.borrow_mut().retain(|cell| cell.strong_count() > 0);
        self.allowance.set(2 * self.all.borrow().len() + work / 16);
    }
}

impl Drop for Cells {
    fn drop(&mut self) {
        self.all.take().iter().filter_map(Weak::upgrade).for_each(|cell| cell.set(Value::Unit));
    }
}

/// The arrays, maps, closures and captured variables that some values lead to, each once.
#[derive(Default)]
pub(crate) struct Holdings {
    pub all: Vec<Held>,
    by_address: FxHashMap<usize, usize>,
}

pub(crate) struct Held {
    pub value: Value,
    /// The handles to it that have been met, and `value`.
    known_handles: usize,
    /// Indices of the holdings directly inside it.
    holds: Vec<usize>,
    /// Whether anything but those values leads to it.
    pub is_in_use: bool,
}

impl Holdings {
    /// Each root counts as a handle that does not keep what it holds in use.
    pub fn of<'a>(roots: impl Iterator<Item = &'a Value>) -> Self {
        let mut holdings = Self::default();
        roots.for_each(|value| _ = holdings.meet(value.clone()));
        // Without recursion, since closures can be chained without end.
        let mut next = 0;
        while let Some(held) = holdings.all.get(next) {
            let inside = directly_inside(&held.value);
            holdings.all[next].holds = inside.into_iter().filter_map(|value| holdings.meet(value)).collect();
            next += 1;
        }
        holdings.mark_those_in_use();
        holdings
    }

    /// Counts a handle, and gives the index of what it holds.
    fn meet(&mut self, value: Value) -> Option<usize> {
        let (address, _) = value.allocation()?;
        let index = *self.by_address.entry(address).or_insert_with(|| {
            self.all.push(Held { value, known_handles: 1, holds: Vec::new(), is_in_use: false });
            self.all.len() - 1
        });
        self.all[index].known_handles += 1;
        Some(index)
    }

    fn mark_those_in_use(&mut self) {
        let is_held_elsewhere =
            |held: &Held| held.value.allocation().is_some_and(|(_, handles)| handles > held.known_handles);
        let mut pending: Vec<_> =
            (0..self.all.len()).filter(|&index| is_held_elsewhere(&self.all[index])).collect();
        while let Some(index) = pending.pop() {
            let held = &mut self.all[index];
            if !std::mem::replace(&mut held.is_in_use, true) {
                pending.extend(&held.holds);
            }
        }
    }

    pub fn empty_unused_cells(&self) {
        for held in self.all.iter().filter(|held| !held.is_in_use) {
            if let Value::Cell(cell) = &held.value {
                cell.set(Value::Unit);
            }
        }
    }
}

fn directly_inside(value: &Value) -> Vec<Value> {
    match value {
        Value::Closure(closure) => closure.captures.iter().chain(&closure.curried).cloned().collect(),
        Value::Cell(cell) => vec![cell.get()],
        _ => value.inside().iter().filter(|item| item.allocation().is_some()).cloned().collect(),
    }
}
