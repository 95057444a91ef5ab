//! Tiled's custom classes. A map leaves out each value that is its class's default.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_world::map::CustomProperty;

/// The kinds of thing that can have a class. A class's members apply only to the kinds that it is declared for.
#[derive(Clone, Copy)]
pub(super) enum ClassUsage {
    Property,
    Object,
    Tile,
    Layer,
}

impl ClassUsage {
    /// Every variant, with its name in Tiled's `useAs` list.
    pub const ALL: [(Self, &'static str); 4] = [
        (Self::Property, "property"),
        (Self::Object, "object"),
        (Self::Tile, "tile"),
        (Self::Layer, "layer"),
    ];
}

pub(super) struct ClassMember {
    pub default: CustomProperty,
    /// The member's type, such as `int` or `class`.
    pub kind: Rc<str>,
    /// The name of its custom type, if it has one.
    pub class: Rc<str>,
}

/// The members of each class, indexed by usage and then by class name.
#[derive(Default)]
pub(super) struct Classes([BTreeMap<Rc<str>, Rc<[ClassMember]>>; ClassUsage::ALL.len()]);

impl Classes {
    /// Returns no members for a class that the project does not define.
    pub fn members(&self, used_as: ClassUsage, class: &str) -> &[ClassMember] {
        self.0[used_as as usize].get(class).map_or(&[], |members| members)
    }

    pub fn defaults(&self, used_as: ClassUsage, class: Option<&str>) -> Vec<CustomProperty> {
        let members = class.map_or(&[][..], |class| self.members(used_as, class));
        members.iter().map(|member| member.default.clone()).collect()
    }

    /// If two classes have the same name and usage, the first wins.
    pub fn add(&mut self, used_as: ClassUsage, class: Rc<str>, members: Rc<[ClassMember]>) {
        self.0[used_as as usize].entry(class).or_insert(members);
    }
}
