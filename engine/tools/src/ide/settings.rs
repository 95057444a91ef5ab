//! Completion and hover in `project.toml`, and the definitions of actions and layers.

use hotfoot_problem::{Place, Source};
use hotfoot_world::input::{Action, Player};
use hotfoot_world::settings::{ACTION_KEYS, SECTIONS, SETTINGS_FILE, Section};
use hotfoot_world::{Picture, ValueType};

use super::lookup::{Cursor, Lookup, Site};
use super::slots::{Role, has_key, slots};
use super::{Entry, EntryKind};
use crate::check::subject::Subject;
use crate::infer::nodes::Nodes;

fn section(name: &str) -> Option<&'static Section> {
    SECTIONS.iter().find(|section| section.name == name)
}

impl Lookup<'_> {
    pub fn in_settings(&mut self, source: &Source, cursor: Cursor) -> Option<Site> {
        let text = cursor.text(source.text());
        let mut slots = slots(&text);
        let (slot, site) = cursor.take(&mut slots, source.text())?;
        if slot.role == Role::Value {
            return self.setting_values(site, &slot.path());
        }
        let mut entries: Vec<_> = match *slot.path() {
            [] => {
                let entry =
                    |it: &Section| Entry::new(EntryKind::Module, it.name, format!("[{}]", it.name), it.help);
                SECTIONS.iter().map(entry).collect()
            }
            ["input"] | ["players", _] => self.actions(),
            ["input", _] => ACTION_KEYS.iter().map(Entry::of_key).collect(),
            ["players"] => {
                Player::all().map(|player| Entry::plain(EntryKind::Choice, &player.to_string())).collect()
            }
            [name] => section(name)?.keys.iter().map(Entry::of_key).collect(),
            _ => return None,
        };
        entries.retain(|entry| !cursor.is_typing || !has_key(&slots, &slot, &entry.name));
        Some(site.offering(entries))
    }

    fn setting_values(&mut self, site: Site, path: &[&str]) -> Option<Site> {
        let nodes = Nodes::any();
        let subject = match *path {
            ["input", _] | ["input", _, "bindings"] | ["players", _, _] => Subject::Binding,
            ["autoload", _] => {
                let mut site = self.naming(site, Subject::Script, &nodes);
                let scripts = std::mem::take(&mut site.entries);
                site = self.naming(site, Subject::Scene, &nodes);
                site.entries.splice(..0, scripts);
                return Some(site);
            }
            [name, key] => match section(name)?.keys.iter().find(|known| known.name == key)?.value_type {
                ValueType::Path if key.ends_with("scene") => Subject::Scene,
                ValueType::Path => Subject::Asset(Picture::KIND),
                other => Subject::of_type(other)?,
            },
            _ => return None,
        };
        Some(self.naming(site, subject, &nodes))
    }

    /// The keys or values that are written directly under that path.
    fn written(&mut self, path: &[&str]) -> Vec<(String, Place)> {
        let Ok(source) = self.project.text(SETTINGS_FILE) else { return Vec::new() };
        let found = slots(source.text()).into_iter().filter(|slot| slot.path() == path);
        found.map(|slot| (slot.text.to_owned(), source.place(slot.span))).collect()
    }

    /// The input actions, in the order of the settings' own list.
    pub fn actions(&mut self) -> Vec<Entry> {
        let written = self.written(&["input"]);
        let entry = |action: &Action| {
            let bindings: Vec<_> = action.bindings.iter().map(|binding| format!("`{binding}`")).collect();
            let help = match bindings.len() {
                0 => "An action with no binding.".to_owned(),
                _ => format!("An action, bound to {}.", bindings.join(", ")),
            };
            let place = written.iter().find(|(name, _)| *name == action.name).map(|(_, place)| place.clone());
            Entry::new(EntryKind::Choice, &action.name, &*action.name, help).at(place)
        };
        self.project.settings.actions.actions().iter().map(entry).collect()
    }

    pub fn layers(&mut self) -> Vec<Entry> {
        let written = self.written(&["physics", "layers"]);
        let entry = |layer: &String| {
            let place = written.iter().find(|(name, _)| name == layer).map(|(_, place)| place.clone());
            Entry::new(EntryKind::Choice, layer, layer, "A collision layer.").at(place)
        };
        self.project.settings.physics.layers.iter().map(entry).collect()
    }
}
