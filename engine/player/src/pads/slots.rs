//! Assigns gamepads to player slots as they are plugged in and out, and maps their buttons and axes to input events.

use gilrs::{Axis, Button};
use hotfoot_world::input::{InputEvent, PadAxis, PadButton, Player};

/// The value at which an analogue button or a d-pad axis counts as pressed.
const PRESS_THRESHOLD: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PadModel {
    pub uuid: [u8; 16],
    pub triggers_on_z: bool,
}

/// A device's event, with gilrs's own buttons and axes.
#[derive(Clone, Copy, Debug)]
pub(super) enum RawPadEvent {
    Connected(PadModel),
    Disconnected,
    Button(Button, f64),
    Axis(Axis, f64),
}

/// A player slot: the device that has this pad number, or had it last.
struct PadSlot<Device> {
    device: Device,
    model: PadModel,
    is_connected: bool,
}

/// Assigns pad numbers to devices, and translates their events to input events.
pub(super) struct PadSlots<Device>([Option<PadSlot<Device>>; Player::MAX_COUNT]);

impl<Device> Default for PadSlots<Device> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<Device: Copy + Eq> PadSlots<Device> {
    pub fn device(&self, pad: Player) -> Option<Device> {
        self.0[pad.index()].as_ref().filter(|slot| slot.is_connected).map(|slot| slot.device)
    }

    pub fn handle_event(
        &mut self,
        device: Device,
        raw_event: RawPadEvent,
        sink: &mut impl FnMut(InputEvent),
    ) {
        let pad = Player::all().find(|&pad| self.device(pad) == Some(device));
        let assigned = pad.and_then(|pad| Some((pad, self.0[pad.index()].as_mut()?)));
        match (raw_event, assigned) {
            (RawPadEvent::Connected(model), None) => {
                if let Some(pad) = self.free_slot(device, model) {
                    self.0[pad.index()] = Some(PadSlot { device, model, is_connected: true });
                    sink(InputEvent::PadConnected(pad));
                }
            }
            (RawPadEvent::Disconnected, Some((pad, slot))) => {
                slot.is_connected = false;
                sink(InputEvent::PadDisconnected(pad));
            }
            (RawPadEvent::Button(button, value), Some((pad, _))) => {
                button_event(pad, button, value).into_iter().for_each(sink);
            }
            (RawPadEvent::Axis(axis, value), Some((pad, slot))) => {
                axis_events(pad, slot.model, axis, value, sink)
            }
            (RawPadEvent::Connected(_), Some(_)) | (_, None) => {}
        }
    }

