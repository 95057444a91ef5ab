//! Lint for strings that are plainly paths of the project, but name no file. It needs no data flow, so it also finds
//! those that reach the engine through a table, a helper function or a data file.

use std::collections::BTreeSet;
use std::ops::Range;

use hotfoot_game::project::lexer::{Token, scan, tokens};
use hotfoot_game::project::{FileKind, Project, has_data_extension, is_test};
use hotfoot_problem::{Place, Problem, Source};
use hotfoot_world::project_path;

use crate::export::is_loadable;

/// `checked` are the project's scripts, scenes and TOML data files. A line with an error in `reported` gets no more.
pub(crate) fn missing_files(
    project: &mut Project,
    checked: &BTreeSet<String>,
    reported: &[Problem],
) -> Vec<Problem> {
    let (listed, sources) = (project.files.list(""), sources(project, checked));
    let mut problems = Vec::new();
    for source in &sources {
        let spans = if is_script(source) { script_strings(source.text()) } else { data_strings(source) };
        for span in spans {
            let Some(path) = as_path(&source.text()[span.clone()]) else { continue };
            if is_missing(&path, &listed)
                && !reported.iter().any(|problem| is_on_same_line(problem, &source.place(span.clone())))
                && !is_template(&path, &sources)
                && let Err(cause) = project.files.require(&path)
            {
                problems.push(Problem::warning(source.place(span), cause));
            }
        }
    }
    problems
}

/// The files to search. Tests are left out, as one may ask for a missing file on purpose.
fn sources(project: &mut Project, checked: &BTreeSet<String>) -> Vec<Source> {
    let mut paths: BTreeSet<_> = project.assets.paths().map(|path| path.to_string()).collect();
    if project.computes_data_paths() {
        paths.extend(project.files.list("assets"));
    }
    paths.retain(|path| has_data_extension(path));
    paths.extend(checked.iter().cloned());
    paths.retain(|path| !is_test(path) && FileKind::of(path) != Some(FileKind::Settings));
    paths.iter().filter_map(|path| project.text(path).ok()).collect()
}

fn is_on_same_line(problem: &Problem, place: &Place) -> bool {
    problem.is_error()
        && (problem.place.source().path(), problem.place.line()) == (place.source().path(), place.line())
}

fn is_script(source: &Source) -> bool {
    FileKind::of(source.path()) == Some(FileKind::Script)
}

/// A script's strings, except those that are joined to others, and those in a `try`, where a file may be optional.
fn script_strings(text: &str) -> Vec<Range<usize>> {
    let (mut strings, mut before) = (Vec::new(), Token::Word(""));
    // For each open brace, whether it starts a `try`.
    let mut braces = Vec::new();
    let mut pending = None;
    scan(text, |token, span| {
        strings.extend(pending.take().filter(|_| token != Token::Symbol(b'+')));
        match token {
            Token::Symbol(b'{') => braces.push(before == Token::Word("try")),
            Token::Symbol(b'}') => drop(braces.pop()),
            Token::Text(_) if before != Token::Symbol(b'+') && !braces.contains(&true) => {
                pending = Some(span)
            }
            _ => {}
        }
        before = token;
    });
    strings
}

/// What lies between the quotes and separators of a TOML, JSON, CSV or text file. That includes each of its strings.
fn data_strings(source: &Source) -> Vec<Range<usize>> {
    let has_comments = FileKind::of(source.path()) == Some(FileKind::Scene);
    let lines = source.text().lines().filter(|line| line.contains('/'));
    let lines = lines.map(|line| if has_comments { without_comment(line) } else { line });
    let span = |piece: &str| {
        let start = piece.as_ptr().addr() - source.text().as_ptr().addr();
        start..start + piece.len()
    };
    lines.flat_map(|line| line.split(['"', '\'', ',', ';', '\t'])).map(str::trim).map(span).collect()
}

fn without_comment(line: &str) -> &str {
    let mut open_quote = None;
    for (at, char) in line.char_indices() {
        match (open_quote, char) {
            (None, '#') => return &line[..at],
            (None, '"' | '\'') => open_quote = Some(char),
            (Some(quote), _) if quote == char => open_quote = None,
            _ => {}
        }
    }
    line
}

/// The normalised path, if the text is one path of a file that a game can load, and no pattern or list of paths.
fn as_path(text: &str) -> Option<String> {
    let is_plain = |char: char| char.is_alphanumeric() || "/._- ".contains(char);
    let is_list = || text.contains(' ') && text.matches('.').count() > 1;
    let is_path = (is_loadable(text) || has_data_extension(text)) && text.chars().all(is_plain) && !is_list();
    is_path.then(|| project_path(text).ok()).flatten()
}

/// Whether the path starts in a folder of the project, and is neither one of the sorted files nor the end of one.
fn is_missing(path: &str, listed: &[String]) -> bool {
    let Some(slash) = path.find('/') else { return false };
    let is_its_end = |file: &String| file.strip_suffix(path).is_some_and(|start| start.ends_with('/'));
    listed.binary_search_by(|file| file.as_str().cmp(path)).is_err()
        && listed.iter().any(|file| file.starts_with(&path[..=slash]))
        && !listed.iter().any(is_its_end)
}

/// Whether a script replaces a part of the path, as with the `N` of `levels/N.toml`.
fn is_template(path: &str, sources: &[Source]) -> bool {
    let replaces_part = |call: &[Token]| matches!(call, [Token::Word("replace"), Token::Symbol(b'('), Token::Text(part)] if path.contains(part));
    let mut scripts = sources.iter().filter(|source| is_script(source) && source.text().contains("replace"));
    scripts.any(|source| tokens(source.text()).windows(3).any(replaces_part))
}
