//! A loaded script file: its fields, constants and functions.

mod hook;
mod inheritance;

use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use hotfoot_problem::{Place, Source};
use rhai::Position;
use rustc_hash::FxHashMap;

use crate::Text;
use crate::ir::{Constant, Expr, Local, LocalId};
use crate::{Settled, Value};

pub use hook::Hook;

pub struct Unit {
    /// Never 0, and never used again.
    pub(crate) id: u64,
    pub source: Source,
    /// The script that it `extends`.
    pub base: Option<Rc<Unit>>,
    /// With its base, as `base`.
    pub imports: Vec<(Text, Rc<Unit>)>,
    /// Its own, each with the function that computes it.
    pub constants: Vec<(Rc<Constant>, usize)>,
    /// Its base's come first.
    pub fields: Vec<Field>,
    /// Named functions, then initializers and closures.
    pub functions: Vec<Function>,
    /// The named functions and initializers that it has from its bases. Their indices follow those of `functions`.
    pub(crate) inherited: Vec<FunctionRef>,
    pub(crate) has_node_paths: bool,
    /// The keys under which it or a module of its writes closures into maps.
    pub(crate) closure_keys: Vec<rhai::ImmutableString>,
    pub(crate) field_indices: FxHashMap<Text, usize>,
    pub(crate) function_indices: FxHashMap<Text, Vec<usize>>,
    pub(crate) hooks: [Option<usize>; Hook::ALL.len()],
    /// The newest version of the file, once this one has been replaced.
    pub(crate) replacement: RefCell<Option<Rc<Unit>>>,
}

/// A top-level `let`.
pub struct Field {
    pub name: Text,
    pub position: Position,
    /// The function that computes its first value.
    pub initializer: usize,
    /// Set when that value is the same for every node, as a tunable's always is.
    pub default: Settled,
    pub tunable: Option<Tunable>,
}

/// What an `export let` adds to a field.
#[derive(Clone)]
pub struct Tunable {
    /// The comment above it.
    pub help: String,
    /// The functions that compute the arguments of `tunable` after the default.
    pub(crate) limit_functions: Vec<usize>,
    pub limits: OnceCell<Limits>,
    pub names: Option<Referent>,
}

/// What the strings of a tunable name, when its default is a `node_path(…)`, a `file(…)` or an array of one of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Node,
    File,
}

impl Field {
    pub fn names(&self) -> Option<Referent> {
        self.tunable.as_ref()?.names
    }
}

#[derive(Clone)]
pub enum Limits {
    None,
    Range(f64, f64),
    Choices(Vec<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Named,
    /// Of a field or a constant.
    Initializer,
    Closure,
}

pub struct Function {
    /// For an initializer, its field's. For a closure, that of the function around it.
    pub name: Text,
    pub role: Role,
    pub position: Position,
    pub locals: Vec<Local>,
    /// A closure's `this`, which its caller may bind to something else than the node.
    pub this: Option<LocalId>,
    pub captures: Vec<LocalId>,
    pub parameters: Vec<LocalId>,
    pub body: Expr,
    /// Whether it has an `await`, and so gives a task.
    pub waits: bool,
    /// For a closure, a hash of the names around it: the calls that take it with their receivers and strings,
    /// and the keys and variables that hold it.
    pub(crate) context: u64,
    pub(crate) fingerprint: OnceCell<Fingerprint>,
    pub(crate) live: Rc<()>,
    /// The code that closures made from this one run since a reload, and which capture each of its own is.
    pub(crate) successor: RefCell<Option<(FunctionRef, Rc<[usize]>)>>,
}

/// What a function says, apart from layout and comments.
#[derive(Clone, Default)]
pub(crate) struct Fingerprint {
    pub code: u64,
    /// For an initializer, the values of the constants that it uses.
    pub constants: u64,
    /// For an initializer, the members of `this` that it uses.
    pub fields: Vec<Text>,
}

impl Function {
    /// The locals that a caller fills, in order.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = LocalId> {
        self.this.iter().chain(&self.captures).chain(&self.parameters).copied()
    }

