//! What a desktop shows of a game: its name, version and icon.

use hotfoot_assets::{Files, Image};
use hotfoot_player::slug::slug;
use hotfoot_world::settings::{GameSettings, version_numbers};

/// In characters. File names and Windows's resources have limits.
const MAX_NAME_LENGTH: usize = 60;

pub(super) struct Identity {
    pub name: String,
    /// In the form that Apple asks for: letters, digits, `-` and `.`.
    pub bundle_id: String,
    pub version: String,
    pub numbers: [u16; 3],
    icon: Option<Image>,
}

impl Identity {
    pub fn of(game: &GameSettings, files: &dyn Files) -> Result<Self, String> {
        let decode = |path| Image::decode(&files.read(path)?).map_err(|why| why.to_string());
        let icon = game.icon.as_ref().map(|icon| decode(&icon.path));
        let id = game.id.as_deref().unwrap_or(&game.name);
        let parts: Vec<_> = id.split('.').filter(|part| !part.is_empty()).map(slug).collect();
        let is_reverse_domain = game.id.is_some() && parts.len() > 1;
        Ok(Self {
            name: game.name.chars().filter(|c| !c.is_control()).take(MAX_NAME_LENGTH).collect(),
            bundle_id: if is_reverse_domain { parts.join(".") } else { format!("hotfoot.{}", slug(id)) },
            version: game.version.clone(),
            numbers: version_numbers(&game.version).unwrap_or_default(),
            icon: icon.transpose()?,
        })
    }

    /// Squares of those sides, with the icon in the middle of each. There are none if the game has no icon.
    pub fn icons<const N: usize>(&self, sides: [u32; N]) -> Option<[Image; N]> {
        let icon = self.icon.as_ref()?;
        Some(sides.map(|side| {
            let scaled = icon.scaled_to(side);
            let [left, top] = scaled.size().map(|length| (side - length) / 2);
            Image::from_fn(side, side, |x, y| match (x.wrapping_sub(left), y.wrapping_sub(top)) {
                (x, y) if x < scaled.width() && y < scaled.height() => scaled.pixel(x, y),
                _ => [0; 4],
            })
        }))
    }
}
