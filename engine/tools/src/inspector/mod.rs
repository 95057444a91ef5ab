//! The in-game inspector and timeline bar: an egui debug UI that is drawn beside the game.
//!
//! A game has them only with hot reload. egui is initialized lazily, when a
//! key first opens one of them.

mod color_picker;
mod command;
mod data_view;
mod disk;
mod edit_mode;
mod editors;
mod events;
mod execute;
mod gizmos;
mod input_view;
mod node_view;
mod panel;
mod profiler_view;
mod routing;
mod scrubber;
mod theme;
mod timeline_bar;
mod tree_view;
mod value_tree;
mod window_resize;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Color32, CursorIcon, FontId, Panel, Rect, Ui, ViewportId, vec2};
use glam::uvec2;
use hotfoot_player::Clipboard;
use hotfoot_render::{Gpu, Viewport};
use hotfoot_world::draw::View;
use hotfoot_world::settings::Scaling;
use winit::window::Window;

use self::command::InspectorCommand;
use self::edit_mode::EditMode;
use self::gizmos::GameView;
use self::panel::{SidePanel, Tab};
use self::routing::InputRouting;
use self::scrubber::Scrubber;
use self::window_resize::WindowResize;
use crate::LiveGame;
use crate::overlay::EguiPainter;
use crate::recorder::SaveTestJob;

pub use profiler_view::TimeCategory;

// In points.
const PANEL_WIDTH: f32 = 320.0;
const BAR_HEIGHT: f32 = 80.0;
/// How long a toast message is shown: long enough to read the longest one.
const MESSAGE_TIME: Duration = Duration::from_secs(6);

struct EguiState {
    painter: EguiPainter,
    events: egui_winit::State,
}

pub struct Inspector {
    gpu: Gpu,
    window: Arc<Window>,
    egui: Option<EguiState>,
    /// Whether the side panel is open. The timeline bar is also shown without it, unless the game is playing normally.
    is_open: bool,
    window_resize: Option<WindowResize>,
    /// The layout of the last frame, or `None` if that frame showed only the game.
    game_view: Option<GameView>,
    panel: SidePanel,
    edit_mode: EditMode,
    clipboard: Clipboard,
    scrubber: Scrubber,
    routing: InputRouting,
    commands: Vec<InspectorCommand>,
    saving: Option<SaveTestJob>,
    /// The toast message, with its colour and the time at which it expires.
    message: Option<(String, Color32, Instant)>,
}

impl Inspector {
    pub fn new(gpu: &Gpu, window: Arc<Window>) -> Self {
        Self {
            gpu: gpu.clone(),
            window,
            egui: None,
            is_open: false,
            window_resize: None,
            game_view: None,
            panel: SidePanel::default(),
            edit_mode: EditMode::default(),
            clipboard: Clipboard::default(),
            scrubber: Scrubber::default(),
            routing: InputRouting::default(),
            commands: Vec::new(),
            saving: None,
            message: None,
        }
    }

    /// The part of the window that is left for the game, in points. `None` means the whole window.
    pub fn game_area(&self) -> Option<Rect> {
        self.game_view.map(|game_view| game_view.game_area)
    }

    /// Fits the game's viewport beside the panels. `whole` is the viewport that it would have without them.
    pub fn fit(&self, whole: Viewport, scaling: Scaling) -> Viewport {
        let scaling = self.scaling(scaling);
        self.game_view
            .map_or(whole, |game_view| fit(whole, game_view.game_area * game_view.pixels_per_point, scaling))
    }

    /// With integer scaling, the toolbar's few pixels could halve the picture.
    fn scaling(&self, of_game: Scaling) -> Scaling {
        if self.edit_mode.is_on { Scaling::Fit } else { of_game }
    }

    /// In edit mode, the view that takes the place of the game's camera.
    pub fn edit_view(&self) -> Option<View> {
        self.game_view.filter(|_| self.edit_mode.is_on).map(|game_view| game_view.view)
    }

    fn visible_egui(&self) -> Option<(&egui::Context, GameView)> {
        self.egui.as_ref().map(|interface| interface.painter.context()).zip(self.game_view)
    }

    /// Whether the UI has keyboard focus. An open colour picker or drop-down counts, so that Escape closes it.
    fn is_typing(&self) -> bool {
        let has_keys = |context: &egui::Context| {
            context.egui_wants_keyboard_input() || egui::Popup::is_any_open(context)
        };
        self.visible_egui().is_some_and(|(context, _)| self.is_open && has_keys(context))
    }

    fn set_open(&mut self, is_open: bool, game: &LiveGame) {
        if std::mem::replace(&mut self.is_open, is_open) == is_open {
            return;
        }
        self.set_editing(false);
        self.egui.iter().for_each(|it| it.painter.context().memory_mut(egui::Memory::stop_text_input));
        self.window_resize.take().into_iter().for_each(|growth| growth.undo(&self.window));
        if is_open {
            self.panel.select_default(game.inspect());
            // The window is not enlarged with `expand` scaling, because scripts would see the change.
            if game.settings().window.scaling != Scaling::Expand {
                self.window_resize = WindowResize::request(&self.window, glam::vec2(PANEL_WIDTH, BAR_HEIGHT));
            }
        }
    }

    /// Adds time to the current frame of the profiler's graph.
    pub fn record_time(&mut self, work: TimeCategory, time: Duration) {
        self.panel.profiler.add(work, time);
    }

