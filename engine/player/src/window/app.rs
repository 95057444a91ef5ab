//! The window's main loop: it handles winit's events, runs fixed-timestep ticks, and draws interpolated frames.

use crate::fingers::Fingers;
use glam::{DVec2, dvec2};
use hotfoot_game::GameEvent;
use hotfoot_render::Viewport;
use hotfoot_world::input::InputEvent;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::display::GameWindow;
use super::heartbeat::Heartbeat;
use super::links::Browser;
use super::pacer::FramePacer;
use super::typing::Typing;
use super::{DrawTimes, IS_IN_BROWSER, WindowError};
use crate::clock::Clock;
use crate::keys::InputTranslator;
use crate::pads::Gamepads;
use crate::runner::Runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Ticks follow the clock, and frames follow the monitor's refresh rate.
    RealTime,
    /// Runs this many ticks as fast as possible, with one frame each.
    Ticks(u64),
}

/// Holds the game until the window system allows a window, and the outcome afterwards.
pub struct App<'a, 's> {
    waiting: Option<&'a mut Runner<'s>>,
    running: Option<WindowLoop<'a, 's>>,
    pace: Pace,
    result: Result<(), WindowError>,
    times: DrawTimes,
}

impl<'a, 's> App<'a, 's> {
    pub fn new(runner: &'a mut Runner<'s>, pace: Pace) -> Self {
        Self { waiting: Some(runner), running: None, pace, result: Ok(()), times: DrawTimes::default() }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn into_result(self) -> Result<DrawTimes, WindowError> {
        self.result.map(|()| self.times)
    }

    fn drive(
        &mut self,
        events: &ActiveEventLoop,
        step: impl FnOnce(&mut WindowLoop<'a, 's>) -> Result<(), WindowError>,
    ) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        self.result = step(running);
        if self.result.is_err() || running.is_over() {
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(runner) = self.waiting.take() else { return };
        match GameWindow::open(events, runner.session) {
            Ok(display) => self.running = Some(WindowLoop::new(runner, display, self.pace)),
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
        self.drive(events, |running| running.update(events).map(|flow| events.set_control_flow(flow)));
    }

    /// The surface must be dropped while the connection to the window system is still open. After Cmd+Q on macOS, the
    /// process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            running.runner.session.window_closed();
            running.runner.finish();
        }
        #[cfg(target_family = "wasm")]
        super::ending::show_ending(
            self.result.as_ref().err(),
            self.running.as_ref().map(|it| it.runner.session.game()),
        );
        self.times = self.running.take().map_or(self.times, |running| running.display.times);
    }
}

struct WindowLoop<'a, 's> {
    runner: &'a mut Runner<'s>,
    display: GameWindow,
    /// A [`Pace::Ticks`] counts down the ticks that are left.
    pace: Pace,
    clock: Clock,
    pacer: FramePacer,
    keys: InputTranslator,
    typing: Typing,
    fingers: Fingers,
    pads: Gamepads,
    browser: Browser,
    heartbeat: Option<Heartbeat>,
    /// The viewport that was last sent to the game.
    viewport: Option<Viewport>,
    /// In window pixels.
    pointer: Option<DVec2>,
    closed: bool,
}

impl<'a, 's> WindowLoop<'a, 's> {
    fn new(runner: &'a mut Runner<'s>, display: GameWindow, pace: Pace) -> Self {
        let pads = Gamepads::new();
        let now = Instant::now();
        let pacer = FramePacer::new(now);
        let heartbeat = cfg!(windows).then(|| Heartbeat::start(display.window()));
        let clock = Clock::new(runner.session.game().settings().game.tick_rate, now);
        let (viewport, pointer) = (None, None);
        Self {
            runner,
            display,
            pace,
            clock,
            pacer,
            keys: InputTranslator::default(),
            typing: Typing::default(),
            fingers: Fingers::default(),
            pads,
            browser: Browser::default(),
            heartbeat,
            viewport,
            pointer,
            closed: false,
        }
    }

    fn is_over(&self) -> bool {
        self.closed || self.runner.is_finished() || self.pace == Pace::Ticks(0)
    }

    /// Runs the ticks and requests the frame that are due. Returns how long to sleep.
    fn update(&mut self, events: &ActiveEventLoop) -> Result<ControlFlow, WindowError> {
        self.heartbeat.iter().for_each(Heartbeat::beat);
        if let Pace::Ticks(left) = self.pace {
            if left > 0 {
                self.pace = Pace::Ticks(left - 1);
                self.run_ticks(1);
                self.draw()?;
            }
            return Ok(ControlFlow::Poll);
        }

        self.catch_up();
        self.display.sync_cursor(events, self.runner.session);
        self.runner.session.take_link().into_iter().for_each(|address| self.browser.open(address));
        if IS_IN_BROWSER {
            // The browser paces the frames, and each runs the ticks that are due.
            if self.display.is_visible() {
                self.display.request_frame();
            }
            return Ok(ControlFlow::Wait);
        }
        self.pacer.follow(Instant::now(), self.has_vsync(), || self.display.refresh_rate());
        let is_visible = self.display.is_visible();
        if is_visible && self.pacer.take_frame(Instant::now()) {
            self.display.request_frame();
        }
        let next_tick = self.clock.next_tick();
        Ok(ControlFlow::WaitUntil(if is_visible {
            next_tick.min(self.pacer.next_frame())
        } else {
            next_tick
        }))
    }

