use std::marker::PhantomData;

use glam::DVec2;
use rhai::ImmutableString;

use super::{Intrinsic, Param, Returned};
use crate::compile::{NativeEntry, NodeEntry, native_entry, node_entry};
use crate::{Kind, Kinds, Node, Result, Slot, Value, Vm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Function,
    Getter,
    Setter,
}

/// Where a function may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    /// Anywhere, even for a constant, because it depends on its arguments alone.
    Constants,
    Game,
    Tests,
}

/// One of the host's functions or property accessors.
pub struct Native {
    pub name: ImmutableString,
    /// What it is written after, as in `input.pressed`. Empty where it stands alone.
    pub owner: String,
    pub role: Role,
    pub help: String,
    pub section: &'static str,
    pub availability: Availability,
    /// With the receiver first, where it has an owner.
    pub parameters: Vec<Parameter>,
    /// Whether any number of arguments may follow those parameters.
    pub variadic: bool,
    pub returns: Kinds,
    pub returns_name: String,
    /// For a member of nodes, a bit for each node type that has it.
    pub node_types: u64,
    /// Whether it is a property that even a freed node has.
    pub outlives_node: bool,
    pub(crate) intrinsic: Option<Intrinsic>,
    pub(crate) body: Box<dyn Body>,
}

pub struct Parameter {
    pub name: String,
    pub type_name: String,
    pub kinds: Kinds,
    /// A further test, where the kind alone does not decide.
    pub(crate) refine: Option<fn(&Value) -> bool>,
}

impl Parameter {
    fn of<P: Param>() -> Self {
        Self { name: String::new(), type_name: P::name(), kinds: P::KINDS, refine: P::REFINE }
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.kinds.contains(value.kind()) && self.refine.is_none_or(|refine| refine(value))
    }
}

impl Native {
    fn new(
        role: Role,
        signature: &str,
        help: &str,
        mut parameters: Vec<Parameter>,
        body: Box<dyn Body>,
    ) -> Self {
        let (path, list) = signature.split_once('(').unwrap_or((signature, "value"));
        let (owner, name) = path.rsplit_once('.').unwrap_or(("", path));
        let names =
            [owner].into_iter().chain(list.trim_end_matches(')').split(", ")).filter(|name| !name.is_empty());
        for (parameter, name) in parameters.iter_mut().zip(names) {
            parameter.name = name.to_owned();
        }
        assert!(parameters.iter().all(|parameter| !parameter.name.is_empty()), "{signature} lacks a name");
        Self {
            name: name.into(),
            owner: owner.to_owned(),
            role,
            help: help.to_owned(),
            section: "",
            availability: Availability::Game,
            node_types: if owner.is_empty() || parameters[0].kinds != Kind::Node.only() {
                0
            } else {
                u64::MAX
            },
            parameters,
            variadic: false,
            returns: Kinds::ANY,
            returns_name: "any".to_owned(),
            outlives_node: false,
            intrinsic: None,
            body,
        }
    }

    pub(super) fn variadic(
        signature: &str,
        help: &str,
        first: Kinds,
        body: fn(&Vm, &[Slot]) -> Result<Value>,
    ) -> Self {
        let fixed = signature.matches([',', '.']).count();
        let mut parameters: Vec<_> = (0..fixed).map(|_| Parameter::of::<Value>()).collect();
        parameters[0].kinds = first;
        Self { variadic: true, ..Self::new(Role::Function, signature, help, parameters, Box::new(body)) }
    }

    /// Whether it takes that many arguments, counting a receiver.
    pub fn takes(&self, arguments: usize) -> bool {
        arguments == self.parameters.len() || (self.variadic && arguments > self.parameters.len())
    }

    /// Whether it is a member of nodes of that type.
    #[inline]
    pub fn is_on_node(&self, node_type: u32) -> bool {
        self.node_types >> node_type & 1 != 0
    }

    #[inline]
    pub(crate) fn accepts(&self, arguments: &[Slot]) -> bool {
        self.parameters.iter().zip(arguments).all(|(parameter, argument)| {
            parameter.kinds.contains(argument.kind())
                && parameter.refine.is_none_or(|refine| refine(&argument.get()))
        })
    }

