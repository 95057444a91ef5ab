//! The type checker's passes, and what they record.

use hotfoot_script::Text;
use hotfoot_script::ir::Site;
use rustc_hash::{FxHashMap, FxHashSet};

use super::uses::ValueOrigin;
use crate::infer::inferred_type::InferredType;
use crate::infer::variables::Write;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Uses only types that are certain. Only this pass reports errors.
    Certain,
    /// Assumes that fields and variables keep their initial types, and records the writes to them.
    Gather,
    /// Gives fields and variables every type that is written to them. New findings are warnings.
    Likely,
}

/// A variable, as the index of its function and its index among that function's locals.
pub(super) type VariableId = (usize, usize);

#[derive(Default)]
pub(super) struct DataFlow {
    pub fields: FxHashMap<Text, Vec<Write>>,
    pub variables: FxHashMap<VariableId, Vec<Write>>,
    /// The return types, by function index.
    pub results: FxHashMap<usize, InferredType>,
    pub parameters: FxHashMap<VariableId, InferredType>,
}

/// What type inference records for the lint in `lost_writes`.
#[derive(Default)]
pub(super) struct Copies {
    /// The operations that change their variable's own value.
    pub writes: FxHashSet<*const Site>,
    /// Closures that are passed to the engine as callbacks.
    pub callbacks: FxHashSet<usize>,
    /// Closures that an array method calls with each item.
    pub over_items: FxHashMap<usize, ValueOrigin>,
}
