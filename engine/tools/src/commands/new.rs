//! `hotfoot new`: creating a project from a template.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Args};
use hotfoot_player::failure::CommandError;
use hotfoot_player::licenses::Packed;
use hotfoot_player::slug::slug;
use hotfoot_player::terminal;
use hotfoot_world::settings::SETTINGS_FILE;
use toml::{Table, Value};

#[derive(Args)]
pub(super) struct NewOptions {
    /// The folder to make. If it exists, it may hold only hidden files, such as .git
    dir: PathBuf,
    /// What to start from
    #[arg(long, value_name = "NAME", required = false)]
    template: String,
}

/// A project that the build script has packed into the binary.
pub struct Template {
    pub name: &'static str,
    pub about: &'static str,
    /// The scene that it starts in, if it is only a part of the sample.
    pub sample_scene: Option<&'static str>,
    /// The settings of the project that it is taken from.
    pub settings: Packed,
    pub files: &'static [(&'static str, Packed)],
}

/// Gives `--template` its choices and its default, which is the first.
pub(super) fn offer_templates(option: Arg, templates: &[Template]) -> Arg {
    let choices = templates.iter().map(|template| PossibleValue::new(template.name).help(template.about));
    option.default_value(templates[0].name).value_parser(PossibleValuesParser::new(choices))
}

pub(super) fn new(
    NewOptions { dir, template }: &NewOptions,
    templates: &[Template],
) -> Result<(), CommandError> {
    let template =
        templates.iter().find(|known| known.name == template).ok_or("there is no such template")?;
    let shown = dir.display().to_string();
    make(dir, template).map_err(|why| format!("cannot make a project in `{shown}`: {why}"))?;
    let is_plain = shown.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    let argument = if is_plain { shown.clone() } else { format!("\"{shown}\"") };
    terminal::print(format_args!(
        "Made `{shown}` from the {} template. Play it with:\n\n  hotfoot run {argument}",
        template.name
    ));
    Ok(())
}

fn make(dir: &Path, template: &Template) -> io::Result<()> {
    fs::create_dir_all(dir).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => io::Error::other("it is a file"),
        _ => why,
    })?;
    for entry in fs::read_dir(dir)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            return Err(io::Error::other(format!("it is not empty, as it already holds `{name}`")));
        }
    }
    let mut files: Vec<_> = template.files.iter().map(|(path, packed)| (*path, packed.unpack())).collect();
    let name =
        dir.canonicalize()?.file_name().map_or("Game".into(), |name| name.to_string_lossy().into_owned());
    // The settings file is written last, so that a half-created folder is not taken for a project.
    files.push((SETTINGS_FILE, settings(template, &name, &files).into_bytes()));
    files.iter().try_for_each(|(path, contents)| {
        let path = dir.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::create_new(path)?.write_all(contents)
    })
}

/// The template's settings, with a name and an id of the project's own.
fn settings(template: &Template, name: &str, files: &[(&str, Vec<u8>)]) -> String {
    let own = String::from_utf8_lossy(&template.settings.unpack()).into_owned();
    let text = template.sample_scene.map_or_else(|| own.clone(), |scene| part_of_sample(&own, scene, files));
    let head = format!(
        "[game]\nname = {}\n# Names the folder of the player's saves, so keep it once the game is out.\nid = \"{}-{}\"",
        Value::from(name),
        slug(name),
        random_letters(),
    );
    text.replacen("[game]", &head, 1)
}

/// The sample's window and physics settings, and the input actions that those files use.
fn part_of_sample(settings: &str, scene: &str, files: &[(&str, Vec<u8>)]) -> String {
    let sample: Table = settings.parse().expect("the samples' settings are TOML");
    let texts: Vec<_> = files.iter().filter_map(|(_, contents)| str::from_utf8(contents).ok()).collect();
    let is_used = |action: &str| {
        let spellings = [format!("ACTION_{}", action.to_uppercase()), format!("\"{action}\"")];
        action.starts_with("ui_") || texts.iter().any(|text| spellings.iter().any(|it| text.contains(it)))
    };
    let mut text = format!("[game]\nmain_scene = \"{scene}\"\n");
    for section in ["window", "physics", "input"] {
        let Some(keys) = sample.get(section).and_then(Value::as_table) else { continue };
        text += &format!("\n[{section}]\n");
        if section == "input" {
            text +=
                "# ui_left, ui_right, ui_up and ui_down are built in: arrows, WASD, d-pad and left stick.\n";
        }
        for (key, value) in keys.iter().filter(|(key, _)| section != "input" || is_used(key)) {
            text += &format!("{key} = {value}\n");
        }
    }
    text
}

/// Forty random bits, so that two games of one name do not share their saves.
fn random_letters() -> String {
    const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let bytes = RandomState::new().hash_one(()).to_le_bytes();
    bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()
}
