//! The property or field that a tween animates.

use std::rc::Rc;

use hotfoot_script::Value;
use hotfoot_script::ir::Path;
use hotfoot_world::{Color, NodeId, NodeType, Property, PropertyAccess, Tree, Value as Plain, ValueType};

#[derive(Clone)]
pub enum TweenTarget {
    Own(OwnProperty),
    /// A field, or a member of another node. The path is resolved as it is in a script.
    Path(Rc<Path>),
}

/// A float, vector, colour or flag property of the tween's node, or one component of it. Accessing it needs only the tree,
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

    /// A flag can be set by a track, but not tweened.
    pub fn flag(node_type: NodeType, name: &str) -> Option<Self> {
        let is_flag =
            |it: &&Property| matches!(it.access, PropertyAccess::Bool { set: Some(_), .. }) && !it.fixed;
        node_type.property(name).filter(is_flag).map(|property| Self { property, component: None })
    }

    pub fn get(self, tree: &Tree, node: NodeId) -> Value {
        match self.get_plain(tree, node) {
            Plain::Bool(flag) => Value::Bool(flag),
            Plain::Float(number) => Value::Float(number),
            Plain::Vector(vector) => Value::Vector(vector),
            Plain::Color(color) => Value::opaque(color),
            _ => Value::Unit,
        }
    }

    #[inline(always)]
    pub fn get_plain(self, tree: &Tree, node: NodeId) -> Plain {
        match (self.property.access, self.component.map(usize::from)) {
            (PropertyAccess::Bool { get, .. }, _) => Plain::Bool(get(tree, node)),
            (PropertyAccess::Float { get, .. }, _) => Plain::Float(get(tree, node)),
            (PropertyAccess::Vector { get, .. }, None) => Plain::Vector(get(tree, node)),
            (PropertyAccess::Vector { get, .. }, Some(part)) => Plain::Float(get(tree, node)[part]),
            (_, None) => self.property.get(tree, node),
            (_, Some(part)) => self.property.get(tree, node).as_color().map(|it| it.to_array()[part]).into(),
        }
    }

    #[inline]
    pub fn set(self, tree: &mut Tree, node: NodeId, value: &Value) -> Result<(), String> {
        match *value {
            Value::Bool(flag) => self.set_plain(tree, node, &Plain::Bool(flag)),
            Value::Float(number) => self.set_plain(tree, node, &Plain::Float(number)),
            Value::Vector(vector) => self.set_plain(tree, node, &Plain::Vector(vector)),
            _ => self.set_plain(tree, node, &value.as_opaque::<Color>().map(|color| *color).into()),
        }
    }

    #[inline(always)]
    pub fn set_plain(self, tree: &mut Tree, node: NodeId, value: &Plain) -> Result<(), String> {
        match (self.property.access, self.component.map(usize::from), value) {
            (PropertyAccess::Bool { set: Some(set), .. }, _, &Plain::Bool(flag)) => set(tree, node, flag),
            (PropertyAccess::Float { set: Some(set), .. }, _, &Plain::Float(number)) => {
                set(tree, node, number)
            }
            (PropertyAccess::Vector { set: Some(set), .. }, None, &Plain::Vector(vector)) => {
                set(tree, node, vector)
            }
            (PropertyAccess::Vector { get, set: Some(set) }, Some(part), &Plain::Float(number)) => {
                let mut vector = self.property.as_assigned.unwrap_or(get)(tree, node);
                vector[part] = number;
                set(tree, node, vector)
            }
            (PropertyAccess::Other { get, set: Some(set) }, Some(part), &Plain::Float(number))
                if number.is_finite()
                    && let Plain::Color(color) = get(tree, node) =>
            {
                let mut parts = color.to_array();
                parts[part] = number;
                set(tree, node, Plain::Color(Color::new(parts[0], parts[1], parts[2], parts[3])))
            }
            (PropertyAccess::Other { set: Some(set), .. }, None, &Plain::Color(color))
                if color.is_finite() =>
            {
                set(tree, node, Plain::Color(color)).map_err(|why| self.property.error_message(&why))
            }
            (_, None, Plain::Color(_)) => self.property.set(tree, node, value.clone()),
            _ => Err(self.property.error_message("the value does not fit it")),
        }
    }
}
