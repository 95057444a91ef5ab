//! Samples an animation's tracks, and sets what they name. Paths and interpolation are those of tweens.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::rc::Rc;

use hotfoot_script::ir::Path;
use hotfoot_script::{Kind, Result, Value, Vm, explain};
use hotfoot_world::keyframes::{Clip, Track};
use hotfoot_world::{AnimationPlayer, Fade, NodeId, NodeType, Tree, Value as Plain, ValueType, lerp};

use super::members::{get, set};
use crate::convert::{id_of, node_of, to_plain, to_script};
use crate::host::HostAccess;
use crate::project::reserved::is_reserved;
use crate::state::tasks::component_mask::ComponentMask;
use crate::state::tasks::target::{OwnProperty, TweenTarget};
use crate::state::tasks::tween::lerp_value;

/// A track as the VM takes it. All players of an animation share it.
struct CompiledTrack {
    path: TweenTarget,
    /// The path in two parts: what should be a node, and the name of its member, with any component.
    owner: Path,
    member: Rc<str>,
    /// Inline cache: the owner's type when it was last seen, and the member if it is a property of the keys' type that
    /// nothing can hide.
    property: Cell<Option<(NodeType, Option<OwnProperty>)>>,
    /// The keys' values.
    written: Vec<Value>,
    /// The same as flags, floats, vectors or colours, if all can be read as one of those. They are for a target of that type.
    typed: Option<Vec<Value>>,
    /// Those as the tree takes them, or none.
    plain: Vec<Plain>,
}

impl CompiledTrack {
    fn new(vm: &Vm, track: &Track) -> Self {
        let as_type = |value_type: ValueType| -> Option<Vec<Plain>> {
            track.keys.iter().map(|key| value_type.coerce(key.value.clone()).ok()).collect()
        };
        let for_scripts =
            |keys: &Vec<Plain>| keys.iter().map(|key| to_script(key).unwrap_or_default()).collect();
        let plain = [ValueType::Bool, ValueType::Float, ValueType::Vector, ValueType::Color]
            .into_iter()
            .find_map(as_type);
        let names: Vec<_> = track.path.split('.').collect();
        let is_component = matches!(names[..], [.., _, last] if ComponentMask::named(last).is_some());
        let (owner, member) = names.split_at(names.len() - 1 - usize::from(is_component));
        Self {
            path: TweenTarget::Path(Rc::new(vm.path(names.iter().copied()))),
            owner: vm.path(owner.iter().copied()),
            member: member.join(".").into(),
            property: Cell::default(),
            written: as_type(ValueType::Any).as_ref().map(for_scripts).unwrap_or_default(),
            typed: plain.as_ref().map(for_scripts),
            plain: plain.unwrap_or_default(),
        }
    }

    /// The fast path: the node and its property, if that needs only the tree.
    #[inline(always)]
    fn own_property(&self, vm: &Vm, root: NodeId) -> Option<(NodeId, OwnProperty)> {
        // The whole path works for any owner, so a track that has needed it once keeps to it.
        if let Some((_, None)) = self.property.get() {
            return None;
        }
        let owner = vm.node_at(node_of(root), &self.owner)?;
        let (tree, owner) = (&vm.state().tree, id_of(owner));
        let node_type = tree.alive(owner).then(|| tree.node_type(owner))?;
        if self.property.get().is_none_or(|(seen, _)| seen != node_type) {
            self.property.set(Some((node_type, self.find_property(tree, owner))));
        }
        Some((owner, self.property.get()?.1?))
    }

    #[cold]
    fn find_property(&self, tree: &Tree, owner: NodeId) -> Option<OwnProperty> {
        let (node_type, name) = (tree.node_type(owner), self.member.split('.').next()?);
        let own = OwnProperty::named(tree, owner, &self.member)
            .or_else(|| OwnProperty::flag(node_type, &self.member))?;
        let has_its_type = discriminant(self.plain.first()?) == discriminant(&own.get_plain(tree, owner));
        (has_its_type && is_reserved(node_type, name)).then_some(own)
    }

    /// Sets what [`sample`](Self::sample) would give, with no script values on the way.
    #[inline(always)]
    fn write_own(
        &self,
        tree: &mut Tree,
        (node, own): (NodeId, OwnProperty),
        (index, weight): (usize, Option<f64>),
    ) -> Result<()> {
        let next = weight.map(|weight| (&self.plain[index + 1], weight));
        let value = match (&self.plain[index], next) {
            (&Plain::Float(from), Some((&Plain::Float(to), weight))) => Plain::Float(lerp(from, to, weight)),
            (Plain::Vector(from), Some((Plain::Vector(to), weight))) => {
                Plain::Vector((lerp(from.x, to.x, weight), lerp(from.y, to.y, weight)).into())
            }
            (Plain::Color(from), Some((&Plain::Color(to), weight))) => Plain::Color(from.lerp(to, weight)),
            (key, _) => key.clone(),
        };
        if !matches!(value, Plain::Color(_)) && own.get_plain(tree, node) == value {
            return Ok(());
        }
        Ok(own.set_plain(tree, node, &value)?)
    }

