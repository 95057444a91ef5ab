//! The steady phase: plain play, with a tight bound on the heap's growth in each tick.

use super::HEAP;
use super::developer::Developer;

/// Bytes a tick. The input log, which is kept, takes part of it.
const MAX_GROWTH: u64 = 256;
/// In ticks. A heap that has not settled by a stretch of this length has a leak.
const LONGEST_STRETCH: u64 = 9600;
pub const LEAK_MESSAGE: &str = "the heap keeps growing in plain play";

/// Warms up for that many ticks, and then plays until a stretch leaves the heap level. What loads or compiles once
/// spoils only some stretches, but a leak spoils all. Each is as long as all before it, so that a list which doubles its
/// capacity does so in each.
pub fn expect_no_leak(developer: &mut Developer, warm_up: u64) {
    let mut heap_after = |ticks: u64| {
        developer.say(format!("plays {ticks} ticks"));
        let end = developer.tally.ticks + ticks;
        developer.play(ticks);
        if let Some(error) = developer.game.problems().iter().find(|problem| problem.is_error()) {
            panic!("plain play has led to {error}");
        }
        assert_eq!(developer.tally.ticks, end, "the game has stood still");
        developer.forget_the_past();
        HEAP.allocated() as i64
    };
    let mut before = heap_after(warm_up);
    for ticks in (0..).map(|round| warm_up << round).take_while(|&ticks| ticks <= LONGEST_STRETCH) {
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
