//! Physical keyboard keys (scancodes), with their names and aliases.

use std::fmt;

use super::names::{first_name, is_named};

/// Each physical key: its name, then its aliases. The key's code in the W3C's UI Events standard is always
/// among them, which is how the window's key codes find their key.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "a KeyA", "b KeyB", "c KeyC", "d KeyD", "e KeyE", "f KeyF", "g KeyG", "h KeyH", "i KeyI", "j KeyJ",
    "k KeyK", "l KeyL", "m KeyM", "n KeyN", "o KeyO", "p KeyP", "q KeyQ", "r KeyR", "s KeyS", "t KeyT",
    "u KeyU", "v KeyV", "w KeyW", "x KeyX", "y KeyY", "z KeyZ", "0 Digit0", "1 Digit1", "2 Digit2",
    "3 Digit3", "4 Digit4", "5 Digit5", "6 Digit6", "7 Digit7", "8 Digit8", "9 Digit9",
    "left ArrowLeft left_arrow", "right ArrowRight right_arrow", "up ArrowUp up_arrow",
    "down ArrowDown down_arrow", "space spacebar", "enter return", "escape esc", "tab", "backspace",
    "delete del", "insert ins", "home", "end", "page_up pgup", "page_down pgdn",
    "left_shift ShiftLeft lshift", "right_shift ShiftRight rshift",
    "left_ctrl ControlLeft left_control ctrl_left lctrl",
    "right_ctrl ControlRight right_control ctrl_right rctrl", "left_alt AltLeft left_option lalt",
    "right_alt AltRight right_option ralt alt_gr",
    "left_super SuperLeft left_cmd left_command left_meta left_win",
    "right_super SuperRight right_cmd right_command right_meta right_win",
    "backquote ` grave backtick tilde", "minus - dash hyphen", "equal = equals",
    "left_bracket BracketLeft [", "right_bracket BracketRight ]", "backslash \\", "semicolon ;",
    "quote ' apostrophe", "comma ,", "period . dot", "slash /", "caps_lock", "num_lock", "scroll_lock",
    "print_screen", "pause break", "menu ContextMenu", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9",
    "f10", "f11", "f12", "f13", "f14", "f15", "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23", "f24",
    "f25", "f26", "f27", "f28", "f29", "f30", "f31", "f32", "f33", "f34", "f35",
    "numpad_0 kp0 num0 keypad0", "numpad_1 kp1 num1 keypad1", "numpad_2 kp2 num2 keypad2",
    "numpad_3 kp3 num3 keypad3", "numpad_4 kp4 num4 keypad4", "numpad_5 kp5 num5 keypad5",
    "numpad_6 kp6 num6 keypad6", "numpad_7 kp7 num7 keypad7", "numpad_8 kp8 num8 keypad8",
    "numpad_9 kp9 num9 keypad9", "numpad_add numpad_plus kp_add",
    "numpad_subtract numpad_minus kp_subtract", "numpad_multiply kp_multiply", "numpad_divide kp_divide",
    "numpad_decimal numpad_period kp_period", "numpad_enter kp_enter", "volume_down AudioVolumeDown",
    "volume_up AudioVolumeUp", "volume_mute AudioVolumeMute mute", "numpad_backspace", "numpad_clear",
    "numpad_clear_entry", "numpad_comma", "numpad_equal", "numpad_hash", "numpad_memory_add",
    "numpad_memory_clear", "numpad_memory_recall", "numpad_memory_store", "numpad_memory_subtract",
    "numpad_paren_left", "numpad_paren_right", "numpad_star", "intl_backslash", "intl_ro", "intl_yen",
    "convert", "non_convert", "kana_mode", "hiragana", "katakana", "lang_1", "lang_2", "lang_3", "lang_4",
    "lang_5", "help", "fn", "fn_lock", "browser_back", "browser_favorites", "browser_forward",
    "browser_home", "browser_refresh", "browser_search", "browser_stop", "eject", "launch_app_1",
    "launch_app_2", "launch_mail", "media_play_pause", "media_select", "media_stop", "media_track_next",
    "media_track_previous", "power", "sleep", "wake_up", "meta", "hyper", "turbo", "abort", "resume",
    "suspend", "again", "copy", "cut", "find", "open", "paste", "props", "select", "undo",
];

/// A key by its physical position, named for what it shows on a US keyboard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u8);

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).take(KEYS.len()).map(Self)
    }

    /// Finds a key by its name, an alias or its W3C code (`KeyA`, `ShiftLeft`).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| is_named(key.names(), name))
    }

    pub fn name(self) -> &'static str {
        first_name(self.names())
    }

    fn names(self) -> &'static str {
        KEYS[usize::from(self.0)]
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
