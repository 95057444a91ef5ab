//! The declaration of one of the host's functions or properties.

use std::any::Any;

use super::convert::Param;
use crate::Text;
use crate::{Kind, Kinds, Result, Value, Vm};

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
    /// Anywhere too, but it reads the project's files, which may change.
    Files,
    Game,
    Tests,
}

/// One of the host's functions or property accessors.
pub struct Native {
    pub name: Text,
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
    /// Whether it leaves its receiver, changed, among the arguments.
    pub changes_receiver: bool,
    pub returns: Kinds,
    pub returns_name: String,
    /// For a member of nodes, a bit for each node type that has it.
    pub node_types: u64,
    /// For a property, those of the types on which a field or child of its name comes before it.
    pub hideable_on: u64,
    /// Whether it is a property that even a freed node has.
    pub outlives_node: bool,
    /// For a vector property that does not read as it was assigned, a getter of what was. Assigning one
    /// component leaves the other as that has it.
    pub as_assigned: Option<Box<Native>>,
    pub intrinsic: Option<Intrinsic>,
    pub body: Body,
}

/// A function that the compiler does without going through the host's declaration.
#[derive(Clone, Copy)]
pub enum Intrinsic {
    Unary(extern "C" fn(f64) -> f64),
    /// Smoothing takes it of the same number on every node and in every tick.
    Exp,
    Floor,
    Ceiling,
    Clamp,
    Lerp,
    /// They are worked out together.
    Sin,
    Cos,
    Vector,
    Sqrt,
    Abs,
    Min,
    Max,
    ToFloat,
    ToInt,
    Length,
    LengthSquared,
    Distance,
    DistanceSquared,
    Direction,
    Dot,
    Normalized,
}

pub struct Parameter {
    pub name: String,
    pub type_name: String,
    pub kinds: Kinds,
    /// A further test, where the kind alone does not decide.
    pub refine: Option<fn(&Value) -> bool>,
    /// Its type's [`Param::ANNOTATION`].
    pub annotation: Option<&'static dyn Any>,
}

impl Parameter {
    pub(super) fn of<P: Param>() -> Self {
        Self {
            name: String::new(),
            type_name: P::name(),
            kinds: P::KINDS,
            refine: P::REFINE,
            annotation: P::ANNOTATION,
        }
    }

    #[inline]
    pub fn accepts(&self, value: &Value) -> bool {
        self.kinds.contains(value.kind()) && self.refine.is_none_or(|refine| refine(value))
    }
}

impl Native {
    pub(super) fn new(
        role: Role,
        signature: &str,
        help: &str,
        mut parameters: Vec<Parameter>,
        body: Body,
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
            changes_receiver: false,
            returns: Kinds::ANY,
            returns_name: "any".to_owned(),
            hideable_on: 0,
            outlives_node: false,
            as_assigned: None,
            intrinsic: None,
            body,
        }
    }

    pub fn variadic(
        signature: &str,
        help: &str,
        first: Kinds,
        body: fn(&Vm, &mut [Value]) -> Result<Value>,
    ) -> Self {
        let fixed = signature.matches([',', '.']).count();
        let mut parameters: Vec<_> = (0..fixed).map(|_| Parameter::of::<Value>()).collect();
        parameters[0].kinds = first;
        let body = move |vm: &Vm, arguments: &mut [Value], result: &mut Value| {
            body(vm, arguments).map(|value| result.fill(value))
        };
        Self { variadic: true, ..Self::new(Role::Function, signature, help, parameters, Box::new(body)) }
    }

    #[inline(always)]
    pub fn call(&self, vm: &Vm, arguments: &mut [Value]) -> Result<Value> {
        Value::written_by(|result| (self.body)(vm, arguments, result))
    }

    pub fn is_allowed_in_constants(&self) -> bool {
        matches!(self.availability, Availability::Constants | Availability::Files)
    }

    /// Whether it depends on its arguments alone, changes nothing, and runs no script.
    pub fn is_pure(&self) -> bool {
        let calls_back = self.parameters.iter().any(|parameter| parameter.kinds.is_only(Kind::Closure));
        self.availability == Availability::Constants && !self.changes_receiver && !calls_back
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

    /// Whether nodes of that type have it, and nothing of theirs can hide it.
    #[inline]
    pub fn is_reserved_on(&self, node_type: u32) -> bool {
        (self.node_types & !self.hideable_on) >> node_type & 1 != 0
    }

    #[inline]
    pub fn accepts(&self, arguments: &[Value]) -> bool {
        self.parameters.iter().zip(arguments).all(|(parameter, argument)| parameter.accepts(argument))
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

/// It takes the arguments, which [`Native::accepts`], and writes its result over the last parameter, which is `()`.
pub type Body = Box<dyn Fn(&Vm, &mut [Value], &mut Value) -> Result<()>>;
