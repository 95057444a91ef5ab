//! Computes the minimal edit to a script's text that changes a tunable's default.

use std::ops::Range;

use hotfoot_game::project::lexer::Token::{self, Symbol, Word};
use hotfoot_game::project::lexer::scan;
use hotfoot_script::unit::Referent;
use hotfoot_world::{COMMENTS_WOULD_BE_LOST, Color, Splice, Value, quoted, short_number};

type Spanned<'a> = (Token<'a>, Range<usize>);

/// `name` is the span of the tunable's name, and `old` is what its default evaluates to now.
pub(super) fn set_default(
    text: &str,
    name: Range<usize>,
    old: &Value,
    new: &Value,
    names: Option<Referent>,
) -> Result<Vec<Splice>, String> {
    let mut tokens = Vec::new();
    let after_name = |span: &Range<usize>| span.start >= name.end;
    scan(text, |token, span| {
        tokens.extend(after_name(&span).then(|| (token, with_quotes(text, token, span))))
    });
    let [(Symbol(b'='), _), value @ ..] = &*tokens else { return Err("it has no default".to_owned()) };
    let brackets = value.iter().take_while(|(token, _)| *token == Symbol(b'(')).count();
    let default = match &value[brackets..] {
        [(Word("tunable"), _), (Symbol(b'('), _), arguments @ ..] => expression(arguments),
        _ => expression(value),
    };
    let mut splices = Vec::new();
    let write = match names {
        None => literal,
        Some(Referent::Node) => |value: &Value| wrapped("node_path", value),
        Some(Referent::File) => |value: &Value| wrapped("file", value),
    };
    replace(text, default, old, new, write, &mut splices).map(|()| splices)
}

/// Extends a string's span to its quotes, and a raw string's to its `#` marks too.
fn with_quotes(text: &str, token: Token, span: Range<usize>) -> Range<usize> {
    let Token::Text(_) = token else { return span };
    let width = 1 + text[..span.start - 1].bytes().rev().take_while(|&byte| byte == b'#').count();
    span.start - width..span.end + width
}

/// The tokens up to the comma, semicolon or bracket that ends the first expression.
fn expression<'t, 'a>(tokens: &'t [Spanned<'a>]) -> &'t [Spanned<'a>] {
    let mut depth = 0;
    let is_end = |(token, _): &Spanned| {
        depth += match token {
            Symbol(b'(' | b'[' | b'{') => 1,
            Symbol(b')' | b']' | b'}') => -1,
            _ => 0,
        };
        depth < 0 || (depth == 0 && matches!(token, Symbol(b',' | b';')))
    };
    &tokens[..tokens.iter().position(is_end).unwrap_or(tokens.len())]
}

/// The expressions between commas, if the bracket that closes them is the last of the tokens.
fn items<'t, 'a>(mut tokens: &'t [Spanned<'a>]) -> Option<Vec<&'t [Spanned<'a>]>> {
    let mut items = Vec::new();
    loop {
        let item = expression(tokens);
        items.extend((!item.is_empty()).then_some(item));
        match &tokens[item.len()..] {
            [(Symbol(b','), _), rest @ ..] => tokens = rest,
            rest => return (rest.len() == 1).then_some(items),
        }
    }
}

/// Recurses into an array or a `vec2` of the same length, to preserve its layout, comments and unchanged items.
fn replace(
    text: &str,
    tokens: &[Spanned],
    old: &Value,
    new: &Value,
    write: fn(&Value) -> String,
    splices: &mut Vec<Splice>,
) -> Result<(), String> {
    let Some((first, last)) = tokens.first().zip(tokens.last()).filter(|_| old != new) else { return Ok(()) };
    match (tokens, old, new) {
        ([(Symbol(b'['), _), rest @ ..], Value::List(olds), Value::List(news))
            if let Some(items) = items(rest).filter(|items| items.len() == news.len()) =>
        {
            let mut parts = items.into_iter().zip(olds.iter().zip(&**news));
            parts.try_for_each(|(item, (old, new))| replace(text, item, old, new, write, splices))
        }
        ([(Word("vec2"), _), (Symbol(b'('), _), rest @ ..], Value::Vector(old), Value::Vector(new))
            if let Some([x, y]) = items(rest).as_deref() =>
        {
            [(x, old.x, new.x), (y, old.y, new.y)].into_iter().try_for_each(|(part, old, new)| {
                let has_point = part.iter().any(|(token, _)| *token == Symbol(b'.'));
                let write = if has_point { literal } else { |number: &Value| number.to_toml(true) };
                replace(text, part, &old.into(), &new.into(), write, splices)
            })
        }
        _ => {
            let gap = |pair: &[Spanned]| text.get(pair[0].1.end..pair[1].1.start).unwrap_or_default();
            if tokens.windows(2).any(|pair| !gap(pair).trim().is_empty()) {
                return Err(COMMENTS_WOULD_BE_LOST.to_owned());
            }
            splices.push((first.1.start..last.1.end, write(new)));
            Ok(())
        }
    }
}

/// A tunable's value as a Rhai expression of the same type.
fn literal(value: &Value) -> String {
    match value {
        Value::Text(text) => quoted(text),
        Value::Vector(vector) => format!("vec2({}, {})", short_number(vector.x), short_number(vector.y)),
        Value::Color(color) if Color::from_bytes(color.to_bytes()) == *color => format!("color(\"{color}\")"),
        Value::Color(Color { r, g, b, a }) => format!("color({r:?}, {g:?}, {b:?}, {a:?})"),
        Value::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        _ => value.to_string(),
    }
}

/// A path, or each of a list of paths, as the argument of that function.
fn wrapped(function: &str, value: &Value) -> String {
    match value {
        Value::List(items) => {
            format!("[{}]", items.iter().map(|item| wrapped(function, item)).collect::<Vec<_>>().join(", "))
        }
        _ => format!("{function}({})", literal(value)),
    }
}
