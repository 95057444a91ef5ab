//! What the game loop drives. A plain [`Game`] is a session; the tools wrap one to add hot reload and the inspector.

use std::sync::Arc;
use std::time::Duration;

use hotfoot_game::WindowOptions;
use hotfoot_game::{Game, GameEvent, SoundCommand};
use hotfoot_render::{Gpu, Viewport};
use hotfoot_world::draw::{DrawList, View};
use winit::event::WindowEvent;
use winit::window::Window;

use crate::terminal;

pub trait Session: WindowHooks {
    fn game(&self) -> &Game;

    /// Queues input for the next tick.
    fn send(&mut self, event: GameEvent);

    /// Called between ticks, at least once a frame.
    fn poll(&mut self) {}

    /// Called at the tick rate times [`Session::speed`], also while paused.
    fn tick(&mut self);

    /// Play is over: waits until save data, and any recording, is written.
    fn flush(&mut self);

    fn take_sounds(&mut self) -> Vec<SoundCommand>;

    /// Prints the problems that are new.
    fn report(&mut self);

    /// Rebuilds `list`, interpolated `alpha` of the way through the last tick.
    fn draw(&self, view: View, alpha: f64, list: &mut DrawList) {
        self.game().draw(view, alpha, list);
    }

    /// 1, or less in slow motion.
    fn speed(&self) -> f64 {
        1.0
    }

    /// Whether ticks do nothing, so that frames are not interpolated.
    fn is_paused(&self) -> bool {
        false
    }

    fn window_options(&self) -> WindowOptions {
        self.game().window_options()
    }

    /// An address to open in the browser.
    fn take_link(&self) -> Option<String> {
        self.game().take_link()
    }

    fn has_ended(&self) -> bool {
        self.game().has_quit() || self.game().is_stopped_by_error()
    }
}

/// Hooks for a UI that is drawn over the game and sees the window's events first. The defaults do nothing.
pub trait WindowHooks {
    fn window_opened(&mut self, _gpu: &Gpu, _window: &Arc<Window>) {}

    /// The GPU and the window must be dropped now, while the connection to the window system is open. If it is the GPU
    /// that was lost, `window_opened` follows with another.
    fn window_closed(&mut self) {}

    /// Whether the event is consumed, which hides it from the game.
    fn intercept(&mut self, _event: &WindowEvent) -> bool {
        false
    }

    /// Where the game is drawn, given where it would be with the whole window.
    fn game_viewport(&self, whole: Viewport) -> Viewport {
        whole
    }

    fn before_frame(&mut self, _target: &wgpu::Texture, _whole: Viewport, _alpha: f64) {}

    fn draw_over_game(&mut self, _target: &wgpu::Texture) {}

    /// Takes the time that drawing the game took, and returns intercepted events that are to be handled again.
    fn after_frame(&mut self, _drawing: Duration) -> Vec<WindowEvent> {
        Vec::new()
    }
}

impl Session for Game {
    fn game(&self) -> &Game {
        self
    }

    fn send(&mut self, event: GameEvent) {
        Game::send(self, event);
    }

    fn tick(&mut self) {
        Game::tick(self);
    }

    fn flush(&mut self) {
        Game::flush(self);
    }

    fn take_sounds(&mut self) -> Vec<SoundCommand> {
        Game::take_sounds(self)
    }

    fn report(&mut self) {
        terminal::report(&self.take_new_problems());
    }
}

impl WindowHooks for Game {}
