//! What a suspended frame holds at each `await`, named so that it can be found in another version of the function.

use std::rc::Rc;

use super::Register;
use crate::ir::{Expr, Site};
use crate::{Text, Value};

pub struct AwaitPoint {
    pub pc: usize,
    pub(crate) site: Rc<Site>,
    /// The register that gets what the `await` gives.
    pub(crate) result: Register,
    pub(crate) saved: Vec<Saved>,
}

/// A register that has a value while the frame is suspended.
pub(crate) struct Saved {
    pub register: Register,
    pub holder: Holder,
    /// Whether the code that follows may read it.
    pub is_needed: bool,
}

/// What a register stands for.
#[derive(Clone, Default)]
pub(crate) enum Holder {
    #[default]
    Unknown,
    Variable {
        name: Text,
        is_cell: bool,
        /// What it is declared with, if that is constant.
        first: Option<Value>,
    },
    /// A closure's `this`.
    This,
    /// One of the registers of the `for` loop that has this variable.
    Iteration(Text, Register),
    /// The error of a `catch` block.
    Caught,
    /// The value of an expression that was worked out before the `await`.
    Temporary(Rc<Expr>),
}
