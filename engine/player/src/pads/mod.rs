//! Gamepad input and rumble, through gilrs. gilrs cannot be mocked, so the logic is in `slots`, where it is tested.

mod slots;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use hotfoot_world::input::{InputEvent, Player, Rumble};

use slots::{PadModel, PadSlots, RawPadEvent};

/// Create only one in a process, because each leaks a thread.
pub struct Gamepads {
    /// `None` if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    slots: PadSlots<GamepadId>,
    /// Gamepads that were connected at startup, for which some systems send no event.
    initially_connected: Vec<GamepadId>,
    /// A rumble effect stops when it is dropped, so each is stored here.
    effects: [Option<Effect>; Player::MAX_COUNT],
}

impl Gamepads {
    pub fn new() -> Self {
        // The default filters would add a deadzone of their own, different on each system.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build().ok();
        let initially_connected = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id).collect();
        Self { gilrs, slots: PadSlots::default(), initially_connected, effects: Default::default() }
    }

    /// Sends the gamepad events since the last call to `sink`. It never blocks.
    pub fn poll(&mut self, mut sink: impl FnMut(InputEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for id in self.initially_connected.drain(..) {
            self.slots.handle_event(id, connected(gilrs.gamepad(id)), &mut sink);
        }
        while let Some(event) = gilrs.next_event() {
            let report = match event.event {
                EventType::Connected => connected(gilrs.gamepad(event.id)),
                EventType::Disconnected => RawPadEvent::Disconnected,
                // This follows every `ButtonPressed` and `ButtonReleased`.
                EventType::ButtonChanged(button, value, _) => RawPadEvent::Button(button, value.into()),
                EventType::AxisChanged(axis, value, _) => RawPadEvent::Axis(axis, value.into()),
                _ => continue,
            };
            self.slots.handle_event(event.id, report, &mut sink);
        }
    }

    /// Does nothing if the pad is gone or has no motors.
    pub fn rumble(&mut self, rumble: Rumble) {
        let (Some(gilrs), Some(id)) = (&mut self.gilrs, self.slots.device(rumble.pad)) else { return };
        let milliseconds = (rumble.seconds * 1000.0).ceil() as u32;
        self.effects[rumble.pad.index()] =
            if milliseconds > 0 { play(gilrs, id, rumble, Ticks::from_ms(milliseconds)) } else { None };
    }
}

impl Default for Gamepads {
    fn default() -> Self {
        Self::new()
    }
}

fn connected(pad: Gamepad) -> RawPadEvent {
    // On a pad with no other right stick, the Z axes are that stick.
    RawPadEvent::Connected(PadModel {
        uuid: pad.uuid(),
        triggers_on_z: pad.axis_code(Axis::RightStickX).is_some(),
    })
}

fn play(gilrs: &mut Gilrs, id: GamepadId, rumble: Rumble, duration: Ticks) -> Option<Effect> {
    let magnitude = |strength: f64| (strength * f64::from(u16::MAX)) as u16;
    let scheduling = Replay { play_for: duration, ..Replay::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
    let effect = EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.weak) }))
        .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.strong) }))
        .repeat(Repeat::For(duration))
        .gamepads(&[id])
        .finish(gilrs)
        .ok()?;
    effect.play().ok().map(|()| effect)
}
