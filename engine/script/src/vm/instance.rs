//! A script on a node.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::Binding;
use crate::Text;
use crate::unit::Referent;
use crate::{Kind, Node, Result, Slot, Unit, Value, Vm};

/// Values that a scene or a script gave to a node's fields in place of their initializers.
pub type Overrides = Vec<(Text, Value)>;

/// Machine code reads `node`, `first_field` and `first_waiting`.
#[repr(C)]
pub struct Instance {
    node: Node,
    first_field: *const Slot,
    pub binding: Rc<Binding>,
    pub(crate) fields: Rc<[Slot]>,
    /// Whether a reload has set the node aside.
    pub(crate) shelved: Cell<bool>,
    /// The first field that still waits for its initializer, or `u32::MAX`.
    first_waiting: Cell<u32>,
    /// Its `overrides` are always empty: many nodes have those and nothing else, so they are stored apart.
    pub(crate) rare: RefCell<Option<Box<Rare>>>,
    overrides: Box<[(Text, Value)]>,
}

/// What most nodes have none of.
#[derive(Clone, Default)]
pub(crate) struct Rare {
    pub overrides: Overrides,
    /// Fields whose initializers have yet to run, the next one last.
    pub pending: Vec<usize>,
    /// What each initializer that had to be run gave.
    pub computed: Vec<(Text, Value)>,
    pub aside: Vec<Aside>,
}

impl Rare {
    fn first_waiting(&self) -> u32 {
        self.pending.last().map_or(u32::MAX, |&field| field as u32)
    }
}

/// A field's state, with enough of its declaration to tell whether that has been edited.
#[derive(Clone)]
pub(crate) struct Aside {
    pub name: Text,
    pub value: Value,
    /// What it started as, unless it never did.
    pub first: Option<Value>,
    pub overridden: bool,
    pub code: u64,
    pub constants: u64,
}

/// The fields that an edit leaves alone, with all that they are computed from. Most of a script's are, and
/// each of a thousand nodes then only copies them.
#[derive(Default)]
pub(crate) struct Untouched {
    /// The unit before the edit.
    pub since: u64,
    /// By the new unit's field.
    pub old_indices: Vec<Option<usize>>,
    /// By the old unit's field.
    pub is_carried: Vec<bool>,
}

impl Untouched {
    pub fn old_index(&self, field: usize) -> Option<usize> {
        *self.old_indices.get(field)?
    }
}

impl Instance {
    pub(crate) const NOBODY: Node = Node { index: u32::MAX, generation: 0 };
    pub const NODE_OFFSET: usize = std::mem::offset_of!(Self, node);
    pub const FIELDS_OFFSET: usize = std::mem::offset_of!(Self, first_field);
    pub const FIRST_WAITING_OFFSET: usize = std::mem::offset_of!(Self, first_waiting);

    pub(crate) fn new(node: Node, binding: Rc<Binding>, fields: Rc<[Slot]>, mut rare: Rare) -> Rc<Self> {
        let overrides = std::mem::take(&mut rare.overrides).into_boxed_slice();
        let first_waiting = Cell::new(rare.first_waiting());
        let is_needed = !rare.pending.is_empty() || !rare.computed.is_empty() || !rare.aside.is_empty();
        let rare = RefCell::new(is_needed.then(|| Box::new(rare)));
        Rc::new(Self {
            node,
            first_field: fields.as_ptr(),
            binding,
            fields,
            shelved: Cell::new(false),
            first_waiting,
            rare,
            overrides,
        })
    }

    pub(crate) fn without_script(node: Node) -> Rc<Self> {
        Self::new(node, Binding::new(Rc::new(Unit::empty()), None), Rc::new([]), Rare::default())
    }

    /// What a closure runs on when its node is gone: `this` in it is then an error that names the node.
    pub(crate) fn of_freed(node: Node, nobody: &Self) -> Rc<Self> {
        Self::new(node, nobody.binding.clone(), nobody.fields.clone(), Rare::default())
    }

    #[inline]
    pub fn node(&self) -> Node {
        self.node
    }

