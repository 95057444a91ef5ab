//! The sample game, damaged in thousands of seeded ways. Whatever is saved, the runtime neither panics nor
//! hangs, and says where the fault is.

use std::ops::Range;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use hotfoot_assets::{Files, Folder, MemoryFiles};
use hotfoot_problem::Problem;
use hotfoot_world::input::{Binding, InputEvent, Player};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::{check, launch, repository, shown};
use crate::Game;
use crate::project::FileKind;

const CASES: u64 = 2000;
/// Each case is saved into a running game. One in this many is also checked whole and launched.
const LAUNCHED: u64 = 8;
/// In bytes.
const LARGE_IMAGE: usize = 4096;
/// For one case. A script's endless loop is stopped after four seconds, and a case runs scripts many times.
const TIME_CAP: Duration = Duration::from_secs(120);
/// In bytes, for the whole process, which other tests share.
const MEMORY_CAP: usize = 6 << 30;

const NUMBERS: [&str; 10] =
    ["0", "-1", "0.0", "-0.5", "1e-300", "1e300", "1000000", "9223372036854775807", "nan", "inf"];
const SCRAPS: [&str; 24] = [
    "\"",
    "`",
    "'",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "#{",
    "${",
    "/*",
    "//",
    "||",
    "?.",
    "::",
    "..",
    "\\",
    "\0",
    "é",
    "\u{feff}",
    "\r",
    "()",
    "this.parent",
];

struct Vandal {
    random: Pcg32,
}

impl Vandal {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound.max(1)
    }

    fn pick<T: Clone + Default>(&mut self, all: &[T]) -> T {
        all.get(self.below(all.len())).cloned().unwrap_or_default()
    }

    /// Half of these edits keep the syntax, so that they get past the parsers.
    fn edit(&mut self, text: &str, donor: &str) -> String {
        let at = text.floor_char_boundary(self.below(text.len()));
        let (span, new) = match self.below(12) {
            0 => (at..text.len(), ""),
            1 => (at..text.ceil_char_boundary(at + self.below(9)), ""),
            2 => (at..at, self.pick(&SCRAPS)),
            3 => (self.pick(&lines(text)), ""),
            4 => {
                let start = self.pick(&lines(text)).start;
                (start..start, &donor[self.pick(&lines(donor))])
            }
            5 => (self.pick(&lines(text)), &text[self.pick(&lines(text))]),
            6 | 7 => (self.pick(&words(text, false)), &donor[self.pick(&words(donor, false))]),
            8 => (self.pick(&strings(text)), &donor[self.pick(&strings(donor))]),
            _ => (self.pick(&words(text, true)), self.pick(&NUMBERS)),
        };
        [&text[..span.start], new, &text[span.end..]].concat()
    }
}

fn spans<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
    let start = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
    pieces.map(|piece| start(piece)..start(piece) + piece.len()).collect()
}

/// Less those that are blank or only a comment.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
        .filter(|line| line.trim_start().starts_with(|first| first != '/' && first != '#'))
}

fn lines(text: &str) -> Vec<Range<usize>> {
    spans(text, code(text))
}

fn strings(text: &str) -> Vec<Range<usize>> {
    spans(text, code(text).flat_map(|line| line.split('"').skip(1).step_by(2)))
}

fn words(text: &str, are_numbers: bool) -> Vec<Range<usize>> {
    let ends = |char: char| !(char.is_alphanumeric() || char == '_' || (are_numbers && char == '.'));
    let is_wanted = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() == are_numbers);
    spans(text, code(text).flat_map(|line| line.split(ends)).filter(is_wanted))
}

fn judge(problems: &[Problem], files: &MemoryFiles) {
    for problem in problems {
        let (source, report) = (problem.place.source(), problem.to_string());
        assert!(!report.contains("Hotfoot itself failed") && !report.contains("parser failed"), "{report}");
        assert!(!problem.cause.is_empty() && report.contains(&problem.place.to_string()), "{report}");
        // A file that is empty, or is not text, has no line to quote.
        let is_quoted =
            !source.text().is_empty() || files.source(source.path()).ok().is_none_or(|now| now == *source);
        assert!(is_quoted && files.require(source.path()).is_ok(), "no real place:\n{report}");
    }
}

