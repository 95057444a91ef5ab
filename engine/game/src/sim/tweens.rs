//! Creating tweens, and advancing those that need the VM, such as tweens of script fields.

use std::borrow::Cow;
use std::rc::Rc;

use hotfoot_script::{Result, Value, Vm};
use hotfoot_world::{Easing, NodeId};

use super::members::{get, path_to, set};
use crate::convert::{id_of, node_of};
use crate::host::HostAccess;
use crate::state::tasks::component_mask::ComponentMask;
use crate::state::tasks::target::{OwnProperty, TweenTarget};
use crate::state::tasks::tween::{Tween, TweenChannel, lerp_value};

/// Creates a tween. All validation happens here, where an error has a location in the script.
pub fn new(vm: &Vm, node: NodeId, name: &str, to: Value, seconds: f64, easing: Easing) -> Result<Tween> {
    let aim = |target| with_target(target, vm, node, name, to.clone(), seconds, easing);
    // On failure, retry through a script's assignment path, which gives the best error message.
    let tween = aim(target_named(vm, node, name)?).or_else(|_| aim(path_target(vm, node, name)?));
    tween.map_err(|error| unknown_uniform(vm, node, name).map_or(error, Into::into))
}

/// The message, if the path leads to a uniform that its node lacks. Such a one reads as `()`, which would mislead.
fn unknown_uniform(vm: &Vm, node: NodeId, path: &str) -> Option<String> {
    let (owner, rest) = vm.with_node(node_of(node), |_, id| id).ok().map(|id| owner_of(vm, id, path))?;
    let name = rest.strip_prefix("uniforms.")?.split('.').next()?;
    let tree = &vm.state().tree;
    let why = match tree.shader(owner) {
        Some(shader) => shader.uniform(name).err()?,
        None if tree.own_uniforms(owner).iter().any(|(own, _)| **own == *name) => return None,
        None => format!("its node has no shader, and so no uniform `{name}`"),
    };
    Some(format!("`{path}`: {why}"))
}

fn with_target(
    target: TweenTarget,
    vm: &Vm,
    node: NodeId,
    name: &str,
    to: Value,
    seconds: f64,
    easing: Easing,
) -> Result<Tween> {
    let from = get(vm, &target, node)?;
    let to = match to {
        Value::Text(text) if let Some(read) = (vm.api().read_like)(&from, &text) => read?,
        to => to,
    };
    let Some(end) = lerp_value(&from, &to, 1.0) else {
        let cause = format!(
            "`{name}` has the type {}, which cannot be tweened to a value of type {}",
            vm.type_name(&from),
            vm.type_name(&to)
        );
        return Err(hotfoot_script::error_with_help(
            cause,
            "a tween moves a number, a vector or a colour".to_owned(),
        ));
    };
    set(vm, &target, node, if let TweenTarget::Own(_) = target { end } else { to.clone() })?;
    set(vm, &target, node, from)?;
    Ok(Tween::new(target, channel(vm, node, name, &to), to, seconds, easing))
}

/// The last node along a path, and the rest of the path.
fn owner_of<'a>(vm: &Vm, mut node: NodeId, mut path: &'a str) -> (NodeId, &'a str) {
    while let Some((first, rest)) = path.split_once('.')
        && vm.state().tree.node_type(node).property(first).is_none()
        && let Ok(Value::Node(inner)) = vm.get_path(node_of(node), &vm.path([first]))
        && vm.state().tree.alive(id_of(inner))
    {
        (node, path) = (id_of(inner), rest);
    }
    (node, path)
}

/// Identifies what the tween animates. The result is the same for `node.tween("Sprite.tint.a", …)` as for
/// `node.Sprite.tween("tint.a", …)`.
fn channel(vm: &Vm, node: NodeId, name: &str, to: &Value) -> (TweenChannel, ComponentMask) {
    let (node, name) = owner_of(vm, node, name);
    let part = name.rsplit_once('.').and_then(|(whole, part)| Some((whole, ComponentMask::named(part)?)));
    let (name, parts) = part.unwrap_or((name, ComponentMask::all_of(to)));
    let name = match vm.state().tree.node_type(node).property(name) {
        Some(property) => Cow::Borrowed(property.view_of.unwrap_or(property.name)),
        None => Cow::Owned(name.to_owned()),
    };
    ((node, name), parts)
}

/// Advances the tween, and returns the leftover seconds once it has finished. It also finishes if its target is gone. A
/// value that the property rejects, as an overshooting easing may give, is skipped.
pub(super) fn advance(vm: &Vm, tween: &mut Tween, node: NodeId, seconds: f64) -> Option<f64> {
    tween.from = tween.from.take().or_else(|| get(vm, &tween.target, node).ok());
    let mut value = tween.advance(seconds).filter(|_| tween.components != ComponentMask::NONE);
    if tween.is_overridden() {
        value = value
            .zip(get(vm, &tween.target, node).ok())
            .map(|(moved, now)| tween.components.merge(moved, &now));
    }
    let is_set = value.is_some_and(|value| set(vm, &tween.target, node, value).is_ok());
    tween.is_finished |= !is_set && get(vm, &tween.target, node).is_err();
    tween.overshoot()
}

fn target_named(vm: &Vm, node: NodeId, name: &str) -> Result<TweenTarget> {
    let own = OwnProperty::named(&vm.state().tree, node, name);
    let own = own.filter(|_| !vm.is_property_hidden(node_of(node), name.split('.').next().unwrap_or(name)));
    own.map_or_else(|| path_target(vm, node, name), |own| Ok(TweenTarget::Own(own)))
}

fn path_target(vm: &Vm, node: NodeId, name: &str) -> Result<TweenTarget> {
    Ok(TweenTarget::Path(Rc::new(path_to(vm, node_of(node), name)?)))
}
