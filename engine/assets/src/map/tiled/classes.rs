//! Tiled's custom classes. A map leaves out each value that is its class's default.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_world::map::Field;

/// What can have a class. A class gives its members only to what it is meant for.
#[derive(Clone, Copy)]
pub(super) enum Use {
    Property,
    Object,
    Tile,
    Layer,
}

impl Use {
    /// With their names in `useAs`.
    pub const ALL: [(Self, &'static str); 4] = [
        (Self::Property, "property"),
        (Self::Object, "object"),
        (Self::Tile, "tile"),
        (Self::Layer, "layer"),
    ];
}

pub(super) struct Member {
    pub default: Field,
    /// Such as `int` or `class`.
    pub kind: Rc<str>,
    /// The name of its custom type, if it has one.
    pub class: Rc<str>,
}

/// By use, and then by name.
#[derive(Default)]
pub(super) struct Classes([BTreeMap<Rc<str>, Rc<[Member]>>; Use::ALL.len()]);

impl Classes {
    /// A class that the project lacks has none.
    pub fn members(&self, used_as: Use, class: &str) -> &[Member] {
        self.0[used_as as usize].get(class).map_or(&[], |members| members)
    }

    pub fn defaults(&self, used_as: Use, class: Option<&str>) -> Vec<Field> {
        let members = class.map_or(&[][..], |class| self.members(used_as, class));
        members.iter().map(|member| member.default.clone()).collect()
    }

    /// Of two with one name and use, the first counts.
    pub fn add(&mut self, used_as: Use, class: Rc<str>, members: Rc<[Member]>) {
        self.0[used_as as usize].entry(class).or_insert(members);
    }
}
