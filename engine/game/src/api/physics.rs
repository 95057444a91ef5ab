//! Moving bodies, and physics queries: raycasts, shape casts and overlap tests.

use std::any::Any;

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Kind, Kinds, Node, Param, Result, Returned, Value, Vm};
use hotfoot_world::{Collision, NodeId, NodeType, Physics, RayHit, ShapeHit, StringKind, Tree, ValueType};

use super::properties::method_of;
use crate::convert::{node_of, to_map, to_plain};
use crate::handle::handle;
use crate::host::HostAccess;

handle!(PhysicsSpace, "physics");

/// A layer's name, or an array of them.
struct Mask(Value);

impl Param for Mask {
    const KINDS: Kinds = Kind::Text.only().with(Kind::Array);
    const ANNOTATION: Option<&'static dyn Any> = Some(&StringKind::Layer);

    fn name() -> String {
        "[string]".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(Self(value))
    }
}

/// A collision or raycast result as a map, or `()` for no hit.
struct HitResult(Result<Value>);

impl Returned for HitResult {
    const KINDS: Kinds = Kind::Map.only().with(Kind::Unit);

    fn name() -> String {
        "map or ()".to_owned()
    }

    fn into_result(self) -> Result<Value> {
        self.0
    }
}

fn collision(found: Option<Collision>) -> HitResult {
    HitResult(found.map_or(Ok(Value::Unit), |found| to_map(&found.entries())))
}

fn ray_hit(found: Option<RayHit>) -> HitResult {
    HitResult(found.map_or(Ok(Value::Unit), |found| to_map(&found.entries())))
}

fn shape_hit(found: Option<ShapeHit>) -> HitResult {
    HitResult(found.map_or(Ok(Value::Unit), |found| to_map(&found.entries())))
}

fn nodes(ids: Vec<NodeId>) -> Vec<Node> {
    ids.into_iter().map(node_of).collect()
}

type PhysicsResult<T> = std::result::Result<T, String>;

#[inline]
fn on_body<T>(
    vm: &Vm,
    node: Node,
    work: impl FnOnce(&mut Physics, &mut Tree, NodeId) -> PhysicsResult<T>,
) -> Result<T> {
    Ok(vm.with_node(node, |state, id| work(&mut state.physics, &mut state.tree, id))??)
}

fn query<T>(
    vm: &Vm,
    mask: Option<Mask>,
    ask: impl FnOnce(&mut Physics, &mut Tree, Option<u64>) -> PhysicsResult<T>,
) -> PhysicsResult<T> {
    let state = &mut *vm.state_mut();
    let bits = |Mask(names)| match names {
        Value::Text(name) => state.tree.layers().bit(&name),
        names => state
            .tree
            .layers()
            .bits(&ValueType::List(&ValueType::Text).coerce(to_plain(&names).unwrap_or_default())?),
    };
    let mask = mask.map(bits).transpose()?;
    ask(&mut state.physics, &mut state.tree, mask)
}

