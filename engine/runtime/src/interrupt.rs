//! Ctrl-C and SIGTERM. The first asks the game to end, and the second kills it.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Signals this close together are one request: `timeout` sends its own to the process and again to its group.
const ECHO: Duration = Duration::from_millis(50);

static HAS_COME: AtomicBool = AtomicBool::new(false);
static NEXT_KILLS: AtomicBool = AtomicBool::new(false);

/// `wake` is called once, on another thread, soon after the first signal.
pub fn listen(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // A handler may do no more than set a flag, and the game's own thread may be stuck.
    thread::Builder::new().name("interrupt".to_owned()).spawn(|| {
        while !has_come() {
            thread::sleep(ECHO);
        }
        wake();
        thread::sleep(ECHO);
        NEXT_KILLS.store(true, Ordering::SeqCst);
    })?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, &NEXT_KILLS)?;
        flag::register(signal, &HAS_COME)?;
    }
    Ok(())
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}
