//! Parses and validates `project.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hotfoot_problem::{Problem, Source, did_you_mean};

use super::sections::{FILTERS, SCALINGS, SECTIONS};
use super::{
    Autoload, ExportSettings, FileSetting, GameSettings, Glob, PhysicsSettings, Scaling, Settings,
    TextureFilter, WindowSettings, actions,
};
use crate::toml_reader::{TomlEntry, TomlItem, TomlReader, entries};
use crate::{MAX_LAYERS, Value, ValueType};

/// The allowed tick rates, in ticks a second. The fastest monitors are at about half of the upper limit.
const TICK_RATES: RangeInclusive<u32> = 1..=1000;
/// The allowed widths and heights, in pixels. Every desktop GPU can render to a texture of the largest size.
const WINDOW_SIDES: RangeInclusive<u32> = 1..=8192;
/// The most characters in an id, well within what file systems allow in a folder's name.
const MAX_ID_LENGTH: usize = 100;
/// Script globals that an autoload of the same name would shadow.
const GLOBALS: [&str; 10] =
    ["scene", "input", "time", "physics", "audio", "save", "window", "this", "PI", "TAU"];

impl Settings {
    /// Returns settings only if there is no error. It does not check that the files they name exist.
    pub fn parse(source: &Source) -> (Option<Self>, Vec<Problem>) {
        let (settings, problems) = Self::draft(source);
        (settings.filter(|_| !problems.iter().any(Problem::is_error)), problems)
    }

    /// Like `parse`, but invalid keys take their defaults, so that the rest can be checked. Returns `None` if the text
    /// is not valid TOML.
    pub fn draft(source: &Source) -> (Option<Self>, Vec<Problem>) {
        let mut reader = TomlReader::new(source);
        let settings = reader.parse().map(|root| sections(&mut reader, &entries(&root)));
        (settings, reader.into_problems())
    }
}

fn sections(reader: &mut TomlReader, root: &[TomlEntry]) -> Settings {
    let mut settings = Settings::default();
    let (mut input, mut players) = (Vec::new(), Vec::new());
    let mut game_span = 0..0;
    let mut names_main_scene = false;
    for section in root {
        match section.key {
            "game" => {
                let keys = reader.table(section);
                game_span = section.key_span.clone();
                names_main_scene = keys.iter().any(|entry| entry.key == "main_scene");
                each(reader, &keys, &mut settings.game, game);
            }
            "window" => each_in(reader, section, &mut settings.window, window),
            "physics" => each_in(reader, section, &mut settings.physics, physics),
            "autoload" => each_in(reader, section, &mut settings.autoloads, autoload),
            "export" => each_in(reader, section, &mut settings.export, export),
            "links" => each_in(reader, section, &mut settings.links, link),
            "input" => input = reader.table(section),
            "players" => players = reader.table(section),
            _ => unknown_key(reader, None, section),
        }
    }
    if !names_main_scene {
        let help = "under [game], add `main_scene = \"assets/scenes/main.toml\"`";
        reader.error(game_span, "the project names no main scene", help.to_owned());
    }
    settings.actions = actions::read(reader, &input, &players);
    settings
}

/// Reads one key into its section. `None` means that it has reported a problem.
type ReadKey<T> = fn(&mut TomlReader, &TomlEntry, &mut T) -> Option<()>;

fn each<T>(reader: &mut TomlReader, keys: &[TomlEntry], target: &mut T, read: ReadKey<T>) {
    for entry in keys {
        if !reader.is_full() {
            read(reader, entry, target);
        }
    }
}

fn each_in<T>(reader: &mut TomlReader, section: &TomlEntry, target: &mut T, read: ReadKey<T>) {
    let keys = reader.table(section);
    each(reader, &keys, target, read);
}

