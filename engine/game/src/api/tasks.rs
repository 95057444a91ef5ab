//! Signals, timers, tweens, sequences, watches, and the tasks that are only for waiting.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Kind, Native, Node, Param, Result, Value, Vm};
use hotfoot_world::{BuiltInSignal, Easing};

use super::callback::Callback;
use super::strings::WatchedPath;
use super::strings::{EasingName, SignalName, StepArg, TimerCallback, TweenPath};
use crate::convert::id_of;
use crate::host::HostAccess;
use crate::sim::awaiting::{self, duration};
use crate::sim::signals::emit;
use crate::sim::tweens;
use crate::sim::watches;
use crate::state::GameState;
use crate::state::tasks::MIN_WAIT_SECONDS;
use crate::state::tasks::activity::{Activity, SequenceStep};
use crate::state::tasks::callback::TaskHandle as Task;
use crate::state::tasks::callback::TaskId;
use crate::state::tasks::listeners::Receiver;
use crate::state::tasks::listeners::SignalSource;
use crate::state::tasks::wait::Wait;

fn begin(vm: &Vm, node: Node, owner: Node, activity: Activity) -> Result<Task> {
    vm.with_node(node, |state, id| state.tasks.begin(id, id_of(owner), activity))?.map(|id| Task(id.0))
}

fn listen(
    vm: &Vm,
    emitter: SignalSource,
    SignalName(signal): SignalName,
    callback: Callback,
) -> Result<Task> {
    let callback = callback.register(vm, usize::MAX)?;
    let state = &mut *vm.state_mut();
    start_sensing(state, emitter, &signal);
    state.tasks.connect(&state.tree, emitter, signal, callback).map(|id| Task(id.0))
}

/// Overlaps, touches and the pointer are sensed only for a node that something listens to.
fn start_sensing(state: &mut GameState, emitter: SignalSource, signal: &str) {
    let SignalSource::Node(id) = emitter else { return };
    state.tree.note_listener(id, signal);
    if [BuiltInSignal::ENTERED.name, BuiltInSignal::EXITED.name].contains(&signal) {
        state.physics.start_sensing(&mut state.tree, id);
    } else if signal == BuiltInSignal::COLLIDED.name {
        state.physics.start_tracking_touches(&mut state.tree, id);
    }
}

fn next_emit(vm: &Vm, node: Node, SignalName(signal): SignalName) -> Result<Task> {
    let task = begin(vm, node, vm.current_node(), Activity::Await { wait: Wait::Signal, coroutine: None })?;
    let (state, emitter) = (&mut *vm.state_mut(), SignalSource::Node(id_of(node)));
    start_sensing(state, emitter, &signal);
    // Counting prunes the dead listeners now and then.
    state.tasks.listeners.count(&state.tree);
    state.tasks.listeners.add(TaskId(task.0), emitter, signal, Receiver::Task);
    Ok(task)
}

fn timer(vm: &Vm, node: Node, seconds: f64, period: Option<f64>, callback: TimerCallback) -> Result<Task> {
    let (left, callback) = (duration(seconds)?, callback.0.register(vm, 0)?);
    let is_next_tick = left < MIN_WAIT_SECONDS;
    begin(vm, node, vm.current_node(), Activity::Timer { left, period, callback, is_next_tick })
}

fn tween(vm: &Vm, node: Node, property: &str, to: Value, seconds: f64, easing: Easing) -> Result<Task> {
    let tween = tweens::new(vm, id_of(node), property, to, duration(seconds)?, easing)?;
    begin(vm, node, node, Activity::Tween(Box::new(tween)))
}

fn sequence(vm: &Vm, node: Node, steps: Vec<StepArg>) -> Result<Task> {
    let item = |StepArg(step)| match step {
        _ if let Some(task) = TaskId::of(&step) => Ok(SequenceStep::Task(task)),
        Value::Closure(_) | Value::Text(_) => Callback(step).register(vm, 0).map(SequenceStep::Call),
        _ => match step.as_number() {
            Some(seconds) => duration(seconds).map(SequenceStep::Wait),
            None => Err(format!(
                "a sequence's steps are callbacks, seconds and tweens, not {}",
                vm.type_name(&step)
            )
            .into()),
        },
    };
    let items = steps.into_iter().map(item).collect::<Result<_>>()?;
    begin(vm, node, vm.current_node(), Activity::Sequence { items, next: 0, waited: 0.0 })
}