fn play(game: &mut Game, files: &MemoryFiles, key: &str) {
    let (binding, pad) = (Binding::parse(key).ok().unwrap(), Player::new(1).unwrap());
    game.input(InputEvent::press(binding, pad));
    (0..2).for_each(|_| game.tick());
    InputEvent::release(binding, pad).into_iter().for_each(|event| game.input(event));
    judge(&game.take_new_problems(), files);
}

/// `announce` is told of each case before it runs. Gives how many were refused and how many were taken.
fn damage_the_sample(announce: impl Fn(String)) -> [u64; 2] {
    let folder = Folder::open(repository()).unwrap();
    let paths = [vec!["project.toml".to_owned()], folder.list("scripts"), folder.list("assets")].concat();
    let files = MemoryFiles::new(paths.iter().map(|path| (path, folder.read(path).unwrap())));
    // Decoding the real art at each launch would take most of the time. Sheets of frames need their size.
    let images = || paths.iter().filter(|path| path.ends_with(".png"));
    let smallest = images().map(|path| folder.read(path).unwrap()).min_by_key(Vec::len).unwrap();
    for path in images().filter(|path| folder.read(path).unwrap().len() > LARGE_IMAGE) {
        files.write(path, &smallest);
        if !check(&files).is_empty() {
            files.write(path, folder.read(path).unwrap());
        }
    }
    let texts = paths.iter().filter(|path| FileKind::of(path).is_some());
    let texts: Vec<_> = texts.map(|path| folder.source(path).unwrap()).collect();
    let kinds = [FileKind::Script, FileKind::Scene, FileKind::Settings, FileKind::Script, FileKind::Scene];
    let (mut game, mut outcomes) = (launch(&files), [0; 2]);
    for seed in 0..CASES {
        let mut vandal = Vandal { random: Pcg32::seed_from_u64(seed) };
        let kind = kinds[vandal.below(kinds.len())];
        let alike: Vec<_> = texts.iter().filter(|text| FileKind::of(text.path()) == Some(kind)).collect();
        let [victim, donor] = [(); 2].map(|()| alike[vandal.below(alike.len())]);
        let edits = vandal.pick(&[1, 1, 1, 2, 4]);
        let damaged = (0..edits).fold(victim.text().to_owned(), |text, _| vandal.edit(&text, donor.text()));
        announce(format!("seed {seed}, which saves {} as:\n{damaged}", victim.path()));

        let (saved, key) = (|| Some([victim.path().to_owned()].into()), vandal.pick(&["w", "a", "s", "d"]));
        files.write(victim.path(), &damaged);
        outcomes[usize::from(!game.reload(saved()).is_empty())] += 1;
        play(&mut game, &files, key);
        if seed % LAUNCHED == 0 {
            judge(&check(&files), &files);
            play(&mut launch(&files), &files, key);
        }

        files.write(victim.path(), victim.text());
        game.reload(saved());
        play(&mut game, &files, key);
        // The damaged code may have left a value behind that the sound code cannot use.
        if game.is_stopped_by_error() {
            game = launch(&files);
        }
        assert!(!game.problems().iter().any(Problem::is_error), "undoing it left {}", shown(game.problems()));
    }
    outcomes
}

#[test]
fn no_damage_to_the_sample_breaks_the_runtime() {
    let (sender, cases) = channel();
    let worker = std::thread::spawn(move || damage_the_sample(|case| sender.send(case).unwrap()));
    let (mut case, mut since) = (String::new(), Instant::now());
    loop {
        match cases.recv_timeout(Duration::from_millis(100)) {
            Ok(next) => (case, since) = (next, Instant::now()),
            Err(RecvTimeoutError::Timeout) => assert!(since.elapsed() < TIME_CAP, "it hangs on {case}"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        let memory = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        assert!(memory < MEMORY_CAP, "it takes {memory} bytes on {case}");
    }
    let outcomes = worker.join().unwrap_or_else(|_| panic!("it fails on {case}"));
    assert!(outcomes.iter().all(|&count| count > CASES / 10), "refused and taken: {outcomes:?}");
}