    /// As the reference shows it: `input.axis(negative: string, positive: string)`.
    pub fn signature(&self) -> String {
        let dot = if self.owner.is_empty() { "" } else { "." };
        let name = format!("{}{dot}{}", self.owner, self.name);
        if self.role != Role::Function {
            return name;
        }
        let shown =
            self.parameters.iter().skip(dot.len()).map(|parameter| match parameter.type_name.as_str() {
                "any" => parameter.name.clone(),
                type_name => format!("{}: {type_name}", parameter.name),
            });
        let shown: Vec<_> = shown.chain(self.variadic.then(|| "…".to_owned())).collect();
        format!("{name}({})", shown.join(", "))
    }
}

pub(crate) trait Body {
    /// Takes the arguments, which [`Native::accepts`].
    fn call(&self, vm: &Vm, arguments: &[Slot]) -> Result<Value>;

    /// The way in for machine code, made for this very function.
    fn entry(&self) -> Option<NativeEntry> {
        None
    }

    /// A quicker one, where it takes a node and at most a vector, as the most used properties do.
    fn node_entry(&self) -> Option<NodeEntry> {
        None
    }
}

impl Body for fn(&Vm, &[Slot]) -> Result<Value> {
    fn call(&self, vm: &Vm, arguments: &[Slot]) -> Result<Value> {
        self(vm, arguments)
    }
}

/// A body whose types are known when Hotfoot is built.
pub(crate) trait Typed: Body {
    const ARITY: usize;

    /// Only where it has a [`Body::node_entry`].
    fn call_on_node(&self, vm: &Vm, node: Node, vector: DVec2) -> Result<Value>;
}

/// A Rust function that takes the [`Vm`] and then [`Param`]s, and gives a [`Returned`].
pub trait IntoNative<Args> {
    fn into_native(self, role: Role, signature: &str, help: &str) -> Native;
}

struct Adapter<F, Args>(F, PhantomData<Args>);

const fn is_node_and_vector(parameters: &[Kinds]) -> bool {
    match parameters {
        [node] => node.is_only(Kind::Node),
        [node, vector] => node.is_only(Kind::Node) && vector.is_only(Kind::Vector),
        _ => false,
    }
}

#[inline(always)]
fn take<P: Param>(argument: Value) -> Result<P> {
    Ok(P::from_value(argument).ok_or("a wrong argument got through")?)
}

macro_rules! adapt {
    ($count:literal $($param:ident $index:tt)*) => {
        impl<F, R: Returned, $($param: Param),*> Body for Adapter<F, (R, $($param,)*)>
        where
            F: Fn(&Vm, $($param),*) -> R,
        {
            #[inline(always)]
            fn call(&self, vm: &Vm, _arguments: &[Slot]) -> Result<Value> {
                (self.0)(vm, $(take::<$param>(_arguments[$index].take())?),*).into_result()
            }

            fn entry(&self) -> Option<NativeEntry> {
                Some(native_entry::<Self>)
            }

            fn node_entry(&self) -> Option<NodeEntry> {
                if const { is_node_and_vector(&[$($param::KINDS),*]) } { Some(node_entry::<Self>) } else { None }
            }
        }

        impl<F, R: Returned, $($param: Param),*> Typed for Adapter<F, (R, $($param,)*)>
        where
            F: Fn(&Vm, $($param),*) -> R,
        {
            const ARITY: usize = $count;

            #[inline(always)]
            fn call_on_node(&self, vm: &Vm, _node: Node, _vector: DVec2) -> Result<Value> {
                (self.0)(vm, $(take::<$param>(if $index == 0 { Value::Node(_node) } else { Value::Vector(_vector) })?),*)
                    .into_result()
            }
        }

        impl<F, R: Returned, $($param: Param),*> IntoNative<(R, $($param,)*)> for F
        where
            F: Fn(&Vm, $($param),*) -> R + 'static,
        {
            fn into_native(self, role: Role, signature: &str, help: &str) -> Native {
                let body = Box::new(Adapter::<F, (R, $($param,)*)>(self, PhantomData));
                let native = Native::new(role, signature, help, vec![$(Parameter::of::<$param>()),*], body);
                Native { returns: R::KINDS, returns_name: R::name(), ..native }
            }
        }
    };
}

adapt!(0);
adapt!(1 A 0);
adapt!(2 A 0 B 1);
adapt!(3 A 0 B 1 C 2);
adapt!(4 A 0 B 1 C 2 D 3);
adapt!(5 A 0 B 1 C 2 D 3 E 4);
adapt!(6 A 0 B 1 C 2 D 3 E 4 G 5);
