use glam::{UVec2, uvec2};
use hotfoot_assets::Image;
use hotfoot_problem::{Caller, Source};
use hotfoot_render::Offscreen;

use super::cards::{AMBER, BLUE, RED, excerpt};
use super::*;

const SIZE: UVec2 = uvec2(640, 360);

fn overlay() -> ErrorOverlay {
    ErrorOverlay::new(&Gpu::headless().expect("these tests need a GPU or Mesa's lavapipe"))
}

fn problem(severity: Severity) -> Problem {
    Problem::new(severity, Source::new("a.rhai", "let b = sped;").word_at(1, 9), "unknown name `sped`")
}

/// Renders only the overlay, on a transparent target.
fn picture(overlay: &mut ErrorOverlay, size: UVec2, display_scale: f32) -> Image {
    let target = Offscreen::new(&overlay.gpu, size, wgpu::TextureFormat::Rgba8Unorm).unwrap();
    overlay.draw(target.texture(), display_scale);
    target.read().unwrap()
}

fn shows(image: &Image, color: egui::Color32) -> bool {
    image.rgba().as_chunks().0.contains(&color.to_array())
}

/// The index of the row below the last one that has been drawn on.
fn bottom(image: &Image) -> usize {
    let mut rows = image.rgba().chunks(image.width() as usize * 4);
    rows.rposition(|row| row.iter().any(|&byte| byte != 0)).map_or(0, |row| row + 1)
}

#[test]
fn with_nothing_to_show_egui_never_starts() {
    let mut overlay = overlay();
    overlay.update(&[], false, Instant::now());
    assert_eq!(bottom(&picture(&mut overlay, SIZE, 1.0)), 0);
    assert!(overlay.painter.is_none());
}

#[test]
fn notices_expire_and_the_rest_stay_until_fixed() {
    let (mut overlay, start) = (overlay(), Instant::now());
    let problems = [Severity::Notice, Severity::Warning, Severity::Error].map(problem);
    let mut seen = |problems: &[Problem], now| {
        overlay.update(problems, false, now);
        let image = picture(&mut overlay, SIZE, 1.0);
        [BLUE, AMBER, RED].map(|stripe| (0..SIZE.y).any(|y| image.pixel(14, y) == stripe.to_array()))
    };
    assert_eq!(seen(&problems, start), [true, true, true]);
    assert_eq!(seen(&problems, start + NOTICE_TIME), [false, true, true]);
    assert_eq!(seen(&problems[..2], start + NOTICE_TIME), [false, true, false]);
    assert_eq!(seen(&[], start + NOTICE_TIME), [false, false, false]);
}

#[test]
fn a_pause_adds_a_line_and_a_warning_takes_less_room_than_an_error() {
    let mut overlay = overlay();
    let heights =
        [(Severity::Warning, false), (Severity::Error, false), (Severity::Error, true)].map(|case| {
            overlay.update(&[problem(case.0)], case.1, Instant::now());
            bottom(&picture(&mut overlay, SIZE, 1.0))
        });
    assert!(heights[0] < heights[1] && heights[1] < heights[2], "{heights:?}");
}

#[test]
fn many_huge_problems_stay_inside_the_window_at_any_display_scale() {
    let mut huge = problem(Severity::Error).with_help("word ".repeat(10_000));
    huge.stack = vec![Caller { function: "update".to_owned(), place: huge.place.clone() }; 100];
    let mut overlay = overlay();
    overlay.update(&vec![huge; 300], true, Instant::now());
    for display_scale in [1.0, 1.25, 1.5, 2.0] {
        let image = picture(&mut overlay, uvec2(1001, 701), display_scale);
        assert!(shows(&image, RED) && (500..695).contains(&bottom(&image)), "{display_scale}");
        picture(&mut overlay, uvec2(1, 1), display_scale);
    }
}

#[test]
fn an_excerpt_always_includes_the_span() {
    let quote = |text: &str, span, columns| excerpt(&Source::new("a", text).place(span), columns);
    assert_eq!(quote("a\n\tlet é = b;\nc", 7..9, 80).unwrap(), ["let ", "é", " = b;"]);
    assert_eq!(quote("let a\n", 5..5, 80).unwrap(), ["let a", " ", ""]);
    assert_eq!(quote("f(\n1)", 1..5, 80).unwrap(), ["f", "(", ""]);
    assert_eq!(quote("0123456789X0123456789", 10..11, 10).unwrap(), ["…56789", "X", "01…"]);
    assert_eq!(quote("", 0..0, 80), None);
}
