//! Signal handling for Ctrl-C, SIGTERM and SIGHUP. The first signal requests a graceful shutdown, and a later Ctrl-C
//! or SIGTERM kills the process.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Signals this close together are debounced into one: `timeout` signals the process and then its process group.
const DEBOUNCE: Duration = Duration::from_millis(50);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static KILL_ON_NEXT_SIGNAL: AtomicBool = AtomicBool::new(false);

/// Installs the signal handlers. `wake` is called once, on another thread, soon after the first signal.
pub fn listen(wake: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // A signal handler may only set a flag, and the game's thread may be stuck, so a separate thread polls it.
    thread::Builder::new().name("interrupt".to_owned()).spawn(|| {
        while !is_requested() {
            thread::sleep(DEBOUNCE);
        }
        wake();
        thread::sleep(DEBOUNCE);
        KILL_ON_NEXT_SIGNAL.store(true, Ordering::SeqCst);
    })?;
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, &KILL_ON_NEXT_SIGNAL)?;
        flag::register(signal, &REQUESTED)?;
    }
    // A closing terminal sends SIGHUP more than once, so a repeat does not kill the process.
    #[cfg(unix)]
    if !is_under_nohup() {
        flag::register(signal_hook::consts::SIGHUP, &REQUESTED)?;
    }
    Ok(())
}

/// Whether SIGHUP is ignored, which installing a handler would undo. Without /proc, redirected output is taken to
/// mean `nohup`.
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

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
