//! Scope analysis: the local variables that are in scope at a token.

use std::ops::Range;

use hotfoot_game::project::lexer::Token::{Symbol, Word};

use super::SymbolKind;
use super::outline::ScriptOutline;

pub(super) struct LocalVariable {
    pub name: usize,
    pub origin: LocalOrigin,
}

pub(super) enum LocalOrigin {
    Value(Range<usize>),
    /// An item of the expression in that token range.
    Item(Range<usize>),
    /// A parameter, with the token of its function's name.
    Parameter(usize),
    Unknown,
}

impl ScriptOutline {
    /// The locals in scope, innermost first. A variable counts as in scope at its own declaration.
    pub fn locals(&self, at: usize) -> Vec<LocalVariable> {
        let declarations = self.declarations.iter();
        let Some(outer) = declarations.take_while(|it| it.start < at).last().filter(|it| at <= it.end) else {
            return Vec::new();
        };
        let mut locals = Vec::new();
        let mut declare = |name: usize, origin: LocalOrigin, scope: Range<usize>| {
            if name == at || (scope.start..=scope.end).contains(&at) {
                locals.push(LocalVariable { name, origin });
            }
        };
        if outer.kind == SymbolKind::Function {
            for name in self.words(outer.value.clone()) {
                declare(name, LocalOrigin::Parameter(outer.name), outer.value.end + 1..outer.end);
            }
        }
        for start in outer.name + 1..at {
            let block_end =
                || self.enclosing_bracket(start).map_or(outer.end, |block| self.inside(block).end);
            match self.ahead(start) {
                [Word("let" | "const"), Word(_)] if at <= block_end() => {
                    let end = self.expression_end(start + 2);
                    let first = end + usize::from(self.token(end) == Symbol(b';'));
                    declare(start + 1, LocalOrigin::Value(end.min(start + 3)..end), first..block_end());
                }
                [Word(keyword @ ("for" | "catch")), next] if at <= block_end() => {
                    let names =
                        if next == Symbol(b'(') { self.inside(start + 1) } else { start + 1..start + 2 };
                    let is_body =
                        |&at: &usize| self.token(at) == Symbol(b'{') && self.behind(at) != [Symbol(b'#')];
                    let Some(body) = self.level(start + 1..block_end()).find(is_body) else { continue };
                    let mut items = (keyword == "for").then(|| self.after(start + 1) + 1..body);
                    for name in self.words(names) {
                        declare(
                            name,
                            items.take().map_or(LocalOrigin::Unknown, LocalOrigin::Item),
                            self.inside(body),
                        );
                    }
                }
                [Symbol(b'|'), Word(_)]
                    if matches!(self.behind(start), [Symbol(b'(' | b'[' | b',' | b'=' | b':')]) =>
                {
                    let is_listed = |&at: &usize| matches!(self.token(at), Word(_) | Symbol(b','));
                    let bar = start + 1 + (start + 1..).take_while(is_listed).count();
                    let is_end = |&at: &usize| matches!(self.token(at), Symbol(b',' | b';'));
                    let end = self.level(bar..block_end()).find(is_end).unwrap_or_else(block_end);
                    // As in `foes.filter(|foe| …)`.
                    let is_on_items = self.behind(start) == [Symbol(b'(')] && self.is_member(start - 2);
                    let mut items = is_on_items.then(|| self.receiver(start - 2));
                    for name in self.words(start + 1..bar) {
                        declare(
                            name,
                            items.take().map_or(LocalOrigin::Unknown, LocalOrigin::Item),
                            bar + 1..end,
                        );
                    }
                }
                _ => {}
            }
        }
        locals.reverse();
        locals
    }

    fn words(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&at| matches!(self.token(at), Word(_)))
    }

    /// The tokens of the receiver: the expression before the dot of that member.
    pub fn receiver(&self, member: usize) -> Range<usize> {
        let before_dot = |at: usize| at - 1 - usize::from(self.behind(at - 1) == [Symbol(b'?')]);
        let end = before_dot(member);
        let mut start = end;
        while let Some(last) = start.checked_sub(1) {
            let is_bracketed = matches!(self.token(last), Symbol(_));
            let opener = self.matching_bracket(last).filter(|&opener| opener < last);
            let Some(first) = (if is_bracketed { opener } else { Some(last) }) else { break };
            start = match self.behind(first) {
                [_, Symbol(b'#')] if is_bracketed => return first - 1..end,
                [_, Word("await" | "if" | "in" | "while" | "return" | "switch" | "else")] => {
                    return first..end;
                }
                [_, Word(_) | Symbol(b')' | b']')] if is_bracketed => first,
                [Symbol(b':'), Symbol(b':')] => first - 2,
                _ if self.is_member(first) => before_dot(first),
                _ => return first..end,
            };
        }
        start..end
    }
}
