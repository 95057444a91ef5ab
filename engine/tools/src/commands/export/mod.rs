//! `hotfoot export`: the runtime with the game appended, or both in a macOS app or a web page.

mod archive;
mod identity;
mod macos;
mod output;
mod platform;
mod runtime;
mod web;
mod windows;

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use hotfoot_assets::{Bundle, Files, Folder};
use hotfoot_player::failure::CommandError;
use hotfoot_player::terminal::{self, pluralize};
use hotfoot_world::input::{Binding, Key};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use self::identity::Identity;
use self::output::ExportOutput;
use self::platform::Platform;
use self::runtime::Runtime;
use crate::{ExportPlan, plan_export};

#[derive(Args)]
pub(super) struct ExportOptions {
    /// The executable to write; for a macOS app a .zip; for the web an .html or a .zip
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The system to export for, if not this one
    #[arg(long)]
    platform: Option<Platform>,
    /// Build on this `hotfoot-player`, in place of the platform's usual one
    #[arg(long, value_name = "BINARY")]
    runtime: Option<PathBuf>,
}

impl ExportOptions {
    fn output_ends_in(&self, extension: &str) -> bool {
        self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
    }

    fn is_page(&self) -> bool {
        self.output_ends_in("html") || self.output_ends_in("htm")
    }

    /// Refuses an output that the platform cannot be exported as.
    fn check_ending(&self, platform: Option<Platform>) -> Result<(), String> {
        let (form, ending) = match platform {
            _ if self.output_ends_in("zip") => return Ok(()),
            Some(Platform::MacOs) => ("a macOS app is exported in a zip file", "zip"),
            Some(Platform::Web) if !self.is_page() => {
                ("a game for the web is one page, or a zip file", "html")
            }
            _ => return Ok(()),
        };
        Err(format!("{form}: write `-o {}`", self.output.with_extension(ending).display()))
    }
}

pub(super) fn export(folder: Folder, options: &ExportOptions) -> Result<(), CommandError> {
    let asked = options.platform.or(options.is_page().then_some(Platform::Web));
    options.check_ending(asked)?;
    let running = std::env::current_exe().map_err(|why| format!("cannot find the running program: {why}"))?;
    // Through a link, as in a folder of commands, the players lie beside the real file.
    let home = running.canonicalize().unwrap_or(running.clone()).with_file_name("");
    let wanted = asked.unwrap_or(Platform::HOST);
    let player = options.runtime.clone().unwrap_or_else(|| wanted.player(&home));
    let output = ExportOutput::choose(
        &options.output,
        &folder,
        [&player, &running].into_iter().filter(|it| it.exists()),
    )?;
    let ExportPlan { paths, problems } =
        plan_export(Arc::new(folder.clone()), output.path_in(&folder).as_deref());
    terminal::report(&problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if errors > 0 {
        return Err(format!("nothing was exported, as the project has {}", pluralize(errors, "error")).into());
    }
    if options.runtime.is_none() && !player.exists() {
        return Err(wanted.missing_player(&home).into());
    }
    let Runtime { mut bytes, platform } = Runtime::read(&player)?;
    if asked.is_some_and(|wanted| wanted != platform) {
        return Err(format!("`{}` is for {platform}, not {wanted}", player.display()).into());
    }
    options.check_ending(Some(platform).filter(|&platform| platform == Platform::Web))?;

    let settings = Settings::parse(&folder.source(SETTINGS_FILE)?).0.unwrap_or_default();
    let identity = Identity::of(&settings.game, &folder)?;
    if platform == Platform::Windows {
        bytes = windows::brand(bytes, &identity)
            .map_err(|why| format!("`{}` is damaged: {why}", player.display()))?;
    }
    if platform == Platform::Web {
        let decoder_for = |path: &String| folder.read(path).map(|file| web::decoder_for(&file)).transpose();
        let formats: Vec<_> = paths.iter().filter_map(decoder_for).collect::<Result<_, _>>()?;
        web::keep_decoders(&mut bytes, &formats)?;
    }
    let is_executable =
        platform != Platform::Web && !(platform == Platform::MacOs && options.output_ends_in("zip"));
    let contents = crate::thai_words::WithThaiWords(Arc::new(folder.clone()));
    let (sizes, total) = output.write(is_executable, |file| {
        if is_executable {
            return Bundle::write(file, &bytes, &contents, &paths);
        }
        let mut game = Cursor::new(Vec::new());
        let sizes = Bundle::write(&mut game, &[], &contents, &paths)?;
        let write = match platform {
            Platform::Web if options.is_page() => web::write_page,
            Platform::Web => web::write_zip,
            _ => macos::write_app,
        };
        write(file, &bytes, game.get_ref(), &identity).map(|()| sizes)
    })?;

    for (path, &size) in paths.iter().zip(&sizes) {
        terminal::print(format_args!("{:>9}  {path}", format_size(size)));
    }
    let (name, files) = (options.output.display(), pluralize(paths.len(), "file"));
    terminal::print(format_args!("Exported {files} to {name} ({}, for {platform}).", format_size(total)));
    warnings(platform, options, &settings)
        .for_each(|warning| terminal::eprint(format_args!("warning: {warning}")));
    Ok(())
}

fn warnings(
    platform: Platform,
    options: &ExportOptions,
    settings: &Settings,
) -> impl Iterator<Item = &'static str> {
    let [is_exe, is_zip] = ["exe", "zip"].map(|extension| options.output_ends_in(extension));
    let (is_windows, is_macos) = (platform == Platform::Windows, platform == Platform::MacOs);
    let is_web = platform == Platform::Web;
    let binds_caps_lock =
        Key::named("caps_lock").is_some_and(|key| settings.actions.listens_to(Binding::Key(key)));
    let all = [
        (is_windows && !is_exe, "Windows starts it only if its name ends in .exe"),
        (!is_windows && is_exe, "it will not run on Windows; for that, add `--platform windows`"),
        (
            !is_macos && !is_web && is_zip,
            "it is an executable, not a zip file; for that, add `--platform macos` or `--platform web`",
        ),
        (!is_web && options.is_page(), "it is an executable, not a web page"),
        (
            is_macos && !is_zip,
            "`codesign` refuses a bare executable with a game in it; a name in .zip gives an app",
        ),
        (
            is_macos && binds_caps_lock,
            "macOS reports no presses of `caps_lock`, so give its action another key too",
        ),
    ];
    all.into_iter().filter_map(|(applies, warning)| applies.then_some(warning))
}

fn format_size(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
