//! Assigns gamepads to player slots as they are plugged in and out, and maps their buttons and axes to input events.

use gilrs::{Axis, Button};
use hotfoot_world::input::{InputEvent, PadAxis, PadButton, Player};

/// The value at which an analogue button or a d-pad axis counts as pressed.
const DOWN_AT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Model {
    pub uuid: [u8; 16],
    pub triggers_on_z: bool,
}

/// A device's event, with gilrs's own buttons and axes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Report {
    Connected(Model),
    Disconnected,
    Button(Button, f64),
    Axis(Axis, f64),
}

/// A player slot: the device that has this pad number, or had it last.
struct Seat<Device> {
    device: Device,
    model: Model,
    is_connected: bool,
}

/// Assigns pad numbers to devices, and translates their events to input events.
pub(super) struct Seats<Device>([Option<Seat<Device>>; Player::LIMIT]);

impl<Device> Default for Seats<Device> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<Device: Copy + Eq> Seats<Device> {
    pub fn device(&self, pad: Player) -> Option<Device> {
        self.0[pad.index()].as_ref().filter(|slot| slot.is_connected).map(|slot| slot.device)
    }

    pub fn hear(&mut self, device: Device, raw_event: Report, sink: &mut impl FnMut(InputEvent)) {
        let pad = Player::all().find(|&pad| self.device(pad) == Some(device));
        let assigned = pad.and_then(|pad| Some((pad, self.0[pad.index()].as_mut()?)));
        match (raw_event, assigned) {
            (Report::Connected(model), None) => {
                if let Some(pad) = self.vacancy(device, model) {
                    self.0[pad.index()] = Some(Seat { device, model, is_connected: true });
                    sink(InputEvent::PadConnected(pad));
                }
            }
            (Report::Disconnected, Some((pad, slot))) => {
                slot.is_connected = false;
                sink(InputEvent::PadDisconnected(pad));
            }
            (Report::Button(button, value), Some((pad, _))) => {
                button_event(pad, button, value).into_iter().for_each(sink);
            }
            (Report::Axis(axis, value), Some((pad, slot))) => axis_events(pad, slot.model, axis, value, sink),
            (Report::Connected(_), Some(_)) | (_, None) => {}
        }
    }

    /// Prefers the slot that this device had before, then one that the same model had, then the lowest free one.
    fn vacancy(&self, device: Device, model: Model) -> Option<Player> {
        Player::all().filter(|&pad| self.device(pad).is_none()).min_by_key(|pad| {
            let same_model = self.0[pad.index()].as_ref().filter(|slot| slot.model == model);
            (same_model.is_none(), same_model.is_none_or(|slot| slot.device != device))
        })
    }
}

fn button_event(pad: Player, button: Button, value: f64) -> Option<InputEvent> {
    let button = match button {
        Button::LeftTrigger2 => return Some(InputEvent::PadAxis { pad, axis: PadAxis::LeftTrigger, value }),
        Button::RightTrigger2 => {
            return Some(InputEvent::PadAxis { pad, axis: PadAxis::RightTrigger, value });
        }
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::DPadUp => PadButton::DpadUp,
        Button::DPadDown => PadButton::DpadDown,
        Button::DPadLeft => PadButton::DpadLeft,
        Button::DPadRight => PadButton::DpadRight,
        Button::C | Button::Z | Button::Unknown => return None,
    };
    Some(InputEvent::PadButton { pad, button, down: value >= DOWN_AT })
}