fn game(reader: &mut TomlReader, entry: &TomlEntry, game: &mut GameSettings) -> Option<()> {
    match entry.key {
        "name" => game.name = reader.text(entry.key, entry.item)?,
        "id" => {
            let id = reader.text(entry.key, entry.item)?;
            game.id = Some(reader.check(entry.item.span(), valid_id(id))?);
        }
        "version" => {
            let version = reader.text(entry.key, entry.item)?;
            let cause =
                "`version`: expected up to three numbers below 65536, as in \"1.4.0\" or \"1.4.0-beta\"";
            reader.check(entry.item.span(), super::version_numbers(&version).ok_or(cause.to_owned()))?;
            game.version = version;
        }
        "icon" => game.icon = Some(file(reader, entry, &[])?),
        "theme" => game.theme = Some(file(reader, entry, &[".toml"])?),
        "translations" => game.translations = Some(file(reader, entry, &[])?),
        "main_scene" => game.main_scene = Some(file(reader, entry, &[".toml"])?),
        "tick_rate" => game.tick_rate = whole_number(reader, entry.key, entry.item, TICK_RATES)?,
        _ => unknown_key(reader, Some("game"), entry),
    }
    Some(())
}

fn window(reader: &mut TomlReader, entry: &TomlEntry, window: &mut WindowSettings) -> Option<()> {
    match entry.key {
        "size" => {
            reader.value(entry.key, entry.item, ValueType::Vector)?;
            let sides = entry.item.get_ref().as_array()?;
            let [width, height] = [0, 1].map(|at| whole_number(reader, entry.key, &sides[at], WINDOW_SIDES));
            window.size = (width?, height?).into();
        }
        "scaling" => {
            let modes = [Scaling::Fit, Scaling::Integer, Scaling::Expand];
            window.scaling = choice(reader, entry, &SCALINGS, modes)?;
        }
        "filter" => {
            window.filter = choice(reader, entry, &FILTERS, [TextureFilter::Nearest, TextureFilter::Linear])?;
        }
        "pixel_grid" => {
            window.pixel_grid = reader.value(entry.key, entry.item, ValueType::Bool)? == Value::Bool(true)
        }
        "background" => {
            if let Value::Color(color) = reader.value(entry.key, entry.item, ValueType::Color)? {
                window.background = color;
            }
        }
        _ => unknown_key(reader, Some("window"), entry),
    }
    Some(())
}

fn physics(reader: &mut TomlReader, entry: &TomlEntry, physics: &mut PhysicsSettings) -> Option<()> {
    match entry.key {
        "gravity" => physics.gravity = reader.value(entry.key, entry.item, ValueType::Vector)?.as_vector()?,
        "layers" => {
            for (name, span) in reader.texts(entry) {
                if name.trim().is_empty() {
                    reader.error(span, "a layer needs a name", None);
                } else if physics.layers[1..].contains(&name) {
                    reader.error(span, format!("the layer `{name}` is listed twice"), None);
                } else if name != physics.layers[0] {
                    let too_many =
                        || format!("a project has at most {MAX_LAYERS} layers, \"default\" included");
                    reader.check(
                        span,
                        (physics.layers.len() < MAX_LAYERS).then_some(()).ok_or_else(too_many),
                    )?;
                    physics.layers.push(name);
                }
            }
        }
        _ => unknown_key(reader, Some("physics"), entry),
    }
    Some(())
}

fn autoload(reader: &mut TomlReader, entry: &TomlEntry, autoloads: &mut Vec<Autoload>) -> Option<()> {
    let name = entry.key;
    let is_identifier = name.trim_start_matches('_').starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let file = file(reader, entry, &[".rhai", ".toml"]);
    if !is_identifier {
        let help = "start with a letter, and use only letters from A to Z, digits and `_`".to_owned();
        reader.error(entry.key_span.clone(), format!("scripts could not write `{name}` as a name"), help);
    } else if GLOBALS.contains(&name) || name.starts_with("ACTION_") {
        let help = "give the autoload another name, such as `Game`".to_owned();
        reader.error(entry.key_span.clone(), format!("scripts already have a use for `{name}`"), help);
    } else {
        autoloads.push(Autoload { name: name.into(), file: file? });
    }
    Some(())
}

