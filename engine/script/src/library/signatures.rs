//! The kinds of argument that Rhai's library takes, for checks.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, Map};
use rustc_hash::FxHashMap;

use crate::{Closure, Handle, Kind, Kinds, Node};

pub(crate) struct Signatures(FxHashMap<ImmutableString, Vec<Vec<Kinds>>>);

impl Signatures {
    pub fn of(engine: &Engine, is_offered: impl Fn(&str) -> bool) -> Self {
        let describe = |info: rhai::FuncInfo| {
            let name = info.metadata.name.as_str();
            let kinds = || info.metadata.param_types.iter().map(|&id| kinds_of(id)).collect::<Vec<_>>();
            (is_offered(name) && name.starts_with(char::is_alphabetic)).then(|| (name.into(), kinds()))
        };
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for (name, mut signature) in engine.collect_fn_metadata(None, describe, true) {
            // Our maps have more kinds of key than Rhai's.
            if let ("contains" | "get" | "set" | "remove", [map, key, ..]) =
                (ImmutableString::as_str(&name), &mut signature[..])
                && map.is_only(Kind::Map)
            {
                *key = key.with(Kind::Int).with(Kind::Vector);
            }
            all.entry(name).or_default().push(signature);
        }
        Self(all)
    }

    pub fn named(&self, name: &str) -> &[Vec<Kinds>] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

fn kinds_of(id: TypeId) -> Kinds {
    let known = [
        (TypeId::of::<Dynamic>(), Kinds::ANY),
        (TypeId::of::<()>(), Kind::Unit.only()),
        (TypeId::of::<bool>(), Kind::Bool.only()),
        (TypeId::of::<i64>(), Kind::Int.only()),
        (TypeId::of::<f64>(), Kinds::NUMBER),
        (TypeId::of::<char>(), Kind::Char.only()),
        (TypeId::of::<ImmutableString>(), Kind::Text.only()),
        (TypeId::of::<Array>(), Kind::Array.only()),
        (TypeId::of::<Map>(), Kind::Map.only()),
        (TypeId::of::<FnPtr>(), Kind::Closure.only()),
        (TypeId::of::<Rc<Closure>>(), Kind::Closure.only()),
        (TypeId::of::<Node>(), Kind::Node.only()),
        (TypeId::of::<Handle>(), Kind::Handle.only()),
    ];
    known.iter().find(|(known, _)| *known == id).map_or(Kind::Other.only(), |&(_, kinds)| kinds)
}
