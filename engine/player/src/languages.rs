//! The languages that the player has chosen in the system or the browser.

use hotfoot_world::locale::language_tag;

/// Their tags, most wanted first.
pub(crate) fn system_languages() -> Vec<String> {
    sys_locale::get_locales().filter_map(|name| language_tag(&name)).collect()
}
