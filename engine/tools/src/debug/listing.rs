//! The source of the functions that ran in a tick, with their values and what did not run.

use std::collections::BTreeMap;
use std::ops::Range;

use hotfoot_problem::{Place, Problem, Source};
use hotfoot_script::lexer::{Token, scan};

use super::lines::{FunctionRecord, LineRecorder};
use super::past::Traced;

#[derive(Clone, Debug, PartialEq)]
pub struct ListedLine {
    /// The whole line.
    pub place: Place,
    /// The parts of the file in this line that did not run, in order.
    pub skipped: Vec<Range<usize>>,
    /// From the last time that it ran. `name: value` was read, and `name = value` was written.
    pub values: Vec<String>,
    pub runs: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// As a call stack shows the function.
    pub title: String,
    pub lines: Vec<ListedLine>,
}

/// What ran on one node in one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceTrace {
    pub tick: u64,
    /// In the order of their first calls.
    pub listings: Vec<Listing>,
    /// What ended the tick early.
    pub error: Option<Problem>,
}

impl SourceTrace {
    pub(crate) fn new(tick: u64, traced: Traced<LineRecorder>) -> Self {
        Self { tick, listings: traced.observer.functions.iter().map(list).collect(), error: traced.error }
    }
}

/// The inside of each pair of braces, outer ones first.
fn blocks(source: &Source) -> Vec<Range<usize>> {
    let (mut open, mut blocks) = (Vec::new(), Vec::new());
    scan(source.text(), |token, span| match token {
        Token::Symbol(b'{') => open.push(span.end),
        Token::Symbol(b'}') => blocks.extend(open.pop().map(|start| start..span.start)),
        _ => {}
    });
    blocks.sort_by_key(|block| block.start);
    blocks
}

fn list(record: &FunctionRecord) -> Listing {
    let (unit, source) = (&record.function.unit, &record.function.unit.source);
    let mut by_offset = BTreeMap::<usize, u64>::new();
    let mut values = BTreeMap::<usize, Vec<String>>::new();
    let head = unit.place(record.function.position);
    values.insert(head.line(), record.arguments.clone());
    for instruction in record.instructions.iter().filter(|it| !it.position.is_none()) {
        let place = unit.place(instruction.position);
        let runs = by_offset.entry(place.span().start).or_default();
        *runs = instruction.runs.max(*runs);
        let known = values.entry(place.line()).or_default();
        for value in &instruction.values {
            known.extend((!known.contains(value)).then(|| value.clone()));
        }
    }
    // `None` where there is no code.
    let runs_in = |range: Range<usize>| by_offset.range(range).map(|(_, &runs)| runs).max();

    let offsets = || by_offset.keys().copied().chain([head.span().start]);
    let (start, last) = (offsets().min().unwrap_or(0), offsets().max().unwrap_or(0));
    let mut blocks = blocks(source);
    blocks.retain(|block| (start + 1..=last + 1).contains(&block.start));
    let end = blocks.iter().map(|block| block.end).fold(last, usize::max);
    blocks.retain(|block| runs_in(block.clone()) == Some(0));
    blocks.dedup_by(|inner, outer| inner.end <= outer.end);

    let [first_line, last_line] = [start, end].map(|offset| source.place(offset..offset).line());
    let line = |number: usize| {
        let start = source.word_at(number, 1).span().start;
        let span = start..start + source.text()[start..].split('\n').next().map_or(0, str::len);
        let runs = runs_in(span.clone());
        let inside = |block: &Range<usize>| block.start.max(span.start)..block.end.min(span.end);
        ListedLine {
            skipped: match runs {
                Some(0) if number != head.line() => vec![span.clone()],
                _ => blocks.iter().map(inside).filter(|part| !part.is_empty()).collect(),
            },
            values: values.remove(&number).unwrap_or_default(),
            runs: if number == head.line() { record.calls } else { runs.unwrap_or(0) },
            place: source.place(span),
        }
    };
    Listing { title: record.function.title(), lines: (first_line..=last_line).map(line).collect() }
}
