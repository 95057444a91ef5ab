//! The loop of a mutation fuzzer. `HOTFOOT_FUZZ=100` runs a hundred times as many cases, and `HOTFOOT_SEED` others.

use super::{TestRng, chosen_seed, supervised};

pub struct Fuzzer<'a> {
    /// Cases that have run, from which the next one's seed is made.
    count: u64,
    announce: &'a dyn Fn(String),
}

/// One mutation, and the trial of it.
pub struct Case<'a> {
    pub rng: TestRng,
    title: String,
    announce: &'a dyn Fn(String),
}

impl Case<'_> {
    /// Call it before the engine sees the input, so that a panic or a hang shows it.
    pub fn show(&self, input: impl AsRef<[u8]>) {
        let input = input.as_ref();
        let text = str::from_utf8(input).map_or_else(|_| input.escape_ascii().to_string(), str::to_owned);
        (self.announce)(format!("{}:\n{text}", self.title));
    }
}

/// Runs `work` under the watchdog.
pub fn fuzz(work: impl FnOnce(&mut Fuzzer) + Send + 'static) {
    supervised(|announce| work(&mut Fuzzer { count: 0, announce }));
}

impl Fuzzer<'_> {
    /// `try_one` returns whether the engine accepted its input. Both answers must be common enough, or the mutations
    /// are too mild, or never get past the outer checks.
    pub fn run(&mut self, name: &str, cases: u64, mut try_one: impl FnMut(&mut Case) -> bool) {
        let cases = cases * std::env::var("HOTFOOT_FUZZ").map_or(1, |factor| factor.parse().unwrap());
        let mut accepted = 0;
        for _ in 0..cases {
            self.count += 1;
            let rng = TestRng::new(chosen_seed() << 32 | self.count);
            let title = format!("case {}, of {name}", self.count);
            accepted += u64::from(try_one(&mut Case { rng, title, announce: self.announce }));
        }
        println!("{name}: {accepted} of {cases} accepted");
        assert!(accepted.min(cases - accepted) > cases / 50, "{name}: {accepted} of {cases} accepted");
    }
}
