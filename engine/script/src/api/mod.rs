//! The host's functions and properties. Each is declared once, with its types and help text; the
//! interpreter, the compiler, checks and the reference page all read that declaration.

mod adapter;
mod convert;
mod native;

use std::rc::Rc;

use rhai::{Engine, Position};
use rustc_hash::FxHashMap;

use crate::Text;
use crate::ir::{Callee, Member};
use crate::library::Library;
use crate::library::functions::{self, Builtin};
use crate::{Kinds, Result, Value, Vm};

pub use adapter::{IntoChanging, IntoNative};
pub use convert::{Opaque, Param, Returned, SharedOpaque};
pub use native::{Availability, Body, Intrinsic, Native, Parameter, Role};

pub struct Api {
    natives: Vec<Rc<Native>>,
    by_name: FxHashMap<Text, Vec<Rc<Native>>>,
    globals: Vec<DeclaredGlobal>,
    section: &'static str,
    availability: Availability,
    pub(crate) library: Library,
    /// Reads a text as the host's own type that the value has, such as a colour, if it is of such a type.
    pub read_like: fn(&Value, &str) -> Option<Result<Value>>,
    /// Gives each property that is declared from here on its [`Native::hideable_on`], by its name.
    pub hideable_on: fn(&str) -> u64,
}

/// What a name means in every script, unless a local hides it.
#[derive(Clone)]
pub enum Global {
    Constant(Value),
    Node,
}

pub struct DeclaredGlobal {
    pub name: &'static str,
    pub help: &'static str,
    pub meaning: Global,
}

impl Api {
    /// With nothing declared.
    pub(crate) fn over(library: Library) -> Self {
        Self {
            natives: Vec::new(),
            by_name: FxHashMap::default(),
            globals: Vec::new(),
            section: "",
            availability: Availability::Constants,
            library,
            read_like: |_, _| None,
            hideable_on: |_| 0,
        }
    }

    /// Sets the heading under which the next declarations are listed, and where they may be called.
    pub fn section(&mut self, heading: &'static str, availability: Availability) {
        self.section = heading;
        self.availability = availability;
    }

    /// Declares `name(a, b)`, or the method `owner.name(a, b)`, whose receiver is the first parameter.
    pub fn function<Args>(&mut self, signature: &str, help: &str, body: impl IntoNative<Args>) {
        self.declare(body.into_native(Role::Function, signature, help));
    }

    /// Declares a method that changes its receiver in place, as `push` does.
    pub fn changing<Args>(&mut self, signature: &str, help: &str, body: impl IntoChanging<Args>) {
        self.declare(body.into_changing(signature, help));
    }

    /// Declares a function that takes any number of arguments after a first one of `first`.
    pub fn variadic(
        &mut self,
        signature: &str,
        help: &str,
        first: Kinds,
        body: fn(&Vm, &mut [Value]) -> Result<Value>,
    ) {
        self.declare(Native::variadic(signature, help, first, body));
    }

    /// Declares reading `owner.name`.
    pub fn getter<Args>(&mut self, signature: &str, help: &str, body: impl IntoNative<Args>) {
        self.declare(body.into_native(Role::Getter, signature, help));
    }

    /// Declares assigning to `owner.name`. Its getter has the help text.
    pub fn setter<Args>(&mut self, signature: &str, body: impl IntoNative<Args>) {
        self.declare(body.into_native(Role::Setter, signature, ""));
    }

    /// Declares `owner.name` as one number of a value of the host's own type, such as a colour's `r`.
    pub fn component<T: Clone + 'static>(&mut self, signature: &str, help: &str, part: fn(&mut T) -> &mut f64)
    where
        Opaque<T>: Param,
    {
        let name = signature.rsplit('.').next().unwrap_or(signature);
        self.getter(signature, help, move |_: &Vm, mut value: Opaque<T>| *part(&mut value.0));
        let engine = self.engine();
        engine.register_get(name, move |value: &mut T| *part(value));
        engine.register_set(name, move |value: &mut T, number: f64| *part(value) = number);
        engine.register_set(name, move |value: &mut T, number: i64| *part(value) = number as f64);
    }

