//! Translates winit's keyboard, mouse and focus events to the engine's input events.

use hotfoot_world::input::{InputEvent, Key, MouseButton, Wheel};
use winit::event::{self, ElementState, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

/// Pixels of touchpad scrolling that count as one notch of a wheel, as in most browsers.
const NOTCH_PIXELS: f64 = 50.0;
/// The most notches taken from one event, since a touchpad fling can report hundreds.
const MAX_NOTCHES: f64 = 8.0;

#[derive(Default)]
pub struct InputTranslator {
    /// Scrolling that has not yet added up to a notch, in x and y.
    scrolled: [f64; 2],
}

impl InputTranslator {
    /// Sends the input events for `event`, if any. The caller handles pointer motion, because it knows the viewport.
    pub fn translate(&mut self, event: &WindowEvent, sink: impl FnMut(InputEvent)) {
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                key(event.physical_key, event.state, event.repeat || is_synthetic).into_iter().for_each(sink);
            }
            WindowEvent::MouseInput { state, button, .. } => mouse(button, state).into_iter().for_each(sink),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, sink),
            WindowEvent::Focused(focused) => [InputEvent::Focus(focused)].into_iter().for_each(sink),
            _ => {}
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, mut sink: impl FnMut(InputEvent)) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(x, y) => [x, y].map(f64::from),
            MouseScrollDelta::PixelDelta(by) => [by.x, by.y].map(|pixels| pixels / NOTCH_PIXELS),
        };
        let directions = [(Wheel::Left, Wheel::Right), (Wheel::Up, Wheel::Down)];
        for ((scrolled, notches), (positive, negative)) in
            self.scrolled.iter_mut().zip(notches).zip(directions)
        {
            let turned_back = *scrolled * notches < 0.0;
            let total = if turned_back { notches } else { *scrolled + notches };
            for _ in 0..total.abs().min(MAX_NOTCHES) as usize {
                sink(InputEvent::Wheel(if total > 0.0 { positive } else { negative }));
            }
            *scrolled = total.fract();
        }
    }
}

/// `is_echo` is true for a key repeat, or for a key that was already down when the window gained focus.
fn key(physical: PhysicalKey, state: ElementState, is_echo: bool) -> Option<InputEvent> {
    let PhysicalKey::Code(code) = physical else { return None };
    // winit names its codes as the W3C does, except that it calls the Meta keys Super. `Key` knows both.
    let key = Key::named(&format!("{code:?}"))?;
    let down = state.is_pressed();
    (!(down && is_echo)).then_some(InputEvent::Key { key, down })
}

fn mouse(button: event::MouseButton, state: ElementState) -> Option<InputEvent> {
    let button = match button {
        event::MouseButton::Left => MouseButton::Left,
        event::MouseButton::Right => MouseButton::Right,
        event::MouseButton::Middle => MouseButton::Middle,
        event::MouseButton::Back => MouseButton::Back,
        event::MouseButton::Forward => MouseButton::Forward,
        event::MouseButton::Other(_) => return None,
    };
    Some(InputEvent::MouseButton { button, down: state.is_pressed() })
}

#[cfg(test)]
mod tests {
    use ElementState::{Pressed, Released};
    use hotfoot_world::input::Input;
    use winit::keyboard::KeyCode;

    use super::*;

    fn named(name: &str, down: bool) -> Option<InputEvent> {
        Some(InputEvent::Key { key: Key::named(name).unwrap(), down })
    }

    #[test]
    fn keys_go_by_position_so_no_layout_moves_them() {
        let mut input = Input::default();
        let up = input.action("ui_up").unwrap();
        for state in [Pressed, Released] {
            input.apply(key(KeyCode::KeyW.into(), state, false).unwrap());
            input.latch();
            assert_eq!(input.pressed(None, up), state == Pressed);
        }
        for (code, name) in [
            (KeyCode::Digit1, "1"),
            (KeyCode::ArrowLeft, "left"),
            (KeyCode::ControlRight, "right_ctrl"),
            (KeyCode::SuperLeft, "left_super"),
            (KeyCode::BracketLeft, "["),
            (KeyCode::Numpad7, "numpad_7"),
            (KeyCode::F35, "f35"),
        ] {
            assert_eq!(key(code.into(), Pressed, false), named(name, true));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn every_key_that_the_system_reports_has_a_name_of_its_own() {
        use winit::platform::scancode::PhysicalKeyExtScancode;
        let mut seen = std::collections::HashMap::new();
        for physical in
            (0..1024).map(PhysicalKey::from_scancode).filter(|it| matches!(it, PhysicalKey::Code(_)))
        {
            let Some(InputEvent::Key { key, .. }) = key(physical, Pressed, false) else {
                panic!("{physical:?} has no name")
            };
            assert_eq!(*seen.entry(key).or_insert(physical), physical);
        }
        assert!(seen.len() > 105);
    }

    #[test]
    fn a_key_that_was_down_before_focus_came_makes_no_press() {
        let tab = KeyCode::Tab.into();
        assert_eq!(key(tab, Pressed, true), None);
        assert_eq!(key(tab, Released, true), named("tab", false));
        assert_eq!(key(tab, Pressed, false), named("tab", true));
    }

    #[test]
    fn small_scrolls_add_up_to_notches() {
        let (mut keys, mut events) = (InputTranslator::default(), Vec::new());
        for _ in 0..6 {
            keys.scroll(MouseScrollDelta::PixelDelta((0.0, 20.0).into()), |event| events.push(event));
        }
        keys.scroll(MouseScrollDelta::LineDelta(-1.0, -1.0), |event| events.push(event));
        assert_eq!(events, [Wheel::Up, Wheel::Up, Wheel::Right, Wheel::Down].map(InputEvent::Wheel));
    }
}
