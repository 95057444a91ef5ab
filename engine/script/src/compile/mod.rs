//! Rewritten functions to machine code, through Cranelift.
//!
//! A function is compiled for one script on one type of node and for the kinds of its arguments: a
//! [`Version`]. Small values whose kind is certain live in registers, and all others in [`Slot`]s. Where a
//! kind is only likely, the code tests it, and leaves every other case and every error to
//! [`operate`](crate::operate).
//!
//! | Job | Module |
//! |---|---|
//! | The passes over a function | `jit` |
//! | What is known of a value, and where it is | `types`, `liveness`, `operand`, `emitter` |
//! | Moving values, and branching | `blocks`, `moves`, `branching` |
//! | One kind of expression each | `control`, `loops`, `arithmetic`, `calls`, `frames`, `reads`, `writes`, `items`, `names` |
//! | What machine code calls | `boundary`, `shortcuts` |
//!
//! [`Slot`]: crate::Slot
//! [`Version`]: crate::vm::Version

mod arithmetic;
mod blocks;
mod boundary;
mod branching;
mod calls;
mod control;
mod emitter;
mod frames;
mod items;
mod jit;
mod liveness;
mod loops;
mod moves;
mod names;
mod operand;
mod reads;
mod shortcuts;
mod types;
mod writes;

pub(crate) use jit::compile;
