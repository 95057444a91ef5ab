//! One tick of the game.

use std::rc::Rc;
use std::time::Instant;

use hotfoot_script::{Hook, Result, Slot, Vm};
use hotfoot_world::NodeId;

use crate::stage::{OnStage, node_of};
use crate::{api, nodes, scenes, tasks};

/// The parts of a tick, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Input,
    Timers,
    Update,
    Physics,
    Frees,
    Draw,
}

impl Phase {
    pub const ALL: [Self; 6] =
        [Self::Input, Self::Timers, Self::Update, Self::Physics, Self::Frees, Self::Draw];

    pub fn title(self) -> &'static str {
        ["input", "timers and tweens", "update", "bodies and areas", "frees and scene changes", "draw"]
            [self as usize]
    }
}

/// The nodes whose scripts have `update` and `draw`, in tree order, for one shape of the tree.
pub(crate) struct Order {
    structure_version: u64,
    updated: Vec<NodeId>,
    drawn: Vec<NodeId>,
}

fn order(vm: &Vm) -> Rc<Order> {
    let (tree, mut known) = (&vm.state().tree, vm.stage().order.borrow_mut());
    let structure_version = tree.structure_version();
    if let Some(order) = known.as_ref().filter(|order| order.structure_version == structure_version) {
        return order.clone();
    }
    let mut order = Order { structure_version, updated: Vec::new(), drawn: Vec::new() };
    for id in tree.walk(tree.top()).skip(1) {
        if let Some(instance) = vm.instance(node_of(id)) {
            order.updated.extend(instance.unit().hook(Hook::Update).map(|_| id));
            order.drawn.extend(instance.unit().hook(Hook::Draw).map(|_| id));
        }
    }
    known.insert(Rc::new(order)).clone()
}

/// Does work that runs scripts, of which there can be only one piece at a time.
pub(crate) fn exclusively(vm: &Vm, work: impl FnOnce() -> Result<()>) -> Result<()> {
    if vm.stage().busy.replace(true) {
        return Err("the game cannot be stepped or reloaded from inside one of its own ticks".into());
    }
    let result = vm.run(work);
    vm.stage().busy.set(false);
    result
}

pub(crate) fn tick(vm: &Vm) -> Result<()> {
    exclusively(vm, || {
        // Taken first, so that a node added in this tick has its first `update` in the next.
        let order = order(vm);
        Phase::ALL.into_iter().try_for_each(|phase| {
            let start = vm.stage().profiling.then(Instant::now);
            let result = run_phase(vm, phase, &order);
            start.inspect(|start| vm.stage().phase_times.borrow_mut()[phase as usize] += start.elapsed());
            result
        })
    })
}

fn run_phase(vm: &Vm, phase: Phase, order: &Order) -> Result<()> {
    match phase {
        Phase::Input => {
            let mut state = vm.state_mut();
            state.input.latch();
            state.tree.begin_tick();
            state.time.advance();
            Ok(())
        }
        Phase::Timers => tasks::advance_all(vm),
        Phase::Update => {
            let state = &vm.stage().state;
            let dt = state.borrow().time.dt();
            order
                .updated
                .iter()
                .filter(|&&id| state.borrow().is_running(id))
                .try_for_each(|&id| vm.update(node_of(id), dt))
        }
        Phase::Physics => {
            let gravity = vm.project().settings.physics.gravity;
            let signals = {
                let state = &mut *vm.state_mut();
                if state.time.paused {
                    Vec::new()
                } else {
                    state.physics.finish_tick(&mut state.tree, gravity, state.time.dt())
                }
            };
            tasks::emit_physics(vm, signals)
        }
        Phase::Frees => {
            nodes::free_doomed(vm)?;
            let next = vm.state_mut().next_scene.take();
            next.map_or(Ok(()), |file| scenes::change(vm, &file))
        }
        Phase::Draw => draw(vm),
    }
}

/// It runs while the game is paused too, so that a pause screen can draw.
fn draw(vm: &Vm) -> Result<()> {
    let drawn = order(vm).drawn.iter().try_for_each(|&id| {
        vm.state_mut().canvases.entry(id).or_default().clear();
        vm.stage().drawing.set(Some(id));
        vm.call_hook(node_of(id), Hook::Draw, &[Slot::new(api::canvas_of(id))])
    });
    vm.stage().drawing.set(None);
    drawn
}
