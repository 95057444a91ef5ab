//! Rhai made fast.
//!
//! A file is parsed by Rhai and [rewritten](rewrite) once into a small [tree](ir) in which every name
//! is resolved. That tree runs either on Rhai's [interpreter](interpret) or as [machine code](compile).
//! Both leave whatever is not plain arithmetic to [`operate`], which leaves what is not particular to
//! Hotfoot to Rhai's [library]. The host declares its functions in an [`Api`] and is seen through [`Host`].

pub mod api;
mod compile;
mod error;
mod host;
mod interpret;
pub mod ir;
mod library;
pub mod limits;
mod operate;
mod rewrite;
mod settled;
pub mod unit;
mod value;
mod vm;

pub use api::{Api, Native, Opaque, Param, Returned};
pub use error::{Error, Result, error_from_problem, error_with_help, explain, fatal};
pub use host::{Global, Host};
pub use rewrite::{Environment, Loaded, comment_above, wrong_argument_count};
pub use rhai::{ImmutableString as Text, Position};
pub use settled::Settled;
pub use unit::{FunctionRef, Unit};
pub use value::{Closure, Handle, HandleKind, Kind, Kinds, Node, Shared, Slot, Value};
pub use vm::{
    Execution, FunctionProfile, Hook, Instance, Options, Overrides, Replacements, Snapshot, Updates, Vm,
};
