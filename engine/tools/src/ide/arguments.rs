//! Completion and hover for strings and map keys in a script, which depend on the call or property that receives them.

use std::rc::Rc;

use hotfoot_game::api::strings::string_kind;
use hotfoot_game::project::lexer::Token::{Symbol, Word};
use hotfoot_script::Native;
use hotfoot_script::api::Role;
use hotfoot_world::StringKind;

use super::lookup::{Lookup, NameSite, Spelling};
use super::outline::ScriptOutline;
use super::scene::settable_properties;
use super::{SymbolInfo, SymbolKind};
use crate::infer::calls::properties_index;
use crate::infer::inferred_type::InferredType;
use crate::infer::nodes::NodeSet;

/// The call that a token is an argument of.
struct Argument {
    /// The token of the function's name.
    function: usize,
    receiver: Option<InferredType>,
    natives: Vec<Rc<Native>>,
    /// The argument's index, counting a receiver.
    index: usize,
}

impl NameSite {
    /// The text before the cursor's segment of a string, and the site of that segment.
    fn part<'a>(&self, text: &'a str, cursor: usize, separator: char) -> (&'a str, Self) {
        let start = text[self.span.start..cursor]
            .rfind(separator)
            .map_or(self.span.start, |at| self.span.start + at + 1);
        let end = text[cursor..self.span.end].find(separator).map_or(self.span.end, |at| cursor + at);
        (&text[self.span.start..start], Self::new(text, start..end, self.spelling))
    }
}

impl Lookup<'_> {
    pub fn in_string(&mut self, script: &ScriptOutline, at: usize, cursor: usize) -> Option<NameSite> {
        let site = || NameSite::new(script.source.text(), script.span(at), Spelling::Quoted);
        if matches!(script.behind(at), [Word("import" | "extends")]) {
            let mut site = self.complete_string(site(), StringKind::Script, &NodeSet::any());
            site.entries.retain(|entry| entry.name != script.source.path());
            for name in site.entries.iter_mut().map(|entry| &mut entry.name).chain([&mut site.name]) {
                name.truncate(name.trim_end_matches(".rhai").len());
            }
            return Some(site);
        }
        if script.behind(at) == [Word("node_path"), Symbol(b'(')] {
            let this = self.this(script);
            return Some(self.node_paths(&site(), script.source.text(), cursor, &this));
        }
        // Each item of a list has the string kind of the list.
        let value =
            script.enclosing_bracket(at).filter(|&opener| script.token(opener) == Symbol(b'[')).unwrap_or(at);
        let found = match script.behind(value) {
            [_, _, Word(key), Symbol(b':')] => {
                let nodes = script.enclosing_bracket(value).and_then(|map| self.new_node(script, map));
                nodes.and_then(|nodes| self.values_of(site(), &nodes, key))
            }
            [_, _, Word(_), Symbol(b'=')] => self.assigned(site(), script, value - 2),
            [_, Word(_), Symbol(b'=' | b'!'), Symbol(b'=')] => self.assigned(site(), script, value - 3),
            _ => self
                .argument(script, value)
                .and_then(|argument| self.given(site(), script, &argument, cursor)),
        };
        // Any other string may be a path that is stored for later.
        found.or_else(|| {
            script
                .text(at)
                .contains('/')
                .then(|| self.complete_string(site(), StringKind::File, &NodeSet::any()))
        })
    }

    /// The children that can be the cursor's part of a path from those nodes.
    pub fn node_paths(&mut self, site: &NameSite, text: &str, cursor: usize, from: &Rc<NodeSet>) -> NameSite {
        let (before, site) = site.part(text, cursor, '/');
        let parents = self.resolver().find(from, before);
        site.with_symbols(self.children(&parents))
    }

    fn assigned(&mut self, site: NameSite, script: &ScriptOutline, member: usize) -> Option<NameSite> {
        let owner = script.is_member(member).then(|| self.infer(script, script.receiver(member)))?;
        let nodes = owner.nodes().unwrap_or_else(|| Rc::new(NodeSet::any()));
        let mut setters =
            self.api.named(script.text(member), Role::Setter).filter(|it| owner.may_fit(&it.parameters[0]));
        match setters.find_map(|setter| string_kind(&setter.parameters[1])) {
            Some(kind) => Some(self.complete_string(site, kind, &nodes)),
            None => self.values_of(site, &nodes, script.text(member)),
        }
    }

    fn argument(&mut self, script: &ScriptOutline, at: usize) -> Option<Argument> {
        let opener = script.enclosing_bracket(at).filter(|&opener| script.token(opener) == Symbol(b'('))?;
        let function = opener.checked_sub(1)?;
        let receiver = script.is_member(function).then(|| self.infer(script, script.receiver(function)));
        let commas = script.level(opener + 1..at).filter(|&at| script.token(at) == Symbol(b',')).count();
        let natives = self.callees(script, function, receiver.as_ref());
        Some(Argument { function, index: commas + usize::from(receiver.is_some()), receiver, natives })
    }

    fn given(
        &mut self,
        site: NameSite,
        script: &ScriptOutline,
        argument: &Argument,
        cursor: usize,
    ) -> Option<NameSite> {
        let kind =
            argument.natives.iter().find_map(|native| string_kind(native.parameters.get(argument.index)?))?;
        let receiver = argument.receiver.clone().unwrap_or_else(InferredType::any);
        let text = script.source.text();
        Some(match (kind, receiver.nodes()) {
            (StringKind::NodePath, nodes) => self.node_paths(&site, text, cursor, &nodes?),
            (
                StringKind::OptionalMember
                | StringKind::MemberPath
                | StringKind::TweenPath
                | StringKind::WatchedPath,
                nodes,
            ) => {
                // Maps have `get` and `set` too.
                nodes?;
                let (before, site) = site.part(text, cursor, '.');
                let owner = self.members_along(receiver, before);
                let takes_functions = kind == StringKind::OptionalMember;
                let members = self.members(&owner).into_iter();
                site.with_symbols(
                    members.filter(|entry| takes_functions || entry.kind != SymbolKind::Function),
                )
            }
            _ if kind.is_callback() => site.with_symbols(self.with_inherited(script, SymbolKind::Function)),
            (StringKind::Signal, None) if receiver.kind().is_some() => {
                site.with_symbols([super::strings::task_signal()])
            }
            (_, nodes) => {
                let mut site =
                    self.complete_string(site, kind, &nodes.unwrap_or_else(|| Rc::new(NodeSet::any())));
                // The name being typed must not be offered as its own completion.
                let here = script.source.place(site.span.clone());
                site.entries.retain(|entry| entry.place.as_ref() != Some(&here));
                site
            }
        })
    }

    /// The node being created, if the map that opens at that token holds its properties.
    fn new_node(&mut self, script: &ScriptOutline, map: usize) -> Option<Rc<NodeSet>> {
        let argument = self.argument(script, map)?;
        argument
            .natives
            .iter()
            .any(|native| properties_index(native) == Some(argument.index))
            .then_some(())?;
        self.call(script, argument.function, argument.receiver).nodes().filter(|nodes| !nodes.has_any_script)
    }

    pub fn keys_of_new_node(&mut self, script: &ScriptOutline, map: usize) -> Option<Vec<SymbolInfo>> {
        let nodes = self.new_node(script, map)?;
        let scripts = self.scripts_of(&nodes);
        let fields = scripts.iter().flat_map(|script| script.entries(SymbolKind::Field));
        Some(fields.chain(settable_properties(nodes.types().next()?)).collect())
    }
}
