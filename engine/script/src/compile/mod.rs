//! Rewritten functions to machine code, through Cranelift.
//!
//! A function is compiled for one script on one type of node and for the kinds of its arguments: a
//! [`Version`]. Small values whose kind is certain live in registers, and all others in [`Slot`]s. Where a
//! kind is only likely, the code tests it, and leaves every other case and every error to
//! [`operate`](crate::operate).
//!
//! | Job | Module |
//! |---|---|
//! | When to compile, and owning the code | `version`, `jit` |
//! | What is known of a value, and where it is | `types`, `liveness`, `operand`, `emitter`, `branching` |
//! | One kind of expression each | `control`, `loops`, `arithmetic`, `calls`, `reads`, `writes`, `items` |
//! | What machine code calls, and reads of Rust's memory | `boundary`, `shortcuts`, `stack`, `layout` |
//!
//! [`Slot`]: crate::Slot

mod arithmetic;
mod boundary;
mod branching;
mod calls;
mod control;
mod emitter;
mod items;
mod jit;
mod layout;
mod liveness;
mod loops;
mod names;
mod operand;
mod reads;
mod shortcuts;
mod stack;
mod types;
mod version;
mod writes;

pub(crate) use boundary::{NativeEntry, NodeEntry, native_entry, node_entry};
pub(crate) use jit::Compiler;
pub(crate) use stack::ValueStack;
pub(crate) use version::Version;
