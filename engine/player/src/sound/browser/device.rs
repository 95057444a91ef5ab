//! Audio output in a browser. The game loop mixes a little ahead, as a page opened from disk can have no audio worklet.

use kira::backend::Renderer;

use crate::browser::page;

pub(super) struct OutputDevice {
    renderer: Renderer,
    samples: Vec<f32>,
}

impl OutputDevice {
    pub fn open(mut renderer: Renderer) -> Self {
        renderer.on_change_sample_rate(page::sample_rate());
        Self { renderer, samples: Vec::new() }
    }

    pub fn feed(&mut self) {
        self.samples.resize(2 * page::frames_wanted(), 0.0);
        if !self.samples.is_empty() {
            self.renderer.on_start_processing();
            self.renderer.process(&mut self.samples, 2);
            page::queue_sound(&self.samples);
        }
    }
}
