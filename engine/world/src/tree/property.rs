//! Property reflection: one declaration for each property, which scene files, scripts, the inspector and the API
//! reference all read.

use std::fmt;
use std::rc::Rc;

use glam::DVec2;

use super::Tree;
use crate::{AssetKind, Mistake, NodeId, StringKind, Value, ValueType};

pub type Getter<T> = fn(&Tree, NodeId) -> T;
/// On an error nothing has changed. The message does not name the property.
pub type Setter<T> = fn(&mut Tree, NodeId, T) -> Result<(), String>;

/// Typed access, which compiled scripts call without boxing. The node must be alive and of a type that has
/// the property. A property with no setter is read-only.
#[derive(Clone, Copy)]
pub enum PropertyAccess {
    Bool {
        get: Getter<bool>,
        set: Option<Setter<bool>>,
    },
    Int {
        get: Getter<i64>,
        set: Option<Setter<i64>>,
    },
    Float {
        get: Getter<f64>,
        set: Option<Setter<f64>>,
    },
    Vector {
        get: Getter<DVec2>,
        set: Option<Setter<DVec2>>,
    },
    /// The setter expects a value that is already coerced; [`Property::set`] sees to that.
    Other {
        get: Getter<Value>,
        set: Option<Setter<Value>>,
    },
}

#[derive(Clone, Copy)]
pub struct Property {
    pub name: &'static str,
    pub help: &'static str,
    pub value_type: ValueType,
    pub access: PropertyAccess,
    /// It is set when a node is created, and scripts cannot assign it later.
    pub fixed: bool,
    /// The property that this one is an alias of in other units, as `rotation_degrees` is of `rotation`.
    pub view_of: Option<&'static str>,
    /// The kind of file that it names, which is loaded before the property is set.
    pub asset: Option<AssetKind>,
    /// For a vector whose getter does not return what was assigned: the assigned value. Assigning one component takes
    /// the other from here.
    pub as_assigned: Option<Getter<DVec2>>,
    /// Until it is set, its value follows from something else, so the reference shows no default.
    pub has_derived_default: bool,
    /// Finds all that is wrong inside a table, so that each can be reported at its own place.
    pub find_mistakes: Option<fn(&Value) -> Vec<Mistake>>,
    names: Option<StringKind>,
    /// Returns to a default that no value can express, such as "inherit".
    reset: Option<fn(&mut Tree, NodeId)>,
}

macro_rules! typed_constructors {
    ($($function:ident: $type:ty => $variant:ident),*) => {$(
        pub const fn $function(
            name: &'static str,
            help: &'static str,
            get: Getter<$type>,
            set: Option<Setter<$type>>,
        ) -> Self {
            Self::new(name, help, ValueType::$variant, PropertyAccess::$variant { get, set })
        }
    )*};
}

impl Property {
    const fn new(
        name: &'static str,
        help: &'static str,
        value_type: ValueType,
        access: PropertyAccess,
    ) -> Self {
        Self {
            name,
            help,
            value_type,
            access,
            fixed: false,
            view_of: None,
            asset: None,
            as_assigned: None,
            has_derived_default: false,
            find_mistakes: None,
            names: None,
            reset: None,
        }
    }

    typed_constructors!(bool: bool => Bool, int: i64 => Int, float: f64 => Float, vector: DVec2 => Vector);

    pub const fn other(
        name: &'static str,
        help: &'static str,
        value_type: ValueType,
        get: Getter<Value>,
        set: Option<Setter<Value>>,
    ) -> Self {
        Self::new(name, help, value_type, PropertyAccess::Other { get, set })
    }

    pub const fn given_at_creation(self) -> Self {
        Self { fixed: true, ..self }
    }

    pub const fn viewing(self, property: &'static str) -> Self {
        Self { view_of: Some(property), ..self }
    }

    /// Declares what its string, or each of its strings, names.
    pub const fn naming(self, kind: StringKind) -> Self {
        Self { names: Some(kind), ..self }
    }

    /// For a property that holds the path of an asset.
    pub const fn loading(self, kind: AssetKind) -> Self {
        Self { asset: Some(kind), ..self.naming(StringKind::Asset(kind)) }
    }

    /// For a table with paths of assets in it, among other things.
    pub const fn loading_inside(self, kind: AssetKind) -> Self {
        Self { asset: Some(kind), ..self }
    }

    pub const fn checked_by(self, find_mistakes: fn(&Value) -> Vec<Mistake>) -> Self {
        Self { find_mistakes: Some(find_mistakes), ..self }
    }

