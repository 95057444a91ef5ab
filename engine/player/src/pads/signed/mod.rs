//! Corrects the SDL mappings that have signs, such as `dpleft:-a0,dpright:+a0`, `+rightx:b9` or `lefty:a1~`.
//!
//! gilrs drops the signs, and gives each of a device's controls to the last rule that names it. It neither shows its
//! database nor lets an entry be replaced. So `mappings.txt` repeats those entries, and an event is traced back to the
//! device's control, to which all its rules are then applied.

#[cfg(test)]
mod tests;

use gilrs::ev::AxisOrBtn;
use gilrs::{Axis, Button};

use super::slots::RawPadEvent;

const MAPPINGS: &str = include_str!("mappings.txt");
const PLATFORM: &str = if cfg!(windows) {
    "platform:Windows"
} else if cfg!(target_os = "macos") {
    "platform:Mac OS X"
} else {
    "platform:Linux"
};

/// A device's own control, with its index.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Button(u32),
    Axis(u32),
    HatX,
    HatY,
}

struct Rule {
    source: Source,
    /// The half of the source's range that counts, as 1 or -1. `None` for a whole axis.
    input: Option<f64>,
    is_inverted: bool,
    target: AxisOrBtn,
    /// The half of the target's range that it works.
    output: Option<f64>,
    /// What it adds to its target now, with Y down.
    value: f64,
}

pub(super) struct SignedMapping {
    rules: Vec<Rule>,
    /// Controls with their event codes, which run in the order of the indices.
    known_codes: Vec<(Source, u32)>,
}

fn target_named(name: &str) -> AxisOrBtn {
    AxisOrBtn::Btn(match name {
        "leftx" => return AxisOrBtn::Axis(Axis::LeftStickX),
        "lefty" => return AxisOrBtn::Axis(Axis::LeftStickY),
        "rightx" => return AxisOrBtn::Axis(Axis::RightStickX),
        "righty" => return AxisOrBtn::Axis(Axis::RightStickY),
        "a" => Button::South,
        "b" => Button::East,
        "x" => Button::West,
        "y" => Button::North,
        "back" => Button::Select,
        "start" => Button::Start,
        "guide" => Button::Mode,
        "dpup" => Button::DPadUp,
        "dpdown" => Button::DPadDown,
        "dpleft" => Button::DPadLeft,
        "dpright" => Button::DPadRight,
        "leftshoulder" => Button::LeftTrigger,
        "rightshoulder" => Button::RightTrigger,
        "lefttrigger" => Button::LeftTrigger2,
        "righttrigger" => Button::RightTrigger2,
        "leftstick" => Button::LeftThumb,
        "rightstick" => Button::RightThumb,
        _ => Button::Unknown,
    })
}

fn split_sign(text: &str) -> (Option<f64>, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Some(1.0), rest),
        Some(("-", rest)) => (Some(-1.0), rest),
        _ => (None, text),
    }
}

/// Converts between gilrs's Y, which points up, and SDL's.
fn flipped(axis: Axis, value: f64) -> f64 {
    if matches!(axis, Axis::LeftStickY | Axis::RightStickY) { -value } else { value }
}

impl Rule {
    /// `None` for what is no rule, and for a hat as the d-pad, which gilrs gets right.
    fn parse(text: &str) -> Option<Self> {
        let (target, source) = text.split_once(':')?;
        let ((output, target), (input, source)) = (split_sign(target), split_sign(source));
        let (target, is_inverted) = (target_named(target), source.ends_with('~'));
        let (source, input) = match source.trim_end_matches('~').split_at_checked(1)? {
            ("a", index) => (Source::Axis(index.parse().ok()?), input),
            ("b", index) => (Source::Button(index.parse().ok()?), Some(1.0)),
            ("h", _) if matches!(target, AxisOrBtn::Btn(_)) => return None,
            ("h", "0.1") => (Source::HatY, Some(-1.0)),
            ("h", "0.2") => (Source::HatX, Some(1.0)),
            ("h", "0.4") => (Source::HatY, Some(1.0)),
            ("h", "0.8") => (Source::HatX, Some(-1.0)),
            _ => return None,
        };
        Some(Self { source, input, is_inverted, target, output, value: 0.0 })
    }

