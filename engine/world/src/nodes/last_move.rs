//! The result of a CharacterMover's last move: its floor, wall and ceiling flags, and its contacts.

use glam::DVec2;
use smallvec::SmallVec;

use crate::{NodeId, Value};

/// A contact point on a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The body that was touched.
    pub node: NodeId,
    /// In world space.
    pub point: DVec2,
    /// A unit vector that points out of that body.
    pub normal: DVec2,
}

crate::impl_hash!(Contact { node; floats: point, normal });

impl Contact {
    /// The entries of the map that scripts see.
    pub fn entries(self) -> [(&'static str, Value); 3] {
        [("node", self.node.into()), ("point", self.point.into()), ("normal", self.normal.into())]
    }
}

impl From<Contact> for Value {
    fn from(contact: Contact) -> Self {
        Self::Table(contact.entries().map(|(key, value)| (key.into(), value)).into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct LastMove {
    pub on_wall: bool,
    pub on_floor: bool,
    pub on_ceiling: bool,
    /// Whether the next move may trust `floor_normal`. It may not once a script has placed the mover.
    pub(crate) follows_slope: bool,
    pub wall_normal: DVec2,
    pub floor_normal: DVec2,
    pub floor_velocity: DVec2,
    /// One contact is stored inline, since most moves have no more, and a list on the heap costs a cache miss.
    pub contacts: SmallVec<[Contact; 1]>,
}

crate::impl_hash!(LastMove {
    on_wall, on_floor, on_ceiling, follows_slope, contacts; floats: wall_normal, floor_normal, floor_velocity
});

impl LastMove {
    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.on_wall, self.on_ceiling, self.wall_normal) = (false, false, DVec2::ZERO);
        self.leave_floor();
        self.contacts = SmallVec::new();
    }

    #[inline]
    pub(crate) fn leave_floor(&mut self) {
        (self.on_floor, self.follows_slope) = (false, false);
        (self.floor_normal, self.floor_velocity) = (DVec2::ZERO, DVec2::ZERO);
    }

    /// A surface that is met again keeps its one contact, at the later point.
    #[inline]
    pub(crate) fn add_contact(&mut self, contact: Contact) {
        let same = |existing: &&mut Contact| {
            existing.node == contact.node && existing.normal.abs_diff_eq(contact.normal, 1e-6)
        };
        match self.contacts.iter_mut().find(same) {
            Some(existing) => *existing = contact,
            None => self.contacts.push(contact),
        }
    }
}
