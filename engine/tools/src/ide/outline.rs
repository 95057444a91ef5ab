//! An error-tolerant parse of a script: its tokens, matching brackets and top-level declarations.

use std::ops::Range;

use hotfoot_game::project::lexer::Token::{self, Symbol, Text, Word};
use hotfoot_game::project::lexer::scan;
use hotfoot_game::project::module_file;
use hotfoot_problem::{Place, Source};
use hotfoot_script::comment_above;
use hotfoot_world::project_path;

use super::symbol::start_of;
use super::{SymbolInfo, SymbolKind};

/// The sentinel before the first token and after the last.
pub(super) const NOTHING: Token = Symbol(0);
/// How many characters of a declaration are shown.
const MAX_SIGNATURE_LENGTH: usize = 120;

/// A script's tokens and declarations. Each `usize` here is a token index.
pub(super) struct ScriptOutline {
    pub source: Source,
    /// The last is [`NOTHING`].
    lexemes: Vec<Lexeme>,
    pub declarations: Vec<TopLevelItem>,
}

struct Lexeme {
    /// The token, with its text left empty.
    token: Token<'static>,
    span: Range<usize>,
    /// The innermost bracket that is open before it.
    enclosing_bracket: Option<usize>,
    /// The matching bracket. For an unclosed opening bracket, it is the token at which error recovery closed it.
    matching_bracket: Option<usize>,
}

pub(super) struct TopLevelItem {
    /// A field, constant, function or module.
    pub kind: SymbolKind,
    pub is_exported: bool,
    pub start: usize,
    pub name: usize,
    /// A function's parameters, a module's path, or what follows `=`.
    pub value: Range<usize>,
    /// Its closing token, or the next one if it has none.
    pub end: usize,
}

impl ScriptOutline {
    pub fn new(source: Source) -> Self {
        let mut lexemes = Vec::<Lexeme>::new();
        let mut open = Vec::<usize>::new();
        let mut take = |token: Token, span: Range<usize>| {
            let (at, around, mut partner) = (lexemes.len(), open.last().copied(), None);
            while let Some(&opener) = open.last() {
                let is_block = lexemes[opener].token == Symbol(b'{');
                let (ends, closes) = match token {
                    Word("fn") | NOTHING => (true, false),
                    Symbol(b'}') => (true, is_block),
                    Symbol(b')' | b']') => (!is_block, true),
                    Symbol(b';') => (!is_block, false),
                    _ => (false, false),
                };
                if ends {
                    lexemes[opener].matching_bracket = Some(at);
                    partner = open.pop().filter(|_| closes);
                }
                if !ends || closes {
                    break;
                }
            }
            open.extend(matches!(token, Symbol(b'(' | b'[' | b'{')).then_some(at));
            let token = match token {
                Word(_) => Word(""),
                Text(_) => Text(""),
                Symbol(symbol) => Symbol(symbol),
            };
            lexemes.push(Lexeme { token, span, enclosing_bracket: around, matching_bracket: partner });
        };
        scan(source.text(), &mut take);
        take(NOTHING, source.text().len()..source.text().len());
        let mut outline = Self { source, lexemes, declarations: Vec::new() };
        outline.declarations = outline.find_declarations();
        outline
    }

    /// The index of the [`NOTHING`] at the end.
    pub fn last(&self) -> usize {
        self.lexemes.len() - 1
    }