    fn has_vsync(&self) -> bool {
        self.pace == Pace::RealTime && self.runner.session.window_options().vsync
    }

    fn catch_up(&mut self) {
        if IS_IN_BROWSER && !self.display.is_visible() {
            return;
        }
        let due = self.clock.advance(Instant::now());
        self.run_ticks(due);
        self.runner.set_rate(&mut self.clock);
    }

    /// Polls for file changes, the window's size and gamepad input, and then runs the ticks.
    fn run_ticks(&mut self, count: u32) {
        self.runner.session.poll();
        self.display.sync_with_game(self.runner.session);
        if IS_IN_BROWSER && self.display.take_fullscreen_exit() {
            self.runner.session.send(GameEvent::LeftFullscreen);
        }
        self.update_viewport();
        self.pads.poll(|event| self.runner.session.send(GameEvent::Input(event)));
        self.runner.run_ticks(count.into());
        if let Some(viewport) = self.viewport.filter(|_| count > 0) {
            self.typing.follow(self.runner.session.game(), self.display.window(), viewport);
        }
        self.runner.session.game().take_rumbles().into_iter().for_each(|rumble| self.pads.rumble(rumble));
    }

    fn draw(&mut self) -> Result<(), WindowError> {
        let vsync = self.has_vsync();
        let Some(target) = self.display.begin_frame(self.runner.session, vsync)? else { return Ok(()) };
        let mut alpha = 1.0;
        if self.pace == Pace::RealTime {
            // Getting the frame may have waited for the monitor, so the time is read only now.
            self.catch_up();
            // Interpolation would make a paused game jitter between its last two ticks.
            if !self.runner.session.is_paused() {
                alpha = self.clock.alpha();
            }
        }
        let drawing = self.display.finish_frame(target, self.runner.session, alpha);
        self.runner.session.after_frame(drawing).iter().try_for_each(|event| self.handle(event))
    }

    /// A minimised window does not change the game's view size.
    fn update_viewport(&mut self) {
        let Some(new) = self.display.viewport(self.runner.session).filter(|&new| self.viewport != Some(new))
        else {
            return;
        };
        if self.viewport.replace(new).is_none_or(|old| old.screen_size != new.screen_size) {
            self.runner.session.send(GameEvent::ViewSize(new.screen_size));
        }
        self.send_pointer();
    }

    fn send_pointer(&mut self) {
        if let Some((viewport, pointer)) = self.viewport.zip(self.pointer) {
            self.runner.session.send(GameEvent::Input(InputEvent::PointerMoved(viewport.to_screen(pointer))));
        }
    }

    /// A hidden tab stands still, and may be closed without notice.
    fn set_occluded(&mut self, occluded: bool) {
        self.display.set_occluded(occluded);
        if IS_IN_BROWSER {
            self.runner.finish();
            self.clock.advance(Instant::now());
        }
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<(), WindowError> {
        if self.runner.session.intercept(event) {
            return Ok(());
        }
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::RedrawRequested if self.pace == Pace::RealTime => self.draw()?,
            WindowEvent::Resized(size) => self.display.resized(size),
            WindowEvent::ScaleFactorChanged { scale_factor, ref inner_size_writer } => {
                self.display.rescaled(scale_factor, inner_size_writer.clone());
            }
            WindowEvent::CursorLeft { .. } => {
                self.pointer.into_iter().for_each(|at| self.display.cursor_left(at))
            }
            WindowEvent::Occluded(occluded) => self.set_occluded(occluded),
            WindowEvent::Touch(touch) => {
                let Some(viewport) = self.viewport else { return Ok(()) };
                let at = viewport.to_screen(dvec2(touch.location.x, touch.location.y));
                self.fingers.translate(touch.id, touch.phase, at, |event| {
                    self.runner.session.send(GameEvent::Input(event))
                });
            }
            // A new window reports that it has no focus yet, which a game must not take for losing it.
            WindowEvent::Focused(false) if !self.display.focused() => return Ok(()),
            WindowEvent::Focused(focused) => self.display.set_focused(focused),
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Some(dvec2(position.x, position.y));
                self.send_pointer();
            }
            _ => {}
        }
        if IS_IN_BROWSER
            && matches!(
                event,
                WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. } | WindowEvent::Touch(_)
            )
        {
            self.display.retry_fullscreen();
        }
        let mut send = |event| self.runner.session.send(GameEvent::Input(event));
        self.keys.translate(event, &mut send);
        self.typing.translate(event).into_iter().map(InputEvent::Text).for_each(send);
        Ok(())
    }
}
