//! A value to keep an eye on, named so that it can be found at any tick.

use hotfoot_game::convert::{node_of, to_script};
use hotfoot_game::host::HostAccess;
use hotfoot_problem::did_you_mean;
use hotfoot_script::bytecode::{Operation, Root};
use hotfoot_script::interpret::Activation;
use hotfoot_script::ir::Step;
use hotfoot_script::{Node, Value, Vm};
use hotfoot_world::{Color, NodeId, Tree};

use crate::history::assign::value_of;
use crate::history::edit::NodeLocator;
use crate::inspect::summary;

#[derive(Clone)]
enum Start {
    Node(NodeLocator),
    /// `scene`, or the name of a node.
    Named(String),
}

#[derive(Clone)]
pub(crate) struct Watched {
    /// As a script would write it, such as `Player.position.x`.
    pub title: String,
    start: Start,
    keys: Vec<Value>,
}

impl Watched {
    pub fn member(tree: &Tree, id: NodeId, keys: Vec<Value>) -> Self {
        let title = path_text(tree.name(id), &keys);
        Self { title, start: Start::Node(NodeLocator::of(tree, id)), keys }
    }

    /// Reads `Player.hp`, `Level/Door.position.x` or `Bag.items[0]`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut names = text.split(['.', '/', '[', ']']).map(str::trim).filter(|name| !name.is_empty());
        let key = |name: &str| name.parse().map_or_else(|_| name.trim_matches('"').into(), Value::Int);
        match (names.next(), Vec::from_iter(names.map(key))) {
            (Some(first), keys) if !keys.is_empty() => {
                Ok(Self { title: text.to_owned(), start: Start::Named(first.to_owned()), keys })
            }
            _ => Err(format!(
                "`{text}` is not a node and one of its values, as `Player.hp` or `scene.score` is"
            )),
        }
    }

    fn find_node(&self, vm: &Vm) -> Option<NodeId> {
        let tree = &vm.state().tree;
        match &self.start {
            Start::Node(locator) => locator.find(tree),
            Start::Named(name) if let Ok(node) = vm.host().global_node(name) => id_of(node),
            Start::Named(name) => {
                tree.walk(tree.top()).filter(|&id| **tree.name(id) == **name).min_by_key(|&id| tree.depth(id))
            }
        }
    }

    /// Says which part of the name leads nowhere at the moment.
    pub fn why_absent(&self, vm: &Vm) -> String {
        let (tree, mut reached) = (&vm.state().tree, self.find_node(vm).map(|id| Value::Node(node_of(id))));
        let name_of = |id| tree.name(id).to_string();
        let missing = self.keys.iter().find(|key| {
            reached.as_ref().and_then(|value| follow(vm, value, key)).map(|it| reached = Some(it)).is_none()
        });
        let (name, known): (_, Vec<_>) = match (&reached, &self.start) {
            (None, Start::Named(name)) => (name.clone(), tree.walk(tree.top()).map(name_of).collect()),
            (reached, _) => (
                missing.map(|key| vm.display(key)).unwrap_or_default(),
                reached.iter().flat_map(|value| names_in(vm, value)).collect(),
            ),
        };
        let help = did_you_mean(&name, known).map(|help| format!("; {help}")).unwrap_or_default();
        format!("there is no `{name}`{help}")
    }
}

fn names_in(vm: &Vm, value: &Value) -> Vec<String> {
    if let &Value::Node(node) = value
        && let Some(id) = id_of(node).filter(|&id| vm.state().tree.alive(id))
    {
        let members = crate::inspect::Inspection { vm }.members(id);
        return members.iter().map(|it| it.name.to_string()).chain(vm.host().child_names(node)).collect();
    }
    value.entries().into_iter().flatten().map(|(key, _)| key.to_string()).collect()
}

/// Reads a watched value again and again, through one unbroken run of the game.
pub(crate) struct Probe {
    pub watched: Watched,
    node: Option<NodeId>,
    /// The tree's version when the node was last looked for.
    searched: Option<u64>,
    /// As it was last read. `None` while the node or the member is not there.
    pub value: Option<Value>,
}

impl Probe {
    pub fn new(vm: &Vm, watched: Watched) -> Self {
        let mut probe = Self { watched, node: None, searched: None, value: None };
        probe.value = probe.read(vm);
        probe
    }

