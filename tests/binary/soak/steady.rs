//! The steady phase: plain play, with a tight bound on the heap's growth in each tick.

use super::HEAP;
use super::developer::Developer;

/// Bytes a tick. The input log takes about a quarter of it.
const MAX_GROWTH: u64 = 256;
/// The ticks between readings. What loads or compiles once spoils only some stretches, but a leak spoils all. Each is
/// as long as all before it, so that a list which doubles its capacity does so in each.
const STRETCHES: [u64; 6] = [150, 150, 300, 600, 1200, 2400];
pub const LEAK_MESSAGE: &str = "the heap keeps growing in plain play";

/// Plays until a stretch leaves the heap level.
pub fn expect_no_leak(developer: &mut Developer) {
    let mut heap_after = |ticks: u64| {
        developer.say(format!("plays {ticks} ticks"));
        developer.play(ticks);
        assert!(!developer.game.has_errors(), "{:#?}", developer.game.problems());
        developer.forget_the_past();
        HEAP.allocated() as i64
    };
    let [warm_up, stretches @ ..] = STRETCHES;
    let mut before = heap_after(warm_up);
    for ticks in stretches {
        let after = heap_after(ticks);
        let growth = (after - before) / ticks as i64;
        println!("  steady {growth} bytes a tick over {ticks} ticks");
        // A heap that shrinks, as when a level is left, could hide a leak.
        if growth.unsigned_abs() <= MAX_GROWTH {
            return;
        }
        before = after;
    }
    panic!("{LEAK_MESSAGE}");
}
