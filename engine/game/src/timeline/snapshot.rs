//! A whole state, put aside.

use hotfoot_script::Vm;

use crate::stage::OnStage;
use crate::state::State;

pub(crate) struct Snapshot {
    state: State,
    scripts: hotfoot_script::Snapshot,
}

impl Snapshot {
    pub fn take(vm: &Vm) -> Self {
        Self { state: vm.state().clone(), scripts: vm.snapshot() }
    }

    /// Without a copy, for a game that is about to get another state.
    pub fn take_out(vm: &Vm) -> Self {
        Self { state: vm.stage().state.replace(State::new(0)), scripts: vm.snapshot() }
    }

    pub fn restore(&self, vm: &Vm) {
        install(vm, self.state.clone(), &self.scripts);
    }

    pub fn put_back(self, vm: &Vm) {
        install(vm, self.state, &self.scripts);
    }

    pub fn tick(&self) -> u64 {
        self.state.time.tick
    }

    /// Roughly the memory that it takes, less what it shares with an earlier one.
    pub fn bytes(&self, earlier: Option<&Self>) -> usize {
        /// What every state has, such as its actions.
        const LEAST: usize = 8 << 10;
        let state = &self.state;
        LEAST
            + state.tree.bytes()
            + state.physics.bytes()
            + state.tasks.bytes()
            + state.canvases.values().map(|canvas| canvas.bytes()).sum::<usize>()
            + state.kept.save.bytes_beyond(earlier.map(|earlier| &earlier.state.kept.save))
            + self.scripts.bytes(earlier.map(|earlier| &earlier.scripts))
    }
}

fn install(vm: &Vm, state: State, scripts: &hotfoot_script::Snapshot) {
    *vm.state_mut() = state;
    vm.restore(scripts);
    vm.stage().order.take();
}

/// Does work that nobody is to notice: nothing is printed, no pad rumbles, and nothing is reported.
/// Sounds and save data leave the game only from the state that it is left in.
pub(crate) fn silently<R>(vm: &Vm, work: impl FnOnce() -> R) -> R {
    let (stage, notices) = (vm.stage(), vm.stage().notices.take());
    let (was_muted, times) = (stage.muted.replace(true), *stage.phase_times.borrow());
    let result = work();
    stage.muted.set(was_muted);
    stage.notices.replace(notices);
    stage.phase_times.replace(times);
    result
}
