//! Rhai made fast.
//!
//! A file is parsed by Rhai and [rewritten](rewrite) once into a small [tree](ir) in which every name
//! is resolved. That tree runs either on Rhai's [interpreter](interpret) or as [machine code](compile).
//! Both leave whatever is not plain arithmetic to [`operate`], which leaves what is not particular to
//! Hotfoot to Rhai's [library]. The host declares its functions in an [`Api`] and is seen through [`Host`].
//!
//! Each layer uses only itself and those before it:
//!
//! | Layer | Modules |
//! |---|---|
//! | Ground | [`limits`], [`error`] |
//! | Data | [`value`], [`explain`](mod@explain), [`host`], [`library`], [`ir`], [`unit`](mod@unit), [`api`], [`vm`] |
//! | Rewriting | [`rewrite`] |
//! | Running | [`operate`], [`interpret`], [`compile`], [`run`] |
//! | Whole files | [`builtins`], [`load`], [`reload`] |
//!
//! The data refers to itself, as a closure is a value that holds its code, which holds values and the
//! host's functions, which take the VM. Running does too, as a function's operations call functions.

pub mod api;
mod builtins;
mod compile;
mod error;
mod explain;
mod host;
mod interpret;
pub mod ir;
mod library;
pub mod limits;
mod load;
mod operate;
mod reload;
mod rewrite;
mod run;
pub mod unit;
mod value;
mod vm;

pub use api::{Api, Global, Native, Opaque, Param, Returned};
pub use error::{Error, Result, error_from_problem, error_with_help, fatal, wrong_argument_count};
pub use explain::{FORMAT_BY_PERCENT, explain};
pub use host::Host;
pub use load::Loaded;
pub use reload::Replacements;
pub use rewrite::{Environment, comment_above, syntax_errors};
pub use rhai::{ImmutableString as Text, Position};
pub use run::Updates;
pub use unit::{FunctionRef, Hook, Unit};
pub use value::{Closure, Handle, HandleKind, Kind, Kinds, Node, Settled, Shared, Slot, Value};
pub use vm::{Execution, FunctionProfile, Instance, Options, Overrides, Snapshot, Vm};
