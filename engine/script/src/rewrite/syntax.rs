//! Parsing, and what Rhai's tree leaves out of the text.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hotfoot_problem::{Place, Problem, Source, confusable_at, gdscript_at};
use rhai::{AST, ASTNode, Expr, ImmutableString, ParseError, ParseErrorType, Position, Stmt};

use super::desugar::{NamedCases, desugar};
use super::recovery::empty_declaration;
use crate::unit::place_of;
use crate::{Api, limits};

/// Each is found by parsing the file again.
const MOST_ERRORS: usize = 16;

/// The tree, with the errors that parsing could go on past.
pub(super) fn parse(api: &Api, source: &Source) -> Result<(AST, NamedCases, Vec<Problem>), Vec<Problem>> {
    let too_long = |(index, line): (usize, &str)| index >= limits::LINES || line.len() > limits::LINES;
    if let Some(index) = source.text().lines().enumerate().position(too_long) {
        let cause = format!("a script may have {0} lines of {0} bytes at most", limits::LINES);
        return Err(vec![Problem::error(source.word_at(index + 1, 1), cause)]);
    }
    let ((mut text, named_cases), mut problems, mut emptied) =
        (desugar(&api.library, source), Vec::new(), 0..0);
    loop {
        let parsed = catch_unwind(AssertUnwindSafe(|| api.library.parse(&text)));
        let error = match parsed {
            Ok(Ok(ast)) => return Ok((ast, named_cases, problems)),
            Ok(Err(error)) => error,
            Err(_) => return Err(vec![Problem::error(source.start(), "Rhai's parser failed on this file")]),
        };
        let problem = explain(source, &error);
        let at = problem.place.span().start;
        if at < emptied.end {
            return Err(problems);
        }
        problems.push(problem);
        let is_assignment = matches!(*error.0, ParseErrorType::AssignmentToInvalidLHS(_));
        if problems.len() > MOST_ERRORS {
            return Err(problems);
        } else if let Some(operator) = assignment_after(&text, at).filter(|_| is_assignment) {
            // As two statements its sides parse.
            text.to_mut().replace_range(operator.clone(), &format!("{:1$}", ";", operator.len()));
        } else if let Some(declaration) = empty_declaration(text.to_mut(), at) {
            emptied = declaration;
        } else {
            return Err(problems);
        }
    }
}

/// What is wrong with a script whatever project it is in.
pub fn syntax_errors(api: &Api, source: &Source) -> Vec<Problem> {
    parse(api, source).map_or_else(|problems| problems, |(.., problems)| problems)
}

/// The next `=`, with the sign before it in `+=` and its like.
fn assignment_after(text: &str, start: usize) -> Option<Range<usize>> {
    let equals = start + text[start..].find('=')?;
    Some(text[..equals].trim_end_matches(['+', '-', '*', '/', '%', '|', '&', '^']).len()..equals + 1)
}

fn explain(source: &Source, ParseError(error, position): &ParseError) -> Problem {
    let end = source.text().trim_end().len();
    let place = if position.is_none() { source.place(end..end) } else { next_word(source, *position) };
    let (cause, help) = match &**error {
        ParseErrorType::AssignmentToInvalidLHS(_) => (
            "cannot assign through a call, or to a value that has no name".to_owned(),
            Some("keep it in a variable first: `let door = this.find(\"Door\"); door.open = true;`"),
        ),
        ParseErrorType::ExprTooDeep => (
            format!("this nests more than {} deep", limits::EXPRESSION_DEPTH),
            Some("move part of it into a function or a variable"),
        ),
        ParseErrorType::Reserved(word) => {
            let help = match word.as_str() {
                "null" | "nil" | "void" => "nothing is written `()`",
                "var" => "a variable is declared with `let`",
                "super" => "the function that this one replaces is called as `base::hurt(amount)`",
                "++" | "--" => "write `+= 1` or `-= 1`",
                _ => "choose another name",
            };
            (format!("Rhai reserves `{word}`"), Some(help))
        }
        ParseErrorType::UnknownOperator(symbol) if symbol == "?" => {
            ("Rhai has no `? :`".to_owned(), Some("write `if condition { a } else { b }`"))
        }
        _ if matches!(source.text().get(place.span()), Some("and" | "or")) => {
            ("Rhai has no `and` and `or`".to_owned(), Some("write `&&` and `||`"))
        }
        other => (other.to_string().replace(crate::library::DISGUISE, ""), None),
    };
    let help = confusable_at(&place).or_else(|| gdscript_at(&place)).or(help.map(str::to_owned));
    Problem::error(place, cause).with_help(help)
}