pub(super) fn declare(api: &mut Api) {
    use NodeType::{Area, CharacterMover, DynamicBody};
    api.section("Nodes", Availability::Game);
    let help = "Moves by `velocity` for one tick, slides along what it meets, and takes out of `velocity` what went into that.";
    method_of(api, CharacterMover, "node.move_and_slide()", help, |vm: &Vm, node: Node| {
        vm.with_node(node, |state, id| {
            let dt = state.dt_of(id);
            state.physics.move_and_slide(&mut state.tree, id, dt)
        })
    });
    let help = "Moves by `motion`, or up to the first hit, which it gives: `node`, `point`, `normal`, `travel`, `remainder`.";
    method_of(
        api,
        CharacterMover,
        "node.move_and_collide(motion)",
        help,
        |vm: &Vm, node: Node, motion: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.move_and_collide(tree, id, motion)).map(collision)
        },
    );
    method_of(
        api,
        CharacterMover,
        "node.test_move(motion)",
        "What `move_and_collide` would give, without moving.",
        |vm: &Vm, node: Node, motion: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.test_move(tree, id, motion)).map(collision)
        },
    );
    let help = "Falls through the one-way platform underfoot, and gives whether there is one.";
    method_of(api, CharacterMover, "node.drop_through()", help, |vm: &Vm, node: Node| {
        on_body(vm, node, Physics::drop_through)
    });
    method_of(
        api,
        DynamicBody,
        "node.apply_impulse(impulse)",
        "Changes `velocity` by `impulse` divided by `mass`.",
        |vm: &Vm, node: Node, impulse: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.apply_impulse(tree, id, impulse, None))
        },
    );
    method_of(
        api,
        DynamicBody,
        "node.apply_impulse(impulse, point)",
        "The same at a point of the world, which turns it too.",
        |vm: &Vm, node: Node, impulse: DVec2, point: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.apply_impulse(tree, id, impulse, Some(point)))
        },
    );
    method_of(
        api,
        DynamicBody,
        "node.apply_force(force)",
        "Pushes it for one tick, in which it accelerates by `force` divided by `mass`.",
        |vm: &Vm, node: Node, force: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.apply_force(tree, id, force, None))
        },
    );
    method_of(
        api,
        DynamicBody,
        "node.apply_force(force, point)",
        "The same at a point of the world, which turns it too.",
        |vm: &Vm, node: Node, force: DVec2, point: DVec2| {
            on_body(vm, node, |physics, tree, id| physics.apply_force(tree, id, force, Some(point)))
        },
    );
    method_of(
        api,
        DynamicBody,
        "node.apply_torque(torque)",
        "Turns it clockwise for one tick. A torque is a force times its lever, in pixels.",
        |vm: &Vm, node: Node, torque: f64| {
            on_body(vm, node, |physics, tree, id| physics.apply_torque(tree, id, torque))
        },
    );
    for node_type in [Area, NodeType::TileMap] {
        method_of(
            api,
            node_type,
            "node.overlapping()",
            "The nodes that it is over. Once it is listened to and has sensed, those that have entered it and not exited.",
            super::lists::overlapping,
        );
    }

    api.section("Physics queries", Availability::Game);
    api.global("physics", "Asks what is where, in world space.", Global::Constant(PhysicsSpace(0).value()));
    let help = "What pulls dynamic bodies, in pixels a second squared. It starts as in the settings, and lasts across scenes.";
    api.getter("physics.gravity", help, |vm: &Vm, _: PhysicsSpace| vm.gravity());
    api.setter("physics.gravity", |vm: &Vm, _: PhysicsSpace, gravity: DVec2| {
        let set = gravity.is_finite().then(|| [gravity, vm.project().settings.physics.gravity]);
        set.map(|set| vm.state_mut().gravity = Some(set)).ok_or("`physics.gravity` must be finite")
    });
    macro_rules! queries {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ident, $help:literal;)*) => {$(
            let ask = |vm: &Vm, mask, $($argument: $type),*| {
                query(vm, mask, |physics, tree, mask| physics.$name(tree, $($argument,)* mask)).map($result)
            };
            let start = format!("physics.{}({}", stringify!($name), [$(stringify!($argument)),*].join(", "));
            api.function(&format!("{start})"), $help, move |vm: &Vm, _: PhysicsSpace, $($argument: $type),*| ask(vm, None, $($argument),*));
            api.function(&format!("{start}, mask)"), "The same, on those layers only.", move |vm: &Vm, _: PhysicsSpace, $($argument: $type,)* mask: Mask| {
                ask(vm, Some(mask), $($argument),*)
            });
        )*};
    }
    queries! {
        ray(from: DVec2, to: DVec2) -> ray_hit, "The first body between two points: `node`, `point`, `normal`, `distance`. It passes through areas, and any shape that it starts in.";
        cast_circle(from: DVec2, to: DVec2, radius: f64) -> shape_hit, "The first body that a circle meets between two points: what `ray` gives, and the `position` of its centre then.";
        cast_rectangle(from: DVec2, to: DVec2, size: DVec2) -> shape_hit, "The same for an upright rectangle.";
        overlap_circle(center: DVec2, radius: f64) -> nodes, "The bodies and areas that overlap a circle.";
        overlap_rectangle(center: DVec2, size: DVec2) -> nodes, "The bodies and areas that overlap an upright rectangle.";
        point(point: DVec2) -> nodes, "The bodies and areas that have the point in them.";
    }
}
