//! The callbacks of `input.capture`.

use hotfoot_script::{Result, Value, Vm};

use super::signals::run_callback;
use crate::convert::id_of;
use crate::host::HostAccess;

/// Runs the callbacks whose press has been captured, even while the game is paused.
pub fn deliver(vm: &Vm) -> Result<()> {
    let take = || {
        let mut state = vm.state_mut();
        let (player, binding) = state.input.capture.take_captured()?;
        Some((
            state.captures.remove(&player).filter(|callback| state.tree.alive(id_of(callback.node()))),
            binding,
        ))
    };
    while let Some((callback, binding)) = take() {
        let binding = binding.map_or(Value::Unit, |binding| binding.to_string().as_str().into());
        callback.map_or(Ok(()), |callback| run_callback(vm, &callback, &[binding]))?;
    }
    Ok(())
}
