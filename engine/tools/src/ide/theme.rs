//! Completion and hover in the theme.

use hotfoot_problem::Source;
use hotfoot_world::{NodeType, Theme};

use super::lookup::{Cursor, Lookup, NameSite};
use super::scene::settable_properties;
use super::slots::{SlotRole, has_key, slots};
use super::{SymbolInfo, SymbolKind};
use crate::infer::nodes::NodeSet;

impl Lookup<'_> {
    pub fn in_theme(&mut self, source: &Source, cursor: Cursor) -> Option<NameSite> {
        let text = cursor.text(source.text());
        let mut slots = slots(&text);
        let (slot, site) = cursor.take(&mut slots, source.text())?;
        let Some(name) = slot.table.first() else {
            let entry = |it: &NodeType| SymbolInfo::new(SymbolKind::Choice, it.name(), it.name(), it.help());
            return Some(site.with_symbols(NodeType::CONTROLS.iter().map(entry)));
        };
        let node_type = NodeType::from_name(name)?;
        match (slot.role, &*slot.keys) {
            (SlotRole::Table, _) => {
                Some(site.with_symbols(Theme::STATES.map(|it| SymbolInfo::plain(SymbolKind::Choice, it))))
            }
            (SlotRole::Value, [key]) => {
                Some(self.complete_string(site, node_type.property(key)?.string_kind()?, &NodeSet::any()))
            }
            _ => {
                let mut keys = settable_properties(node_type);
                keys.retain(|key| Theme::properties(node_type).any(|it| it.name == key.name));
                keys.retain(|key| !cursor.is_typing || !has_key(&slots, &slot, &key.name));
                Some(site.with_symbols(keys))
            }
        }
    }
}
