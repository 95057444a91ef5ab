//! Custom drawing: shapes on a canvas.

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Result, Vm};
use hotfoot_world::draw::{Canvas, CanvasError, CanvasItem, Stroke};
use hotfoot_world::{Color, Transform};

use super::colors::ColorArg;
use crate::host::HostAccess;
use crate::sim::drawing::CanvasHandle;

fn paint(
    vm: &Vm,
    surface: CanvasHandle,
    paint: ColorArg,
    draw: impl FnOnce(&mut Canvas, Color) -> std::result::Result<(), CanvasError>,
) -> Result<()> {
    let color = paint.color()?;
    draw_on(vm, surface, |canvas| draw(canvas, color))
}

pub(super) fn draw_on(
    vm: &Vm,
    surface: CanvasHandle,
    draw: impl FnOnce(&mut Canvas) -> std::result::Result<(), CanvasError>,
) -> Result<()> {
    let id = vm
        .script_host()
        .drawing
        .get()
        .filter(|id| id.to_bits() == surface.number())
        .ok_or("a canvas can be drawn on only while its `draw` runs")?;
    draw(vm.state_mut().canvases.entry(id).or_default()).map_err(|error| error.to_string().into())
}

pub(super) fn declare(api: &mut Api) {
    api.section("Drawing", Availability::Game);
    let help = "A filled rectangle. `draw(canvas)` draws in its node's own space, afresh in each tick.";
    api.function(
        "canvas.rectangle(center, size, color)",
        help,
        |vm: &Vm, surface: CanvasHandle, center: DVec2, size: DVec2, color: ColorArg| {
            paint(vm, surface, color, |canvas, color| canvas.rectangle(center, size, color))
        },
    );
    api.function(
        "canvas.circle(center, radius, color)",
        "A filled circle.",
        |vm: &Vm, surface: CanvasHandle, center: DVec2, radius: f64, color: ColorArg| {
            paint(vm, surface, color, |canvas, color| canvas.circle(center, radius, color))
        },
    );
    let line = |vm: &Vm, surface: CanvasHandle, from: DVec2, to: DVec2, color: ColorArg, width: f64| {
        paint(vm, surface, color, |canvas, color| canvas.line(from, to, color, width))
    };
    api.function(
        "canvas.line(from, to, color)",
        "A line one pixel wide.",
        move |vm: &Vm, surface: CanvasHandle, from: DVec2, to: DVec2, color: ColorArg| {
            line(vm, surface, from, to, color, 1.0)
        },
    );
    api.function("canvas.line(from, to, color, width)", "A line of that width.", line);
    api.function(
        "canvas.line(from, to, width, color)",
        "The same, with the colour last.",
        move |vm: &Vm, surface: CanvasHandle, from: DVec2, to: DVec2, width: f64, color: ColorArg| {
            line(vm, surface, from, to, color, width)
        },
    );
    api.function(
        "canvas.polygon(points, color)",
        "A filled polygon, which may be concave.",
        |vm: &Vm, surface: CanvasHandle, points: Vec<DVec2>, color: ColorArg| {
            paint(vm, surface, color, |canvas, color| canvas.polygon(&points, color))
        },
    );
    api.function(
        "canvas.polyline(points, color, width)",
        "A line through the points, with sharp bends.",
        |vm: &Vm, surface: CanvasHandle, points: Vec<DVec2>, color: ColorArg, width: f64| {
            paint(vm, surface, color, |canvas, color| {
                canvas.polyline(&points, color, Stroke::of_width(width))
            })
        },
    );
    api.function(
        "canvas.arc(center, radius, angles, color, width)",
        "A part of a circle's outline, clockwise between the angles `vec2(from, to)` in radians.",
        |vm: &Vm,
         surface: CanvasHandle,
         center: DVec2,
         radius: f64,
         angles: DVec2,
         color: ColorArg,
         width: f64| {
            paint(vm, surface, color, |canvas, color| {
                canvas.arc(center, radius, angles.to_array(), color, width)
            })
        },
    );
    declare_outlines(api);
    api.function(
        "canvas.transform(position, rotation, scale)",
        "Places all that is drawn after it, in place of any earlier transform.",
        |vm: &Vm, surface: CanvasHandle, position: DVec2, rotation: f64, scale: DVec2| {
            let transform = Transform { position, rotation, scale }.to_affine();
            draw_on(vm, surface, |canvas| canvas.add_item(CanvasItem::Transform(transform)))
        },
    );
}

/// With a width as their last argument, filled shapes become outlines.
fn declare_outlines(api: &mut Api) {
    let boxed = |vm: &Vm, surface, center, size, radius, color, border| {
        paint(vm, surface, color, |canvas, color| {
            canvas.add_item(CanvasItem::Box { center, size, radius, border, color })
        })
    };
    api.function(
        "canvas.rounded_box(center, size, radius, color)",
        "A filled rectangle with round corners.",
        move |vm: &Vm, on: CanvasHandle, center: DVec2, size: DVec2, radius: f64, color: ColorArg| {
            boxed(vm, on, center, size, radius, color, None)
        },
    );
    let help = "Its outline, of that width just inside its edge.";
    api.function(
        "canvas.rounded_box(center, size, radius, color, width)",
        help,
        move |vm: &Vm,
              on: CanvasHandle,
              center: DVec2,
              size: DVec2,
              radius: f64,
              color: ColorArg,
              width: f64| boxed(vm, on, center, size, radius, color, Some(width.max(0.0))),
    );
    api.function(
        "canvas.rectangle(center, size, color, width)",
        help,
        move |vm: &Vm, on: CanvasHandle, center: DVec2, size: DVec2, color: ColorArg, width: f64| {
            boxed(vm, on, center, size, 0.0, color, Some(width.max(0.0)))
        },
    );
    api.function(
        "canvas.circle(center, radius, color, width)",
        help,
        move |vm: &Vm, on: CanvasHandle, center: DVec2, radius: f64, color: ColorArg, width: f64| {
            boxed(vm, on, center, DVec2::splat(2.0 * radius), radius, color, Some(width.max(0.0)))
        },
    );
    api.function(
        "canvas.polygon(points, color, width)",
        "Its outline, of that width along its sides.",
        |vm: &Vm, on: CanvasHandle, points: Vec<DVec2>, color: ColorArg, width: f64| {
            paint(vm, on, color, |canvas, color| {
                canvas.polyline(&points, color, Stroke { is_closed: true, ..Stroke::of_width(width) })
            })
        },
    );
}
