//! Generates the script getters and setters of node properties from their declarations in the world crate.

use hotfoot_script::api::{Availability, IntoNative, Role};
use hotfoot_script::{Api, Native, Node, Param, Result, Returned, Value, Vm};
use hotfoot_world::{Getter, NodeId, NodeType, Property, PropertyAccess, Setter, Tree};

use crate::convert::{id_of, kinds_of, name_of, to_script};
use crate::host::HostAccess;
use crate::sim::maps;
use crate::sim::nodes::set_property;

pub(super) fn declare(api: &mut Api) {
    api.section("Nodes", Availability::Game);
    api.hideable_on = crate::project::reserved::hideable_on;
    // Types share sets of properties, and each is declared once for all that have it.
    let mut all = Vec::<(&'static Property, u64)>::new();
    for &node_type in NodeType::ALL {
        for property in node_type.properties() {
            match all.iter_mut().find(|(seen, _)| std::ptr::eq(*seen, property)) {
                Some((_, types)) => *types |= 1 << node_type as u32,
                None => all.push((property, 1 << node_type as u32)),
            }
        }
    }
    for (property, node_types) in all {
        let (mut getter, setter) = match property.access {
            PropertyAccess::Bool { get, set } => typed(property, get, set),
            PropertyAccess::Int { get, set } => typed(property, get, set),
            PropertyAccess::Float { get, set } => typed(property, get, set),
            // By far the most used property, so its accessors are inlined instead of called through pointers.
            _ if property.name == "position" => typed(
                property,
                Tree::position,
                Some(
                    #[inline(always)]
                    |tree: &mut Tree, id: NodeId, position| tree.set_position(id, position),
                ),
            ),
            PropertyAccess::Vector { get, set } => typed(property, get, set),
            PropertyAccess::Other { get, .. } => untyped(property, get),
        };
        (getter.returns, getter.returns_name) = (kinds_of(property.value_type), name_of(property.value_type));
        getter.as_assigned =
            property.as_assigned.map(|get| Box::new(typed(property, get, None::<Setter<_>>).0));
        for mut native in [getter].into_iter().chain(setter) {
            native.node_types = node_types;
            api.declare(native);
        }
    }
}

/// Scripts reach these only on a node that is alive and has the property.
fn typed<T: Param + Returned>(
    property: &'static Property,
    get: impl Fn(&Tree, NodeId) -> T + 'static,
    set: Option<impl Fn(&mut Tree, NodeId, T) -> std::result::Result<(), String> + 'static>,
) -> (Native, Option<Native>) {
    let signature = format!("node.{}", property.name);
    let getter = move |vm: &Vm, node: Node| get(&vm.state().tree, id_of(node));
    let setter = set.filter(|_| !property.fixed).map(|set| {
        IntoNative::into_native(
            #[inline(always)]
            move |vm: &Vm, node: Node, value: T| {
                set(&mut vm.state_mut().tree, id_of(node), value).map_err(|why| property.error_message(&why))
            },
            Role::Setter,
            &signature,
            "",
        )
    });
    (getter.into_native(Role::Getter, &signature, property.help), setter)
}

fn untyped(property: &'static Property, get: Getter<hotfoot_world::Value>) -> (Native, Option<Native>) {
    let signature = format!("node.{}", property.name);
    let getter =
        move |vm: &Vm, node: Node| -> Result<Value> { to_script(&get(&vm.state().tree, id_of(node))) };
    let setter = move |vm: &Vm, node: Node, value: Value| {
        let assign = || set_property(vm, id_of(node), property, &value, Property::set);
        maps::around_assignment(vm, id_of(node), property, assign)
    };
    let setter = (!property.is_read_only() && !property.fixed)
        .then(|| setter.into_native(Role::Setter, &signature, ""));
    (getter.into_native(Role::Getter, &signature, property.help), setter)
}

/// Declares a method that only one type of node has.
pub(super) fn method_of<Args>(
    api: &mut Api,
    node_type: NodeType,
    signature: &str,
    help: &str,
    body: impl IntoNative<Args>,
) {
    method_of_any(api, &[node_type], signature, help, body);
}

pub(super) fn method_of_any<Args>(
    api: &mut Api,
    node_types: &[NodeType],
    signature: &str,
    help: &str,
    body: impl IntoNative<Args>,
) {
    let mut native = body.into_native(Role::Function, signature, help);
    native.node_types = node_types.iter().fold(0, |bits, &node_type| bits | 1 << node_type as u32);
    api.declare(native);
}