fn export(reader: &mut TomlReader, entry: &TomlEntry, export: &mut ExportSettings) -> Option<()> {
    let source = reader.source;
    let glob = |(pattern, span)| Glob { pattern, place: source.place(span) };
    let mut globs = || reader.texts(entry).into_iter().map(glob).collect();
    match entry.key {
        "include" => export.include = globs(),
        "exclude" => export.exclude = globs(),
        _ => unknown_key(reader, Some("export"), entry),
    }
    Some(())
}

fn link(reader: &mut TomlReader, entry: &TomlEntry, links: &mut BTreeMap<String, String>) -> Option<()> {
    let address = reader.text(entry.key, entry.item)?;
    let has_host =
        address.strip_prefix("https://").is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    let is_unsafe = |c: char| c.is_whitespace() || c.is_control() || "\"<>\\^`{|}".contains(c);
    let checked = match address.chars().find(|&c| is_unsafe(c)) {
        _ if !has_host => Err(format!("`{}`: a link starts with `https://` and a host", entry.key)),
        Some(c) => Err(format!(
            "`{}`: an address cannot hold {c:?}; percent-encode it, as a browser does",
            entry.key
        )),
        None => Ok(address),
    };
    links.insert(entry.key.into(), reader.check(entry.item.span(), checked)?);
    Some(())
}

/// `section` is `None` at the top level.
fn unknown_key(reader: &mut TomlReader, section: Option<&str>, entry: &TomlEntry) {
    let key = entry.key;
    let (cause, known): (_, Vec<_>) = match SECTIONS.iter().find(|known| Some(known.name) == section) {
        Some(section) => (
            format!("[{}] has no setting `{key}`", section.name),
            section.keys.iter().map(|known| known.name).collect(),
        ),
        None => (format!("there is no section `{key}`"), SECTIONS.map(|known| known.name).to_vec()),
    };
    let home = SECTIONS.iter().find(|section| section.keys.iter().any(|known| known.name == key));
    let help = home
        .map(|section| format!("`{key}` belongs under [{}]", section.name))
        .or_else(|| did_you_mean(key, &known))
        .unwrap_or_else(|| format!("expected one of `{}`", known.join("`, `")));
    reader.error(entry.key_span.clone(), cause, help);
}

fn valid_id(id: String) -> Result<String, String> {
    let is_valid = id.starts_with(char::is_alphanumeric)
        && !id.ends_with('.')
        && id.chars().count() <= MAX_ID_LENGTH
        && id.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    is_valid.then_some(id).ok_or_else(|| {
        format!(
            "`id` names a folder: use up to {MAX_ID_LENGTH} letters and digits, joined by `-`, `_` or `.`"
        )
    })
}

fn whole_number(
    reader: &mut TomlReader,
    name: &str,
    item: &TomlItem,
    range: RangeInclusive<u32>,
) -> Option<u32> {
    let number = reader.value(name, item, ValueType::Float)?.as_float()?;
    let whole = Some(number as u32).filter(|whole| f64::from(*whole) == number && range.contains(whole));
    let (low, high) = range.into_inner();
    let cause = || format!("`{name}`: expected a whole number from {low} to {high}, found {number}");
    reader.check(item.span(), whole.ok_or_else(cause))
}

fn choice<T: Copy, const N: usize>(
    reader: &mut TomlReader,
    entry: &TomlEntry,
    names: &'static [&'static str; N],
    meanings: [T; N],
) -> Option<T> {
    let chosen = reader.value(entry.key, entry.item, ValueType::Choice(names))?;
    names.iter().position(|&name| chosen == name.into()).map(|at| meanings[at])
}

/// Reads a file path. If `extensions` is empty, any extension is allowed.
fn file(reader: &mut TomlReader, entry: &TomlEntry, extensions: &[&str]) -> Option<FileSetting> {
    let path = reader.value(entry.key, entry.item, ValueType::Path)?.as_text()?.to_string();
    if !extensions.is_empty() && !extensions.iter().any(|extension| path.ends_with(extension)) {
        let cause =
            format!("`{}`: expected a `{}` file, found `{path}`", entry.key, extensions.join("` or `"));
        reader.error(entry.item.span(), cause, None);
        return None;
    }
    Some(FileSetting { path, place: reader.source.place(entry.item.span()) })
}