fn emit_from_node(vm: &Vm, arguments: &mut [Value]) -> Result<Value> {
    let (Value::Node(node), Value::Text(signal)) = (arguments[0].take(), arguments[1].take()) else {
        return Err("`emit` takes a signal's name first, in quotes".into());
    };
    vm.with_node(node, |_, _| ())?;
    emit(vm, SignalSource::Node(id_of(node)), &signal, &arguments[2..]).map(|()| Value::Unit)
}

pub(super) fn declare(api: &mut Api) {
    api.section("Signals, timers and tweens", Availability::Game);
    let help = "Runs the callbacks that listen to the signal, now, with the arguments that follow.";
    let mut emit = Native::variadic("node.emit(signal, …)", help, Kind::Node.only(), emit_from_node);
    emit.parameters[1].annotation = SignalName::ANNOTATION;
    api.declare(emit);
    let help =
        "Runs the callback each time the node emits the signal, with as many of its arguments as it takes.";
    api.function(
        "node.on(signal, callback)",
        help,
        |vm: &Vm, node: Node, signal: SignalName, callback: Callback| {
            listen(vm, vm.with_node(node, |_, id| SignalSource::Node(id))?, signal, callback)
        },
    );
    let help = "A task that finishes when the node next emits the signal, and gives the first argument.";
    api.function("node.signal(signal)", help, next_emit);
    let help = "Runs the callback with the value of a field, a property or a chain, now and after each tick in which it has changed. A second argument is the value before.";
    api.function(
        "node.watch(name, callback)",
        help,
        |vm: &Vm, node: Node, name: WatchedPath, callback: Callback| {
            watches::start(vm, node, &name, callback.register(vm, usize::MAX)?).map(|id| Task(id.0))
        },
    );
    api.function(
        "node.after(seconds, callback)",
        "Runs the callback once, later.",
        |vm: &Vm, node: Node, seconds: f64, callback: TimerCallback| timer(vm, node, seconds, None, callback),
    );
    let help = "Runs the callback again and again, first after `seconds`.";
    api.function(
        "node.every(seconds, callback)",
        help,
        |vm: &Vm, node: Node, seconds: f64, callback: TimerCallback| {
            if seconds < MIN_WAIT_SECONDS {
                return Err(
                    format!("`every` needs at least {MIN_WAIT_SECONDS} seconds, not {seconds}").into()
                );
            }
            timer(vm, node, seconds, Some(seconds), callback)
        },
    );
    let help =
        "Moves a number, vector or colour such as `\"position\"` or `\"Sprite.tint.a\"` to a value, evenly.";
    api.function(
        "node.tween(property, to, seconds)",
        help,
        |vm: &Vm, node: Node, property: TweenPath, to: Value, seconds: f64| {
            tween(vm, node, &property, to, seconds, Easing::LINEAR)
        },
    );
    let help = format!("The same with an easing: {}.", Easing::choices());
    api.function(
        "node.tween(property, to, seconds, easing)",
        &help,
        |vm: &Vm, node: Node, property: TweenPath, to: Value, seconds: f64, easing: EasingName| {
            tween(vm, node, &property, to, seconds, Easing::named(&easing)?)
        },
    );
    let help = "Takes steps in turn: it runs a callback, waits a number of seconds, or lets a tween or another task run.";
    api.function("node.sequence(steps)", help, sequence);

    let help = "A task that finishes once all have ended, and gives an array of their results. Each is anything that `await` takes.";
    api.function("wait_all(tasks)", help, |vm: &Vm, all: Vec<Value>| {
        awaiting::group(vm, all, true).map(|id| Task(id.0))
    });
    let help = "A task that finishes once one has ended, and gives its result. The others go on.";
    api.function("wait_any(tasks)", help, |vm: &Vm, all: Vec<Value>| {
        awaiting::group(vm, all, false).map(|id| Task(id.0))
    });
    api.getter(
        "task.running",
        "True until it finishes, is cancelled, or loses its node.",
        |vm: &Vm, task: Task| awaiting::is_running(&vm.state(), TaskId(task.0)),
    );
    api.function("task.cancel()", "Stops it, without `finished`. A waiting function takes with it what it has started and is waiting for.", |vm: &Vm, task: Task| {
        vm.state_mut().tasks.cancel(TaskId(task.0))
    });
    let help = "Runs the callback at the task's one signal, `\"finished\"`.";
    api.function(
        "task.on(signal, callback)",
        help,
        |vm: &Vm, task: Task, signal: SignalName, callback: Callback| {
            if *signal != BuiltInSignal::FINISHED.name {
                return Err(format!("a task's only signal is `finished`, not `{}`", *signal).into());
            }
            listen(vm, SignalSource::Task(TaskId(task.0)), signal, callback)
        },
    );
}
