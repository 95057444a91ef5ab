//! Completions for each kind of string ([`StringKind`]): actions, files, signals, groups and so on.

use std::collections::BTreeSet;

use hotfoot_game::project::has_data_extension;
use hotfoot_game::project::{FileKind, is_test, kind_by_extension, kind_to_load};
use hotfoot_script::Kind;

use hotfoot_world::input::Binding;
use hotfoot_world::keyframes::AnimationLibrary;
use hotfoot_world::{
    Blueprint, BuiltInSignal, Easing, NodeType, SpriteSheet, StringKind, Value, project_path,
};

use super::lookup::{Lookup, NameSite};
use super::{SymbolInfo, SymbolKind};
use crate::infer::asset_names::AssetName;
use crate::infer::nodes::NodeSet;

fn choice(name: &str) -> SymbolInfo {
    SymbolInfo::plain(SymbolKind::Choice, name)
}

fn built_in(signal: &BuiltInSignal) -> SymbolInfo {
    let signature = format!("{}({})", signal.name, signal.parameters.join(", "));
    SymbolInfo::new(SymbolKind::Signal, signal.name, signature, signal.help)
}

pub(super) fn task_signal() -> SymbolInfo {
    built_in(&BuiltInSignal::FINISHED)
}

/// The node's settings for the properties of that string kind.
fn values_in(node: &Blueprint, kind: StringKind) -> impl Iterator<Item = &hotfoot_world::Setting> {
    let settings = node.properties().filter(move |(property, _)| property.string_kind() == Some(kind));
    settings.map(|(_, setting)| setting)
}

