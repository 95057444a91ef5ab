//! Completion of identifiers in a script: the names in scope, and members after a dot.

use std::collections::BTreeSet;

use hotfoot_game::project::is_test;
use hotfoot_script::api::{Availability, Role};
use hotfoot_script::{Global, Kind, Kinds, Native};

use super::locals::LocalOrigin;
use super::lookup::Lookup;
use super::outline::ScriptOutline;
use super::outline::TopLevelItem;
use super::symbol::start_of;
use super::{SymbolInfo, SymbolKind};
use crate::infer::inferred_type::InferredType;
use crate::infer::nodes::NodeSet;

/// Keywords are offered so that an editor that accepts the first completion does not replace one.
const KEYWORDS: &str = "let const export import extends await as fn if else switch for in while loop do until break continue \
                        return try catch throw true false";

/// A type's name for display, such as `Sprite or AnimatedSprite`.
fn type_name(inferred: &InferredType) -> String {
    match inferred.nodes().filter(|nodes| nodes.types != NodeSet::any().types) {
        Some(nodes) => nodes.types().map(|node_type| node_type.name()).collect::<Vec<_>>().join(" or "),
        None => inferred.type_name().to_owned(),
    }
}

impl Lookup<'_> {
    /// The names in scope at that token, without the shadowed ones.
    pub fn in_scope(&mut self, script: &ScriptOutline, at: usize) -> Vec<SymbolInfo> {
        let (mut entries, mut locals) = (Vec::new(), script.locals(at));
        // The name under the cursor is inferred first, before the step budget runs out.
        locals.sort_by_key(|local| script.text(local.name) != script.text(at));
        for local in locals {
            let (name, inferred) = (script.text(local.name), self.local(script, &local));
            let keyword =
                if matches!(local.origin, LocalOrigin::Value(_)) { script.text(local.name - 1) } else { "" };
            let signature = format!("{keyword} {name}: {}", type_name(&inferred));
            entries.push(
                SymbolInfo::new(SymbolKind::Variable, name, signature.trim(), "")
                    .at(script.place(local.name)),
            );
        }
        let this = format!("this: {}", type_name(&InferredType::node(self.this(script))));
        entries.push(SymbolInfo::new(SymbolKind::Variable, "this", this, "The node that runs this script."));
        let declarations = script.declarations.iter();
        let visible = declarations.filter(|it| it.kind != SymbolKind::Field || script.is_visible(it, at));
        entries.extend(visible.map(|declaration| script.entry(declaration)));
        for base in self.bases(script) {
            let is_replaced = |it: &TopLevelItem| script.declared(it.kind, base.text(it.name)).is_some();
            let inherited =
                base.declarations.iter().filter(|it| it.kind != SymbolKind::Field && !is_replaced(it));
            entries.extend(inherited.map(|declaration| base.entry(declaration)));
            let help = "The script that this one extends, with the functions that it replaces.";
            entries.push(
                SymbolInfo::new(
                    SymbolKind::Module,
                    "base",
                    format!("extends {:?}", base.source.path()),
                    help,
                )
                .at(base.source.start()),
            );
        }
        entries.extend(self.globals());
        let mut seen = BTreeSet::new();
        entries.retain(|entry| entry.kind == SymbolKind::Function || seen.insert(entry.name.clone()));

        let in_test = is_test(script.source.path());
        entries.extend(self.natives(|native| {
            native.owner.is_empty() && (in_test || native.availability != Availability::Tests)
        }));
        let help = "Gives an `export let` its default and its limits.";
        let signatures = ["tunable(value, min, max)", "tunable(value, [choices])"];
        entries.extend(
            signatures.map(|signature| SymbolInfo::new(SymbolKind::Function, "tunable", signature, help)),
        );
        entries.extend(KEYWORDS.split(' ').map(|keyword| SymbolInfo::plain(SymbolKind::Keyword, keyword)));
        self.add_library(&mut entries, None);
        entries
    }

    fn globals(&mut self) -> Vec<SymbolInfo> {
        let settings = self.project.settings.clone();
        let mut entries = Vec::new();
        for global in self.api.globals() {
            let main_scene = || settings.game.main_scene.as_ref().map(|scene| start_of(&scene.path));
            let (kind, place) = match global.meaning {
                Global::Node => (SymbolKind::Node, main_scene()),
                Global::Constant(_) => (SymbolKind::Constant, None),
            };
            entries.push(SymbolInfo::new(kind, global.name, global.name, global.help).at(place));
        }
        entries.extend(settings.autoloads.iter().map(|autoload| {
            let help = format!("The autoload `{}`.", autoload.file.path);
            SymbolInfo::new(SymbolKind::Node, &autoload.name, &*autoload.name, help)
                .at(start_of(&autoload.file.path))
        }));
        let constants = settings.actions.actions().iter().map(|action| action.constant());
        entries.extend(self.actions().into_iter().zip(constants).map(|(action, name)| {
            let signature = format!("const {name} = \"{}\"", action.name);
            SymbolInfo { name, kind: SymbolKind::Constant, signature, ..action }
        }));
        entries
    }

    fn natives(&self, is_wanted: impl Fn(&Native) -> bool) -> Vec<SymbolInfo> {
        let natives = self.api.natives().filter(|native| native.role != Role::Setter && is_wanted(native));
        natives.map(|native| SymbolInfo::of_native(self.api, native)).collect()
    }

    /// Adds Rhai's library functions, except where `entries` already has a function of that name.
    fn add_library(&self, entries: &mut Vec<SymbolInfo>, receiver: Option<Kinds>) {
        let functions = entries.iter().filter(|entry| entry.kind == SymbolKind::Function);
        let mut described: BTreeSet<_> = functions.map(|entry| entry.name.clone()).collect();
        let name_of = |kinds: &Kinds| match kinds.single() {
            // In the library, this kind is a range or a blob.
            Some(Kind::Other) => "other".to_owned(),
            _ => InferredType::of(*kinds).type_name().to_owned(),
        };
        for name in self.api.function_names().filter(|&name| described.insert(name.to_owned())) {
            let is_its = |taken: &&Vec<Kinds>| {
                receiver.is_none_or(|kinds| taken.first().is_some_and(|first| first.meets(kinds)))
            };
            let signatures = self.api.library_signatures(name).iter().filter(is_its);
            let signatures: BTreeSet<_> =
                signatures.map(|taken| taken.iter().map(name_of).collect::<Vec<_>>()).collect();
            entries.extend(signatures.iter().map(|taken| {
                let signature = format!("{name}({})", taken.join(", "));
                SymbolInfo::new(SymbolKind::Function, name, signature, "From Rhai's standard library.")
            }));
        }
    }

    /// The members that can follow `owner` and a dot.
    pub fn members(&mut self, owner: &InferredType) -> Vec<SymbolInfo> {
        let kind = owner.kind();
        let mut entries = Vec::new();
        if let Some(nodes) = owner.nodes().or_else(|| kind.is_none().then(|| NodeSet::any().into())) {
            let scripts = self.scripts_of(&nodes);
            entries.extend(scripts.iter().flat_map(|script| script.entries(SymbolKind::Field)));
            entries.extend(self.children(&nodes));
            entries.extend(scripts.iter().flat_map(|script| script.entries(SymbolKind::Function)));
        }
        if matches!(kind, None | Some(Kind::Vector)) {
            let axes = [("x", "Its part to the right."), ("y", "Its part downward.")];
            entries.extend(axes.map(|(axis, help)| {
                SymbolInfo::new(SymbolKind::Property, axis, format!("vector.{axis}: float"), help)
            }));
        }
        for (key, part) in owner.keys().iter().flat_map(|keys| keys.iter()) {
            entries.push(SymbolInfo::new(SymbolKind::Field, key, format!("{key}: {}", type_name(part)), ""));
        }
        // A field or child shadows a property of the same name.
        let is_certain = owner.nodes().is_some_and(|nodes| !nodes.has_any_script);
        let own = entries.iter().filter(|entry| is_certain && entry.kind != SymbolKind::Function);
        let own: BTreeSet<_> = own.map(|entry| entry.name.clone()).collect();
        entries.extend(self.natives(|native| {
            let is_maths = native.availability == Availability::Constants
                && native.parameters.first().is_some_and(|first| first.kinds != Kinds::ANY);
            (is_maths || !native.owner.is_empty())
                && owner.has_member(native)
                && (native.role == Role::Function || !own.contains(native.name.as_str()))
        }));
        if !matches!(kind, Some(Kind::Node | Kind::Handle | Kind::Vector | Kind::Other)) {
            self.add_library(&mut entries, Some(owner.kinds));
        }
        entries
    }

    /// The tunables of the nodes' scripts.
    pub fn tunables(&mut self, nodes: &NodeSet) -> Vec<SymbolInfo> {
        let mut entries = Vec::new();
        for script in self.scripts_of(nodes) {
            let tunables =
                script.declarations.iter().filter(|it| it.is_exported && it.kind == SymbolKind::Field);
            entries.extend(tunables.map(|tunable| script.entry(tunable)));
        }
        entries
    }
}
