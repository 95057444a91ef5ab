//! Rhai's language, on values and an interpreter of our own.
//!
//! A file is parsed by Rhai and [rewritten](rewrite) once into a small [tree](ir) in which every name is resolved. At a
//! function's first call that is lowered to [`bytecode`], which the [interpreter](interpret) runs. A [`Platform`] may
//! bring a compiler for the same instructions. Both leave all but the common cases to [`operate`], which leaves what is
//! cold to Rhai's [library]. The host declares its functions in an [`Api`] and is seen through [`Host`].
//!
//! Each layer uses only itself and those before it:
//!
//! | Layer | Modules |
//! |---|---|
//! | Ground | [`limits`], [`error`], [`lexer`] |
//! | Data | [`value`], [`explain`](mod@explain), [`host`], [`library`], [`ir`], [`unit`](mod@unit), [`api`], [`bytecode`], [`vm`] |
//! | Rewriting | [`rewrite`] |
//! | Running | [`operate`], [`interpret`], [`run`] |
//! | Whole files | [`builtins`], [`load`], [`reload`] |
//!
//! The data refers to itself, as a closure is a value that holds its code, which holds values and the
//! host's functions, which take the VM. Running does too, as a function's operations call functions.

pub mod api;
mod builtins;
pub mod bytecode;
mod error;
mod explain;
mod host;
pub mod interpret;
pub mod ir;
pub mod lexer;
mod library;
pub mod limits;
mod load;
pub mod operate;
mod reload;
mod rewrite;
mod run;
pub mod unit;
mod value;
pub mod vm;

pub use api::{Api, Global, Native, Opaque, Param, Returned, SharedOpaque};
pub use error::{
    Error, Result, at as error_at, error_from_panic, error_from_problem, error_with_help, fatal,
    wrong_argument_count,
};
pub use explain::{FORMAT_BY_PERCENT, RANGE_HELP, explain};
pub use host::Host;
pub use load::Loaded;
pub use reload::{Migration, Replacements};
pub use rewrite::{Environment, comment_above, syntax_errors};
pub use rhai::Position;
pub use unit::{FunctionRef, Hook, Unit};
pub use value::{
    Array, Closure, Handle, HandleKind, Key, Kind, Kinds, Map, Node, Settled, Shape, Slot, Text, Value,
    offsets,
};
pub use vm::{
    Coroutine, Execution, FunctionProfile, Instance, Options, Overrides, Platform, Progress, Snapshot, Vm,
};
