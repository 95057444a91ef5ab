use std::path::Path;
use std::process::Command;

use hotfoot_assets::Image;
use tempfile::TempDir;

use super::{Live, Project, poll};

/// An X server with no monitor and no window manager.
pub struct Screen {
    display: String,
    _server: Live,
    /// Where the server keeps its frame buffer.
    folder: TempDir,
}

impl Screen {
    /// As large as the default window, which therefore fills it.
    pub fn new() -> Self {
        Self::with_size(960, 540)
    }

    pub fn with_size(width: u32, height: u32) -> Self {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("Xvfb"));
        // With `-displayfd` it finds a free display, and prints its number once it is ready.
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]);
        command.arg(format!("{width}x{height}x24")).arg("-fbdir").arg(folder.path());
        let mut server = Live::start(command);
        Self { display: format!(":{}", server.wait_for("")), _server: server, folder }
    }

    /// Starts the binary with these arguments on this screen.
    pub fn start(&self, project: &Project, arguments: &[&str]) -> Live {
        self.show(project.command(arguments))
    }

    /// Starts any program on this screen.
    pub fn show(&self, command: Command) -> Live {
        self.show_scaled(command, 1.0)
    }

    /// With a display scale, of which 1.5 is 150%.
    pub fn show_scaled(&self, mut command: Command, scale: f64) -> Live {
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        Live::start(command)
    }

    /// Plays the project, and waits until its window is open and has the keyboard.
    #[track_caller]
    pub fn play(&self, project: &Project) -> Live {
        let game = self.start(project, &["run"]);
        self.focus(&game);
        game
    }

    /// Waits for the game's window, gives it the keyboard, and returns its id.
    #[track_caller]
    pub fn focus(&self, game: &Live) -> String {
        self.focus_by(game, "--pid", &game.id().to_string())
    }

    /// Finds the window by an option of `xdotool search`.
    #[track_caller]
    pub fn focus_by(&self, game: &Live, option: &str, value: &str) -> String {
        let window = poll(|| self.try_xdotool(&["search", "--onlyvisible", option, value]));
        let Some(window) = window else { panic!("no window opened:\n{}", game.stderr()) };
        self.xdotool(&["windowfocus", "--sync", window.trim()]);
        window.trim().to_owned()
    }

    /// A command that runs on this screen.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Returns the tool's output.
    pub fn xprop(&self, arguments: &[&str]) -> String {
        let output = self.program("xprop").args(arguments).output();
        String::from_utf8_lossy(&output.expect("xprop is installed").stdout).into_owned()
    }

    /// Keys go by X's names: `d`, `Shift_L`, `F5`.
    pub fn press(&self, key: &str) {
        self.xdotool(&["keydown", key]);
    }

    pub fn release(&self, key: &str) {
        self.xdotool(&["keyup", key]);
    }

    pub fn tap(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// Returns the tool's output.
    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.program("xdotool").args(arguments).output();
        let output = output.expect("xdotool is installed");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// The whole screen as it is now.
    pub fn screenshot(&self) -> Image {
        // The XWD format: a header of big-endian words, a palette, then rows of BGRX.
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap());
        let (header_size, width, height, palette_size) = (word(0), word(4), word(5), word(19) * 12);
        let pixels = dump[(header_size + palette_size) as usize..].chunks(4).take((width * height) as usize);
        Image::new(width, height, pixels.flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255]).collect())
    }

    /// The first screenshot that is wanted. It is saved under `target/tmp`, by `name`, for people to look at.
    #[track_caller]
    pub fn wait_for_picture(&self, name: &str, is_wanted: impl Fn(&Image) -> bool) -> Image {
        let found = poll(|| Some(self.screenshot()).filter(&is_wanted));
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        std::fs::write(&file, found.clone().unwrap_or_else(|| self.screenshot()).encode_png()).unwrap();
        found.unwrap_or_else(|| panic!("the screen never showed `{name}`: see {}", file.display()))
    }
}

pub fn read_png(file: &Path) -> Image {
    Image::decode(&std::fs::read(file).unwrap()).unwrap()
}

/// How many pixels have about that colour.
pub fn count(image: &Image, color: [u8; 3]) -> usize {
    let is_near = |pixel: &&[u8]| pixel.iter().zip(color).all(|(found, wanted)| found.abs_diff(wanted) <= 2);
    image.rgba().chunks(4).filter(is_near).count()
}