    pub const fn with_derived_default(self) -> Self {
        Self { has_derived_default: true, ..self }
    }

    pub const fn assigned_as(self, get: Getter<DVec2>) -> Self {
        Self { as_assigned: Some(get), ..self }
    }

    pub const fn with_reset(self, reset: fn(&mut Tree, NodeId)) -> Self {
        Self { reset: Some(reset), ..self }
    }

    /// What its strings name: as declared, or else as its type says.
    pub fn string_kind(&self) -> Option<StringKind> {
        self.names.or(StringKind::of_type(self.value_type))
    }

    /// The assets that a value of it names, normalised. In a table they are its strings, at any depth, but for colours.
    pub fn files_in(&self, value: &Value) -> Vec<Rc<str>> {
        match value {
            _ if self.asset.is_none() => Vec::new(),
            Value::Table(_) if self.value_type == ValueType::TableOrPath => Vec::new(),
            Value::Text(text)
                if text.is_empty() || (self.value_type == ValueType::Table && text.starts_with('#')) =>
            {
                Vec::new()
            }
            Value::Text(text) => crate::project_path(text).into_iter().map(Rc::from).collect(),
            _ => value
                .items()
                .iter()
                .chain(value.entries().iter().map(|(_, item)| item))
                .flat_map(|item| self.files_in(item))
                .collect(),
        }
    }

    pub fn is_read_only(&self) -> bool {
        matches!(
            self.access,
            PropertyAccess::Bool { set: None, .. }
                | PropertyAccess::Int { set: None, .. }
                | PropertyAccess::Float { set: None, .. }
                | PropertyAccess::Vector { set: None, .. }
                | PropertyAccess::Other { set: None, .. }
        )
    }

    pub fn get(&self, tree: &Tree, id: NodeId) -> Value {
        match self.access {
            PropertyAccess::Bool { get, .. } => get(tree, id).into(),
            PropertyAccess::Int { get, .. } => get(tree, id).into(),
            PropertyAccess::Float { get, .. } => get(tree, id).into(),
            PropertyAccess::Vector { get, .. } => get(tree, id).into(),
            PropertyAccess::Other { get, .. } => get(tree, id),
        }
    }

    /// Coerces and assigns, as a script does. The error names the property.
    pub fn set(&self, tree: &mut Tree, id: NodeId, value: Value) -> Result<(), String> {
        if self.fixed {
            return Err(format!(
                "`{}` is given when a node is added, and cannot be assigned later",
                self.name
            ));
        }
        self.initialize(tree, id, value)
    }

    /// Like [`set`](Self::set), for a node that is being made: fixed properties are allowed.
    pub fn initialize(&self, tree: &mut Tree, id: NodeId, value: Value) -> Result<(), String> {
        if self.is_read_only() {
            return Err(format!("`{}` is read-only", self.name));
        }
        let result = self.value_type.coerce(value).and_then(|value| match (self.access, value) {
            (PropertyAccess::Bool { set: Some(set), .. }, Value::Bool(value)) => set(tree, id, value),
            (PropertyAccess::Int { set: Some(set), .. }, Value::Int(value)) => set(tree, id, value),
            (PropertyAccess::Float { set: Some(set), .. }, Value::Float(value)) => set(tree, id, value),
            (PropertyAccess::Vector { set: Some(set), .. }, Value::Vector(value)) => set(tree, id, value),
            (PropertyAccess::Other { set: Some(set), .. }, value) => set(tree, id, value),
            _ => unreachable!("the constructors pair each access with its type"),
        });
        result.map_err(|why| self.error_message(&why))
    }

    /// A typed setter's error, worded as [`set`](Self::set) words it.
    pub fn error_message(&self, why: &str) -> String {
        format!("cannot set `{}`: {why}", self.name)
    }

    /// Gives the property the value that it has on a new node.
    pub fn reset(&self, tree: &mut Tree, id: NodeId) -> Result<(), String> {
        self.reset_to_built_in(tree, id)?;
        tree.return_to_theme(id, self);
        Ok(())
    }

    /// The same, as if there were no theme.
    pub(crate) fn reset_to_built_in(&self, tree: &mut Tree, id: NodeId) -> Result<(), String> {
        if let Some(reset) = self.reset {
            reset(tree, id);
            return Ok(());
        }
        let mut scratch = tree.scratch();
        let fresh = scratch.add(scratch.top(), tree.node_type(id))?;
        self.initialize(tree, id, self.get(&scratch, fresh))
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
