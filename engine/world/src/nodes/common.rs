//! The data common to all node types.

use std::rc::Rc;

use crate::Color;

/// The part of a node that seldom changes. Copies share it (copy-on-write).
#[derive(Clone, Debug, Hash)]
pub(crate) struct CommonData {
    pub name: Rc<str>,
    pub visible: bool,
    pub y_sort: bool,
    /// `None` inherits from the parent.
    pub runs_when_paused: Option<bool>,
    /// `None` inherits from the parent.
    pub ignores_time_scale: Option<bool>,
    pub z: i32,
    pub tint: Color,
    /// Few nodes have one.
    pub look: Option<Box<super::Look>>,
    pub script: Option<Rc<str>>,
    pub groups: Vec<Rc<str>>,
}

impl CommonData {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            visible: true,
            y_sort: false,
            runs_when_paused: None,
            ignores_time_scale: None,
            z: 0,
            tint: Color::WHITE,
            look: None,
            script: None,
            groups: Vec::new(),
        }
    }
}
