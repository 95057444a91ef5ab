//! The trails of Line nodes.

use super::Timestep;
use crate::nodes::TrailPlace;
use crate::{Line, NodeType, Tree};

impl Tree {
    /// Call it after all nodes have moved. A teleport starts a trail afresh.
    pub fn advance_trails(&mut self, step: Timestep) {
        let has_trail = |line: &Line| line.trail > 0.0 || !line.places.is_empty();
        for id in self.listed(NodeType::Line).filter(|&id| has_trail(self.get(id))).collect::<Vec<_>>() {
            let Some(dt) = self.time_passed(id, step).filter(|&dt| dt > 0.0) else { continue };
            let (at, has_teleported) = (self.global_position(id), self.has_teleported(id));
            let Line { places, trail, .. } = self.get_mut(id);
            places.iter_mut().for_each(|place| place.age += dt);
            places.retain(|place| place.age <= *trail + 1e-9 && !has_teleported);
            places.truncate(crate::draw::MAX_POLYGON_POINTS);
            if *trail > 0.0 {
                places.push_front(TrailPlace { at, age: 0.0 });
            }
        }
    }
}
