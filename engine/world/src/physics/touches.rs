//! Tracks what the dynamic bodies that are listened to touch, for their `collided` signal.

use std::hash::{Hash, Hasher};

use super::Physics;
use crate::{Contact, DynamicBody, NodeId, Tree, Value};

/// A touch lasts until the gap is this wide, in pixels, so that a body which rattles as it settles signals once.
pub(super) const TOUCH_GAP: f64 = 0.5;

/// Contacts with one node are one touch if their normals are within this cosine (about 30 degrees). So a floor of many
/// tiles is touched once, and a wall of the same map is touched anew.
const SAME_SURFACE_COSINE: f64 = 0.86;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The dynamic body.
    pub body: NodeId,
    pub contact: Contact,
    /// Along the normal, over the tick.
    pub impulse: f64,
}

impl Touch {
    /// As scripts see it: a contact with `impulse`.
    pub fn entries(self) -> [(&'static str, Value); 4] {
        let [node, point, normal] = self.contact.entries();
        [node, point, normal, ("impulse", self.impulse.into())]
    }

    fn pair(&self) -> [NodeId; 2] {
        [self.body, self.contact.node]
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.pair() == other.pair() && self.contact.normal.dot(other.contact.normal) > SAME_SURFACE_COSINE
    }

    /// Takes in another contact of the same touch. The point is their mean, weighted by impulse.
    fn merge(&mut self, other: &Self) {
        self.impulse += other.impulse;
        if other.impulse > 0.0 {
            self.contact.point = self.contact.point.lerp(other.contact.point, other.impulse / self.impulse);
        }
    }
}

/// Of several contacts in one touch, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Closeness {
    /// It continues a touch, but begins none.
    Near,
    Pressed,
    /// It has bounced off, so the touch is over.
    Rebounded,
    /// It began before anything listened.
    Old,
}

#[derive(Clone, Default)]
pub(super) struct Touches {
    /// Those of the last step, sorted by their pairs.
    lasting: Vec<Touch>,
    /// The contacts that have been found since.
    found: Vec<(Touch, Closeness)>,
}

impl Hash for Touches {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let all = self.lasting.iter().chain(self.found.iter().map(|(touch, _)| touch));
        all.for_each(|touch| (touch.body, touch.contact).hash(state));
    }
}

impl Touches {
    pub fn add(&mut self, touch: Touch, closeness: Closeness) {
        self.found.push((touch, closeness));
    }

    /// For a tick with no step, in which the touches last.
    pub fn skip_step(&mut self) {
        self.found.clear();
    }

    /// Ends a step, and gives each touch that has begun in it.
    pub fn finish_step(&mut self, mut began: impl FnMut(Touch)) {
        let (before, mut merged) = (std::mem::take(&mut self.lasting), Vec::<(Touch, Closeness)>::new());
        self.found.sort_by_key(|(touch, _)| touch.pair());
        for contacts in self.found.chunk_by(|a, b| a.0.pair() == b.0.pair()) {
            for &(contact, closeness) in contacts {
                match merged.iter_mut().find(|(touch, _)| touch.is_same_as(&contact)) {
                    Some((touch, greatest)) => {
                        touch.merge(&contact);
                        *greatest = closeness.max(*greatest);
                    }
                    None => merged.push((contact, closeness)),
                }
            }
            for (touch, closeness) in merged.drain(..) {
                let earlier = &before[before.partition_point(|old| old.pair() < touch.pair())..];
                let is_old = closeness == Closeness::Old
                    || earlier
                        .iter()
                        .take_while(|old| old.pair() == touch.pair())
                        .any(|old| old.is_same_as(&touch));
                if !is_old && closeness != Closeness::Near {
                    began(touch);
                }
                if closeness != Closeness::Rebounded && (is_old || closeness == Closeness::Pressed) {
                    self.lasting.push(touch);
                }
            }
        }
        self.found.clear();
    }
}

impl Physics {
    /// Makes a DynamicBody track its touches. Call it when a script connects to `collided`. Other nodes and stale
    /// handles are ignored.
    pub fn start_tracking_touches(&mut self, tree: &mut Tree, node: NodeId) {
        if tree.data::<DynamicBody>(node).is_some_and(|body| !body.has_listeners) {
            tree.get_mut::<DynamicBody>(node).has_listeners = true;
        }
    }
}
