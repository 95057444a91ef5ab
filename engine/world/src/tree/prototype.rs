//! What new nodes are made from.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;

use super::pose::Transform;
use crate::nodes::Common;
use crate::{NodeData, NodeType};

/// Tells one prototype from all others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mould(NonZeroU32);

impl Mould {
    /// `None` once they have run out.
    pub(super) fn new() -> Option<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        NonZeroU32::new(NEXT.fetch_add(1, Ordering::Relaxed).try_into().ok()?).map(Self)
    }
}

/// All that a new node starts with.
#[derive(Clone)]
pub(crate) struct Prototype {
    pub(super) local: Transform,
    pub(super) turn: DVec2,
    pub(super) common: Rc<Common>,
    pub data: NodeData,
    pub(super) mould: Option<Mould>,
}

impl Prototype {
    pub(super) fn new(node_type: NodeType) -> Self {
        let common = Rc::new(Common::new(node_type.name()));
        let data = node_type.default_data();
        Self { local: Transform::IDENTITY, turn: DVec2::X, common, data, mould: Mould::new() }
    }
}