    /// As a call stack shows it.
    pub fn title(&self) -> String {
        match self.role {
            Role::Named => format!("`{}`", self.name),
            Role::Initializer => format!("the initializer of `{}`", self.name),
            Role::Closure => format!("a closure in `{}`", self.name),
        }
    }
}

impl Unit {
    pub(crate) fn empty() -> Self {
        Self {
            id: u64::MAX,
            source: Source::new("", ""),
            base: None,
            imports: Vec::new(),
            constants: Vec::new(),
            fields: Vec::new(),
            functions: Vec::new(),
            inherited: Vec::new(),
            has_node_paths: false,
            closure_keys: Vec::new(),
            field_indices: FxHashMap::default(),
            function_indices: FxHashMap::default(),
            hooks: Default::default(),
            replacement: RefCell::new(None),
        }
    }

    pub(crate) fn newest(self: &Rc<Self>) -> Rc<Self> {
        self.replacement.borrow().as_ref().unwrap_or(self).clone()
    }

    pub fn path(&self) -> &str {
        self.source.path()
    }

    pub fn place(&self, position: Position) -> Place {
        place_of(&self.source, position)
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.field_indices.get(name).copied()
    }

    /// As above, unless reading it means following a path to a node.
    pub(crate) fn plain_field(&self, name: &str) -> Option<usize> {
        self.field(name).filter(|&index| self.fields[index].names() != Some(Referent::Node))
    }

    /// Every named function of that name.
    pub fn overloads(&self, name: &str) -> impl Iterator<Item = (usize, &Function)> {
        self.function_indices.get(name).into_iter().flatten().map(|&index| (index, self.definition(index)))
    }

    pub fn function(&self, name: &str, arguments: usize) -> Option<usize> {
        self.overloads(name)
            .find(|(_, function)| function.parameters.len() == arguments)
            .map(|(index, _)| index)
    }

    /// The cure for calling it as this script's own, if a module that it imports has that function.
    pub fn help_for_module_function(&self, name: &str) -> Option<String> {
        let (module, (_, function)) =
            self.imports.iter().find_map(|(module, unit)| Some((module, unit.overloads(name).next()?)))?;
        let given: Vec<_> = (b'a'..=b'z')
            .take(function.parameters.len())
            .map(|letter| char::from(letter).to_string())
            .collect();
        let call = format!("{name}({})", given.join(", "));
        Some(format!(
            "a module's function is not a method of the node: add `fn {call} {{ {module}::{call} }}` to {}",
            self.path()
        ))
    }

    /// In file order, and then the inherited ones.
    pub fn named_functions(&self) -> impl Iterator<Item = (usize, &Function)> {
        let all = self.functions.iter().chain(self.inherited.iter().map(Deref::deref));
        all.enumerate().filter(|(_, function)| function.role == Role::Named)
    }

    #[inline]
    pub fn hook(&self, hook: Hook) -> Option<usize> {
        self.hooks[hook as usize]
    }
}

pub(crate) fn place_of(source: &Source, position: Position) -> Place {
    source.word_at(position.line().unwrap_or(1), position.position().unwrap_or(1))
}

/// A function, with the unit that keeps it alive.
#[derive(Clone)]
pub struct FunctionRef {
    pub unit: Rc<Unit>,
    pub index: usize,
}

impl FunctionRef {
    /// The code that its closures run now and, if that is newer, which capture each of its own is.
    #[inline]
    pub(crate) fn newest(&self) -> (Self, Option<Rc<[usize]>>) {
        match &*self.successor.borrow() {
            Some((function, order)) => (function.clone(), Some(order.clone())),
            None => (self.clone(), None),
        }
    }
}

impl Deref for FunctionRef {
    type Target = Function;

    #[inline]
    fn deref(&self) -> &Function {
        &self.unit.functions[self.index]
    }
}
