//! A swatch that opens a colour picker. egui's own picker has a button whose glyph is in none of the shipped fonts.

use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Sense, Stroke, Ui, Vec2, vec2};

use super::theme::{DIM, ROW_HEIGHT};

// In points.
const SWATCH: Vec2 = vec2(40.0, ROW_HEIGHT);
const SQUARE: Vec2 = vec2(220.0, 140.0);
const STRIP: Vec2 = vec2(SQUARE.x, 16.0);
/// Subdivisions along each side of a gradient. It is a multiple of six, so that each corner of the hue ramp is a
/// vertex.
const STEPS: u32 = 12;

/// A colour as hue, saturation, value and alpha, each from 0 to 1.
#[derive(Clone, Copy)]
struct Hsva {
    hue: f32,
    saturation: f32,
    value: f32,
    alpha: f32,
}

impl Hsva {
    fn from_bytes(bytes: [u8; 4]) -> Self {
        let [red, green, blue, alpha] = bytes.map(|byte| f32::from(byte) / 255.0);
        let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
        Self { hue, saturation, value, alpha }
    }

    fn bytes(self) -> [u8; 4] {
        let [red, green, blue] = rgb_from_hsv((self.hue, self.saturation, self.value));
        [red, green, blue, self.alpha].map(|part| (part * 255.0).round() as u8)
    }

    fn color(self) -> Color32 {
        let [red, green, blue, alpha] = self.bytes();
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

/// Shows an RGBA colour, and returns the new one if the user changes it.
pub fn pick(ui: &mut Ui, bytes: [u8; 4]) -> Option<[u8; 4]> {
    let (rect, swatch) = ui.allocate_exact_size(SWATCH, Sense::CLICK);
    // The HSV value is cached, because RGB loses the hue of a grey and the saturation of black.
    let cached = ui.data(|data| data.get_temp::<Hsva>(swatch.id)).filter(|it| it.bytes() == bytes);
    let mut hsva = cached.unwrap_or_else(|| Hsva::from_bytes(bytes));
    show_color_at(ui.painter(), hsva.color(), rect);
    ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, DIM), egui::StrokeKind::Inside);
    Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let opaque = Hsva { alpha: 1.0, ..hsva };
        let mark = vec2(hsva.saturation, 1.0 - hsva.value);
        let in_square = |at: Vec2, hsva| Hsva { saturation: at.x, value: 1.0 - at.y, ..hsva };
        if let Some(at) = gradient(ui, SQUARE, mark, |at| in_square(at, opaque)) {
            hsva = in_square(at, hsva);
        }
        let pure = |at: Vec2| Hsva { hue: at.x, saturation: 1.0, value: 1.0, alpha: 1.0 };
        hsva.hue = gradient(ui, STRIP, vec2(hsva.hue, 0.5), pure).map_or(hsva.hue, |at| at.x);
        let faded = |at: Vec2| Hsva { alpha: at.x, ..opaque };
        hsva.alpha = gradient(ui, STRIP, vec2(hsva.alpha, 0.5), faded).map_or(hsva.alpha, |at| at.x);
        ui.data_mut(|data| data.insert_temp(swatch.id, hsva));
    });
    Some(hsva.bytes()).filter(|&picked| picked != bytes)
}

/// Draws a gradient whose coordinates run from 0 to 1, across and down. Returns the pointer's while it is pressed.
fn gradient(ui: &mut Ui, size: Vec2, mark: Vec2, color_at: impl Fn(Vec2) -> Hsva) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (at, corner) = (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(rect.min + at * size, color_at(at).color());
        if row < STEPS && column < STEPS {
            let below = corner + STEPS + 1;
            mesh.indices.extend([corner, corner + 1, below, corner + 1, below, below + 1]);
        }
    }
    ui.painter().add(mesh);
    for stroke in [Stroke::new(3.5, Color32::BLACK), Stroke::new(1.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.min + mark * size, 5.0, stroke);
    }
    response.interact_pointer_pos().map(|pointer| (rect.clamp(pointer) - rect.min) / size)
}

#[test]
fn a_color_that_is_only_shown_stays_as_it_is() {
    for number in (0..=u32::MAX).step_by(99_991) {
        assert_eq!(Hsva::from_bytes(number.to_le_bytes()).bytes(), number.to_le_bytes());
    }
}
