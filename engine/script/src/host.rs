use std::any::Any;

use crate::{Node, Result, Value};

/// What scripts need to know of the game. Everything else reaches it through its [`Api`](crate::Api).
pub trait Host: Any {
    /// The node's type, numbered from 0 as in [`Native::node_types`](crate::Native::node_types).
    /// A freed node is an error that names it.
    fn node_type(&self, node: Node) -> Result<u32>;

    fn child(&self, node: Node, name: &str) -> Option<Node>;

    fn child_names(&self, node: Node) -> Vec<String>;

    /// The node as `print` and messages show it.
    fn node_name(&self, node: Node) -> String;

    /// The node that a [`Global::Node`] stands for at this moment.
    fn global_node(&self, name: &str) -> Result<Node>;

    fn print(&self, line: &str);
}

/// What a name means in every script, unless a local hides it.
#[derive(Clone)]
pub enum Global {
    Constant(Value),
    Node,
}