    /// Lays out this frame's UI, which decides the game's viewport. `whole` is the viewport without the panels.
    pub fn lay_out(&mut self, target: &wgpu::Texture, whole: Viewport, game: &LiveGame, alpha: f64) {
        let start = Instant::now();
        self.panel.profiler.end_frame(game, self.is_open && self.panel.tab == Tab::Speed, start);
        self.message.take_if(|(_, _, end)| *end <= start);
        let is_playing_normally = !game.is_paused() && game.span().is_none() && game.speed() == 1.0;
        if !self.is_open && is_playing_normally && self.message.is_none() {
            self.hide();
            return;
        }
        let is_typing = self.is_typing();
        let reusable = self.egui.take().filter(|interface| interface.painter.format() == target.format());
        let mut interface = reusable.unwrap_or_else(|| self.start_egui(target.format()));
        if self.game_view.is_none() {
            interface.events.egui_input_mut().focused = true;
            self.routing
                .last_move
                .iter()
                .for_each(|event| _ = interface.events.on_window_event(&self.window, event));
        }
        let input = interface.events.take_egui_input(&self.window);
        let output = interface.painter.run(target, input, |ui| self.show(ui, whole, game, alpha, is_typing));
        for command in &output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.set_text(text.clone());
            }
        }
        interface.events.handle_platform_output(&self.window, output);
        self.egui = Some(interface);
        self.record_time(TimeCategory::Inspector, start.elapsed());
    }

    /// Draws the UI on top of the contents of `target`.
    pub fn paint(&mut self, target: &wgpu::Texture) {
        let start = Instant::now();
        if let Some(interface) = self.egui.as_mut().filter(|_| self.game_view.is_some()) {
            interface.painter.paint(target);
        }
        self.record_time(TimeCategory::Inspector, start.elapsed());
    }

    fn start_egui(&self, format: wgpu::TextureFormat) -> EguiState {
        let painter = EguiPainter::new(&self.gpu, format);
        theme::apply(painter.context());
        let (context, side) = (painter.context().clone(), Some(self.gpu.max_side() as usize));
        EguiState {
            events: egui_winit::State::new(context, ViewportId::ROOT, &*self.window, None, None, side),
            painter,
        }
    }

    /// egui gets no events while it is hidden, so this releases its buttons and restores the default cursor.
    fn hide(&mut self) {
        if let Some(interface) = self.game_view.take().and(self.egui.as_mut()) {
            interface.painter.context().input_mut(|input| input.pointer = Default::default());
            interface.events.handle_platform_output(&self.window, Default::default());
        }
    }

    fn show(&mut self, ui: &mut Ui, whole: Viewport, game: &LiveGame, alpha: f64, is_typing: bool) {
        let (window, inspection) = (ui.max_rect(), game.inspect());
        let over_game = ui.painter().clone();
        if self.is_open {
            let widest = (window.width() * 0.7).max(1.0);
            let side = Panel::right("panel").frame(theme::panel_frame()).default_size(PANEL_WIDTH);
            side.size_range(widest.min(PANEL_WIDTH)..=widest)
                .show(ui, |ui| self.panel.show(ui, game, is_typing, &mut self.commands));
        }
        let bar = Panel::bottom("bar").frame(theme::panel_frame()).resizable(false).exact_size(BAR_HEIGHT);
        bar.show(ui, |ui| timeline_bar::show(ui, game, &mut self.scrubber, &mut self.commands));
        if self.edit_mode.is_on {
            let toolbar = Panel::top("toolbar").frame(theme::panel_frame()).resizable(false);
            toolbar.show(ui, |ui| self.edit_mode.toolbar(ui, game, self.game_view, &mut self.commands));
        }

        let (room, pixels_per_point) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let viewport = fit(whole, room * pixels_per_point, self.scaling(game.settings().window.scaling));
        let view = self.edit_mode.view(inspection.tree().camera_view(viewport.view(), alpha));
        let mut game_view = GameView { game_area: room, pixels_per_point, viewport, view };
        if self.edit_mode.is_on {
            game_view = self.edit_mode.interact(ui, game, (game_view, alpha), is_typing, &mut self.commands);
        }
        self.game_view = Some(game_view);
        let on_picture = over_game.with_clip_rect(game_view.viewport_rect());
        gizmos::draw_ghost_paths(&on_picture, game, game_view);
        // While a loop plays, the ghost path identifies the node, and an outline would hide its movement.
        let is_outlined = self.is_open && (game.is_paused() || !game.is_looping());
        if self.edit_mode.is_on {
            self.edit_mode.paint(ui, &on_picture, game, game_view, alpha);
        } else if let Some(node) =
            self.panel.selected().filter(|&id| is_outlined && inspection.tree().alive(id))
        {
            gizmos::draw_selection(&on_picture, game, node, game_view, alpha);
        }
        if self.panel.is_picking && ui.rect_contains_pointer(room) {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        if let Some((text, color, _)) = &self.message {
            show_message(&over_game, room, text, *color);
        }
    }
}

/// `room` is in pixels.
fn fit(whole: Viewport, room: Rect, scaling: Scaling) -> Viewport {
    let [low, high] =
        [room.min, room.max].map(|corner| uvec2(corner.x.round() as u32, corner.y.round() as u32));
    whole.fitted_into(low, high.saturating_sub(low), scaling)
}

fn show_message(painter: &egui::Painter, room: Rect, text: &str, color: Color32) {
    const PADDING: egui::Vec2 = vec2(12.0, 6.0);
    let width = (room.width() - 4.0 * PADDING.x).max(1.0);
    let text = painter.layout(text.to_owned(), FontId::proportional(theme::BODY_SIZE), color, width);
    let corner = room.center_bottom() - vec2(text.size().x / 2.0, text.size().y + 2.0 * PADDING.y);
    painter.rect_filled(
        Rect::from_min_size(corner, text.size()).expand2(PADDING),
        theme::ROUNDING,
        theme::PANEL,
    );
    painter.galley(corner, text, color);
}
