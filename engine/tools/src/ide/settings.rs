//! Completion and hover in `project.toml`, and the definitions of actions and layers.

use hotfoot_problem::{Place, Source};
use hotfoot_world::StringKind;
use hotfoot_world::input::{Action, Player};
use hotfoot_world::settings::{ACTION_KEYS, SECTIONS, SETTINGS_FILE, Section};

use super::lookup::{Cursor, Lookup, NameSite};
use super::slots::{SlotRole, has_key, slots};
use super::{SymbolInfo, SymbolKind};
use crate::infer::nodes::NodeSet;

fn section(name: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.name == name)
}

impl Lookup<'_> {
    pub fn in_settings(&mut self, source: &Source, cursor: Cursor) -> Option<NameSite> {
        let text = cursor.text(source.text());
        let mut slots = slots(&text);
        let (slot, site) = cursor.take(&mut slots, source.text())?;
        if slot.role == SlotRole::Value {
            return self.setting_values(site, &slot.path());
        }
        let mut entries: Vec<_> = match *slot.path() {
            [] => {
                let entry = |it: &Section| {
                    SymbolInfo::new(SymbolKind::Module, it.name, format!("[{}]", it.name), it.help)
                };
                SECTIONS.iter().map(entry).collect()
            }
            ["input"] | ["players", _] => self.actions(),
            ["input", _] => ACTION_KEYS.iter().map(SymbolInfo::of_key).collect(),
            ["players"] => Player::all()
                .map(|player| SymbolInfo::plain(SymbolKind::Choice, &player.to_string()))
                .collect(),
            [name] => section(name)?.keys.iter().map(SymbolInfo::of_key).collect(),
            _ => return None,
        };
        entries.retain(|entry| !cursor.is_typing || !has_key(&slots, &slot, &entry.name));
        Some(site.with_symbols(entries))
    }

    fn setting_values(&mut self, site: NameSite, path: &[&str]) -> Option<NameSite> {
        let nodes = NodeSet::any();
        let kind = match *path {
            ["input", _] | ["input", _, "bindings"] | ["players", _, _] => StringKind::Binding,
            ["autoload", _] => {
                let mut site = self.complete_string(site, StringKind::Script, &nodes);
                let scripts = std::mem::take(&mut site.entries);
                site = self.complete_string(site, StringKind::Scene, &nodes);
                site.entries.splice(..0, scripts);
                return Some(site);
            }
            [name, key] => section(name)?.keys.iter().find(|declared| declared.name == key)?.string_kind()?,
            _ => return None,
        };
        Some(self.complete_string(site, kind, &nodes))
    }

    /// The keys or values that are written directly under that path.
    fn written(&mut self, path: &[&str]) -> Vec<(String, Place)> {
        let Ok(source) = self.project.text(SETTINGS_FILE) else { return Vec::new() };
        let found = slots(source.text()).into_iter().filter(|slot| slot.path() == path);
        found.map(|slot| (slot.text.to_owned(), source.place(slot.span))).collect()
    }

    /// The input actions, in the order of the settings' own list.
    pub fn actions(&mut self) -> Vec<SymbolInfo> {
        let written = self.written(&["input"]);
        let entry = |action: &Action| {
            let bindings: Vec<_> = action.bindings.iter().map(|binding| format!("`{binding}`")).collect();
            let help = match bindings.len() {
                0 => "An action with no binding.".to_owned(),
                _ => format!("An action, bound to {}.", bindings.join(", ")),
            };
            let place = written.iter().find(|(name, _)| *name == action.name).map(|(_, place)| place.clone());
            SymbolInfo::new(SymbolKind::Choice, &action.name, &*action.name, help).at(place)
        };
        self.project.settings.actions.actions().iter().map(entry).collect()
    }

    pub fn layers(&mut self) -> Vec<SymbolInfo> {
        let written = self.written(&["physics", "layers"]);
        let entry = |layer: &String| {
            let place = written.iter().find(|(name, _)| name == layer).map(|(_, place)| place.clone());
            SymbolInfo::new(SymbolKind::Choice, layer, layer, "A collision layer.").at(place)
        };
        self.project.settings.physics.layers.iter().map(entry).collect()
    }
}
