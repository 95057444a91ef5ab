//! A virtual screen, so that workloads with a window need no monitor and wait for none.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::Result;

pub struct Screen(Child);

impl Screen {
    /// Starts Xvfb, and points the command at it.
    pub fn open_for(command: &mut Command) -> Result<Self> {
        let mut server = Command::new("Xvfb");
        // With `-displayfd` it finds a free display, and prints its number once it is ready.
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut screen = Self(server.map_err(|why| format!("Xvfb does not start: {why}"))?);
        let mut number = String::new();
        BufReader::new(screen.0.stdout.as_mut().ok_or("Xvfb has no output")?).read_line(&mut number)?;
        command.env("DISPLAY", format!(":{}", number.trim()));
        command.env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
