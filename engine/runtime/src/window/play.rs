use std::time::Duration;

use glam::DVec2;
use hotfoot_assets::{Folder, Images};
use hotfoot_game::Game;
use hotfoot_problem::Problem;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{InputEvent, Key, Rumble};
use hotfoot_world::settings::Settings;

/// A game, as the window drives it.
pub trait Play {
    /// Read every frame; a change takes effect at once.
    fn settings(&self) -> &Settings;
    fn images(&self) -> &Images;
    /// Shown over the game. The window takes a notice down by itself after some seconds.
    fn problems(&self) -> &[Problem];
    fn paused_by_error(&self) -> bool;
    /// Whether ticks do nothing, through an error or the timeline's pause.
    fn stands_still(&self) -> bool;
    /// The share of the tick rate at which ticks are due: 1, or less in slow motion.
    fn speed(&self) -> f64;
    /// Whether the game wants to fill the screen.
    fn fullscreen(&self) -> bool;
    /// The window closes once this is true.
    fn finished(&self) -> bool;
    /// Whether the game gets a key that would otherwise be the runtime's.
    fn keeps_key(&self, key: Key, with_ctrl: bool) -> bool;

    fn input(&mut self, event: InputEvent);
    /// The size that scripts should see. It comes before the first tick and at each change.
    fn set_view_size(&mut self, size: DVec2);
    /// Takes up saved files, between ticks.
    fn poll(&mut self);
    /// Called at the tick rate, also while paused by an error.
    fn tick(&mut self);
    /// What the ticks since the last call asked of the pads.
    fn take_rumbles(&mut self) -> Vec<Rumble>;
    /// Rebuilds `list`, `alpha` of the way through the last tick. The game may change the view's origin and zoom.
    fn draw(&self, view: View, alpha: f64, list: &mut DrawList);

    /// What the inspector works on. A game that gives none, as one without live reload, has no inspector.
    fn project(&mut self) -> Option<(&mut Game, &Folder)>;
    /// F5, unless the game keeps that key.
    fn restart(&mut self);
    /// F3, unless the game keeps that key.
    fn toggle_shapes(&mut self);
}

/// Where the time of drawing has gone.
#[derive(Clone, Copy, Default)]
pub struct DrawTimes {
    pub list: Duration,
    pub vertices: Duration,
    /// Uploading, submitting and presenting, with any wait that these bring.
    pub gpu: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Ticks follow the clock, and frames the monitor.
    RealTime,
    /// This many ticks, with one frame each, as fast as they go.
    Ticks(u64),
}
