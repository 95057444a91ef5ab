//! A cache of each map's live objects by their ids, for `node_path` tunables that a map's editor has set.

use hotfoot_world::{NodeId, NodeListStamp, Tree};
use rustc_hash::FxHashMap;

/// The start of a path to another object of the same map. Its id follows, since objects need not have names.
pub const OBJECT_PATH: &str = "../#";
/// Beyond this many, most maps in the cache have probably been freed.
const MAX_MAPS: usize = 64;

#[derive(Default)]
pub(super) struct MapObjectCache(FxHashMap<NodeId, (NodeListStamp, FxHashMap<Box<str>, NodeId>)>);

impl MapObjectCache {
    pub fn sibling(&mut self, tree: &Tree, of: NodeId, object: &str) -> Option<NodeId> {
        let map = tree.parent(of)?;
        let stamp = tree.children_stamp(map);
        if self.0.get(&map).is_none_or(|(known, _)| *known != stamp) {
            if self.0.len() >= MAX_MAPS {
                self.0.clear();
            }
            let entry = |id| Some((tree.blueprint(id)?.object_id()?.into(), id));
            self.0.insert(map, (stamp, tree.children(map).filter_map(entry).collect()));
        }
        self.0[&map].1.get(object).copied()
    }
}
