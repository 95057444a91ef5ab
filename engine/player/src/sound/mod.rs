//! Audio output: plays the game's sound commands.

mod device;
mod mixer;
mod stream;

use hotfoot_game::SoundCommand;

use device::Device;
use mixer::Mixer;

/// The sample rate in Hz, until a device reports its own.
const USUAL_RATE: u32 = 48_000;

/// Plays on the system's audio device, or silently while there is none.
pub struct Speakers {
    mixer: Mixer,
    _device: Device,
}

impl Speakers {
    /// Returns at once: the device is opened on a thread of its own.
    pub fn open() -> Self {
        let (mixer, renderer) = Mixer::new(USUAL_RATE);
        Self { mixer, _device: Device::open(renderer) }
    }

    pub fn obey(&mut self, commands: Vec<SoundCommand>) {
        self.mixer.obey(commands);
    }
}

#[cfg(test)]
mod tests;
