//! The UI controls' part of a tick.

use hotfoot_script::{Result, Vm};

use super::signals;
use crate::convert::to_script;
use crate::host::HostAccess;
use crate::state::GameState;
use crate::state::tasks::listeners::SignalSource;
use crate::unknown::unknown_action;

/// Emits the signals for what the player has done to controls since the last tick.
pub fn advance(vm: &Vm) -> Result<()> {
    // Key repeat uses unscaled time, whatever `time.scale` is.
    let dt = 1.0 / f64::from(vm.project().settings.game.tick_rate);
    let signals = {
        let GameState { menus, tree, time, input, .. } = &mut *vm.state_mut();
        let signals = menus.advance(tree, dt, time.paused);
        menus.work_touch_controls(input, tree).map_err(|name| unknown_action(input.actions(), &name))?;
        signals
    };
    signals.into_iter().try_for_each(|signal| {
        let Some((id, name, value)) = signal.resolve(&vm.state().tree) else { return Ok(()) };
        let value = value.as_ref().map(to_script).transpose()?;
        signals::emit(vm, SignalSource::Node(id), name, value.as_slice())
    })
}
