//! Formats and parses an event as one word of a recording. Keys and buttons are stored by name, so that every release
//! reads them alike.

use glam::{DVec2, dvec2};
use hotfoot_world::input::{Binding, InputEvent, MAX_FINGERS, PadAxis, Player, TextEvent};

use crate::Date;
use crate::recording::input_log::GameEvent;

const AXES: [PadAxis; 6] = [
    PadAxis::LeftStickX,
    PadAxis::LeftStickY,
    PadAxis::RightStickX,
    PadAxis::RightStickY,
    PadAxis::LeftTrigger,
    PadAxis::RightTrigger,
];

const TEXT_COMMANDS: [(&str, TextEvent); 4] = [
    ("composed", TextEvent::ClearComposition),
    ("select_all", TextEvent::SelectAll),
    ("copy", TextEvent::Copy),
    ("cut", TextEvent::Cut),
];

fn name_of(axis: PadAxis) -> &'static str {
    match axis {
        PadAxis::LeftStickX => "left_stick_x",
        PadAxis::LeftStickY => "left_stick_y",
        PadAxis::RightStickX => "right_stick_x",
        PadAxis::RightStickY => "right_stick_y",
        PadAxis::LeftTrigger => "left_trigger",
        PadAxis::RightTrigger => "right_trigger",
    }
}

/// Floats are written with enough digits to round-trip exactly.
pub(super) fn format_event(event: GameEvent) -> String {
    let change = |binding: Binding, down: bool| format!("{}{binding}", if down { '+' } else { '-' });
    match event {
        GameEvent::Restart => "restart".to_owned(),
        GameEvent::LeftFullscreen => "windowed".to_owned(),
        GameEvent::Date(date) => format!("date={}", format_date(date)),
        GameEvent::ViewSize(size) => format!("view={:?},{:?}", size.x, size.y),
        GameEvent::Input(event) => match event {
            InputEvent::Key { key, down } => change(Binding::Key(key), down),
            InputEvent::MouseButton { button, down } => change(Binding::Mouse(button), down),
            InputEvent::Wheel(wheel) => change(Binding::Wheel(wheel), true),
            InputEvent::PointerMoved(point) => format!("pointer={:?},{:?}", point.x, point.y),
            InputEvent::Touch { finger, at: Some(at) } => format!("touch={finger},{:?},{:?}", at.x, at.y),
            InputEvent::Touch { finger, at: None } => format!("lift={finger}"),
            InputEvent::PadButton { pad, button, down } => {
                format!("{}@{pad}", change(Binding::PadButton(button), down))
            }
            InputEvent::PadAxis { pad, axis, value } => format!("{}@{pad}={value:?}", name_of(axis)),
            InputEvent::Text(TextEvent::Insert(letter)) => format!("type={:x}", u32::from(letter)),
            InputEvent::Text(TextEvent::Compose(letter)) => format!("compose={:x}", u32::from(letter)),
            InputEvent::Text(event) => {
                TEXT_COMMANDS.iter().filter(|it| it.1 == event).map(|it| it.0).collect()
            }
            InputEvent::PadConnected(pad) => format!("plug@{pad}"),
            InputEvent::PadDisconnected(pad) => format!("unplug@{pad}"),
            InputEvent::Focus(focused) => if focused { "focus" } else { "blur" }.to_owned(),
        },
    }
}

pub(super) fn format_date(Date { unix_seconds, offset }: Date) -> String {
    format!("{unix_seconds},{offset}")
}

pub(super) fn parse_date(text: &str) -> Option<Date> {
    let (seconds, offset) = text.split_once(',')?;
    Some(Date { unix_seconds: seconds.parse().ok()?, offset: offset.parse().ok()? })
}

fn vector(text: &str) -> Option<DVec2> {
    let (x, y) = text.split_once(',')?;
    Some(dvec2(x.parse().ok()?, y.parse().ok()?))
}

pub(super) fn parse_event(word: &str) -> Option<GameEvent> {
    let (head, value) = word.split_once('=').unwrap_or((word, ""));
    let (name, pad) = head.split_once('@').unwrap_or((head, "1"));
    let pad = Player::new(pad.parse().ok()?).ok()?;
    Some(GameEvent::Input(match name {
        "restart" => return Some(GameEvent::Restart),
        "date" => return parse_date(value).map(GameEvent::Date),
        "view" => {
            return vector(value)
                .filter(|size| size.is_finite() && size.min_element() >= 0.0)
                .map(GameEvent::ViewSize);
        }
        "pointer" => InputEvent::PointerMoved(vector(value)?),
        "windowed" => return Some(GameEvent::LeftFullscreen),
        "touch" | "lift" => {
            let (finger, at) = value.split_once(',').unwrap_or((value, ""));
            let at = if name == "touch" { Some(vector(at)?) } else { None };
            InputEvent::Touch { finger: finger.parse().ok().filter(|&finger| finger < MAX_FINGERS)?, at }
        }
        "type" | "compose" => {
            let letter = char::from_u32(u32::from_str_radix(value, 16).ok()?)?;
            InputEvent::Text(if name == "type" {
                TextEvent::Insert(letter)
            } else {
                TextEvent::Compose(letter)
            })
        }
        _ if let Some(&(_, command)) = TEXT_COMMANDS.iter().find(|it| it.0 == name) => {
            InputEvent::Text(command)
        }
        "plug" => InputEvent::PadConnected(pad),
        "unplug" => InputEvent::PadDisconnected(pad),
        "focus" | "blur" => InputEvent::Focus(name == "focus"),
        _ => match name.split_at_checked(1)? {
            ("+", binding) => InputEvent::press(Binding::parse(binding).ok()?, pad),
            ("-", binding) => InputEvent::release(Binding::parse(binding).ok()?, pad)?,
            _ => {
                let axis = AXES.into_iter().find(|&axis| name_of(axis) == name)?;
                InputEvent::PadAxis { pad, axis, value: value.parse().ok()? }
            }
        },
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_round_trips() {
        let (pad, point) = (Player::new(3).unwrap(), dvec2(0.1 + 0.2, 1e-300));
        let changes =
            Binding::all().flat_map(|it| [Some(InputEvent::press(it, pad)), InputEvent::release(it, pad)]);
        let others = [
            InputEvent::PointerMoved(-point),
            InputEvent::PadConnected(pad),
            InputEvent::PadDisconnected(pad),
            InputEvent::Focus(true),
            InputEvent::Touch { finger: 9, at: Some(point) },
            InputEvent::Touch { finger: 0, at: None },
            InputEvent::Focus(false),
        ];
        let typed = [TextEvent::Insert(' '), TextEvent::Compose('字')]
            .into_iter()
            .chain(TEXT_COMMANDS.map(|it| it.1));
        for event in
            changes.flatten().chain(others).chain(typed.map(InputEvent::Text)).map(GameEvent::Input).chain([
                GameEvent::Restart,
                GameEvent::ViewSize(point),
                GameEvent::LeftFullscreen,
                GameEvent::Date(Date { unix_seconds: -1, offset: -3600 }),
            ])
        {
            assert!(!format_event(event).contains(' '));
            assert_eq!(parse_event(&format_event(event)), Some(event));
        }
    }
}
