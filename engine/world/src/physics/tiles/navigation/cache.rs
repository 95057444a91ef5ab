//! The graphs and flow fields of one state of a map. The least recently used are dropped.

use std::cell::RefCell;
use std::rc::Rc;

use super::Walker;
use super::flow::FlowField;
use super::graph::Graph;
use crate::physics::tiles::TileMapBody;

/// The most kinds of walker, and the most goals for each.
const MAX_GRAPHS: usize = 32;
const MAX_FIELDS: usize = 64;
/// The most nodes in all fields of a graph, and in all graphs with their fields, apart from the newest.
const MAX_NODES: usize = 1 << 22;

struct Entry {
    graph: Graph,
    fields: Vec<FlowField>,
}

/// Snapshots of the game share it until the map changes.
#[derive(Clone, Default)]
pub(in crate::physics::tiles) struct NavigationCache(Rc<RefCell<Vec<Entry>>>);

/// Moves the item that `is_wanted` to the end and returns it, or else makes room there for a new one.
#[inline]
pub(super) fn most_recent<T>(
    items: &mut Vec<T>,
    is_wanted: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
    (max_count, size): (usize, fn(&T) -> usize),
) -> &mut T {
    match items.iter().rposition(is_wanted) {
        Some(index) if index + 1 == items.len() => {}
        Some(index) => items[index..].rotate_left(1),
        None => {
            while items.len() >= max_count || items.iter().map(size).sum::<usize>() > MAX_NODES {
                items.remove(0);
            }
            items.push(new());
        }
    }
    items.last_mut().expect("it has just been put there")
}

pub(super) const FIELD_LIMITS: (usize, fn(&FlowField) -> usize) = (MAX_FIELDS, FlowField::size);

impl NavigationCache {
    /// Empties it for the snapshots too, so that history does not hold on to the memory.
    pub fn invalidate(&mut self) {
        std::mem::take(self).0.take();
    }

    #[inline]
    pub(super) fn with_fields<T>(
        &self,
        map: &TileMapBody,
        walker: &Walker,
        work: impl FnOnce(&mut Graph, &mut Vec<FlowField>) -> T,
    ) -> T {
        let entries = &mut *self.0.borrow_mut();
        let new = || Entry { graph: Graph::new(map, walker), fields: Vec::new() };
        let size =
            |entry: &Entry| entry.graph.size() + entry.fields.iter().map(FlowField::size).sum::<usize>();
        let Entry { graph, fields } =
            most_recent(entries, |entry| entry.graph.walker == *walker, new, (MAX_GRAPHS, size));
        work(graph, fields)
    }

    pub(super) fn with_graph<T>(
        &self,
        map: &TileMapBody,
        walker: &Walker,
        work: impl FnOnce(&mut Graph) -> T,
    ) -> T {
        self.with_fields(map, walker, |graph, _| work(graph))
    }
}
