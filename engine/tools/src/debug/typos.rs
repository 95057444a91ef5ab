//! Finding where a misspelt key is written. Of two names that nearly match, the typo is one that is written only once.

use std::ops::Range;

use hotfoot_game::host::HostAccess;
use hotfoot_problem::{Place, Source};
use hotfoot_script::Vm;
use hotfoot_script::lexer::{Token, is_in_word, scan};

/// Of scripts, scenes and data files.
const EXTENSIONS: [&str; 5] = ["rhai", "toml", "json", "csv", "tsv"];

/// A way to mend a misspelt key.
#[derive(Clone, Debug, PartialEq)]
pub struct Rename {
    pub place: Place,
    pub from: String,
    pub to: String,
}

/// For a map that has the key `held` and was asked for `wanted`.
pub(super) fn renames(vm: &Vm, held: &str, wanted: &str) -> Vec<Rename> {
    if ![held, wanted].iter().all(|name| !name.is_empty() && name.bytes().all(is_in_word)) {
        return Vec::new();
    }
    let project = vm.project();
    let is_text = |path: &String| {
        path.rsplit_once('.')
            .is_some_and(|(_, it)| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(it)))
    };
    let paths = project.known_paths().into_iter().filter(is_text);
    let sources: Vec<_> = paths.filter_map(|path| project.files.source(&path).ok()).collect();
    let rename = |(from, to): (&str, &str)| {
        let mut places =
            sources.iter().flat_map(|it| occurrences(it, from).into_iter().map(|span| it.place(span)));
        let place = places.next().filter(|_| places.next().is_none())?;
        Some(Rename { place, from: from.to_owned(), to: to.to_owned() })
    };
    [(held, wanted), (wanted, held)].into_iter().filter_map(rename).collect()
}

/// A script's comments do not count.
fn occurrences(source: &Source, word: &str) -> Vec<Range<usize>> {
    let (text, mut spans) = (source.text(), Vec::new());
    if source.path().ends_with(".rhai") {
        scan(text, |token, span| {
            spans.extend(matches!(token, Token::Word(it) | Token::Text(it) if it == word).then_some(span))
        });
    } else {
        let is_edge = |at: usize| !text.as_bytes().get(at).copied().is_some_and(is_in_word);
        let all = text.match_indices(word).map(|(at, _)| at..at + word.len());
        spans.extend(all.filter(|span| is_edge(span.start.wrapping_sub(1)) && is_edge(span.end)));
    }
    spans
}