/// In gilrs Y points up, and a trigger on a Z axis rests at -1.
fn axis_events(pad: Player, model: Model, axis: Axis, value: f64, sink: &mut impl FnMut(InputEvent)) {
    let mut hat = |negative, positive| {
        sink(InputEvent::PadButton { pad, button: negative, down: value <= -DOWN_AT });
        sink(InputEvent::PadButton { pad, button: positive, down: value >= DOWN_AT });
    };
    let (axis, value) = match axis {
        Axis::DPadX => return hat(PadButton::DpadLeft, PadButton::DpadRight),
        Axis::DPadY => return hat(PadButton::DpadDown, PadButton::DpadUp),
        Axis::LeftStickX => (PadAxis::LeftStickX, value),
        Axis::LeftStickY => (PadAxis::LeftStickY, -value),
        Axis::RightStickX => (PadAxis::RightStickX, value),
        Axis::RightStickY => (PadAxis::RightStickY, -value),
        Axis::LeftZ if model.triggers_on_z => (PadAxis::LeftTrigger, (value + 1.0) / 2.0),
        Axis::RightZ if model.triggers_on_z => (PadAxis::RightTrigger, (value + 1.0) / 2.0),
        Axis::LeftZ => (PadAxis::RightStickX, value),
        Axis::RightZ => (PadAxis::RightStickY, value),
        Axis::Unknown => return,
    };
    sink(InputEvent::PadAxis { pad, axis, value });
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};
    use hotfoot_world::input::{Action, ActionMap, Binding, Input};

    use super::*;

    const USUAL: Model = Model { uuid: [1; 16], triggers_on_z: true };
    const OTHER: Model = Model { uuid: [2; 16], triggers_on_z: false };

    struct Rig {
        seats: Seats<char>,
        input: Input,
    }

    impl Rig {
        fn new() -> Self {
            let mut actions = Action::built_in();
            for (name, binding) in [("fire", "pad:right_trigger"), ("bump", "pad:right_bumper")] {
                actions.push(Action::new(name, vec![Binding::parse(binding).unwrap()]));
            }
            Self { seats: Seats::default(), input: Input::new(ActionMap::new(actions)) }
        }

        /// Runs a tick, and gives its presses as `+action` and its releases as `-action`.
        fn tick(&mut self, device: char, raw_events: &[Report]) -> Vec<String> {
            for &raw_event in raw_events {
                self.seats.hear(device, raw_event, &mut |event| self.input.apply(event));
            }
            self.input.latch();
            let edges = self.input.actions().names().flat_map(|name| {
                let action = self.input.action(name).unwrap();
                let press = self.input.just_pressed(None, action).then(|| format!("+{name}"));
                press.into_iter().chain(self.input.just_released(None, action).then(|| format!("-{name}")))
            });
            edges.collect()
        }

        fn vector(&self) -> DVec2 {
            let actions = ["ui_left", "ui_right", "ui_up", "ui_down"];
            self.input.vector(None, actions.map(|name| self.input.action(name).unwrap()))
        }

        fn seating(&self) -> String {
            let seats: String = Player::all().map(|pad| self.seats.device(pad).unwrap_or('.')).collect();
            seats.trim_end_matches('.').into()
        }
    }

    #[test]
    fn a_pad_that_flickers_as_it_connects_is_one_pad_and_neutral() {
        let (mut rig, plug) = (Rig::new(), Report::Connected(USUAL));
        let stale = Report::Axis(Axis::LeftStickX, 1.0);
        assert!(rig.tick('a', &[plug, Report::Disconnected, stale, plug, plug]).is_empty());
        assert_eq!((rig.seating(), rig.vector()), ("a".into(), DVec2::ZERO));
        rig.tick('a', &[Report::Axis(Axis::LeftStickX, 0.5), Report::Axis(Axis::LeftStickY, 0.5)]);
        assert_eq!(rig.vector(), dvec2(0.5, -0.5));
    }

    #[test]
    fn a_pad_keeps_its_number_when_replugged() {
        let mut rig = Rig::new();
        for (device, raw_event, seating) in [
            ('a', Report::Connected(USUAL), "a"),
            ('b', Report::Connected(USUAL), "ab"),
            ('c', Report::Connected(OTHER), "abc"),
            ('a', Report::Disconnected, ".bc"),
            ('b', Report::Disconnected, "..c"),
            ('c', Report::Disconnected, ""),
            ('b', Report::Connected(USUAL), ".b"),
            ('d', Report::Connected(OTHER), ".bd"),
            ('e', Report::Connected(OTHER), "ebd"),
        ] {
            rig.tick(device, &[raw_event]);
            assert_eq!(rig.seating(), seating);
        }
        ('f'..='z').for_each(|device| drop(rig.tick(device, &[Report::Connected(USUAL)])));
        assert_eq!(rig.seating(), "ebdfghij");
    }

    #[test]
    fn a_d_pad_on_an_axis_works_button_bindings() {
        let mut rig = Rig::new();
        rig.tick('a', &[Report::Connected(USUAL)]);
        let edges = [0.0, -1.0, 1.0, 0.0].map(|x| rig.tick('a', &[Report::Axis(Axis::DPadX, x)]).join(" "));
        assert_eq!(edges, ["", "+ui_left", "-ui_left +ui_right", "-ui_right"]);
        assert_eq!(rig.tick('a', &[Report::Axis(Axis::DPadY, 1.0)]), ["+ui_up"]);
    }

    #[test]
    fn triggers_are_told_from_bumpers_and_found_on_z_axes() {
        let mut rig = Rig::new();
        rig.tick('a', &[Report::Connected(USUAL)]);
        assert_eq!(rig.tick('a', &[Report::Button(Button::RightTrigger2, 0.8)]), ["+fire"]);
        assert_eq!(rig.tick('a', &[Report::Button(Button::RightTrigger, 1.0)]), ["+bump"]);
        assert_eq!(rig.tick('a', &[Report::Axis(Axis::RightZ, -1.0)]), ["-fire"]);
        assert!(rig.tick('b', &[Report::Connected(OTHER), Report::Axis(Axis::RightZ, 0.0)]).is_empty());
        assert_eq!(rig.tick('a', &[Report::Axis(Axis::RightZ, 0.2)]), ["+fire"]);
    }
}