/// A warning if `expr` is a string in backticks with `\n` or `\t` in it. `is_part` says that it stands beside `${…}`.
pub(super) fn backtick_escape(source: &Source, expr: &Expr, is_part: bool) -> Option<Problem> {
    let Expr::StringConstant(text, position) = expr else { return None };
    let escape = ["\\n", "\\t"].into_iter().find(|escape| text.contains(escape))?;
    let start = place_of(source, *position).span().start;
    let rest = &source.text()[start..];
    let at = start + rest.find(escape).filter(|_| is_part || rest.starts_with('`'))?;
    let cause = format!("between backticks, `{escape}` is a backslash and a letter");
    let meant = if escape == "\\n" { "a line break" } else { "a tab" };
    let help = format!("for {meant} write `${{\"{escape}\"}}`, and for a backslash `${{\"\\\\\"}}`");
    Some(Problem::warning(source.place(at..at + escape.len()), cause).with_help(help))
}

/// Each `name` in `#{ name: || … }` and in `map.name = || …`.
pub(super) fn closure_keys(ast: &AST) -> Vec<ImmutableString> {
    let mut keys = Vec::new();
    ast.walk(&mut |nodes| add_closure_keys(nodes, &mut keys));
    keys
}

fn add_closure_keys(nodes: &[ASTNode], keys: &mut Vec<ImmutableString>) -> bool {
    let is_closure = |value: &Expr| match value {
        Expr::DynamicConstant(value, _) => value.is_fnptr(),
        Expr::Stmt(block) => matches!(block.statements(), [Stmt::Share(_), _]),
        _ => false,
    };
    match nodes.last() {
        Some(ASTNode::Expr(Expr::Map(map, _))) => {
            keys.extend(map.0.iter().filter(|(_, value)| is_closure(value)).map(|(key, _)| key.name.clone()));
        }
        Some(ASTNode::Stmt(Stmt::Assignment(assignment))) if is_closure(&assignment.1.rhs) => {
            let mut last = &assignment.1.lhs;
            while let Expr::Dot(sides, ..) | Expr::Index(sides, ..) = last {
                last = &sides.rhs;
            }
            if let Expr::Property(names, _) = last {
                keys.push(names.2.clone());
            }
        }
        // Rhai's walk leaves this out.
        Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
            value.walk(&mut Vec::new(), &mut |nodes| add_closure_keys(nodes, keys));
        }
        _ => {}
    }
    true
}

/// Rhai places some tokens at the space before them.
fn next_word(source: &Source, position: Position) -> Place {
    let place = place_of(source, position);
    let spaces = source.text()[place.span().start..].bytes().take_while(|&byte| byte == b' ').count();
    source.word_at(place.line(), place.column() + spaces)
}

/// The `//` comment that ends on the line above.
pub fn comment_above(place: &Place) -> String {
    let before = &place.source().text()[..place.span().start];
    let comments = before.rsplit('\n').skip(1).map_while(|line| line.trim_start().strip_prefix("//"));
    let mut lines: Vec<_> = comments.map(|comment| comment.trim_start_matches('/').trim()).collect();
    lines.reverse();
    lines.join(" ")
}

/// Where a function's name is written. Rhai keeps only the position of its body.
pub(super) fn name_position(source: &Source, name: &str, body: Position) -> Position {
    let end = place_of(source, body).span().start;
    let text = source.text();
    let declared = |&(at, _): &(usize, &str)| text[..at].trim_end().ends_with("fn");
    let Some((start, _)) = text[..end].rmatch_indices(name).find(declared) else { return body };
    let line = body.line().unwrap_or(1) - text[start..end].matches('\n').count();
    Position::new(line as u16, source.place(start..start).column() as u16)
}