    /// `raw` is from -1 to 1, or from 0 for a button.
    fn apply(&mut self, raw: f64) {
        let raw = if self.is_inverted { -raw } else { raw };
        let strength = self.input.map_or((raw + 1.0) / 2.0, |half| (raw * half).max(0.0));
        self.value = match (self.target, self.output) {
            (AxisOrBtn::Btn(_), _) => strength,
            (_, Some(half)) => strength * half,
            (_, None) => strength * 2.0 - 1.0,
        };
    }
}

impl SignedMapping {
    /// The mapping that gilrs has for that model, if it has signs. `code_of` gives gilrs's code for a control.
    pub fn of(uuid: [u8; 16], code_of: impl Fn(AxisOrBtn) -> Option<u32>) -> Option<Self> {
        let uuid: String = uuid.iter().map(|byte| format!("{byte:02x}")).collect();
        // As in gilrs, the last entry wins, and the player's own come last.
        let own = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        let is_for_it =
            |line: &&str| line.starts_with(&uuid) && (line.contains(PLATFORM) || !line.contains("platform:"));
        Self::parse(MAPPINGS.lines().chain(own.lines()).rfind(is_for_it)?, code_of)
    }

    fn parse(entry: &str, code_of: impl Fn(AxisOrBtn) -> Option<u32>) -> Option<Self> {
        let texts = || entry.split(',').skip(2);
        texts().find(|text| text.contains(['+', '-', '~']))?;
        let mut this = Self { rules: texts().filter_map(Rule::parse).collect(), known_codes: Vec::new() };
        let known = |rule: &Rule| match this.sources_of(rule.target)[..] {
            [only] if rule.target != AxisOrBtn::Btn(Button::Unknown) => Some((only, code_of(rule.target)?)),
            _ => None,
        };
        this.known_codes = this.rules.iter().filter_map(known).collect();
        Some(this)
    }

    /// The controls whose events gilrs gives to that target.
    fn sources_of(&self, target: AxisOrBtn) -> Vec<Source> {
        let is_last = |&(index, rule): &(usize, &Rule)| {
            self.rules[index + 1..].iter().all(|it| it.source != rule.source)
        };
        let rules = self.rules.iter().enumerate().filter(is_last);
        rules.filter(|(_, rule)| rule.target == target).map(|(_, rule)| rule.source).collect()
    }

    /// How far a code is from that which the nearest known control suggests for that source.
    fn mismatch(&self, source: Source, code: u32) -> Option<u64> {
        let by_known = self.known_codes.iter().filter_map(|&(known, known_code)| match (source, known) {
            (Source::Button(index), Source::Button(other)) | (Source::Axis(index), Source::Axis(other)) => {
                let (codes, indices) =
                    (i64::from(code) - i64::from(known_code), i64::from(index) - i64::from(other));
                Some((codes.abs(), codes.abs_diff(indices)))
            }
            _ => None,
        });
        by_known.min().map(|(_, mismatch)| mismatch)
    }

    pub fn correct(&mut self, event: RawPadEvent, code: u32, mut sink: impl FnMut(RawPadEvent)) {
        let (target, value) = match event {
            RawPadEvent::Button(button, value) => (AxisOrBtn::Btn(button), value),
            RawPadEvent::Axis(axis, value) => (AxisOrBtn::Axis(axis), value),
            _ => return sink(event),
        };
        let source =
            self.sources_of(target).into_iter().min_by_key(|&it| self.mismatch(it, code).unwrap_or(u64::MAX));
        let raw = match (source, target) {
            (None, _) => return sink(event),
            (Some(Source::Button(_)), _) => value,
            (_, AxisOrBtn::Btn(_)) => value * 2.0 - 1.0,
            (_, AxisOrBtn::Axis(axis)) => flipped(axis, value),
        };
        self.rules.iter_mut().filter(|rule| Some(rule.source) == source).for_each(|rule| rule.apply(raw));
        for Rule { target, .. } in self.rules.iter().filter(|rule| Some(rule.source) == source) {
            let sum: f64 =
                self.rules.iter().filter(|rule| rule.target == *target).map(|rule| rule.value).sum();
            sink(match *target {
                AxisOrBtn::Btn(button) => RawPadEvent::Button(button, sum.min(1.0)),
                AxisOrBtn::Axis(axis) => RawPadEvent::Axis(axis, flipped(axis, sum.clamp(-1.0, 1.0))),
            });
        }
    }
}