    /// Whether it is that node's, and not shelved.
    #[inline]
    pub(crate) fn is_live(&self, node: Node) -> bool {
        self.node == node && !self.shelved.get()
    }

    #[inline]
    pub fn unit(&self) -> &Rc<Unit> {
        &self.binding.unit
    }

    pub fn field(&self, index: usize) -> Value {
        self.fields[index].get()
    }

    /// `value` has been through [`Vm::fit_field`].
    pub fn set_field(&self, index: usize, value: Value) {
        self.fields[index].set(value);
    }

    pub fn overrides(&self) -> Overrides {
        self.overrides.to_vec()
    }

    /// A copy of its rare state, with the overrides.
    pub(crate) fn copy_rare(&self) -> Rare {
        Rare { overrides: self.overrides(), ..self.rare.borrow().as_deref().cloned().unwrap_or_default() }
    }

    #[inline]
    pub(crate) fn is_waiting(&self, field: usize) -> bool {
        field as u32 >= self.first_waiting.get()
            && self.rare.borrow().as_ref().is_some_and(|rare| rare.pending.contains(&field))
    }

    pub(crate) fn next_waiting(&self) -> Option<usize> {
        Some(self.first_waiting.get() as usize).filter(|&field| field < self.fields.len())
    }

    /// The next field's initializer has given that, or has been given up.
    pub(crate) fn stop_waiting(&self, value: Option<Value>) {
        if let Some(rare) = &mut *self.rare.borrow_mut()
            && let Some(index) = rare.pending.pop()
        {
            self.first_waiting.set(rare.first_waiting());
            rare.computed.extend(value.map(|value| (self.unit().fields[index].name.clone(), value)));
        }
    }

    /// What the field holds when it is given `value`: a float stays a float, and a tunable keeps its type.
    #[inline]
    pub(crate) fn fit(&self, vm: &Vm, index: usize, held: Kind, value: Value) -> Result<Value> {
        match value {
            Value::Int(int) if held == Kind::Float => Ok(Value::Float(int as f64)),
            _ if value.kind() == held => Ok(value),
            _ => vm.fit_field(self.unit(), index, value),
        }
    }
}

impl Vm {
    /// `value` as a first value of that field.
    pub fn fit_field(&self, unit: &Unit, index: usize, value: Value) -> Result<Value> {
        let field = &unit.fields[index];
        match (field.default.get(), value) {
            (Some(Value::Float(_)), Value::Int(int)) => Ok(Value::Float(int as f64)),
            (Some(default), value) if field.names() == Some(Referent::Node) => {
                let is_target =
                    |value: &Value| matches!(value, Value::Node(_) | Value::Text(_) | Value::Unit);
                match (default, &value) {
                    (Value::Array(_), Value::Array(all)) if all.iter().all(is_target) => Ok(value),
                    (Value::Text(_), one) if is_target(one) => Ok(value),
                    _ => {
                        let wanted = if default.kind() == Kind::Array {
                            "an array of nodes or paths"
                        } else {
                            "a node, a path or `()`"
                        };
                        Err(format!(
                            "the tunable `{}` takes {wanted}, not {}",
                            field.name,
                            self.type_name(&value)
                        )
                        .into())
                    }
                }
            }
            (Some(default), Value::Text(text)) if let Some(read) = (self.api().read_like)(default, &text) => {
                read
            }
            (Some(default), value) if field.tunable.is_some() && default.kind() != value.kind() => {
                let (name, wanted, found) = (&field.name, self.type_name(default), self.type_name(&value));
                let help = (default.kind() == Kind::Int && value.kind() == Kind::Float)
                    .then(|| format!("write its default as `{}.0` to make it a float", self.debug(default)));
                Err(crate::error_with_help(
                    format!("the tunable `{name}` has the type {wanted}, not {found}"),
                    help,
                ))
            }
            (_, value) => Ok(value),
        }
    }

