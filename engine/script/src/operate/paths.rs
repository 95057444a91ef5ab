//! A node's members, for names that are known only while the game runs.

use std::rc::Rc;

use rhai::Position;

use super::change;
use super::members::sure_child;
use super::read::{Walk, read};
use crate::api::Role;
use crate::ir::{Path, Step};
use crate::{Instance, Native, Node, Result, Value, Vm};

impl Vm {
    /// A path of members, to use again and again.
    pub fn path<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Path {
        let steps = names.into_iter().map(|name| Step::Member(self.api().member(name, Position::NONE)));
        Path { steps: steps.collect(), constant: None }
    }

    pub fn get_path(&self, node: Node, path: &Path) -> Result<Value> {
        read(&Value::Node(node), Walk::new(self, &path.steps, &[]))
    }

    /// As [`get_path`](Self::get_path), for a path that should lead to a node. It is quick where each step is to a child.
    #[inline]
    pub fn node_at(&self, node: Node, path: &Path) -> Option<Node> {
        let child = path.steps.iter().try_fold(node, |node, step| match step {
            Step::Member(member) => sure_child(self, node, member),
            _ => None,
        });
        child.or_else(
            || if let Ok(Value::Node(found)) = self.get_path(node, path) { Some(found) } else { None },
        )
    }

    /// Whether the path is a field that holds that very value. It copies nothing, and asks nothing of the host.
    #[inline]
    pub fn field_holds(&self, node: Node, path: &Path, value: &Value) -> bool {
        let [Step::Member(member)] = &path.steps[..] else { return false };
        let is_same = |slot: &crate::value::Slot| slot.with(|held| self.are_identical(held, value));
        member.getters.is_empty() && self.with_field(node, member, is_same) == Some(true)
    }

    pub fn set_path(&self, node: Node, path: &Path, mut value: Value) -> Result<()> {
        change::assign(self, &mut Value::Node(node), path, &[], None, &mut value)
    }

    /// Whether `node.name` is a field or a child although the node has a property of that name.
    pub fn is_property_hidden(&self, node: Node, name: &str) -> bool {
        let may_be_hidden = |getter: &Rc<Native>| {
            getter.hideable_on != 0
                && self
                    .host()
                    .node_type(node)
                    .is_ok_and(|it| getter.is_on_node(it) && !getter.is_reserved_on(it))
        };
        self.api().named(name, Role::Getter).any(may_be_hidden)
            && (self.instance(node).is_some_and(|instance| instance.unit().field(name).is_some())
                || self.host().child(node, name).is_some())
    }

    /// Whether the node has a property, field, child or function of that name.
    pub fn has_member(&self, node: Node, name: &str) -> Result<bool> {
        let node_type = self.host().node_type(node)?;
        let in_script = |instance: Rc<Instance>| {
            instance.unit().field(name).is_some() || instance.unit().overloads(name).next().is_some()
        };
        let declared = |role| self.api().named(name, role).any(|native| native.is_on_node(node_type));
        Ok(self.instance(node).is_some_and(in_script)
            || declared(Role::Getter)
            || declared(Role::Function)
            || self.host().child(node, name).is_some())
    }
}
