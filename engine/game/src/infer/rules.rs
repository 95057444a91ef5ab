//! The types that the engine's and the library's members, functions and hooks give.

use std::rc::Rc;

use hotfoot_script::api::Role;
use hotfoot_script::{Api, Hook, Kind, Native};
use hotfoot_world::{NodeType, project_path};

use super::known::{Detail, Known};
use super::nodes::Nodes;
use crate::project::attachments::Spot;

impl Known {
    /// What the engine passes to the hook.
    pub fn given_to(hook: Hook) -> Self {
        match hook {
            Hook::Draw => Self::with(Kind::Handle, Detail::Handle("canvas".into())),
            Hook::Update => Self::of(Kind::Float.only()),
            _ => Self::anything(),
        }
    }

    /// The nodes that it may be, if it is a node.
    pub fn nodes(&self) -> Option<Rc<Nodes>> {
        match &self.detail {
            Detail::Nodes(nodes) => Some(nodes.clone()),
            _ => (self.kind() == Some(Kind::Node)).then(|| Rc::new(Nodes::any())),
        }
    }

    /// Whether the function or property can be written after it and a dot.
    pub fn offers(&self, native: &Native) -> bool {
        let is_on_type = match &self.detail {
            Detail::Nodes(nodes) => native.node_types == 0 || nodes.may_have(native),
            _ => true,
        };
        is_on_type && native.parameters.first().is_some_and(|first| self.may_fit(first))
    }

    /// What `.name` gives, if the engine or the library has such a property for it.
    pub fn property(&self, api: &Api, name: &str) -> Option<Self> {
        match (self.kind(), name) {
            (Some(Kind::Vector), "x" | "y") => Some(Self::of(Kind::Float.only())),
            (Some(Kind::Array | Kind::Text), "len") => Some(Self::of(Kind::Int.only())),
            _ => {
                let getters = api.named(name, Role::Getter).filter(|getter| self.offers(getter));
                getters.map(|getter| Self::returned_by(getter)).reduce(Self::or)
            }
        }
    }

    /// What a call gives. `natives` are the engine's functions that fit the arguments, of which a receiver is the first.
    pub fn of_call(name: &str, natives: &[&Rc<Native>], arguments: &[Self]) -> Self {
        let returned = Self::one_of(natives.iter().map(|native| Self::returned_by(native)));
        let gives_int = natives.iter().any(|native| native.returns == Kind::Int.only());
        match arguments.first().and_then(|first| first.picked_by(name)) {
            Some(picked) => picked,
            None if name == "len" => Self::of(Kind::Int.only()),
            None if name == "on" && !natives.is_empty() => Self::with(Kind::Handle, Detail::Listener),
            // Where a function has a version for integers, they give an integer.
            None if gives_int && arguments.iter().all(|it| it.is_whole) => {
                let details = arguments.iter().map(|it| it.detail.clone());
                let mut quotients = details.filter(|it| matches!(it, Detail::Truncated { .. }));
                let detail = quotients.next().filter(|_| matches!(name, "clamp" | "min" | "max"));
                Self { is_whole: true, detail: detail.unwrap_or(Detail::None), ..returned }
            }
            None => returned,
        }
    }
}

impl Nodes {
    /// The node that `add` makes of a type's name.
    pub fn added(type_name: &str) -> Option<Self> {
        let mut nodes = Self::default();
        nodes.add_stray(NodeType::from_name(type_name)?);
        Some(nodes)
    }

    /// The node that `instantiate` makes of a scene.
    pub fn instantiated(root: Rc<Spot>) -> Self {
        let mut nodes = Self::default();
        nodes.add(root);
        nodes
    }

    /// With the script that a new node's properties give it, if they do.
    pub fn with_properties(mut self, properties: &[(hotfoot_script::Text, Known)]) -> Self {
        if let Some((_, script)) = properties.iter().find(|(key, _)| key == "script") {
            let path = script.text().and_then(|path| project_path(path).ok());
            self.has_any_script = path.is_none();
            self.scripts = path.into_iter().map(Rc::from).collect();
        }
        self
    }
}
