//! Tracks the input devices' state from their events, so that a rewound game can be resynchronised with the real
//! devices.

use glam::DVec2;
use hotfoot_game::recording::input_log::GameEvent;
use hotfoot_world::input::{InputEvent, Player};

#[derive(Clone, Default)]
pub(crate) struct DeviceTracker {
    /// The last event of each key, button, finger and axis that is held or off centre, oldest first.
    held: Vec<InputEvent>,
    pads: [bool; Player::MAX_COUNT],
    pointer: Option<DVec2>,
    view_size: Option<DVec2>,
    has_lost_focus: bool,
}

/// The event that releases or centres the same control.
fn release_event(event: InputEvent) -> InputEvent {
    match event {
        InputEvent::Key { key, .. } => InputEvent::Key { key, down: false },
        InputEvent::MouseButton { button, .. } => InputEvent::MouseButton { button, down: false },
        InputEvent::PadButton { pad, button, .. } => InputEvent::PadButton { pad, button, down: false },
        InputEvent::PadAxis { pad, axis, .. } => InputEvent::PadAxis { pad, axis, value: 0.0 },
        InputEvent::Touch { finger, .. } => InputEvent::Touch { finger, at: None },
        other => other,
    }
}

fn pad_of(event: InputEvent) -> Option<Player> {
    match event {
        InputEvent::PadButton { pad, .. } | InputEvent::PadAxis { pad, .. } => Some(pad),
        _ => None,
    }
}

impl DeviceTracker {
    pub fn apply(&mut self, event: GameEvent) {
        match event {
            GameEvent::Restart
            | GameEvent::Date(_)
            | GameEvent::LeftFullscreen
            | GameEvent::Input(InputEvent::Wheel(_) | InputEvent::Text(_)) => {}
            GameEvent::ViewSize(size) => self.view_size = Some(size),
            GameEvent::Input(InputEvent::PointerMoved(position)) => self.pointer = Some(position),
            GameEvent::Input(InputEvent::PadConnected(pad)) => self.pads[pad.index()] = true,
            GameEvent::Input(InputEvent::PadDisconnected(pad)) => {
                self.pads[pad.index()] = false;
                self.held.retain(|&held| pad_of(held) != Some(pad));
            }
            GameEvent::Input(InputEvent::Focus(focused)) => {
                self.has_lost_focus = !focused;
                self.held.retain(|_| focused);
            }
            GameEvent::Input(event) => {
                pad_of(event).inspect(|pad| self.pads[pad.index()] = true);
                self.held.retain(|&held| release_event(held) != release_event(event));
                self.held.extend(Some(event).filter(|&event| event != release_event(event)));
            }
        }
    }

    /// The events that turn this state into `real`. A control that is held in both gets no event, and so no new press.
    pub fn events_to_match(mut self, real: &Self) -> Vec<GameEvent> {
        let mut events = Vec::new();
        if self.has_lost_focus != real.has_lost_focus {
            events.push(InputEvent::Focus(!real.has_lost_focus));
        }
        for pad in Player::all().filter(|pad| self.pads[pad.index()] != real.pads[pad.index()]) {
            let is_connected = real.pads[pad.index()];
            events.push(if is_connected {
                InputEvent::PadConnected(pad)
            } else {
                InputEvent::PadDisconnected(pad)
            });
        }
        events.extend(real.pointer.filter(|_| self.pointer != real.pointer).map(InputEvent::PointerMoved));
        events.iter().for_each(|&event| self.apply(GameEvent::Input(event)));

        let is_still_held = |rest: &InputEvent| real.held.iter().any(|&held| release_event(held) == *rest);
        events.extend(self.held.iter().map(|&held| release_event(held)).filter(|rest| !is_still_held(rest)));
        events.extend(real.held.iter().filter(|held| !self.held.contains(held)));
        let resize = real.view_size.filter(|_| self.view_size != real.view_size).map(GameEvent::ViewSize);
        resize.into_iter().chain(events.into_iter().map(GameEvent::Input)).collect()
    }
}
