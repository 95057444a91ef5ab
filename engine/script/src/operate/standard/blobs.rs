//! Functions that read a part of a blob. Rhai's own take it by `&mut`, for which a shared one would be copied whole.

use rhai::Dynamic;

use super::{stretch, stretch_or_tail};
use crate::ir::Callee;
use crate::library::functions::Builtin;
use crate::value::index_within;
use crate::{Result, Value, Vm};

/// `None` leaves the call to Rhai.
pub(super) fn call(
    vm: &Vm,
    callee: &Callee,
    builtin: Builtin,
    blob: &[u8],
    arguments: &[Value],
) -> Result<Option<Value>> {
    Ok(Some(match (builtin, arguments) {
        (Builtin::Contains, &[Value::Int(byte)]) => Value::Bool(blob.contains(&(byte as u8))),
        (Builtin::Get, &[Value::Int(index)]) => {
            Value::Int(index_within(blob.len(), index).map_or(0, |at| blob[at].into()))
        }
        (Builtin::Extract, _) if let Some(stretch) = stretch_or_tail(blob.len(), arguments) => {
            Dynamic::from_blob(blob[stretch].to_vec()).into()
        }
        (Builtin::ParseBytes, _) if let Some(stretch) = stretch(blob.len(), arguments) => {
            let mut bytes =
                Dynamic::from_blob(blob[stretch].iter().take(size_of::<i64>()).copied().collect());
            vm.call_library(&callee.name, &mut [&mut bytes, &mut 0_i64.into(), &mut i64::MAX.into()])?.into()
        }
        _ => return Ok(None),
    }))
}