    pub fn declare(&mut self, mut native: Native) {
        native.section = self.section;
        native.availability = self.availability;
        native.hideable_on = native.node_types & (self.hideable_on)(&native.name);
        let native = Rc::new(native);
        self.by_name.entry(native.name.clone()).or_default().push(native.clone());
        self.natives.push(native);
    }

    pub fn global(&mut self, name: &'static str, help: &'static str, meaning: Global) {
        self.globals.push(DeclaredGlobal { name, help, meaning });
    }

    /// For the name, operators and `to_string` of a type of the host's own, which Rhai's library looks up.
    /// Arithmetic on such a type gives that type again.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.library.engine
    }

    /// In the order of declaration.
    pub fn natives(&self) -> impl Iterator<Item = &Rc<Native>> {
        self.natives.iter()
    }

    pub fn named(&self, name: &str, role: Role) -> impl Iterator<Item = &Rc<Native>> {
        self.by_name.get(name).into_iter().flatten().filter(move |native| native.role == role)
    }

    pub fn globals(&self) -> &[DeclaredGlobal] {
        &self.globals
    }

    /// The numbers of arguments that Rhai's library takes under that name. A getter is `get$name`.
    pub fn library_arities(&self, name: &str) -> &[usize] {
        self.library.arities(name)
    }

    /// The kinds of argument that each of the library's functions of that name may take.
    pub fn library_signatures(&self, name: &str) -> &[Vec<Kinds>] {
        self.library.signatures.named(name)
    }

    /// Whether a script can have a variable of that name, which it cannot for a keyword.
    pub fn is_name(&self, word: &str) -> bool {
        word != "this" && self.library.parse(&format!("let {word} = 0;")).is_ok()
    }

    /// The names of all functions, the library's included.
    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        let natives = self.natives().filter(|native| native.role == Role::Function);
        natives.map(|native| native.name.as_str()).chain(self.library.names())
    }

    pub(crate) fn member(&self, name: &str, position: Position) -> Member {
        let name = &Text::interned(name);
        let setter_for = |getter: &Rc<Native>| {
            self.named(name, Role::Setter)
                .find(|it| it.owner == getter.owner && it.node_types == getter.node_types)
                .cloned()
        };
        Member {
            name: name.clone(),
            position,
            axis: ["x", "y"].iter().position(|axis| name == axis),
            getters: self.named(name, Role::Getter).cloned().collect(),
            setters: self.named(name, Role::Getter).map(setter_for).collect(),
            key: Value::Text(name.clone()),
            slot: Default::default(),
            field: Default::default(),
        }
    }

    /// `arguments` counts a method's receiver.
    pub(crate) fn callee(&self, name: &str, arguments: usize, is_method: bool, in_test: bool) -> Callee {
        let name = &Text::interned(name);
        let natives: Vec<_> = self
            .named(name, Role::Function)
            .filter(|native| {
                native.takes(arguments) && (in_test || native.availability != Availability::Tests)
            })
            .cloned()
            .collect();
        let in_library = self.library.arities(name).contains(&arguments);
        // A name that nobody has declared may be a map's closure, which changes the map as `this`.
        let undeclared = is_method && natives.is_empty() && !in_library;
        let changes_in_library = in_library && functions::changes_first_argument(name);
        let changes_in_host = natives.iter().any(|native| native.changes_receiver);
        Callee {
            name: name.clone(),
            may_change_receiver: undeclared || changes_in_library || changes_in_host,
            changes_in_host,
            changes_in_library,
            takes_callback: functions::takes_callback(name),
            builtin: Builtin::named(name).filter(|_| in_library),
            key: Value::Text(name.clone()),
            natives,
            in_library,
            is_method,
            function: Default::default(),
        }
    }
}