    fn read(&mut self, vm: &Vm) -> Option<Value> {
        let version = Some(vm.state().tree.structure_version());
        if self.node.is_none_or(|id| !vm.state().tree.alive(id)) {
            let is_new = std::mem::replace(&mut self.searched, version) != version;
            self.node = (is_new || self.node.is_some()).then(|| self.watched.find_node(vm)).flatten();
        }
        let start = Value::Node(node_of(self.node?));
        self.watched.keys.iter().try_fold(start, |value, key| follow(vm, &value, key))
    }

    /// Reads the value. If it has changed, returns the one before.
    pub fn update(&mut self, vm: &Vm) -> Option<Option<Value>> {
        let new = self.read(vm);
        let is_same = match (&self.value, &new) {
            (Some(old), Some(new)) => vm.are_identical(old, new),
            (old, new) => old.is_none() && new.is_none(),
        };
        let old = std::mem::replace(&mut self.value, new);
        (!is_same).then_some(old)
    }

    pub fn has_node(&self) -> bool {
        self.node.is_some()
    }

    /// Call this when the game has been given another state.
    pub fn forget_node(&mut self) {
        (self.node, self.searched) = (None, None);
    }
}

pub(crate) fn id_of(node: Node) -> Option<NodeId> {
    NodeId::from_bits(node.to_bits())
}

/// A field or a property of a node.
pub(crate) fn member(vm: &Vm, node: Node, name: &str) -> Option<Value> {
    let field = vm.instance(node).and_then(|it| Some(it.field(it.unit().field(name)?)));
    field.or_else(|| to_script(&value_of(vm, id_of(node)?, name)?).ok())
}

/// One step into a value. Unlike a script's, it has no effects and makes no error.
pub(crate) fn follow(vm: &Vm, value: &Value, key: &Value) -> Option<Value> {
    let part = |names: &[&str], parts: &[f64]| {
        let Value::Text(name) = key else { return None };
        names.iter().position(|known| *known == name.as_str()).map(|index| Value::Float(parts[index]))
    };
    match (value, key) {
        (&Value::Node(node), Value::Text(name)) => {
            member(vm, node, name.as_str()).or_else(|| vm.host().child(node, name.as_str()).map(Value::Node))
        }
        (Value::Map(map), _) => map.get(key).cloned(),
        (Value::Array(array), &Value::Int(index)) => {
            let index = if index < 0 { index + array.len() as i64 } else { index };
            array.get(usize::try_from(index).ok()?).cloned()
        }
        (Value::Vector(vector), _) => part(&["x", "y"], &vector.to_array()),
        _ => value.as_opaque::<Color>().and_then(|it| part(&["r", "g", "b", "a"], &[it.r, it.g, it.b, it.a])),
    }
}

/// The names and indices along an operation's path, before it runs.
pub(crate) fn keys_of(frame: &Activation, operation: &Operation) -> Vec<Value> {
    let mut indices = operation.indices().iter().map(|&index| frame.peek(index).clone());
    let key = |step: &Step| match step {
        Step::Member(member) => member.key.clone(),
        Step::Index { .. } => indices.next().unwrap_or_default(),
    };
    operation.site.op.path().into_iter().flat_map(|path| &path.steps).map(key).collect()
}

/// Where an operation's path starts, and the register that holds it.
pub(crate) fn root_of(frame: &Activation, operation: &Operation) -> Option<(Value, Option<u32>)> {
    Some(match operation.root {
        Root::None => return None,
        Root::This | Root::Field(_) => (Value::Node(frame.node), None),
        Root::Value(operand) => (frame.peek(operand).clone().into_content(), operand.register()),
        Root::Variable(register) => {
            (frame.registers[register as usize].clone().into_content(), Some(register))
        }
    })
}

pub(crate) fn path_text(root: &str, keys: &[Value]) -> String {
    let step = |key: &Value| match key {
        Value::Text(name) => format!(".{:.40}", name.as_str()),
        Value::Int(index) => format!("[{index}]"),
        _ => "[…]".to_owned(),
    };
    std::iter::once(root.to_owned()).chain(keys.iter().map(step)).collect()
}

pub(crate) fn value_text(vm: &Vm, value: Option<&Value>) -> String {
    value.map_or_else(|| "absent".to_owned(), |value| summary(vm, value))
}
