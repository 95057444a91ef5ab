//! The template that new nodes are copied from.

use std::rc::Rc;

use glam::DVec2;

use super::pose::{Orientation, Transform};
use crate::nodes::CommonData;
use crate::{NodeData, NodeType};

/// Everything that a new node starts with. The node shares these parts until it writes to them.
#[derive(Clone)]
pub(crate) struct Prototype {
    pub(super) position: DVec2,
    pub(super) orientation: Rc<Orientation>,
    pub(super) common: Rc<CommonData>,
    pub data: NodeData,
}

impl Prototype {
    pub(super) fn new(node_type: NodeType) -> Self {
        Self {
            position: DVec2::ZERO,
            orientation: Rc::new(Orientation::at_rest(Transform::IDENTITY.pose())),
            common: Rc::new(CommonData::new(node_type.name())),
            data: node_type.default_data(),
        }
    }
}
