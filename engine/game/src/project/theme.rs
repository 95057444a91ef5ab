//! The project's theme.

use super::data::is_line_of_a_scene;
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

    /// Whether a TOML file is the theme, has been, or looks like another that the game may be given.
    pub(super) fn is_theme(&mut self, path: &str) -> bool {
        let named = self.settings.game.theme.as_ref().map(|theme| theme.path == path);
        let looks_like_one = |text: &str| {
            let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
            let name =
                first.and_then(|line| NodeType::from_name(line.strip_prefix('[')?.split(['.', ']']).next()?));
            name.is_some_and(|it| NodeType::CONTROLS.contains(&it))
                && !text.lines().any(|line| is_line_of_a_scene(line) || line.starts_with("scene"))
        };
        named == Some(true)
            || self.assets.loaded.get::<Theme>(path).is_some()
            || (named.is_some() && self.files.source(path).is_ok_and(|source| looks_like_one(source.text())))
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
