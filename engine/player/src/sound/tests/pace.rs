//! Makes tests wait for kira's decoder threads. Tests mix faster than real time, so streams would otherwise underrun.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// How far a stream must have decoded ahead of the mix, in frames: half of kira's buffer.
const LOOKAHEAD_FRAMES: usize = 8192;

struct TrackedStream {
    buffered: Weak<AtomicUsize>,
    rate: u32,
    mixed: f64,
}

thread_local! {
    static STREAMS: RefCell<Vec<TrackedStream>> = RefCell::default();
}

pub struct DecodeProgress {
    buffered: Arc<AtomicUsize>,
    last_packet: usize,
}

impl DecodeProgress {
    pub fn new(rate: u32) -> Self {
        let buffered = Arc::default();
        STREAMS.with_borrow_mut(|all| {
            all.push(TrackedStream { buffered: Arc::downgrade(&buffered), rate, mixed: 0.0 })
        });
        Self { buffered, last_packet: 0 }
    }

    /// Kira asks for a packet once it has buffered the one before.
    pub fn decoded(&mut self, frames: usize) {
        self.buffered.fetch_add(std::mem::replace(&mut self.last_packet, frames), Ordering::SeqCst);
    }
}

/// Forgets the previous test's streams. A thread tests one mixer at a time.
pub fn reset() {
    STREAMS.take();
}

pub fn wait_to_mix(seconds: f64) {
    let start = Instant::now();
    STREAMS.with_borrow_mut(|all| {
        for stream in all {
            let is_behind = |frames: Arc<AtomicUsize>| {
                frames.load(Ordering::SeqCst) < stream.mixed as usize + LOOKAHEAD_FRAMES
            };
            while stream.buffered.upgrade().is_some_and(is_behind) {
                assert!(start.elapsed() < Duration::from_secs(60), "a stream has stalled");
                std::thread::sleep(Duration::from_millis(1));
            }
            stream.mixed += seconds * f64::from(stream.rate);
        }
    });
}
