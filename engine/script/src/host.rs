//! The game, as scripts see it.

use std::any::Any;

use crate::{Coroutine, Value, Vm};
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
    /// The node in the game that a `node_path` tunable of `from` leads to. It holds a path or a node.
    fn follow(&self, from: Node, target: &Value) -> Option<Node>;
    /// Starts a function that has `await` with [`Vm::begin`], and gives its task.
    fn start_task(&self, vm: &Vm, coroutine: Coroutine) -> Result<Value>;
}