    /// The value at a place that [`Track::key_at`] has given, for a target that holds that kind.
    #[inline]
    fn sample(&self, (index, weight): (usize, Option<f64>), kind: Kind) -> Value {
        let keys = self.typed.as_ref().filter(|typed| typed[0].kind() == kind).unwrap_or(&self.written);
        weight
            .and_then(|weight| lerp_value(&keys[index], &keys[index + 1], weight))
            .unwrap_or_else(|| keys[index].clone())
    }
}

fn compiled<'a>(vm: &Vm, clip: &'a Clip) -> &'a [CompiledTrack] {
    let compile =
        || Box::new(Vec::from_iter(clip.tracks.iter().map(|track| CompiledTrack::new(vm, track)))) as _;
    clip.compiled.get_or_init(compile).downcast_ref::<Vec<_>>().expect("only this function fills the cache")
}

/// Where the player's paths start.
fn root_of(vm: &Vm, player: NodeId) -> NodeId {
    vm.state().tree.parent(player).unwrap_or(player)
}

/// What the clip's targets hold now, by path.
pub(super) fn read(vm: &Vm, player: NodeId, clip: &Clip) -> BTreeMap<Rc<str>, Plain> {
    let (root, mut values) = (root_of(vm, player), BTreeMap::new());
    for (track, compiled) in clip.tracks.iter().zip(compiled(vm, clip)) {
        let value = get(vm, &compiled.path, root).ok().and_then(|value| to_plain(&value));
        values.extend(value.map(|value| (track.path.clone(), value)));
    }
    values
}

/// Sets the values of the player's current moment. A track that fails is skipped, and becomes the player's fault.
pub(super) fn write(vm: &Vm, id: NodeId) {
    // A track may set another player's time, or its own. That one is then shown later in the tick.
    if vm.script_host().is_animating.replace(true) {
        return;
    }
    let (clip, seconds, fade) = {
        let tree = &mut vm.state_mut().tree;
        let player = tree.get_mut::<AnimationPlayer>(id);
        player.is_stale = false;
        (player.clip().cloned(), player.seconds(), player.fade.clone())
    };
    if let Some(clip) = clip {
        let (root, mut fault) = (root_of(vm, id), None);
        for (track, compiled) in clip.tracks.iter().zip(compiled(vm, &clip)) {
            if let Err(error) = write_track(vm, root, track, compiled, seconds, fade.as_ref()) {
                let cause =
                    || format!("`{}` skips its track `{}`: {}", clip.name, track.path, explain(&error).0);
                fault.get_or_insert_with(|| Rc::from(cause()));
            }
        }
        let tree = &mut vm.state_mut().tree;
        if tree.data::<AnimationPlayer>(id).is_some_and(|player| player.fault != fault) {
            tree.get_mut::<AnimationPlayer>(id).fault = fault;
        }
    }
    vm.script_host().is_animating.set(false);
}

#[inline]
fn write_track(
    vm: &Vm,
    root: NodeId,
    track: &Track,
    compiled: &CompiledTrack,
    seconds: f64,
    fade: Option<&Fade>,
) -> Result<()> {
    let Some(at) = track.key_at(seconds) else { return Ok(()) };
    let result = match (compiled.own_property(vm, root), fade) {
        (Some(own), None) => compiled.write_own(&mut vm.state_mut().tree, own, at),
        (Some((node, own)), _) => write_value(vm, (node, &TweenTarget::Own(own)), track, compiled, at, fade)?,
        (None, _) => write_value(vm, (root, &compiled.path), track, compiled, at, fade)?,
    };
    // An easing that overshoots may leave the property's range for a moment.
    result.or_else(|error| {
        if at.1.is_some_and(|weight| !(0.0..=1.0).contains(&weight)) { Ok(()) } else { Err(error) }
    })
}

/// The outer error is that of reading the target, and the inner that of setting it.
#[inline(never)]
fn write_value(
    vm: &Vm,
    (node, target): (NodeId, &TweenTarget),
    track: &Track,
    compiled: &CompiledTrack,
    at: (usize, Option<f64>),
    fade: Option<&Fade>,
) -> Result<Result<()>> {
    let held = get(vm, target, node)?;
    let mut value = compiled.sample(at, held.kind());
    if let Some(fade) = fade {
        let from = fading_from(vm, fade, &track.path, held.kind());
        value = from.and_then(|from| lerp_value(&from, &value, fade.elapsed / fade.length)).unwrap_or(value);
    }
    // Some setters restart something, or wake a body. That of a colour costs less than this comparison.
    if held.kind() != Kind::Other && vm.are_identical(&held, &value) {
        return Ok(Ok(()));
    }
    Ok(set(vm, target, node, value))
}

fn fading_from(vm: &Vm, fade: &Fade, path: &str, kind: Kind) -> Option<Value> {
    let playing = fade.outgoing.as_ref().and_then(|(clip, seconds)| {
        let index = *clip.track_indices.get(path)?;
        Some(compiled(vm, clip)[index].sample(clip.tracks[index].key_at(*seconds)?, kind))
    });
    playing.or_else(|| to_script(fade.first_values.get(path)?).ok())
}
