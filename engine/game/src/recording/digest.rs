//! The per-tick hash in a recording, for desync detection. Recordings outlast releases, so unlike the state hash it
//! depends only on what a game can observe, not on the engine's data layout. Any change here needs a new version of the
//! format.

use std::sync::LazyLock;

use hotfoot_script::{Instance, Unit, Value, Vm};
use hotfoot_world::{Color, NodeType, Property, Value as Plain};
use rand_pcg::rand_core::Rng;
use rustc_hash::FxHashMap;

use crate::convert::{id_of, node_of};
use crate::host::HostAccess;

const COMMON_PROPERTIES: [&str; 6] = ["position", "rotation", "scale", "visible", "tint", "z"];

fn names_for(node_type: NodeType) -> &'static [&'static str] {
    match node_type {
        NodeType::CharacterMover | NodeType::DynamicBody => &["velocity"],
        NodeType::Sprite => &["texture", "flip_x", "flip_y"],
        NodeType::AnimatedSprite => &["texture", "flip_x", "flip_y", "animation", "frame"],
        NodeType::AnimationPlayer => &["animation", "seconds"],
        NodeType::Label | NodeType::Button | NodeType::TextInput => &["text"],
        NodeType::Checkbox => &["checked"],
        NodeType::Dropdown | NodeType::Tabs => &["selected"],
        NodeType::Scroll => &["scroll"],
        NodeType::Slider | NodeType::Bar => &["value"],
        NodeType::Camera => &["zoom"],
        _ => &[],
    }
}

/// The properties that are hashed, by node type.
static PROPERTIES: LazyLock<Vec<Vec<&'static Property>>> = LazyLock::new(|| {
    let of = |&node_type: &NodeType| {
        let names = COMMON_PROPERTIES.iter().chain(names_for(node_type));
        names.map(|name| node_type.property(name).expect("the type has these properties")).collect()
    };
    NodeType::ALL.iter().map(of).collect()
});

#[derive(Clone, Copy, Default, PartialEq)]
struct Digest(u64);

impl Digest {
    fn word(&mut self, word: u64) {
        /// The golden ratio, which spreads each bit over those above it.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = (self.0.rotate_left(29) ^ word).wrapping_mul(MIXER).wrapping_add(1);
    }

    /// NaNs are canonicalised, since an operation's NaN bits depend on the processor.
    fn floats(&mut self, floats: &[f64]) {
        floats.iter().for_each(|float| self.word(if float.is_nan() { u64::MAX } else { float.to_bits() }));
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            self.word(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn plain(&mut self, value: &Plain) {
        match value {
            Plain::Bool(bool) => self.word((*bool).into()),
            Plain::Int(int) => self.word(*int as u64),
            Plain::Float(float) => self.floats(&[*float]),
            Plain::Text(text) => self.bytes(text.as_bytes()),
            Plain::Vector(vector) => self.floats(&vector.to_array()),
            Plain::Color(color) => self.floats(&color.to_array()),
            Plain::Nothing | Plain::Node(_) | Plain::List(_) | Plain::Table(_) => self.word(0),
        }
    }

    /// Items are shared, so a value that fits in memory may still be too large to go through.
    fn value(self, vm: &Vm, value: &Value) -> Self {
        self.contents(vm, if value.check_total_size().is_ok() { value } else { &Value::Unit })
    }

    /// A node is hashed by its name, and a closure or a handle only by its presence.
    fn contents(mut self, vm: &Vm, value: &Value) -> Self {
        match value {
            Value::Bool(bool) => self.word(2 + u64::from(*bool)),
            Value::Int(int) => self.word(!*int as u64),
            Value::Char(char) => self.word((*char).into()),
            Value::Float(float) => self.floats(&[*float]),
            Value::Vector(vector) => self.floats(&vector.to_array()),
            Value::Text(text) => self.bytes(text.as_bytes()),
            Value::Node(node) => {
                let (tree, id) = (&vm.state().tree, id_of(*node));
                self.bytes(if tree.alive(id) { tree.name(id).as_bytes() } else { &[] });
            }
            Value::Array(_) => {
                self =
                    value.items().into_iter().flatten().fold(self, |digest, item| digest.contents(vm, &item));
                self.word(4);
            }
            Value::Map(_) => {
                for (key, item) in value.entries().into_iter().flatten() {
                    match key.as_text() {
                        Some(name) => self.bytes(name.as_bytes()),
                        None => self = self.contents(vm, &key.value()),
                    }
                    self = self.contents(vm, &item);
                }
                self.word(5);
            }
            Value::Other(_) => match value.as_opaque::<Color>().as_deref() {
                Some(color) => self.floats(&color.to_array()),
                None => self.bytes(vm.debug(value).as_bytes()),
            },
            Value::Unit => self.word(0),
            Value::Handle(_) | Value::Closure(_) | Value::Cell(_) => self.word(1),
        }
        self
    }

    /// Skips a tunable that still has its value from the files, so that a new value causes a desync only where it first
    /// affects the game.
    fn fields(&mut self, vm: &Vm, instance: &Instance, indices: &[usize]) {
        let overrides = instance.overrides();
        for &index in indices {
            let field = &instance.unit().fields[index];
            let given = || overrides.iter().rfind(|(name, _)| *name == field.name).map(|(_, value)| value);
            let first = field.tunable.as_ref().and_then(|_| given().or(field.default.get()));
            let with_it = self.value(vm, &instance.field(index));
            if first.is_none_or(|first| self.value(vm, first) != with_it) {
                *self = with_it;
            }
        }
    }
}

/// `fields_of` returns the indices of a script's fields that are hashed.
pub fn digest(vm: &Vm, mut fields_of: impl FnMut(&Unit) -> Vec<usize>) -> u32 {
    let mut field_cache = FxHashMap::<*const Unit, Vec<usize>>::default();
    let (state, mut digest) = (vm.state(), Digest::default());
    let (tree, time) = (&state.tree, &state.time);
    for word in [time.tick, time.paused.into(), state.quitting.into(), state.random.clone().next_u64()] {
        digest.word(word);
    }
    digest.floats(&[time.scale()]);
    for (key, value) in state.save.iter() {
        digest.bytes(key.as_bytes());
        digest.bytes(value);
    }
    for id in tree.walk(tree.top()).skip(1) {
        digest.word(tree.depth(id) as u64);
        digest.bytes(tree.name(id).as_bytes());
        PROPERTIES[tree.node_type(id) as usize]
            .iter()
            .for_each(|property| digest.plain(&property.get(tree, id)));
        if let Some(instance) = vm.instance(node_of(id)) {
            let unit: &Unit = instance.unit();
            digest.fields(vm, &instance, field_cache.entry(unit).or_insert_with(|| fields_of(unit)));
        }
    }
    digest.word(digest.0 >> 32);
    (digest.0 >> 32) as u32
}
