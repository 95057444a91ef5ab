//! The way back to the state before a tick: an occasional snapshot, and the input of every tick since.

use std::time::{Duration, Instant};

use glam::DVec2;
use hotfoot_script::{Result, Vm};
use hotfoot_world::input::InputEvent;

use crate::stage::OnStage;
use crate::state::State;

/// A snapshot is due once ticks have taken this many times as long as the last one did, so snapshots add
/// a twentieth to them, and going back takes twenty snapshots' time.
const WORK_PER_SNAPSHOT: u32 = 20;

/// What reaches the game from outside, between two ticks.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Input(InputEvent),
    ViewSize(DVec2),
}

pub(crate) struct Snapshot {
    state: State,
    scripts: hotfoot_script::Snapshot,
}

impl Snapshot {
    pub fn take(vm: &Vm) -> Self {
        Self { state: vm.state().clone(), scripts: vm.snapshot() }
    }

    pub fn restore(&self, vm: &Vm) {
        *vm.state_mut() = self.state.clone();
        vm.restore(&self.scripts);
        vm.stage().order.take();
    }
}

#[derive(Default)]
pub(crate) struct History {
    snapshot: Option<Snapshot>,
    snapshot_cost: Duration,
    /// The events before each tick since the snapshot.
    ticks: Vec<Vec<Event>>,
    work: Duration,
}

pub(crate) fn tick_after(vm: &Vm, events: &[Event]) -> Result<()> {
    for &event in events {
        match event {
            Event::Input(event) => vm.state_mut().take_input(event),
            Event::ViewSize(size) => vm.state_mut().view_size = Some(size),
        }
    }
    crate::tick::tick(vm)
}

impl History {
    /// The game has changed by something that is not a tick, so earlier ticks cannot be run again.
    pub fn forget(&mut self) {
        self.snapshot = None;
    }

    pub fn tick(&mut self, vm: &Vm, events: &[Event]) -> Result<()> {
        if self.snapshot.is_none() || self.work > self.snapshot_cost * WORK_PER_SNAPSHOT {
            let start = Instant::now();
            // The old one goes first, so that two are never held at once.
            *self = Self::default();
            self.snapshot = Some(Snapshot::take(vm));
            self.snapshot_cost = start.elapsed();
        }
        let start = Instant::now();
        tick_after(vm, events)?;
        self.work += start.elapsed();
        self.ticks.push(events.to_vec());
        Ok(())
    }

    /// Takes back a tick that has failed, by running the earlier ones again in silence.
    pub fn undo_failed_tick(&mut self, vm: &Vm) {
        let Some(snapshot) = self.snapshot.take() else { return };
        snapshot.restore(vm);
        vm.stage().muted.set(true);
        // They ran before, so only the watchdog could stop them now. The snapshot is still a whole state.
        if let Err(error) = self.ticks.iter().try_for_each(|events| tick_after(vm, events)) {
            crate::game::report(vm, &error);
            snapshot.restore(vm);
        }
        vm.stage().muted.set(false);
    }
}
