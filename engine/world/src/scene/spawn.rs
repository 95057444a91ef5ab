//! Instantiates a blueprint (a prefab) as nodes in the tree.

use std::rc::Rc;

use crate::tree::Prototype;
use crate::{Blueprint, NodeData, NodeId, Property, Tree};

/// New nodes, parents first, each with the blueprint that it was made from.
pub type Spawned = Vec<(NodeId, Rc<Blueprint>)>;

impl Blueprint {
    /// Returns the data that a new node of this blueprint would have. `tree` supplies the collision layers.
    pub fn data(&self, tree: &Tree) -> Result<NodeData, String> {
        self.prototype(tree).map(|prototype| prototype.data)
    }

    fn prototype(&self, tree: &Tree) -> Result<Prototype, String> {
        if let Some((layers, prototype)) = &*self.prototype.borrow()
            && Rc::ptr_eq(layers, tree.layers())
        {
            return Ok(prototype.clone());
        }
        let mut scratch = tree.scratch();
        let id = scratch.add(scratch.top(), self.node_type)?;
        scratch.set_name(id, self.name.clone())?;
        self.apply(&mut scratch, id, |_| true)?;
        let prototype = scratch.prototype_of(id, self.node_type);
        self.prototype.replace(Some((tree.layers().clone(), prototype.clone())));
        Ok(prototype)
    }

    fn apply(&self, tree: &mut Tree, id: NodeId, wanted: fn(&Property) -> bool) -> Result<(), String> {
        self.properties().filter(|(property, _)| wanted(property)).try_for_each(|(property, setting)| {
            let result = property.initialize(tree, id, setting.value.clone());
            result.map_err(|why| format!("{why} ({})", setting.value_place))
        })
    }
}

/// Instantiates a blueprint as the last child of `parent`. On failure, no node is added.
pub fn spawn(tree: &mut Tree, parent: NodeId, blueprint: &Rc<Blueprint>) -> Result<Spawned, String> {
    tree.check_limits(parent, blueprint.node_count, blueprint.height)?;
    let mut spawned = Vec::with_capacity(blueprint.node_count);
    let result = spawn_into(tree, parent, blueprint, &mut spawned);
    if let (Err(_), Some(&(root, _))) = (&result, spawned.first()) {
        tree.remove(root);
    }
    result.map(|()| spawned)
}

fn spawn_into(
    tree: &mut Tree,
    parent: NodeId,
    blueprint: &Rc<Blueprint>,
    spawned: &mut Spawned,
) -> Result<(), String> {
    let id = tree.insert(parent, &blueprint.prototype(tree)?);
    tree.set_blueprint(id, blueprint.clone());
    spawned.push((id, blueprint.clone()));
    // `global_position` is the one property that a prototype cannot hold, as it depends on the parent.
    blueprint.apply(tree, id, |property| property.view_of == Some("position"))?;
    blueprint.children.iter().try_for_each(|child| spawn_into(tree, id, child, spawned))
}
