//! Ctrl-C, SIGTERM and SIGHUP. The first asks the game to end, and a later Ctrl-C or SIGTERM kills it.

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
    // A closing terminal sends it more than once, so it never kills.
    #[cfg(unix)]
    if !is_under_nohup() {
        flag::register(signal_hook::consts::SIGHUP, &HAS_COME)?;
    }
    Ok(())
}

/// Whether SIGHUP is ignored, which a handler would undo. Without /proc, the sign is that `nohup` redirects output.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        Some(mask) => mask & (1 << (signal_hook::consts::SIGHUP - 1)) != 0,
        None => !io::IsTerminal::is_terminal(&io::stdout()),
    }
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::SeqCst)
}
