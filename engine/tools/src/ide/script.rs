//! Completion and hover in a script: works out what kind of name is at the cursor.

use hotfoot_game::project::lexer::Token::{Symbol, Text, Word};
use hotfoot_game::project::lexer::{is_number, scan};
use hotfoot_script::Hook;

use super::lookup::{Cursor, Lookup, NameSite, Spelling};
use super::outline::ScriptOutline;
use super::{SymbolInfo, SymbolKind};

/// The cursor is in a comment if a letter typed there would be part of no token.
fn is_in_comment(before: &str) -> bool {
    let (typed, mut end) = (format!("{before}x"), 0);
    scan(&typed, |_, span| end = span.end);
    end < typed.len()
}

fn hooks() -> impl Iterator<Item = SymbolInfo> {
    Hook::ALL.into_iter().map(|hook| {
        let signature = format!("fn {}({})", hook.name(), hook.parameters().join(", "));
        SymbolInfo::new(SymbolKind::Function, hook.name(), signature, hook.help())
    })
}

impl Lookup<'_> {
    pub fn in_script(&mut self, path: &str, cursor: Cursor) -> Option<NameSite> {
        let script = &*self.outline(path)?;
        let (text, offset) = (script.source.text(), cursor.offset);
        let at = script.at_offset(offset);
        let span = match script.token(at) {
            Text(_) if script.span(at).start <= offset => return self.in_string(script, at, offset),
            Word(_) if script.span(at).start <= offset => script.span(at),
            _ if cursor.is_typing && !is_in_comment(&text[..offset]) => offset..offset,
            _ => return None,
        };
        let site = NameSite::new(text, span, Spelling::Word);
        let mut entries = match script.behind(at) {
            _ if is_number(&site.name) => return None,
            [before, Word(word), Symbol(b'.')] if is_number(word) && before != Symbol(b'.') => return None,
            _ if script.is_member(at) => {
                let owner = self.infer(script, script.receiver(at));
                self.members(&owner)
            }
            [Word(module), Symbol(b':'), Symbol(b':')] => {
                let module = self.module(script, module)?;
                [SymbolKind::Function, SymbolKind::Constant]
                    .map(|kind| self.with_inherited(&module, kind))
                    .concat()
            }
            [.., Word("fn")] if cursor.is_typing => {
                let is_missing = |hook: &SymbolInfo| {
                    script.declared(SymbolKind::Function, &hook.name).is_none_or(|own| own.name == at)
                };
                let inherited = self.with_inherited(script, SymbolKind::Function);
                hooks()
                    .chain(inherited.into_iter().filter(|it| it.place != Some(script.place(at))))
                    .filter(is_missing)
                    .collect()
            }
            [.., Word("fn")] => script.entries(SymbolKind::Function).chain(hooks()).collect(),
            [.., Word("let" | "const" | "as" | "for")] if cursor.is_typing => return None,
            // These are trigger characters for completion, but only for strings and module paths.
            _ if site.span.is_empty() && text[..offset].ends_with(['"', ':', '/']) => return None,
            _ if is_key(script, at) => self.keys_of_new_node(script, script.enclosing_bracket(at)?)?,
            _ => self.in_scope(script, at),
        };
        entries.retain(|entry| cursor.is_typing || entry.kind != SymbolKind::Keyword);
        Some(site.with_symbols(entries))
    }
}

/// Whether a key of a map starts there.
fn is_key(script: &ScriptOutline, at: usize) -> bool {
    let is_in_map = script.enclosing_bracket(at).is_some_and(|opener| {
        script.token(opener) == Symbol(b'{') && script.behind(opener) == [Symbol(b'#')]
    });
    is_in_map && matches!(script.behind(at), [Symbol(b'{' | b',')])
}
