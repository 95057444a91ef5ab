//! Whether anything in the project may call one of a script's functions. It reads tokens, and errs towards yes.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use hotfoot_game::project::facts::{Fact, file_name};
use hotfoot_game::project::lexer::{Token, tokens};

use super::script::Checker;

impl Checker<'_> {
    /// Whether anything may call a function of that name.
    pub fn may_be_called(&mut self, name: &str) -> bool {
        self.resolver.has_fact(Fact::Called, name)
            || self.resolver.may_be_built_from_strings(name)
            || self.is_used_in_scripts(name, None)
    }

    /// Whether anything may call it with that many arguments.
    pub fn may_be_called_with(&mut self, name: &str, count: usize) -> bool {
        self.resolver.has_fact(Fact::Quoted, name) || self.is_used_in_scripts(name, Some(count))
    }

    /// Searches the script, its bases, all that import or extend it, and all that call a method of that name.
    fn is_used_in_scripts(&mut self, name: &str, count: Option<usize>) -> bool {
        if self.unit.lineage().any(|unit| is_used(unit.source.text(), name, count)) {
            return true;
        }
        let (mut others, mut pending) = (BTreeSet::new(), vec![Rc::from(self.unit.path())]);
        while let Some(script) = pending.pop() {
            let importers = self.resolver.files(Fact::Imports, file_name(&script));
            pending.extend(importers.iter().filter(|&path| others.insert(path.clone())).cloned());
        }
        others.extend(self.resolver.files(Fact::Called, name).iter().cloned());
        let mut sources = others.iter().filter_map(|path| self.resolver.project.text(path).ok());
        sources.any(|source| is_used(source.text(), name, count))
    }
}

/// Whether the script has the name as a value, or in a call that may have `count` arguments.
fn is_used(script: &str, name: &str, count: Option<usize>) -> bool {
    let tokens = tokens(script);
    (0..tokens.len()).any(|at| match tokens[at..] {
        [_, Token::Word(word), ..] if word != name => false,
        [Token::Word("fn"), ..] => false,
        [_, Token::Word(_), Token::Symbol(b'('), ref rest @ ..] => {
            count.is_none_or(|count| argument_counts(rest).contains(&count))
        }
        [_, Token::Word(_), ..] => true,
        _ => false,
    })
}

/// How many arguments a call may have, from the tokens after its `(`. A closure's parameters have commas too.
fn argument_counts(tokens: &[Token]) -> RangeInclusive<usize> {
    let (mut depth, mut count, mut is_at_start, mut has_closure) = (0, 0, true, false);
    for token in tokens {
        match token {
            Token::Symbol(b')' | b']' | b'}') if depth == 0 => break,
            Token::Symbol(b')' | b']' | b'}') => depth -= 1,
            Token::Symbol(b'(' | b'[' | b'{') => depth += 1,
            Token::Symbol(b'|') if depth == 0 => has_closure = true,
            _ => {}
        }
        count += usize::from(is_at_start);
        is_at_start = depth == 0 && *token == Token::Symbol(b',');
    }
    if has_closure { 1..=count } else { count..=count }
}
