//! Audio output: plays the game's sound commands.

#[cfg_attr(target_family = "wasm", path = "browser/device.rs")]
mod device;
mod effects;
mod mixer;
#[cfg(target_family = "wasm")]
#[path = "browser/music.rs"]
mod music;
mod stream;

use hotfoot_game::SoundCommand;

use device::OutputDevice;
use mixer::Mixer;

/// The sample rate in Hz, until a device reports its own.
const DEFAULT_SAMPLE_RATE: u32 = 48_000;

/// Plays on the system's audio device, or silently while there is none.
pub struct AudioOutput {
    mixer: Mixer,
    _device: OutputDevice,
}

impl AudioOutput {
    /// Returns at once: the device is opened on a thread of its own.
    pub fn open() -> Self {
        let (mixer, renderer) = Mixer::new(DEFAULT_SAMPLE_RATE);
        Self { mixer, _device: OutputDevice::open(renderer) }
    }

    pub fn execute(&mut self, commands: Vec<SoundCommand>) {
        self.mixer.execute(commands);
        #[cfg(target_family = "wasm")]
        self._device.feed();
    }
}

#[cfg(test)]
mod tests;
