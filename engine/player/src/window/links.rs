//! Opens a game's links in the player's browser.

use std::time::Duration;

use web_time::Instant;

#[cfg(not(target_family = "wasm"))]
use open::that_detached as open_address;

#[cfg(target_family = "wasm")]
use crate::browser::page::open_address;
use crate::terminal;

/// A script that asks in every tick must not bury the player in tabs.
const REST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Browser {
    last_asked: Option<Instant>,
}

impl Browser {
    pub fn open(&mut self, address: String) {
        if self.last_asked.replace(Instant::now()).is_some_and(|last| last.elapsed() < REST) {
            return;
        }
        if let Err(why) = open_address(&address) {
            terminal::eprint(format_args!("warning: no browser could be started for {address}: {why}"));
        }
    }
}