    pub fn token(&self, at: usize) -> Token<'_> {
        match self.lexemes.get(at).map(|lexeme| lexeme.token) {
            Some(Word(_)) => Word(self.text(at)),
            Some(Text(_)) => Text(self.text(at)),
            other => other.unwrap_or(NOTHING),
        }
    }

    /// The `N` tokens from `at` on.
    pub fn ahead<const N: usize>(&self, at: usize) -> [Token<'_>; N] {
        std::array::from_fn(|index| self.token(at + index))
    }

    /// The `N` tokens just before `at`.
    pub fn behind<const N: usize>(&self, at: usize) -> [Token<'_>; N] {
        std::array::from_fn(|index| (at + index).checked_sub(N).map_or(NOTHING, |at| self.token(at)))
    }

    pub fn span(&self, at: usize) -> Range<usize> {
        self.lexemes[at.min(self.last())].span.clone()
    }

    pub fn text(&self, at: usize) -> &str {
        &self.source.text()[self.span(at)]
    }

    pub fn place(&self, at: usize) -> Place {
        self.source.place(self.span(at))
    }

    /// The word or string at that byte, or else the first token after it.
    pub fn at_offset(&self, offset: usize) -> usize {
        let at = self.lexemes.partition_point(|lexeme| lexeme.span.end < offset);
        let is_passed = |at: &usize| matches!(self.token(*at), Symbol(_)) && self.span(*at).start < offset;
        (at..self.last()).find(|at| !is_passed(at)).unwrap_or(self.last())
    }

    pub fn enclosing_bracket(&self, at: usize) -> Option<usize> {
        self.lexemes.get(at)?.enclosing_bracket
    }

    pub fn matching_bracket(&self, bracket: usize) -> Option<usize> {
        self.lexemes.get(bracket)?.matching_bracket
    }

    pub fn inside(&self, opener: usize) -> Range<usize> {
        opener + 1..self.matching_bracket(opener).unwrap_or(opener + 1)
    }

    /// The next token, skipping to the end of the brackets if this token opens any.
    pub fn after(&self, at: usize) -> usize {
        match self.matching_bracket(at).filter(|&end| end > at) {
            Some(end) => end + usize::from(self.matching_bracket(end) == Some(at)),
            None => at + 1,
        }
    }

    /// The tokens of the range that are not nested in brackets.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// The comma-separated items inside a bracket.
    pub fn items(&self, opener: usize) -> Vec<Range<usize>> {
        let inside = self.inside(opener);
        let (mut items, mut start) = (Vec::new(), inside.start);
        for comma in self.level(inside.clone()).filter(|&at| self.token(at) == Symbol(b',')) {
            items.push(std::mem::replace(&mut start, comma + 1)..comma);
        }
        items.extend((start < inside.end).then_some(start..inside.end));
        items
    }

    /// The token that ends the expression which starts there.
    pub fn expression_end(&self, start: usize) -> usize {
        let is_end = |&at: &usize| {
            matches!(
                self.token(at),
                Symbol(b';' | b')' | b']' | b'}') | Word("let" | "const" | "export" | "import" | "fn")
            )
        };
        self.level(start..self.last()).find(is_end).unwrap_or(self.last())
    }

    /// Whether the token follows a member access dot, and not a range's `..`.
    pub fn is_member(&self, at: usize) -> bool {
        matches!(self.behind(at), [before, Symbol(b'.')] if before != Symbol(b'.'))
    }

    pub fn declared(&self, kind: SymbolKind, name: &str) -> Option<&TopLevelItem> {
        self.declarations.iter().find(|it| it.kind == kind && self.text(it.name) == name)
    }

    pub fn entries(&self, kind: SymbolKind) -> impl Iterator<Item = SymbolInfo> {
        self.declarations.iter().filter(move |it| it.kind == kind).map(|it| self.entry(it))
    }

    pub fn entry(&self, declaration: &TopLevelItem) -> SymbolInfo {
        let TopLevelItem { kind, start, name, ref value, .. } = *declaration;
        let end = match kind {
            SymbolKind::Module => self.span(name).end,
            SymbolKind::Function if self.token(value.end) == Symbol(b')') => self.span(value.end).end,
            _ => self.span(value.end).start,
        };
        let written = self.source.text()[self.span(start).start..end].trim_end();
        let mut signature: String =
            written.chars().take_while(|&char| char != '\n').take(MAX_SIGNATURE_LENGTH).collect();
        if signature.len() < written.len() {
            signature += " …";
        }
        let place = self.place(name);
        let entry = SymbolInfo::new(kind, self.text(name), signature, comment_above(&place));
        entry.at(self.module_path(declaration).map_or(place, |path| start_of(&path)))
    }

    /// The file that an import names.
    pub fn module_path(&self, import: &TopLevelItem) -> Option<String> {
        let written = (import.kind == SymbolKind::Module).then(|| self.text(import.value.start))?;
        Some(module_file(&project_path(written).ok()?))
    }

    /// The file that it extends.
    pub fn base_path(&self) -> Option<String> {
        let end = self
            .declarations
            .iter()
            .find(|it| it.kind == SymbolKind::Field)
            .map_or(self.last(), |field| field.start);
        let at = (0..end).find(|&at| matches!(self.ahead(at), [Word("extends"), Text(_)]))?;
        Some(module_file(&project_path(self.text(at + 1)).ok()?))
    }

    fn find_declarations(&self) -> Vec<TopLevelItem> {
        let (mut declarations, mut at) = (Vec::new(), 0);
        while at < self.last() {
            let is_exported = self.behind(at) == [Word("export")];
            let (start, name) = (at - usize::from(is_exported), at + 1);
            let (kind, name, value, end) = match self.ahead(at) {
                [Word("fn"), Word(_), Symbol(b'('), _] => {
                    (SymbolKind::Function, name, self.inside(at + 2), self.function_end(at + 2))
                }
                [Word(keyword @ ("let" | "const")), Word(_), ..] => {
                    let (kind, end) = (
                        if keyword == "let" { SymbolKind::Field } else { SymbolKind::Constant },
                        self.expression_end(at + 2),
                    );
                    (kind, name, end.min(at + 3)..end, end)
                }
                [Word("import"), Text(_), Word("as"), Word(_)] => {
                    (SymbolKind::Module, at + 3, at + 1..at + 2, at + 4)
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            declarations.push(TopLevelItem { kind, is_exported, start, name, value, end });
            at = end;
        }
        declarations
    }

    /// A body that is not closed ends at the next declaration that starts a line.
    fn function_end(&self, parameters: usize) -> usize {
        let body = self.after(parameters);
        let closer = self.matching_bracket(body).filter(|&end| self.token(end) == Symbol(b'}'));
        let starts_declaration = |&at: &usize| match self.token(at) {
            Word("let" | "const" | "export" | "import") => {
                self.source.text()[..self.span(at).start].ends_with('\n')
            }
            other => other == Word("fn"),
        };
        closer
            .filter(|&end| end > body)
            .or_else(|| (parameters..self.last()).find(starts_declaration))
            .unwrap_or(self.last())
    }
}
