//! One fixed-timestep tick, phase by phase: input, timers, scripts' `update`, physics, frees, effects and drawing.

use hotfoot_script::{Hook, Result, Value, Vm};
use hotfoot_world::NodeId;
use web_time::Instant;

use super::drawing::draw;
use super::recovery::{end_tick, recover};
use super::running::exclusively;
use super::{capture, keyframes, menus, nodes, process_order, scenes, signals, timers};
use crate::convert::node_of;
use crate::host::HostAccess;
use crate::host::process_order::ProcessLists;
use crate::phase::Phase;
use crate::recording::input_log::GameEvent;
use crate::state::GameState;
use crate::state::tasks::listeners::SignalSource;

/// Runs one tick with its input.
pub fn tick_with(vm: &Vm, events: impl IntoIterator<Item = GameEvent>) -> Result<()> {
    for event in events {
        match event {
            GameEvent::Input(event) => vm.state_mut().handle_input(event),
            GameEvent::ViewSize(size) => vm.state_mut().local.view_size = Some(size),
            GameEvent::Date(date) => vm.state_mut().set_date(date),
            GameEvent::LeftFullscreen => vm.state_mut().local.window.fullscreen = false,
            GameEvent::Restart => {}
        }
    }
    tick(vm)
}

pub fn tick(vm: &Vm) -> Result<()> {
    let result = exclusively(vm, || {
        // The process order is taken first, so that a node added in this tick has its first `update` in the next.
        let order = process_order::lists(vm);
        Phase::ALL.into_iter().try_for_each(|phase| {
            vm.begin_stage(phase.agent());
            let start = vm.script_host().profiling.then(Instant::now);
            let result = run_phase(vm, phase, &order).or_else(|error| recover(vm, error));
            start.inspect(|start| {
                vm.script_host().phase_times.borrow_mut()[phase as usize] += start.elapsed()
            });
            result
        })
    });
    end_tick(vm, result)
}

fn run_phase(vm: &Vm, phase: Phase, order: &ProcessLists) -> Result<()> {
    match phase {
        Phase::Input => {
            advance_sounds(vm);
            let (screen_size, mut state) = (vm.screen_size(), vm.state_mut());
            state.tree.screen_size = screen_size;
            state.input.latch();
            state.tree.begin_tick();
            state.time.advance();
            drop(state);
            capture::deliver(vm).and_then(|()| menus::advance(vm))
        }
        Phase::Timers => {
            // Signals come last, so that a timer which one of them starts does not count this tick.
            let events = keyframes::advance_all(vm);
            advance_animations(vm)
                .and_then(|()| timers::advance_all(vm))
                .and_then(|()| keyframes::emit(vm, events))
        }
        Phase::Update => update(vm, &order.updated),
        Phase::Physics => {
            let gravity = vm.gravity();
            {
                let state = &mut *vm.state_mut();
                let dt = if state.time.paused { 0.0 } else { state.time.dt() };
                state.physics.finish_tick(&mut state.tree, gravity, dt);
            }
            signals::emit_physics(vm)
        }
        Phase::Watches => signals::emit_language_change(vm).and_then(|()| super::watches::check_all(vm)),
        Phase::Frees => {
            nodes::flush_free_queue(vm)?;
            let next = vm.state_mut().next_scene.take();
            next.map_or(Ok(()), |file| scenes::change(vm, &file))
        }
        Phase::Effects => {
            vm.begin_stage("an animation");
            keyframes::show_new(vm);
            vm.begin_stage(phase.agent());
            let GameState { tree, time, .. } = &mut *vm.state_mut();
            tree.advance_cameras(time.step());
            tree.advance_particles(time.step());
            tree.advance_trails(time.step());
            Ok(())
        }
        Phase::Draw => draw(vm),
    }
}

#[inline(never)]
fn update(vm: &Vm, order: &[NodeId]) -> Result<()> {
    let state = &vm.script_host().state;
    let step = state.borrow().time.step();
    for &id in order {
        let dt =
            Some(state.borrow()).filter(|state| state.is_running(id)).map(|state| state.tree.dt_of(id, step));
        if let Some(dt) = dt {
            vm.call_hook(node_of(id), Hook::Update, &mut [Value::Float(dt)])
                .or_else(|error| recover(vm, error))?;
        }
    }
    Ok(())
}

fn advance_sounds(vm: &Vm) {
    let project = vm.project();
    vm.state_mut().audio.advance(&project.assets.loaded, project.settings.game.tick_rate);
}

fn advance_animations(vm: &Vm) -> Result<()> {
    let finished = {
        let GameState { tree, time, faults, .. } = &mut *vm.state_mut();
        tree.advance_animations(time.step(), faults)
    };
    finished.into_iter().filter(|&id| vm.state().is_staying(id)).try_for_each(|id| {
        signals::emit(vm, SignalSource::Node(id), hotfoot_world::BuiltInSignal::FINISHED.name, &[])
    })
}
