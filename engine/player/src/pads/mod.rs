//! Gamepad input and rumble, through gilrs. gilrs cannot be mocked, so the logic is in `slots`, where it is tested.

mod signed;
mod slots;

use std::collections::HashMap;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use hotfoot_world::input::{InputEvent, Player, Rumble};

use gilrs::MappingSource;
use gilrs::ev::AxisOrBtn;
use slots::{PadModel, PadSlots, RawPadEvent};

use self::signed::SignedMapping;

/// Create only one in a process, because each leaks a thread.
pub struct Gamepads {
    /// `None` if the system has no gamepad support.
    gilrs: Option<Gilrs>,
    slots: PadSlots<GamepadId>,
    /// Gamepads that were connected at startup, for which some systems send no event.
    initially_connected: Vec<GamepadId>,
    /// A rumble effect stops when it is dropped, so each is stored here.
    effects: [Option<Effect>; Player::MAX_COUNT],
    /// For the pads whose mappings gilrs gets wrong.
    corrections: HashMap<GamepadId, SignedMapping>,
}

impl Gamepads {
    pub fn new() -> Self {
        // The default filters would add a deadzone of their own, different on each system.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build().ok();
        let initially_connected = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id).collect();
        Self {
            gilrs,
            slots: PadSlots::default(),
            initially_connected,
            effects: Default::default(),
            corrections: HashMap::new(),
        }
    }

    /// Sends the gamepad events since the last call to `sink`. It never blocks.
    pub fn poll(&mut self, mut sink: impl FnMut(InputEvent)) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let mut initial = std::mem::take(&mut self.initially_connected).into_iter();
        let mut next = |gilrs: &mut Gilrs| {
            let connection = initial.next().map(|id| (id, EventType::Connected));
            connection.or_else(|| gilrs.next_event().map(|event| (event.id, event.event)))
        };
        while let Some((id, event)) = next(gilrs) {
            let (report, code) = match event {
                EventType::Connected => {
                    self.corrections.remove(&id);
                    self.corrections.extend(correction_for(gilrs.gamepad(id)).map(|mapping| (id, mapping)));
                    (connected(gilrs.gamepad(id)), None)
                }
                EventType::Disconnected => (RawPadEvent::Disconnected, None),
                // This follows every `ButtonPressed` and `ButtonReleased`.
                EventType::ButtonChanged(button, value, code) => {
                    (RawPadEvent::Button(button, value.into()), Some(code))
                }
                EventType::AxisChanged(axis, value, code) => {
                    (RawPadEvent::Axis(axis, value.into()), Some(code))
                }
                _ => continue,
            };
            let mut handle = |report| self.slots.handle_event(id, report, &mut sink);
            match self.corrections.get_mut(&id).zip(code) {
                Some((mapping, code)) => mapping.correct(report, code.into_u32(), handle),
                None => handle(report),
            }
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

fn correction_for(pad: Gamepad) -> Option<SignedMapping> {
    let code_of = |control| match control {
        AxisOrBtn::Btn(button) => pad.button_code(button).map(|code| code.into_u32()),
        AxisOrBtn::Axis(axis) => pad.axis_code(axis).map(|code| code.into_u32()),
    };
    SignedMapping::of(pad.uuid(), code_of).filter(|_| pad.mapping_source() == MappingSource::SdlMappings)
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
