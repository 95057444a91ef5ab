//! The callbacks of `input.capture`.

use std::rc::Rc;

use hotfoot_script::{Closure, Result, Slot, Value, Vm};
use hotfoot_world::input::Player;

use crate::stage::{OnStage, id_of};
use crate::state::State;

impl State {
    /// It takes the place of an earlier one for the same player.
    pub fn begin_capture(&mut self, player: Option<Player>, callback: Rc<Closure>) {
        self.input.capture.begin(player);
        self.captures.insert(player, callback);
    }

    pub fn cancel_captures(&mut self, is_over: impl Fn(Option<Player>, &Closure) -> bool) {
        for (player, _) in self.captures.extract_if(.., |&player, callback| is_over(player, callback)) {
            self.input.capture.cancel(player);
        }
    }
}

/// Runs the callbacks whose press has come, also while the game is paused.
pub(crate) fn deliver(vm: &Vm) -> Result<()> {
    let take = || {
        let mut state = vm.state_mut();
        let (player, binding) = state.input.capture.take_caught()?;
        Some((
            state.captures.remove(&player).filter(|callback| state.tree.alive(id_of(callback.node()))),
            binding,
        ))
    };
    while let Some((callback, binding)) = take() {
        let binding = binding.map_or(Value::Unit, |binding| binding.to_string().as_str().into());
        callback.map_or(Ok(()), |callback| crate::tasks::run(vm, &callback, &[Slot::new(binding)]))?;
    }
    Ok(())
}
