//! The functions that only game tests have. Simulated input takes the same path as that of real devices.

mod rewind;
mod waiting;

use glam::{DVec2, DVec4};
use hotfoot_game::Platform;
use hotfoot_game::api::colors::ColorArg;
use hotfoot_game::api::strings::{BindingName, SceneFile};
use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::hash::hash_without_input;
use hotfoot_game::sim::running::exclusively;
use hotfoot_game::sim::{nodes, scenes};
use hotfoot_game::state::GameState;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Opaque, Result, Text, Value, Vm, fatal};
use hotfoot_world::Color;
use hotfoot_world::input::MAX_FINGERS;
use hotfoot_world::input::{InputEvent, Player, TextEvent};

pub(crate) use self::rewind::keep_history_if_needed;
pub(crate) use self::waiting::drive;

/// An hour at 60 ticks a second. Each tick has its own time limit, so this is what ends a test that waits for
/// something that never comes.
const MAX_TICKS: u64 = 216_000;

fn step(vm: &Vm, ticks: i64) -> Result<()> {
    let ticks = u64::try_from(ticks).map_err(|_| format!("cannot step {ticks} ticks"))?;
    if vm.state().time.tick.saturating_add(ticks) > MAX_TICKS {
        return Err(fatal(format!(
            "a test may run {MAX_TICKS} ticks at most\nis it waiting for something that never happens?"
        )));
    }
    rewind::step(vm, ticks)
}

/// Restarts the game in the same tree, so that old handles refer to freed nodes and never to new ones.
fn relaunch(vm: &Vm) -> Result<()> {
    exclusively(vm, || {
        let roots: Vec<_> = vm.state().tree.children(vm.state().tree.top()).collect();
        roots.into_iter().for_each(|root| nodes::remove(vm, root));
        rewind::clear_history(vm);
        let before = vm.script_host().state.replace(GameState::new(0));
        let (save_data, date, platform) = (before.save_data(), before.date(), before.local.platform);
        let languages = before.local.languages.clone();
        *vm.state_mut() = GameState {
            tree: before.tree,
            physics: before.physics,
            tasks: before.tasks.cleared(),
            audio: before.audio.cleared(),
            ..GameState::new(0)
        };
        vm.state_mut().set_save_data(save_data);
        vm.state_mut().set_date(date);
        vm.state_mut().local.platform = platform;
        vm.state_mut().local.languages = languages;
        scenes::start(vm, None)
    })
}

fn send(vm: &Vm, events: impl IntoIterator<Item = InputEvent>) {
    events.into_iter().for_each(|event| vm.state_mut().handle_input(event));
}

fn touch(vm: &Vm, number: i64, at: Option<DVec2>) -> Result<()> {
    let finger = (0..MAX_FINGERS).find(|&finger| i64::from(finger) + 1 == number);
    let finger = finger.ok_or_else(|| format!("fingers go from 1 to {MAX_FINGERS}, not {number}"))?;
    send(vm, [InputEvent::Touch { finger, at }]);
    Ok(())
}

fn type_text(vm: &Vm, text: Text) -> Result<()> {
    let key = hotfoot_world::input::Key::named("enter").expect("there is such a key");
    require(vm.state().menus.text_focus(&vm.state().tree).is_some(), || {
        "no TextInput has the focus".to_owned()
    })?;
    for letter in text.chars() {
        match letter {
            '\n' => send(vm, [true, false].map(|down| InputEvent::Key { key, down })),
            _ => send(vm, [InputEvent::Text(TextEvent::Insert(letter))]),
        }
    }
    Ok(())
}

/// Asserts a condition, with an error that `try` cannot catch.
fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(fatal(cause())) }
}

fn near(vm: &Vm, a: Value, b: Value, distance: f64, tolerance: f64) -> Result<()> {
    require(distance <= tolerance, || {
        format!("{} is not within {tolerance} of {}", vm.debug(&a), vm.debug(&b))
    })
}

