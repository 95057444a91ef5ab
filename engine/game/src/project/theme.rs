//! The project's theme.

use std::rc::Rc;

use hotfoot_problem::did_you_mean;
use hotfoot_world::{NodeType, Theme};

use super::Project;

impl Project {
    /// `None` if it has none, or that has never loaded.
    pub fn theme(&mut self) -> Option<Rc<Theme>> {
        let path = self.settings.game.theme.as_ref()?.path.clone();
        self.asset(Theme::KIND, &path).ok()?.get_shared(&path)
    }

    /// Checks that the theme has that style for one of the types.
    pub fn check_style(&mut self, style: &str, types: &[NodeType]) -> Result<(), String> {
        let Some(theme) = self.theme().filter(|_| !style.is_empty()) else {
            let is_lacking = self.settings.game.theme.is_none() && !style.is_empty();
            return if is_lacking {
                Err("a style needs a `theme` under [game] in project.toml".into())
            } else {
                Ok(())
            };
        };
        let known = || types.iter().flat_map(|&node_type| theme.styles(node_type));
        if known().any(|known| **known == *style) {
            return Ok(());
        }
        let table =
            if let [only] = types { format!("`[{only}.{style}]`") } else { format!("style `{style}`") };
        let help = did_you_mean(style, known()).map(|help| format!("; {help}")).unwrap_or_default();
        Err(format!("the theme has no {table}{help}"))
    }
}
