//! Finds the words in Thai, which is written without spaces, by maximal matching against a dictionary.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

/// Where an exported game has the dictionary. It is too large for every player, so only a game with a Thai font has it.
pub const THAI_WORDS_FILE: &str = ".hotfoot/thai.words";
/// Marks of abbreviation and repetition, which stay with the word before them.
const SUFFIXES: [char; 2] = ['ฯ', 'ๆ'];

/// A letter as one byte: its place in Unicode's Thai block. `None` for any other character, Thai digits too.
pub fn thai_letter(letter: char) -> Option<u8> {
    matches!(letter, '\u{e01}'..='\u{e3a}' | '\u{e40}'..='\u{e4e}').then_some(letter as u8)
}

pub(super) struct ThaiWords {
    /// The words in order, as [`thai_letter`] spells them, each with a 0 after it.
    letters: Vec<u8>,
    starts: Vec<u32>,
}

impl ThaiWords {
    pub fn new(letters: Vec<u8>) -> Self {
        let is_start = |&at: &u32| at == 0 || letters[at as usize - 1] == 0;
        Self { starts: (0..letters.len() as u32).filter(is_start).collect(), letters }
    }

    /// The lengths of the words that `text` starts with.
    fn prefixes_of(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let narrow = |words: &mut &[u32], (depth, &letter): (usize, &u8)| {
            let letter_of = |start: u32| self.letters.get(start as usize + depth).copied().unwrap_or(0);
            *words = &words[words.partition_point(|&start| letter_of(start) < letter)..];
            *words = &words[..words.partition_point(|&start| letter_of(start) == letter)];
            let is_whole = self.letters.get(*words.first()? as usize + depth + 1) == Some(&0);
            Some(is_whole.then_some(depth + 1))
        };
        text.iter().enumerate().scan(&self.starts[..], narrow).flatten()
    }

    /// Marks the byte offsets in `text` at which one Thai word ends and the next starts.
    pub fn mark_breaks(&self, text: &str, may_break: &mut [bool]) {
        for run in text.split(|letter| thai_letter(letter).is_none()).filter(|run| !run.is_empty()) {
            let start = run.as_ptr().addr() - text.as_ptr().addr();
            // Each Thai letter takes three bytes.
            self.words_in(run)
                .iter()
                .filter(|word| word.start > 0)
                .for_each(|word| may_break[start + 3 * word.start] = true);
        }
    }

    /// The split with the fewest unknown letters, and then the fewest words. Unknown letters in a row are one word.
    fn words_in(&self, run: &str) -> Vec<Range<usize>> {
        let letters: Vec<_> = run.chars().filter_map(thai_letter).collect();
        let mut is_boundary = vec![false; letters.len() + 1];
        for (at, _) in run.grapheme_indices(true).chain([(run.len(), "")]) {
            // A vowel that is written before or after its consonant never parts from it.
            let splits_syllable = run[..at].ends_with(|it| matches!(it, 'เ'..='ไ'))
                || run[at..].starts_with(['ะ', 'า', 'ๅ', SUFFIXES[0], SUFFIXES[1]]);
            is_boundary[at / 3] = !splits_syllable || at == run.len();
        }
        // For each place: the cost of the best split of the rest, where its first word ends, and whether that is known.
        let mut best = vec![((0, 0), letters.len(), true); letters.len() + 1];
        let mut next_boundary = letters.len();
        for start in (0..letters.len()).rev().filter(|&start| start == 0 || is_boundary[start]) {
            let (unknown, words) = best[next_boundary].0;
            best[start] = ((unknown + next_boundary - start, words + 1), next_boundary, false);
            for length in self.prefixes_of(&letters[start..]) {
                let is_suffix = |letter: &&u8| SUFFIXES.map(thai_letter).contains(&Some(**letter));
                let end = start + length + letters[start + length..].iter().take_while(is_suffix).count();
                let cost = (best[end].0.0, best[end].0.1 + 1);
                if is_boundary[end] && cost <= best[start].0 {
                    best[start] = (cost, end, true);
                }
            }
            next_boundary = start;
        }
        let (mut words, mut start, mut was_known) = (Vec::<Range<usize>>::new(), 0, true);
        while start < letters.len() {
            let (_, end, is_known) = best[start];
            match words.last_mut() {
                Some(last) if !is_known && !was_known => last.end = end,
                _ => words.push(start..end),
            }
            (start, was_known) = (end, is_known);
        }
        words
    }
}