    /// Puts a script on a node. Its fields that are not constant wait for [`Vm::initialize`].
    /// The overrides have been through [`Vm::fit_field`].
    pub fn attach(&self, node: Node, node_type: u32, unit: &Rc<Unit>, overrides: Overrides) {
        let mut rare = Rare { overrides, ..Rare::default() };
        // Sharing the unit's name saves a string for each node.
        for (name, _) in &mut rare.overrides {
            if let Some(index) = unit.field(name) {
                *name = unit.fields[index].name.clone();
            }
        }
        let first_value = |(index, field): (usize, &crate::unit::Field)| {
            let given = rare.overrides.iter().rfind(|(name, _)| *name == field.name).map(|(_, value)| value);
            Slot::new(given.or(field.default.get()).cloned().unwrap_or_else(|| {
                rare.pending.insert(0, index);
                Value::Unit
            }))
        };
        let fields = unit.fields.iter().enumerate().map(first_value).collect();
        self.install(Instance::new(node, self.binding(unit, node_type), fields, rare));
    }

    pub(crate) fn binding(&self, unit: &Rc<Unit>, node_type: u32) -> Rc<Binding> {
        let mut bindings = self.bindings.borrow_mut();
        bindings
            .entry((unit.id, node_type))
            .or_insert_with(|| Binding::new(unit.clone(), Some(node_type)))
            .clone()
    }

    pub(crate) fn install(&self, instance: Rc<Instance>) {
        let (mut instances, index) = (self.instances.borrow_mut(), instance.node.index as usize);
        if instances.len() <= index {
            instances.resize(index + 1, None);
        }
        instances[index] = Some(instance);
    }

    pub fn detach(&self, node: Node) {
        if self.any_instance(node).is_some() {
            let instance = self.instances.borrow_mut()[node.index as usize].take();
            drop(instance);
        }
    }

    /// A shelved node keeps its fields, out of scripts' reach.
    pub fn set_shelved(&self, node: Node, shelved: bool) {
        if let Some(instance) = self.any_instance(node) {
            instance.shelved.set(shelved);
        }
    }

    #[inline]
    pub fn is_shelved(&self, node: Node) -> bool {
        self.any_instance(node).is_some_and(|instance| instance.shelved.get())
    }

    #[inline]
    pub fn instance(&self, node: Node) -> Option<Rc<Instance>> {
        self.any_instance(node).filter(|instance| !instance.shelved.get())
    }

    #[inline]
    fn any_instance(&self, node: Node) -> Option<Rc<Instance>> {
        self.instances
            .borrow()
            .get(node.index as usize)?
            .as_ref()
            .filter(|instance| instance.node == node)
            .cloned()
    }

    /// Looks at a node's field of that name, if it has one and any script may use it. `look` must not run scripts.
    #[inline]
    pub fn with_field<R>(
        &self,
        node: Node,
        member: &crate::ir::Member,
        look: impl FnOnce(&Slot) -> R,
    ) -> Option<R> {
        let instances = self.instances.try_borrow().ok()?;
        let instance = instances.get(node.index as usize)?.as_ref()?;
        if !instance.is_live(node) {
            return None;
        }
        instance
            .fields
            .get(member.field_in(instance.unit()).filter(|&index| !instance.is_waiting(index))?)
            .map(look)
    }

    /// Whether it is sure that `node.member` is no field, not even one that waits for its initializer.
    #[inline(always)]
    pub(crate) fn lacks_field(&self, node: Node, member: &crate::ir::Member) -> bool {
        self.instances
            .borrow()
            .get(node.index as usize)
            .and_then(Option::as_ref)
            .is_none_or(|it| member.field_in(it.unit()).is_none() && !it.unit().has_node_paths)
    }

    /// Every node that has a script, shelved or not.
    pub fn scripted_nodes(&self) -> Vec<Node> {
        self.instances.borrow().iter().flatten().map(|instance| instance.node).collect()
    }

    /// The node whose script is running.
    #[inline]
    pub fn current_node(&self) -> Node {
        self.current.borrow().node
    }

    pub fn current(&self) -> Rc<Instance> {
        self.current.borrow().clone()
    }
}
