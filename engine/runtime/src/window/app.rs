//! The event loop: devices and time in, ticks and frames out.

use std::time::Instant;

use glam::{DVec2, dvec2};
use hotfoot_render::Viewport;
use hotfoot_world::input::InputEvent;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::display::Display;
use super::pacer::Pacer;
use super::shortcuts::Shortcuts;
use super::{DrawTimes, Pace, Play, WindowError};
use crate::clock::Clock;
use crate::inspector::Work;
use crate::keys::Keys;
use crate::pads::Pads;

/// Holds the game until the window system allows a window, and the outcome afterwards.
pub struct App<'a> {
    waiting: Option<&'a mut dyn Play>,
    running: Option<Running<'a>>,
    pace: Pace,
    result: Result<(), WindowError>,
    times: DrawTimes,
}

impl<'a> App<'a> {
    pub fn new(play: &'a mut dyn Play, pace: Pace) -> Self {
        Self { waiting: Some(play), running: None, pace, result: Ok(()), times: DrawTimes::default() }
    }

    pub fn into_result(self) -> Result<DrawTimes, WindowError> {
        self.result.map(|()| self.times)
    }

    fn drive(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut Running<'a>) -> Result<(), WindowError>,
    ) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        self.result = step(running);
        if self.result.is_err() || running.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(play) = self.waiting.take() else { return };
        match Display::open(events, play, self.pace == Pace::RealTime) {
            Ok(display) => self.running = Some(Running::new(play, display, self.pace)),
            Err(error) => {
                self.result = Err(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.drive(events, |running| running.handle(&event));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.drive(events, |running| running.turn().map(|flow| events.set_control_flow(flow)));
    }

    /// The surface has to go while the connection to the window system is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.times = self.running.take().map_or(self.times, |running| running.display.times);
    }
}

struct Running<'a> {
    play: &'a mut dyn Play,
    display: Display,
    /// Counts down, if it has a number of ticks.
    pace: Pace,
    clock: Clock,
    pacer: Pacer,
    keys: Keys,
    shortcuts: Shortcuts,
    pads: Pads,
    /// As the game last heard of it.
    viewport: Option<Viewport>,
    /// In window pixels.
    pointer: Option<DVec2>,
    closed: bool,
}

impl<'a> Running<'a> {
    fn new(play: &'a mut dyn Play, display: Display, pace: Pace) -> Self {
        let pads = Pads::new();
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        pacer.set_rate(display.refresh_rate());
        let clock = Clock::new(play.settings().game.tick_rate, now);
        let (viewport, pointer) = (None, None);
        Self {
            play,
            display,
            pace,
            clock,
            pacer,
            keys: Keys::default(),
            shortcuts: Shortcuts::default(),
            pads,
            viewport,
            pointer,
            closed: false,
        }
    }

    fn is_over(&self) -> bool {
        self.closed || self.play.finished() || self.pace == Pace::Ticks(0)
    }

    /// Does what is due, and says how long to sleep.
    fn turn(&mut self) -> Result<ControlFlow, WindowError> {
        if let Pace::Ticks(left) = self.pace {
            if left > 0 {
                self.pace = Pace::Ticks(left - 1);
                self.run_ticks(1);
                self.draw()?;
            }
            return Ok(ControlFlow::Poll);
        }
        self.catch_up();
        let in_sight = self.display.in_sight();
        if in_sight && self.pacer.take_frame(Instant::now()) {
            self.display.request_frame();
        }
        let next_tick = self.clock.next_tick();
        Ok(ControlFlow::WaitUntil(if in_sight { next_tick.min(self.pacer.next_frame()) } else { next_tick }))
    }

    fn catch_up(&mut self) {
        let due = self.clock.advance(Instant::now());
        self.run_ticks(due);
        self.clock.set_rate(self.play.settings().game.tick_rate, self.play.speed());
    }

    /// First takes in saves, the window's size and the pads.
    fn run_ticks(&mut self, count: u32) {
        self.play.poll();
        self.display.follow(self.play);
        self.update_viewport();
        self.pads.poll(|event| self.play.input(event));
        let start = Instant::now();
        for _ in 0..count {
            if !self.play.finished() {
                self.play.tick();
            }
        }
        self.display.inspector.note(Work::Ticks, start.elapsed());
        self.play.take_rumbles().into_iter().for_each(|rumble| self.pads.rumble(rumble));
    }

    fn draw(&mut self) -> Result<(), WindowError> {
        let Some(target) = self.display.begin_frame()? else { return Ok(()) };
        let mut alpha = 1.0;
        if self.pace == Pace::RealTime {
            // Getting the frame may have waited for the monitor, so the time is read only now.
            self.catch_up();
            // A game that stands still would shake between its last two ticks.
            if !self.play.stands_still() {
                alpha = self.clock.fraction();
            }
        }
        self.display.finish_frame(target, self.play, alpha);
        if let Some((game, folder)) = self.play.project() {
            self.display.inspector.obey(game, folder);
        }
        self.display.inspector.take_postponed().iter().try_for_each(|event| self.handle(event))
    }

    /// Whether the event was for the inspector. A key of its own acts at once, in order with the game's keys.
    fn inspector_takes(&mut self, event: &WindowEvent) -> bool {
        let Some((game, folder)) = self.play.project() else { return false };
        let is_taken = self.display.inspector.takes(event, game);
        if is_taken {
            self.display.inspector.obey(game, folder);
        }
        is_taken
    }

    /// A minimised window leaves the game with the size that it had.
    fn update_viewport(&mut self) {
        let Some(new) = self.display.viewport(self.play).filter(|&new| self.viewport != Some(new)) else {
            return;
        };
        if self.viewport.replace(new).is_none_or(|old| old.screen_size != new.screen_size) {
            self.play.set_view_size(new.screen_size);
        }
        self.send_pointer();
    }

    fn send_pointer(&mut self) {
        if let Some((viewport, pointer)) = self.viewport.zip(self.pointer) {
            self.play.input(InputEvent::PointerMoved(viewport.to_screen(pointer)));
        }
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<(), WindowError> {
        if self.inspector_takes(event) {
            return Ok(());
        }
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::RedrawRequested if self.pace == Pace::RealTime => self.draw()?,
            WindowEvent::Resized(size) => self.display.resized(size),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.pacer.set_rate(self.display.refresh_rate());
            }
            WindowEvent::ModifiersChanged(modifiers) => self.shortcuts.modifiers = modifiers.state(),
            WindowEvent::Occluded(occluded) => self.display.set_occluded(occluded),
            // A new window reports that it has no focus yet, which a game must not take for losing it.
            WindowEvent::Focused(false) if !self.display.focused() => return Ok(()),
            WindowEvent::Focused(focused) => self.display.set_focused(focused),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(dvec2(position.x, position.y));
                self.send_pointer();
            }
            _ => {}
        }
        self.keys.translate(event, |event| self.shortcuts.deliver(self.play, event));
        Ok(())
    }
}
