//! Completion and hover in a script: works out what kind of name is at the cursor.

use hotfoot_game::project::tokens::Token::{Symbol, Text, Word};
use hotfoot_game::project::tokens::{is_number, scan};
use hotfoot_script::Hook;

use super::lookup::{Cursor, Lookup, Site, Spelling};
use super::outline::Outline;
use super::{Entry, EntryKind};

/// The cursor is in a comment if a letter typed there would be part of no token.
fn is_in_comment(before: &str) -> bool {
    let (typed, mut end) = (format!("{before}x"), 0);
    scan(&typed, |_, span| end = span.end);
    end < typed.len()
}

fn hooks() -> impl Iterator<Item = Entry> {
    Hook::ALL.into_iter().map(|hook| {
        let signature = format!("fn {}({})", hook.name(), hook.parameters().join(", "));
        Entry::new(EntryKind::Function, hook.name(), signature, hook.help())
    })
}

impl Lookup<'_> {
    pub fn in_script(&mut self, path: &str, cursor: Cursor) -> Option<Site> {
        let script = &*self.outline(path)?;
        let (text, offset) = (script.source.text(), cursor.offset);
        let at = script.at_offset(offset);
        let span = match script.token(at) {
            Text(_) if script.span(at).start <= offset => return self.in_string(script, at, offset),
            Word(_) if script.span(at).start <= offset => script.span(at),
            _ if cursor.is_typing && !is_in_comment(&text[..offset]) => offset..offset,
            _ => return None,
        };
        let site = Site::new(text, span, Spelling::Word);
        let mut entries = match script.behind(at) {
            _ if is_number(&site.name) => return None,
            [before, Word(word), Symbol(b'.')] if is_number(word) && before != Symbol(b'.') => return None,
            _ if script.is_member(at) => {
                let owner = self.infer(script, script.receiver(at));
                self.members(&owner)
            }
            [Word(module), Symbol(b':'), Symbol(b':')] => {
                let module = self.module(script, module)?;
                module.entries(EntryKind::Function).chain(module.entries(EntryKind::Constant)).collect()
            }
            [.., Word("fn")] if cursor.is_typing => {
                let is_missing = |hook: &Entry| {
                    script.declared(EntryKind::Function, &hook.name).is_none_or(|own| own.name == at)
                };
                hooks().filter(is_missing).collect()
            }
            [.., Word("fn")] => script.entries(EntryKind::Function).chain(hooks()).collect(),
            [.., Word("let" | "const" | "as" | "for")] if cursor.is_typing => return None,
            // These are trigger characters for completion, but only for strings and module paths.
            _ if site.span.is_empty() && text[..offset].ends_with(['"', ':', '/']) => return None,
            _ if is_key(script, at) => self.keys_of_new_node(script, script.around(at)?)?,
            _ => self.in_scope(script, at),
        };
        entries.retain(|entry| cursor.is_typing || entry.kind != EntryKind::Keyword);
        Some(site.offering(entries))
    }
}

/// Whether a key of a map starts there.
fn is_key(script: &Outline, at: usize) -> bool {
    let is_in_map = script.around(at).is_some_and(|opener| {
        script.token(opener) == Symbol(b'{') && script.behind(opener) == [Symbol(b'#')]
    });
    is_in_map && matches!(script.behind(at), [Symbol(b'{' | b',')])
}