    /// Prefers the slot that this device had before, then one that the same model had, then the lowest free one.
    fn free_slot(&self, device: Device, model: PadModel) -> Option<Player> {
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
    Some(InputEvent::PadButton { pad, button, down: value >= PRESS_THRESHOLD })
}

/// In gilrs Y points up, and a trigger on a Z axis rests at -1.
fn axis_events(pad: Player, model: PadModel, axis: Axis, value: f64, sink: &mut impl FnMut(InputEvent)) {
    let mut hat = |negative, positive| {
        sink(InputEvent::PadButton { pad, button: negative, down: value <= -PRESS_THRESHOLD });
        sink(InputEvent::PadButton { pad, button: positive, down: value >= PRESS_THRESHOLD });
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

    const USUAL: PadModel = PadModel { uuid: [1; 16], triggers_on_z: true };
    const OTHER: PadModel = PadModel { uuid: [2; 16], triggers_on_z: false };

    struct PadFixture {
        slots: PadSlots<char>,
        input: Input,
    }

    impl PadFixture {
        fn new() -> Self {
            let mut actions = Action::built_in();
            for (name, binding) in [("fire", "pad:right_trigger"), ("bump", "pad:right_bumper")] {
                actions.push(Action::new(name, vec![Binding::parse(binding).unwrap()]));
            }
            Self { slots: PadSlots::default(), input: Input::new(ActionMap::new(actions)) }
        }

        /// Runs a tick, and gives its presses as `+action` and its releases as `-action`.
        fn tick(&mut self, device: char, raw_events: &[RawPadEvent]) -> Vec<String> {
            for &raw_event in raw_events {
                self.slots.handle_event(device, raw_event, &mut |event| self.input.apply(event));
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

        fn assignments(&self) -> String {
            let seats: String = Player::all().map(|pad| self.slots.device(pad).unwrap_or('.')).collect();
            seats.trim_end_matches('.').into()
        }
    }

    #[test]
    fn a_pad_that_flickers_as_it_connects_is_one_pad_and_neutral() {
        let (mut rig, plug) = (PadFixture::new(), RawPadEvent::Connected(USUAL));
        let stale = RawPadEvent::Axis(Axis::LeftStickX, 1.0);
        assert!(rig.tick('a', &[plug, RawPadEvent::Disconnected, stale, plug, plug]).is_empty());
        assert_eq!((rig.assignments(), rig.vector()), ("a".into(), DVec2::ZERO));
        rig.tick('a', &[RawPadEvent::Axis(Axis::LeftStickX, 0.5), RawPadEvent::Axis(Axis::LeftStickY, 0.5)]);
        assert_eq!(rig.vector(), dvec2(0.5, -0.5));
    }

    #[test]
    fn a_pad_keeps_its_number_when_replugged() {
        let mut rig = PadFixture::new();
        for (device, raw_event, seating) in [
            ('a', RawPadEvent::Connected(USUAL), "a"),
            ('b', RawPadEvent::Connected(USUAL), "ab"),
            ('c', RawPadEvent::Connected(OTHER), "abc"),
            ('a', RawPadEvent::Disconnected, ".bc"),
            ('b', RawPadEvent::Disconnected, "..c"),
            ('c', RawPadEvent::Disconnected, ""),
            ('b', RawPadEvent::Connected(USUAL), ".b"),
            ('d', RawPadEvent::Connected(OTHER), ".bd"),
            ('e', RawPadEvent::Connected(OTHER), "ebd"),
        ] {
            rig.tick(device, &[raw_event]);
            assert_eq!(rig.assignments(), seating);
        }
        ('f'..='z').for_each(|device| drop(rig.tick(device, &[RawPadEvent::Connected(USUAL)])));
        assert_eq!(rig.assignments(), "ebdfghij");
    }

    #[test]
    fn a_d_pad_on_an_axis_works_button_bindings() {
        let mut rig = PadFixture::new();
        rig.tick('a', &[RawPadEvent::Connected(USUAL)]);
        let edges =
            [0.0, -1.0, 1.0, 0.0].map(|x| rig.tick('a', &[RawPadEvent::Axis(Axis::DPadX, x)]).join(" "));
        assert_eq!(edges, ["", "+ui_left", "-ui_left +ui_right", "-ui_right"]);
        assert_eq!(rig.tick('a', &[RawPadEvent::Axis(Axis::DPadY, 1.0)]), ["+ui_up"]);
    }

    #[test]
    fn triggers_are_told_from_bumpers_and_found_on_z_axes() {
        let mut rig = PadFixture::new();
        rig.tick('a', &[RawPadEvent::Connected(USUAL)]);
        assert_eq!(rig.tick('a', &[RawPadEvent::Button(Button::RightTrigger2, 0.8)]), ["+fire"]);
        assert_eq!(rig.tick('a', &[RawPadEvent::Button(Button::RightTrigger, 1.0)]), ["+bump"]);
        assert_eq!(rig.tick('a', &[RawPadEvent::Axis(Axis::RightZ, -1.0)]), ["-fire"]);
        assert!(
            rig.tick('b', &[RawPadEvent::Connected(OTHER), RawPadEvent::Axis(Axis::RightZ, 0.0)]).is_empty()
        );
        assert_eq!(rig.tick('a', &[RawPadEvent::Axis(Axis::RightZ, 0.2)]), ["+fire"]);
    }
}
