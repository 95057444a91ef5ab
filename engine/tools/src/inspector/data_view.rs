//! The Data tab: the project's data files, each as a tree.

use egui::{CollapsingHeader, ScrollArea, Ui};
use hotfoot_assets::read_data;
use hotfoot_problem::Source;
use hotfoot_world::Value;

use super::command::{EditCommand, InspectorCommand};
use super::edit_mode::history_buttons;
use super::{theme, value_tree};
use crate::LiveGame;
use crate::editor::{Change, FileEdit, ValueKey, with_item};
use crate::inspect::ListedFile;

/// How often the files are looked at again, in seconds.
const REFRESH_TIME: f64 = 0.5;

#[derive(Default)]
pub struct DataView {
    paths: Vec<String>,
    /// The egui frame in which the tab was last shown. The files are listed when it opens.
    last_frame: Option<u64>,
    open: Option<OpenFile>,
    /// An edit that is applied when the drag ends, as each application is a reload.
    dragged: Option<(Vec<ValueKey>, Value)>,
}

struct OpenFile {
    path: String,
    source: Result<Source, String>,
    value: Result<Value, String>,
    read_at: f64,
}

impl OpenFile {
    fn refresh(&mut self, game: &LiveGame, now: f64) {
        let source = game.documents().files().source(&self.path);
        if source != self.source {
            self.value = source.clone().and_then(|source| {
                read_data(&source, &mut Vec::new())
                    .map_err(|problems| problems.iter().take(1).map(|it| it.cause.clone()).collect())
            });
        }
        (self.source, self.read_at) = (source, now);
    }
}

impl DataView {
    /// Call it after a file's text has changed.
    pub fn invalidate(&mut self) {
        self.open.iter_mut().for_each(|file| file.read_at = f64::NEG_INFINITY);
    }

    pub fn show(&mut self, ui: &mut Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) {
        let frame = ui.ctx().cumulative_frame_nr();
        if self.last_frame.replace(frame).is_none_or(|last| last + 1 < frame) {
            self.paths = game.inspect().list_files(&*game.documents().files(), ListedFile::Data);
        }
        ui.horizontal(|ui| history_buttons(ui, game, commands));
        if self.paths.is_empty() {
            theme::note(
                ui,
                "The project has no CSV or JSON file, and no TOML file that a script reads with `data`.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width((ui.available_width() - 8.0).max(0.0));
            for path in self.paths.clone() {
                let is_open = self.open.as_ref().is_some_and(|file| file.path == path);
                let header = CollapsingHeader::new(&path).open(Some(is_open));
                let header =
                    header.show_unindented(ui, |ui| is_open.then(|| self.show_file(ui, game, commands)));
                if header.header_response.clicked() {
                    let (source, value) = (Err(String::new()), Ok(Value::Nothing));
                    self.open =
                        (!is_open).then_some(OpenFile { path, source, value, read_at: f64::NEG_INFINITY });
                }
            }
        });
    }

    fn show_file(&mut self, ui: &mut Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) {
        let Some(file) = &mut self.open else { return };
        let (now, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        if now - file.read_at > REFRESH_TIME {
            file.refresh(game, now);
        }
        let value = match (&file.value, &self.dragged) {
            (Err(why), _) => return drop(ui.colored_label(theme::RED, why)),
            (Ok(value), Some((at, new))) => with_item(value, at, new),
            (Ok(value), None) => value.clone(),
        };
        match value_tree::show(ui, &value, true) {
            Some((at, Ok(new))) => self.dragged = Some((at, new)),
            Some((_, Err(why))) => commands.push(InspectorCommand::ShowError(why)),
            None => {}
        }
        if let Some((at, value)) = self.dragged.take_if(|_| !is_dragging) {
            let change =
                Change { path: file.path.as_str().into(), edits: vec![FileEdit::SetItem { at, value }] };
            commands.push(EditCommand::Apply(change).into());
        }
    }
}
