//! The game, as scripts see it.
#![allow(unsafe_code)]

use std::any::{Any, TypeId};

use crate::{Node, Result};

/// What scripts need to know of the game. Everything else reaches it through its [`Api`](crate::Api).
pub trait Host: Any {
    /// The node's type, numbered from 0 as in [`Native::node_types`](crate::Native::node_types).
    /// A freed node is an error that names it.
    fn node_type(&self, node: Node) -> Result<u32>;

    /// A freed node has none.
    fn child(&self, node: Node, name: &str) -> Option<Node>;

    fn child_names(&self, node: Node) -> Vec<String>;

    /// The node as `print` and messages show it.
    fn node_name(&self, node: Node) -> String;

    /// The node that a [`Global::Node`] stands for at this moment.
    fn global_node(&self, name: &str) -> Result<Node>;

    fn print(&self, line: &str);
}

/// A host that is had as its own type without a call, which every function of its API needs first.
pub(crate) struct AnyHost(Box<dyn Host>, TypeId);

impl AnyHost {
    pub fn new<H: Host>(host: H) -> Self {
        Self(Box::new(host), TypeId::of::<H>())
    }

    #[inline]
    pub fn get(&self) -> &dyn Host {
        &*self.0
    }

    #[inline(always)]
    pub fn downcast<H: Host>(&self) -> Option<&H> {
        // SAFETY: `new` kept the type of what it boxed, and neither field changes.
        (self.1 == TypeId::of::<H>()).then(|| unsafe { &*std::ptr::from_ref(self.get()).cast::<H>() })
    }
}
