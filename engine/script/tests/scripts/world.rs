//! A host of three nodes: `Hero`, its child `Sprite`, and `Foe`, which is of another type.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::api::{Availability, IntoNative, Role};
use hotfoot_script::{
    Api, Closure, Coroutine, Global, Host, Node, Opaque, Progress, Result, Text, Value, Vm,
};

pub const HERO: Node = Node { index: 0, generation: 1 };
pub const FOE: Node = Node { index: 1, generation: 1 };
pub const SPRITE: Node = Node { index: 2, generation: 1 };

/// What `caught` prints for such an error.
pub const CANNOT_ORDER: &str = "cannot order";

/// Whether it is an error for values that have no order, which plain Rhai does not have.
pub fn is_about_order(message: &str) -> bool {
    message.contains(CANNOT_ORDER) || message.contains("a comparison gives")
}

const NAMES: [&str; 3] = ["Hero", "Foe", "Sprite"];
/// The only type of node that has `mass`.
const BODY: u32 = 1;

#[derive(Default)]
pub struct World {
    pub printed: RefCell<Vec<String>>,
    nodes: [Properties; 3],
}

#[derive(Default)]
struct Properties {
    position: Cell<DVec2>,
    rotation: Cell<f64>,
    mass: Cell<f64>,
    freed: Cell<bool>,
}

/// A type of the host's own, as a colour is.
#[derive(Clone)]
struct Shade(f64);

impl World {
    fn node(&self, node: Node) -> Result<&Properties> {
        let properties = &self.nodes[node.index as usize];
        if properties.freed.get() {
            return Err(format!("{} has been freed", self.node_name(node)).into());
        }
        Ok(properties)
    }

    /// Every property of every node.
    pub fn describe(&self) -> String {
        let describe = |node: &Properties| format!("{:?}", (&node.position, &node.rotation, &node.mass));
        self.nodes.iter().map(describe).collect()
    }
}

pub fn type_of(node: Node) -> u32 {
    if node == FOE { BODY } else { 0 }
}

impl Host for World {
    fn node_type(&self, node: Node) -> Result<u32> {
        self.node(node).map(|_| type_of(node))
    }

    fn child(&self, node: Node, name: &str) -> Option<Node> {
        (node == HERO && name == "Sprite").then_some(SPRITE)
    }

    fn child_names(&self, node: Node) -> Vec<String> {
        (node == HERO).then(|| "Sprite".to_owned()).into_iter().collect()
    }

    fn node_name(&self, node: Node) -> String {
        NAMES[node.index as usize].to_owned()
    }

    fn global_node(&self, name: &str) -> Result<Node> {
        Ok(if name == "Foe" { FOE } else { HERO })
    }

    fn print(&self, line: &str) {
        self.printed.borrow_mut().push(line.to_owned());
    }

    fn follow(&self, _: Node, target: &Value) -> Option<Node> {
        let Value::Node(node) = target else { return None };
        Some(*node)
    }

    /// Here an `await` gives its operand at once, so a program does what it would do without the word.
    fn start_task(&self, vm: &Vm, mut coroutine: Coroutine) -> Result<Value> {
        let mut progress = vm.begin(&mut coroutine)?;
        loop {
            // A rewind goes on from a copy.
            coroutine = coroutine.clone();
            match progress {
                Progress::Waits(operand) => progress = vm.resume(&mut coroutine, Ok(operand))?,
                Progress::Returned(result) => return Ok(result),
            }
        }
    }
}

fn of(vm: &Vm, node: Node) -> Result<&Properties> {
    vm.host_as::<World>().node(node)
}

fn on_bodies<Args>(api: &mut Api, role: Role, signature: &str, body: impl IntoNative<Args>) {
    let mut native = body.into_native(role, signature, "");
    native.node_types = 1 << BODY;
    api.declare(native);
}

pub fn api() -> Api {
    let mut api = Api::default();
    api.section("Nodes", Availability::Game);
    api.global("Hero", "", Global::Node);
    api.global("Foe", "", Global::Node);
    api.getter("node.name", "", |vm: &Vm, node: Node| vm.host().node_name(node));
    api.getter("node.position", "", |vm: &Vm, node: Node| of(vm, node).map(|it| it.position.get()));
    api.setter("node.position", |vm: &Vm, node: Node, to: DVec2| of(vm, node).map(|it| it.position.set(to)));
    api.getter("node.rotation", "", |vm: &Vm, node: Node| of(vm, node).map(|it| it.rotation.get()));
    api.setter("node.rotation", |vm: &Vm, node: Node, to: f64| of(vm, node).map(|it| it.rotation.set(to)));
    on_bodies(&mut api, Role::Getter, "node.mass", |vm: &Vm, node: Node| {
        of(vm, node).map(|it| it.mass.get())
    });
    on_bodies(&mut api, Role::Setter, "node.mass", |vm: &Vm, node: Node, to: f64| {
        of(vm, node).map(|it| it.mass.set(to))
    });
    api.function("node.free()", "", |vm: &Vm, node: Node| {
        of(vm, node).map(|it| it.freed.set(true)).map(|()| vm.detach(node))
    });
    api.function("shade(grey)", "", |_: &Vm, grey: f64| Opaque(Shade(grey)));
    api.component("shade.grey", "", |shade: &mut Shade| &mut shade.0);
    api.engine().register_type_with_name::<Shade>("shade");
    api.engine().register_fn("*", |shade: Shade, factor: f64| Shade(shade.0 * factor));
    api.function("node.get(name)", "", |vm: &Vm, node: Node, name: Text| {
        vm.get_path(node, &vm.path([name.as_str()]))
    });
    api.function("node.set(name, value)", "", |vm: &Vm, node: Node, name: Text, value: Value| {
        vm.set_path(node, &vm.path([name.as_str()]), value)
    });
    api.function("node.send(name, value)", "Runs a function of the node's script.", send);
    api.function(
        "address(value)",
        "Where a string, an array or a map has its contents.",
        |_: &Vm, value: Value| {
            (if let Value::Text(text) = &value {
                text.as_ptr().addr()
            } else {
                value.inside().as_ptr().addr()
            }) as i64
        },
    );
    api.function("apply(callback, value)", "Runs a callback at once.", apply);
    api.function(
        "caught(error)",
        "Prints an error, but not its wording, which is not Rhai's.",
        |vm: &Vm, error: Value| {
            let text = vm.display(&error);
            vm.host().print(match error {
                Value::Int(_) | Value::Array(_) => &text,
                _ if is_about_order(&text) => CANNOT_ORDER,
                _ => "error",
            });
        },
    );
    api
}

fn send(vm: &Vm, node: Node, name: Text, value: Value) -> Result<Value> {
    let instance = vm.instance(node).ok_or("that node has no script")?;
    let index = instance.unit().function(&name, 1).ok_or("its script has no such function")?;
    let function = hotfoot_script::FunctionRef { unit: instance.unit().clone(), index };
    vm.call_function(&function, &instance, &mut [value])
}

fn apply(vm: &Vm, closure: Rc<Closure>, value: Value) -> Result<Value> {
    vm.run_callback(&vm.callback(&closure), &[value])
}
