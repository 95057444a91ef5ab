//! Input bindings: parsing, display names, and suggestions for misspelt ones.

use std::fmt;

use hotfoot_problem::did_you_mean;

use super::names::is_named;
use super::{Key, Modifier, MouseButton, PadAnalog, PadButton, Wheel};

/// A key, button or stick direction that an action can be bound to. It displays in the spelling that `parse` reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    Key(Key),
    /// The key on either side.
    Modifier(Modifier),
    Mouse(MouseButton),
    Wheel(Wheel),
    PadButton(PadButton),
    PadAnalog(PadAnalog),
}

/// The error for a name that is not a binding. It displays as the cause and the fix on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownBinding {
    pub cause: String,
    pub help: String,
}

impl Binding {
    pub fn parse(written: &str) -> Result<Self, UnknownBinding> {
        Self::named(written).ok_or_else(|| UnknownBinding {
            cause: format!("`{written}` is not a key, mouse button or pad control"),
            help: suggest_fix(written),
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Key::all()
            .map(Self::Key)
            .chain(Modifier::ALL.iter().copied().map(Self::Modifier))
            .chain(MouseButton::ALL.iter().copied().map(Self::Mouse))
            .chain(Wheel::ALL.iter().copied().map(Self::Wheel))
            .chain(PadButton::ALL.iter().copied().map(Self::PadButton))
            .chain(PadAnalog::ALL.iter().copied().map(Self::PadAnalog))
    }

    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::PadButton(_) | Self::PadAnalog(_))
    }

    /// A name to show to the player.
    pub fn label(self) -> String {
        let words = match self {
            Self::Key(key) if matches!(key.name(), "left" | "right" | "up" | "down") => {
                format!("{self}_arrow")
            }
            Self::Key(_) | Self::Modifier(_) => self.to_string(),
            Self::Mouse(button) => format!("{}_mouse_button", button.name()),
            Self::Wheel(wheel) => wheel.name().into(),
            Self::PadButton(button) if button.name().contains('_') => button.name().replace("dpad", "D-Pad"),
            Self::PadButton(button) => format!("pad_{}", button.name()),
            Self::PadAnalog(analog) => analog.name().into(),
        };
        let capitalized = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
        words.split('_').map(capitalized).collect::<Vec<_>>().join(" ")
    }

    /// The physical controls that it stands for: a modifier gives its left and right keys.
    pub(super) fn controls(self) -> Vec<Self> {
        match self {
            Self::Modifier(modifier) => modifier.keys().map(Self::Key).to_vec(),
            _ => vec![self],
        }
    }

    fn named(written: &str) -> Option<Self> {
        let (device, name) = written.split_once(':').unwrap_or(("key", written));
        if is_named("key keyboard", device) {
            Key::named(name).map(Self::Key).or_else(|| Modifier::named(name).map(Self::Modifier))
        } else if is_named("mouse", device) {
            MouseButton::named(name).map(Self::Mouse).or_else(|| Wheel::named(name).map(Self::Wheel))
        } else if is_named("pad gamepad", device) {
            let button = PadButton::named(name).map(Self::PadButton);
            button.or_else(|| PadAnalog::named(name).map(Self::PadAnalog))
        } else {
            None
        }
    }
}

fn suggest_fix(written: &str) -> String {
    if written.split_once('+').is_some_and(|(first, _)| Binding::named(first).is_some()) {
        return "a binding is one control; for a combination, test two actions in the script".into();
    }
    let without_device = written.rsplit(':').next().unwrap_or(written);
    let on_some_device = ["mouse", "pad", "key"]
        .iter()
        .find_map(|device| Binding::named(&format!("{device}:{without_device}")))
        .map(|binding| format!("did you mean `{binding}`?"));
    did_you_mean(written, Binding::all().map(|binding| binding.to_string()))
        .filter(|_| written.contains(':') || on_some_device.is_none())
        .or(on_some_device)
        .unwrap_or_else(|| {
            "bindings look like `a`, `left_shift`, `mouse:left` or `pad:south`; keys go by their place on a \
             US keyboard"
                .into()
        })
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Modifier(modifier) => f.write_str(modifier.name()),
            Self::Mouse(button) => write!(f, "mouse:{}", button.name()),
            Self::Wheel(wheel) => write!(f, "mouse:{}", wheel.name()),
            Self::PadButton(button) => write!(f, "pad:{}", button.name()),
            Self::PadAnalog(analog) => write!(f, "pad:{}", analog.name()),
        }
    }
}

impl fmt::Display for UnknownBinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.cause, self.help)
    }
}

impl std::error::Error for UnknownBinding {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_binding_reads_back_from_its_name() {
        for binding in Binding::all() {
            assert_eq!(Binding::parse(&binding.to_string()), Ok(binding));
            assert!(!binding.controls().is_empty());
        }
    }

    #[test]
    fn no_two_bindings_share_a_label() {
        let labels: std::collections::BTreeSet<_> = Binding::all().map(Binding::label).collect();
        assert_eq!(labels.len(), Binding::all().count());
    }

    #[test]
    fn spelling_and_aliases_do_not_matter() {
        for (written, name) in [
            ("Left Shift", "left_shift"),
            ("left-shift", "left_shift"),
            ("ShiftLeft", "left_shift"),
            ("ESC", "escape"),
            ("return", "enter"),
            ("Control", "ctrl"),
            ("-", "minus"),
            ("Pad: DPad Left", "pad:dpad_left"),
            ("pad:a", "pad:south"),
            ("mouse:WheelUp", "mouse:wheel_up"),
        ] {
            assert_eq!(Binding::parse(written).unwrap().to_string(), name);
        }
    }

    #[test]
    fn a_wrong_binding_suggests_a_fix() {
        for (written, expected) in [
            ("left_shfit", "`left_shift`"),
            ("pad:suoth", "`pad:south`"),
            ("south", "`pad:south`"),
            ("joystick:start", "`pad:start`"),
            ("mouse_left", "`mouse:left`"),
            ("ctrl+s", "one control"),
            ("é", "US keyboard"),
            ("", "look like"),
        ] {
            let help = Binding::parse(written).unwrap_err().help;
            assert!(help.contains(expected), "{written}: {help}");
        }
    }
}