impl Lookup<'_> {
    /// Fills the site with the names of that kind. `nodes` are the nodes that receive the name.
    pub fn complete_string(&mut self, mut site: NameSite, kind: StringKind, nodes: &NodeSet) -> NameSite {
        let entries = match kind {
            StringKind::Action => self.actions(),
            StringKind::Binding => {
                site.name = Binding::parse(&site.name).map_or(site.name, |binding| binding.to_string());
                let entry =
                    |binding: Binding| SymbolInfo { help: binding.label(), ..choice(&binding.to_string()) };
                Binding::all().map(entry).collect()
            }
            StringKind::NodeType => {
                let entry = |it: &NodeType| SymbolInfo {
                    help: it.help().into(),
                    ..SymbolInfo::plain(SymbolKind::NodeType, it.name())
                };
                NodeType::ALL.iter().map(entry).collect()
            }
            StringKind::Easing => Easing::all().map(|(name, _)| choice(&name)).collect(),
            StringKind::Layer => self.layers(),
            StringKind::Link => {
                let entry = |(name, address): (&String, &String)| {
                    SymbolInfo::new(SymbolKind::Choice, name, name, address)
                };
                self.project.settings.links.iter().map(entry).collect()
            }
            StringKind::TranslationKey => {
                let table = self.project.translations();
                let entry = |row: &hotfoot_world::locale::TranslationRow| {
                    let key = crate::check::plural_key(&row.key).unwrap_or(&row.key);
                    SymbolInfo::new(SymbolKind::Choice, key, key, &*row.texts[0]).at(row.place.clone())
                };
                let mut entries: Vec<_> = table.iter().flat_map(|table| &table.rows).map(entry).collect();
                entries.dedup_by(|one, other| one.name == other.name);
                entries
            }
            StringKind::Cursor => {
                let mut site = self.complete_string(site, StringKind::Asset(SpriteSheet::KIND), nodes);
                site.entries.splice(..0, hotfoot_game::state::window::CURSOR_NAMES.map(choice));
                return site;
            }
            StringKind::Folder => {
                let files = self.project.files.list("");
                let folders: BTreeSet<_> =
                    files.iter().filter_map(|path| Some(path.rsplit_once('/')?.0)).collect();
                folders.into_iter().map(choice).collect()
            }
            StringKind::Module
            | StringKind::Data
            | StringKind::Script
            | StringKind::Scene
            | StringKind::Asset(_)
            | StringKind::File => {
                site.name = project_path(&site.name).unwrap_or(site.name);
                self.files(kind, &site.name)
            }
            StringKind::Signal => self.signals(nodes),
            StringKind::Group => self.groups(),
            StringKind::Style => {
                let theme = self.project.theme();
                theme
                    .iter()
                    .flat_map(|theme| nodes.types().flat_map(|it| theme.styles(it)))
                    .map(|style| choice(style))
                    .collect()
            }
            StringKind::Bus => hotfoot_game::state::audio::BUILT_IN_BUSES.map(choice).into(),
            StringKind::Animation => {
                nodes.scene_nodes.iter().flat_map(|scene_node| self.animations(&scene_node.node)).collect()
            }
            StringKind::MapLayer => self.asset_names(AssetName::MapLayer, nodes),
            StringKind::Terrain => self.asset_names(AssetName::Terrain, nodes),
            StringKind::Choice(names) => names.iter().map(|name| choice(name)).collect(),
            StringKind::Bool => {
                ["true", "false"].map(|word| SymbolInfo::plain(SymbolKind::Keyword, word)).into()
            }
            StringKind::Color
            | StringKind::Callback
            | StringKind::TimerCallback
            | StringKind::SequenceStep
            | StringKind::NodePath
            | StringKind::OptionalMember
            | StringKind::MemberPath
            | StringKind::TweenPath
            | StringKind::WatchedPath => Vec::new(),
        };
        site.with_symbols(entries)
    }

    /// Fills the site with the values of that property or tunable, if they can be listed.
    pub fn values_of(&mut self, site: NameSite, nodes: &NodeSet, name: &str) -> Option<NameSite> {
        for script in self.scripts_of(nodes) {
            let Some(field) = script.declared(SymbolKind::Field, name) else { continue };
            let choices =
                script.tunable_argument(field, 1).and_then(|choices| self.infer(&script, choices).parts());
            if let Some(choices) = choices {
                let texts = choices.iter().filter_map(|(_, item)| item.text());
                return Some(site.with_symbols(texts.map(|text| choice(text).at(script.place(field.name)))));
            } else if script.referent(field) == Some("file") {
                return Some(self.complete_string(site, StringKind::File, nodes));
            } else if self.value_of(&script, field).kind() == Some(Kind::Bool) {
                return Some(self.complete_string(site, StringKind::Bool, nodes));
            } else if !nodes.has_any_script {
                return None;
            }
        }
        let kind = nodes.types().find_map(|node_type| node_type.property(name)?.string_kind())?;
        Some(self.complete_string(site, kind, nodes))
    }

    /// The files of that kind, plus the one that is `written` whatever its kind.
    fn files(&self, kind: StringKind, written: &str) -> Vec<SymbolInfo> {
        let fits = |path: &&String| match kind {
            _ if *path == written => true,
            StringKind::Data => has_data_extension(path) || FileKind::of(path) == Some(FileKind::Scene),
            StringKind::Script | StringKind::Module => {
                FileKind::of(path) == Some(FileKind::Script) && !is_test(path)
            }
            // Any other TOML file may belong to another tool.
            StringKind::Scene => {
                FileKind::by_location(path) == Some(FileKind::Scene)
                    || self.project.scenes.last_good(path).is_some()
            }
            StringKind::Asset(asset) => kind_by_extension(path) == Some(kind_to_load(asset, path)),
            _ => true,
        };
        self.project.files.list("").iter().filter(fits).map(|path| SymbolInfo::of_file(path)).collect()
    }

    fn signals(&mut self, nodes: &NodeSet) -> Vec<SymbolInfo> {
        let is_emitted = |signal: &&BuiltInSignal| nodes.types().any(|it| signal.node_types.contains(&it));
        let mut entries: Vec<_> = BuiltInSignal::ALL.iter().filter(is_emitted).map(built_in).collect();
        // Any script can make a node emit a signal, but the node's own script is likelier.
        let mut scripts = self.all_scripts();
        scripts.sort_by_key(|script| !nodes.scripts.contains(script.source.path()));
        for script in scripts {
            for (name, at) in self.string_arguments(&script, 0..script.last(), "emit") {
                let help = format!("Emitted in `{}`.", script.source.path());
                entries.push(SymbolInfo::new(SymbolKind::Signal, &name, &*name, help).at(script.place(at)));
            }
        }
        entries
    }

    fn groups(&mut self) -> Vec<SymbolInfo> {
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        let scenes = self.files(StringKind::Scene, "").into_iter();
        let roots: Vec<_> = scenes.filter_map(|scene| self.resolver().blueprint(&scene.name)).collect();
        for setting in
            roots.iter().flat_map(|root| root.nodes()).flat_map(|node| values_in(node, StringKind::Group))
        {
            let names = setting.value.items().iter().filter_map(Value::as_text);
            let new = names.filter(|&name| seen.insert(name));
            entries.extend(new.map(|name| choice(name).at(setting.value_place.clone())));
        }
        for script in self.all_scripts() {
            let added = self.string_arguments(&script, 0..script.last(), "add_to_group");
            entries.extend(added.iter().map(|(name, at)| choice(name).at(script.place(*at))));
        }
        entries
    }

    fn asset_names(&mut self, kind: AssetName, nodes: &NodeSet) -> Vec<SymbolInfo> {
        let names = nodes.scene_nodes.iter().filter_map(|node| kind.of_node(self.project, node));
        names.flatten().map(|name| choice(&name)).collect()
    }

    /// The animations in the node's `animations` table or file, and those of its image.
    fn animations(&self, node: &Blueprint) -> Vec<SymbolInfo> {
        let mut entries = Vec::new();
        for (property, setting) in node.properties() {
            match &setting.value {
                Value::Table(table) if property.name == "animations" => {
                    entries.extend(table.iter().map(|(name, _)| choice(name).at(setting.place.clone())));
                }
                Value::Text(path)
                    if let Some(library) = self.project.assets.loaded.get::<AnimationLibrary>(path) =>
                {
                    entries.extend(library.clips.iter().map(|it| choice(&it.name).at(setting.place.clone())));
                }
                Value::Text(path)
                    if let Some(picture) = self.project.assets.loaded.get::<SpriteSheet>(path) =>
                {
                    entries.extend(
                        picture.animations.iter().map(|it| choice(&it.name).at(setting.place.clone())),
                    );
                }
                _ => {}
            }
        }
        entries
    }
}
