//! A watchdog for fuzz and soak tests: a game must neither panic nor hang, and its problems must be readable.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use hotfoot_problem::Problem;

/// For one case. A script's endless loop is stopped after four seconds, and a case runs scripts many times.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// In bytes, for the whole process, which other tests share.
const MEMORY_LIMIT: usize = 6 << 30;

pub fn resident_bytes() -> usize {
    memory_stats::memory_stats().expect("this platform tells no memory use").physical_mem
}

/// Runs `work`, which announces each case before it runs. A panic, a hang or runaway memory names the case.
pub fn supervised<T: Send + 'static>(work: impl FnOnce(&dyn Fn(String)) -> T + Send + 'static) -> T {
    let (sender, cases) = channel();
    let worker = std::thread::spawn(move || work(&|case| sender.send(case).unwrap()));
    let (mut case, mut since) = (String::new(), Instant::now());
    loop {
        match cases.recv_timeout(Duration::from_millis(100)) {
            Ok(next) => (case, since) = (next, Instant::now()),
            Err(RecvTimeoutError::Timeout) => assert!(since.elapsed() < TIME_LIMIT, "it hangs on {case}"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        let memory = resident_bytes();
        assert!(memory < MEMORY_LIMIT, "it takes {memory} bytes on {case}");
    }
    worker.join().unwrap_or_else(|_| panic!("it fails on {case}"))
}

/// Asserts that the problem has a cause and a place, and is not a panic that the runtime has caught.
pub fn expect_readable(problem: &Problem) {
    let report = problem.to_string();
    assert!(!report.contains("Hotfoot itself failed") && !report.contains("parser failed"), "{report}");
    assert!(!problem.cause.is_empty() && report.contains(&problem.place.to_string()), "{report}");
}
