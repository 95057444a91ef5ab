//! Input capture for a rebinding menu: it consumes the next press before any action sees it.

use super::action_state::is_down;
use super::{Binding, Player};

/// The pending captures. Each is for one player, or `None` for any player.
#[derive(Clone, Debug, Default, Hash)]
pub struct Capture {
    /// Oldest first.
    waiting: Vec<Option<Player>>,
    /// Finished captures. The binding is `None` if escape cancelled the capture.
    captured: Vec<(Option<Player>, Option<Binding>)>,
    held: Vec<HeldAnalog>,
}

/// A stick or trigger that is down. It sends many events, which count as one press.
#[derive(Clone, Debug, Hash)]
struct HeldAnalog {
    pad: Option<Player>,
    control: Binding,
    is_consumed: bool,
}

impl Capture {
    pub fn begin(&mut self, player: Option<Player>) {
        self.cancel(player);
        self.waiting.push(player);
    }

    pub fn cancel(&mut self, player: Option<Player>) {
        self.waiting.retain(|&waiting| waiting != player);
        self.captured.retain(|&(waiting, _)| waiting != player);
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn take_captured(&mut self) -> Option<(Option<Player>, Option<Binding>)> {
        (!self.captured.is_empty()).then(|| self.captured.remove(0))
    }

    /// Returns whether the capture consumes the control's new value, so that no action sees it.
    pub(super) fn consumes(&mut self, pad: Option<Player>, control: Binding, value: f64) -> bool {
        let known = self.held.iter().position(|pushed| (pushed.pad, pushed.control) == (pad, control));
        match (known, is_down(value, known.is_some())) {
            (Some(at), true) => self.held[at].is_consumed,
            (Some(at), false) => self.held.remove(at).is_consumed,
            (None, false) => false,
            (None, true) => {
                let is_consumed = self.try_capture(pad, control);
                if matches!(control, Binding::PadAnalog(_)) {
                    self.held.push(HeldAnalog { pad, control, is_consumed });
                }
                is_consumed
            }
        }
    }

    /// Finishes the oldest matching capture. The keyboard and the mouse match any player.
    fn try_capture(&mut self, pad: Option<Player>, control: Binding) -> bool {
        let at = self.waiting.iter().position(|&player| pad.is_none() || player.is_none() || player == pad);
        let is_escape = matches!(control, Binding::Key(key) if key.name() == "escape");
        self.captured.extend(at.map(|at| (self.waiting.remove(at), (!is_escape).then_some(control))));
        at.is_some()
    }

    pub(super) fn unplug(&mut self, pad: Player) {
        self.held.retain(|pushed| pushed.pad != Some(pad));
    }
}
