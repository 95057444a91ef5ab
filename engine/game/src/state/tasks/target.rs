//! The property or field that a tween animates.

use std::rc::Rc;

use hotfoot_script::Value;
use hotfoot_script::ir::Path;
use hotfoot_world::{Color, NodeId, Property, PropertyAccess, Tree, Value as Plain, ValueType};

#[derive(Clone)]
pub enum TweenTarget {
    Own(OwnProperty),
    /// A field, or a member of another node. The path is resolved as it is in a script.
    Path(Rc<Path>),
}

/// A float, vector or colour property of the tween's node, or one component of it. Accessing it needs only the tree,
/// not the VM.
#[derive(Clone, Copy)]
pub struct OwnProperty {
    property: &'static Property,
    component: Option<u8>,
}

impl OwnProperty {
    pub fn named(tree: &Tree, node: NodeId, name: &str) -> Option<Self> {
        let (first, part) = name.split_once('.').map_or((name, None), |(first, part)| (first, Some(part)));
        let property = tree.alive(node).then(|| tree.node_type(node).property(first))??;
        let parts: &[&str] = match (property.access, property.value_type) {
            (PropertyAccess::Float { .. }, _) => &[],
            (PropertyAccess::Vector { .. }, _) => &["x", "y"],
            (PropertyAccess::Other { .. }, ValueType::Color) => &["r", "g", "b", "a"],
            _ => return None,
        };
        let part = match part {
            // A child's name may have a dot in it.
            Some(_) if tree.child(node, name).is_some() => return None,
            Some(part) => Some(parts.iter().position(|known| *known == part)? as u8),
            None => None,
        };
        (!property.is_read_only() && !property.fixed).then_some(Self { property, component: part })
    }

    pub fn get(self, tree: &Tree, node: NodeId) -> Value {
        match (self.property.get(tree, node), self.component.map(usize::from)) {
            (Plain::Float(number), _) => Value::Float(number),
            (Plain::Vector(vector), None) => Value::Vector(vector),
            (Plain::Vector(vector), Some(part)) => Value::Float(vector[part]),
            (Plain::Color(color), None) => Value::opaque(color),
            (Plain::Color(color), Some(part)) => Value::Float(color.to_array()[part]),
            _ => Value::Unit,
        }
    }

    #[inline]
    pub fn set(self, tree: &mut Tree, node: NodeId, value: &Value) -> std::result::Result<(), String> {
        match (self.property.access, self.component.map(usize::from), value) {
            (PropertyAccess::Float { set: Some(set), .. }, _, &Value::Float(number)) => {
                set(tree, node, number)
            }
            (PropertyAccess::Vector { set: Some(set), .. }, None, &Value::Vector(vector)) => {
                set(tree, node, vector)
            }
            (PropertyAccess::Vector { get, set: Some(set) }, Some(part), &Value::Float(number)) => {
                let mut vector = self.property.as_assigned.unwrap_or(get)(tree, node);
                vector[part] = number;
                set(tree, node, vector)
            }
            (PropertyAccess::Other { get, set: Some(set) }, Some(part), &Value::Float(number))
                if number.is_finite()
                    && let Plain::Color(color) = get(tree, node) =>
            {
                let mut parts = color.to_array();
                parts[part] = number;
                set(tree, node, Plain::Color(Color::new(parts[0], parts[1], parts[2], parts[3])))
            }
            (_, None, _) if let Some(&color) = value.as_opaque::<Color>().as_deref() => {
                self.property.set(tree, node, color.into())
            }
            _ => Err(self.property.error_message("the value does not fit it")),
        }
    }
}