pub(crate) fn declare(api: &mut Api) {
    api.section("Game tests", Availability::Tests);
    api.function("step(ticks)", "Runs that many ticks.", step);
    api.function(
        "load_scene(scene_file)",
        "Changes to that scene at once. It is ready, and has had no tick.",
        |vm: &Vm, file: SceneFile| {
            exclusively(vm, || {
                vm.state_mut().next_scene = None;
                scenes::change(vm, &file)
            })
        },
    );
    api.function("relaunch()", "Starts the game afresh, with its save data and rebindings.", relaunch);
    api.function(
        "rewind(ticks)",
        "Goes back to just before the last `ticks` ticks, with the keys that were held then.",
        rewind::rewind,
    );
    let help = "Sets the clock to a time such as `\"2027-01-04T12:30:00\"`. A test starts at the first moment of 2000.";
    api.function("set_date(date)", help, |vm: &Vm, date: Text| {
        let date = hotfoot_game::Date::from_iso(&date)
            .ok_or_else(|| format!("`{date}` is not a time such as 2027-01-04T12:30:00"));
        date.map(|date| vm.state_mut().set_date(date))
    });
    api.function(
        "set_platform(name)",
        "Sets what `window.platform` is, also after `relaunch`.",
        |vm: &Vm, name: Text| {
            let platform = Platform::named(&name)
                .ok_or_else(|| format!("`{name}` is not one of {}", Platform::NAMES.join(", ")));
            platform.map(|platform| vm.state_mut().local.platform = platform)
        },
    );
    let help = "Sets the system's language, also after `relaunch`. A test starts with none, and so in the first of the translations.";
    api.function("set_system_language(code)", help, |vm: &Vm, code: Text| -> Result<()> {
        let tag = hotfoot_world::locale::language_tag(&code)
            .ok_or_else(|| format!("`{code}` is not a language's code"))?;
        vm.state_mut().local.languages = [tag].into();
        hotfoot_game::sim::locale::apply_language(vm);
        Ok(())
    });
    api.function("state_hash()", "A number that is the same for two games in the same state.", |vm: &Vm| {
        hash_without_input(vm) as i64
    });

    macro_rules! on_a_pad {
        ($($name:ident($($argument:ident: $type:ty),*) $help:literal |$pad:ident| $events:expr;)*) => {$(
            let act = |vm: &Vm, $($argument: $type,)* pad: i64| -> Result<()> {
                let $pad = Player::new(pad)?;
                send(vm, $events);
                Ok(())
            };
            let names: &[&str] = &[$(stringify!($argument)),*];
            let signature = |names: &[&str]| format!("{}({})", stringify!($name), names.join(", "));
            api.function(&signature(names), $help, move |vm: &Vm, $($argument: $type),*| act(vm, $($argument,)* 1));
            api.function(&signature(&[names, &["pad"]].concat()), "The same on that pad, in place of pad 1.", act);
        )*};
    }
    on_a_pad! {
        press(binding: BindingName) "Presses a key or a button, such as `\"d\"` or `\"pad:south\"`." |pad| [InputEvent::press(hotfoot_game::api::input::binding(&binding)?, pad)];
        release(binding: BindingName) "Lets it go." |pad| InputEvent::release(hotfoot_game::api::input::binding(&binding)?, pad);
        stick(side: Text, position: DVec2) "Moves the `\"left\"` or `\"right\"` stick." |pad| InputEvent::stick(&side, position, pad)?;
        trigger(side: Text, value: f64) "Pulls the `\"left\"` or `\"right\"` trigger, from 0 to 1." |pad| [InputEvent::trigger(&side, value, pad)?];
        unplug() "Unplugs the pad." |pad| [InputEvent::PadDisconnected(pad)];
    }
    api.function(
        "point_at(position)",
        "Moves the mouse to a point of the screen.",
        |vm: &Vm, position: DVec2| send(vm, [InputEvent::PointerMoved(position)]),
    );
    api.function(
        "touch(finger, position)",
        "Puts a finger, from 1 to 10, on a point of the screen, or moves it there.",
        |vm: &Vm, finger: i64, position: DVec2| touch(vm, finger, Some(position)),
    );
    api.function(
        "type_text(text)",
        "Types into the TextInput that has the focus. `\\n` is Enter.",
        type_text,
    );
    api.function("lift(finger)", "Takes it off.", |vm: &Vm, finger: i64| touch(vm, finger, None));
    api.function(
        "focus(focused)",
        "Gives the window the keyboard, or takes it away.",
        |vm: &Vm, focused: bool| send(vm, [InputEvent::Focus(focused)]),
    );

    api.function("assert(condition)", "Fails the test unless the condition holds.", |_: &Vm, holds: bool| {
        require(holds, || "this does not hold".to_owned())
    });
    api.function(
        "assert(condition, message)",
        "The same, saying what is wrong.",
        |vm: &Vm, holds: bool, message: Value| require(holds, || vm.display(&message)),
    );
    api.function("assert_eq(a, b)", "Fails the test unless `a == b`.", |vm: &Vm, a: Value, b: Value| {
        require(vm.are_equal(&a, &b)?, || format!("{} is not equal to {}", vm.debug(&a), vm.debug(&b)))
    });
    let help = "Fails the test unless they are at most `tolerance` apart.";
    api.function("assert_near(a, b, tolerance)", help, |vm: &Vm, a: f64, b: f64, tolerance: f64| {
        near(vm, Value::Float(a), Value::Float(b), (a - b).abs(), tolerance)
    });
    api.function("assert_near(a, b, tolerance)", help, |vm: &Vm, a: DVec2, b: DVec2, tolerance: f64| {
        near(vm, Value::Vector(a), Value::Vector(b), a.distance(b), tolerance)
    });
    api.function(
        "assert_near(a, b, tolerance)",
        help,
        |vm: &Vm, Opaque(a): Opaque<Color>, b: ColorArg, tolerance: f64| {
            let b = b.color()?;
            let distance = DVec4::from(a.to_array()).distance(b.to_array().into());
            near(vm, Value::opaque(a), Value::opaque(b), distance, tolerance)
        },
    );
}
