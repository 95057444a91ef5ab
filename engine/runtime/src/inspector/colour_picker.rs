//! A swatch that opens a colour picker. egui's own has a button whose sign is in none of the fonts that are shipped.

use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Sense, Stroke, Ui, Vec2, vec2};

use super::theme::{DIM, ROW_HEIGHT};

// In points.
const SWATCH: Vec2 = vec2(40.0, ROW_HEIGHT);
const SQUARE: Vec2 = vec2(220.0, 140.0);
const STRIP: Vec2 = vec2(SQUARE.x, 16.0);
/// Along each side of a gradient. The hues turn at sixths, and each of those falls on a step.
const STEPS: u32 = 12;

/// Each from 0 to 1.
#[derive(Clone, Copy)]
struct Shade {
    hue: f32,
    saturation: f32,
    value: f32,
    alpha: f32,
}

impl Shade {
    fn of(bytes: [u8; 4]) -> Self {
        let [red, green, blue, alpha] = bytes.map(|byte| f32::from(byte) / 255.0);
        let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
        Self { hue, saturation, value, alpha }
    }

    fn bytes(self) -> [u8; 4] {
        let [red, green, blue] = rgb_from_hsv((self.hue, self.saturation, self.value));
        [red, green, blue, self.alpha].map(|part| (part * 255.0).round() as u8)
    }

    fn colour(self) -> Color32 {
        let [red, green, blue, alpha] = self.bytes();
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

/// Takes red, green, blue and alpha, and gives those that the user has picked in their place.
pub fn pick(ui: &mut Ui, bytes: [u8; 4]) -> Option<[u8; 4]> {
    let (rect, swatch) = ui.allocate_exact_size(SWATCH, Sense::CLICK);
    // A grey has no hue to read back, and black no saturation.
    let remembered = ui.data(|data| data.get_temp::<Shade>(swatch.id)).filter(|it| it.bytes() == bytes);
    let mut shade = remembered.unwrap_or_else(|| Shade::of(bytes));
    show_color_at(ui.painter(), shade.colour(), rect);
    ui.painter().rect_stroke(rect, 0, Stroke::new(1.0, DIM), egui::StrokeKind::Inside);
    Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let opaque = Shade { alpha: 1.0, ..shade };
        let mark = vec2(shade.saturation, 1.0 - shade.value);
        let in_square = |at: Vec2, shade| Shade { saturation: at.x, value: 1.0 - at.y, ..shade };
        if let Some(at) = gradient(ui, SQUARE, mark, |at| in_square(at, opaque)) {
            shade = in_square(at, shade);
        }
        let pure = |at: Vec2| Shade { hue: at.x, saturation: 1.0, value: 1.0, alpha: 1.0 };
        shade.hue = gradient(ui, STRIP, vec2(shade.hue, 0.5), pure).map_or(shade.hue, |at| at.x);
        let faded = |at: Vec2| Shade { alpha: at.x, ..opaque };
        shade.alpha = gradient(ui, STRIP, vec2(shade.alpha, 0.5), faded).map_or(shade.alpha, |at| at.x);
        ui.data_mut(|data| data.insert_temp(swatch.id, shade));
    });
    Some(shade.bytes()).filter(|&picked| picked != bytes)
}

/// Places in it go from 0 to 1, across and down. Gives the one at which it is held.
fn gradient(ui: &mut Ui, size: Vec2, mark: Vec2, shade_at: impl Fn(Vec2) -> Shade) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let mut mesh = Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (at, corner) = (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(rect.min + at * size, shade_at(at).colour());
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
fn a_colour_that_is_only_shown_stays_as_it_is() {
    for number in (0..=u32::MAX).step_by(99_991) {
        assert_eq!(Shade::of(number.to_le_bytes()).bytes(), number.to_le_bytes());
    }
}
