//! What the VM asks of its host: finding nodes, starting tasks and printing.

use hotfoot_script::{Coroutine, Host, Node, Result, Value, Vm};

use super::{OBJECT_PATH, ScriptHost};
use crate::convert::{id_of, node_of};

impl Host for ScriptHost {
    fn node_type(&self, node: Node) -> Result<u32> {
        let tree = &self.state.borrow().tree;
        tree.check(id_of(node))?;
        Ok(tree.node_type(id_of(node)) as u32)
    }

    fn child(&self, node: Node, name: &str) -> Option<Node> {
        let (tree, id) = (&self.state.borrow().tree, id_of(node));
        if tree.alive(id) { tree.child(id, name).map(node_of) } else { None }
    }

    fn child_names(&self, node: Node) -> Vec<String> {
        let tree = &self.state.borrow().tree;
        tree.children(id_of(node)).map(|child| tree.name(child).to_string()).collect()
    }

    fn node_name(&self, node: Node) -> String {
        let (tree, id) = (&self.state.borrow().tree, id_of(node));
        match tree.remembered_name(id) {
            Some(name) if tree.alive(id) => format!("{} `{name}`", tree.node_type(id)),
            Some(name) => format!("freed node `{name}`"),
            None => "a freed node".to_owned(),
        }
    }

    fn global_node(&self, name: &str) -> Result<Node> {
        let state = self.state.borrow();
        let root = if name == "scene" {
            state.scene.as_ref()
        } else {
            state.autoloads.iter().find(|root| *root.name == *name)
        };
        Ok(node_of(root.ok_or_else(|| format!("there is no `{name}` at the moment"))?.node))
    }

    fn follow(&self, from: Node, target: &Value) -> Option<Node> {
        let (tree, from) = (&self.state.borrow().tree, id_of(from));
        let found = match target {
            Value::Node(node) => id_of(*node),
            Value::Text(path) if path.is_empty() || !tree.alive(from) => return None,
            Value::Text(path) => match path.strip_prefix(OBJECT_PATH) {
                Some(object) => self.map_objects.borrow_mut().sibling(tree, from, object)?,
                None => tree.find(from, path)?,
            },
            _ => return None,
        };
        (tree.is_in_game(found) && found != tree.top()).then(|| node_of(found))
    }

    fn start_task(&self, vm: &Vm, coroutine: Coroutine) -> Result<Value> {
        crate::sim::awaiting::start(vm, coroutine)
    }

    fn print(&self, line: &str) {
        if !self.muted.get() {
            (self.print)(line);
        }
    }
}
