//! Layers' blend modes. The formulas are those of the W3C's compositing standard, on sRGB values.

use glam::DVec3;

pub(super) type Pixel = [u8; 4];

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// From one channel of what is below, and the same of the layer, each from 0 to 1.
    ByChannel(fn(f64, f64) -> f64),
    ByColour(fn(DVec3, DVec3) -> DVec3),
}

impl Mode {
    pub fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::ByChannel(|below, layer| below * layer),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(|below, layer| hard_light(layer, below)),
            4 => Self::ByChannel(f64::min),
            5 => Self::ByChannel(f64::max),
            6 => Self::ByChannel(|below, layer| divide(below, 1.0 - layer)),
            7 => Self::ByChannel(|below, layer| 1.0 - divide(1.0 - below, layer)),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|below, layer| (below - layer).abs()),
            11 => Self::ByChannel(|below, layer| below + layer - 2.0 * below * layer),
            12 => Self::ByColour(|below, layer| lit_as(saturated_as(layer, below), below)),
            13 => Self::ByColour(|below, layer| lit_as(saturated_as(below, layer), below)),
            14 => Self::ByColour(|below, layer| lit_as(layer, below)),
            15 => Self::ByColour(lit_as),
            16 => Self::ByChannel(|below, layer| below + layer),
            17 => Self::ByChannel(|below, layer| below - layer),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }
}

fn screen(below: f64, layer: f64) -> f64 {
    below + layer - below * layer
}

fn divide(below: f64, layer: f64) -> f64 {
    if below == 0.0 { 0.0 } else { (below / layer).min(1.0) }
}

fn hard_light(below: f64, layer: f64) -> f64 {
    if layer < 0.5 { below * layer * 2.0 } else { screen(below, layer * 2.0 - 1.0) }
}

fn soft_light(below: f64, layer: f64) -> f64 {
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (layer * 2.0 - 1.0) * if layer <= 0.5 { below * (1.0 - below) } else { lightest - below }
}

fn saturated_as(colour: DVec3, model: DVec3) -> DVec3 {
    let saturation = |colour: DVec3| colour.max_element() - colour.min_element();
    (colour - colour.min_element()) * saturation(model) / saturation(colour).max(f64::EPSILON)
}

/// What would leave the range is pulled towards grey.
fn lit_as(colour: DVec3, model: DVec3) -> DVec3 {
    let luminosity = |colour: DVec3| colour.dot(DVec3::new(0.3, 0.59, 0.11));
    let (grey, tint) = (luminosity(model), colour - luminosity(colour));
    let room = |room: f64, wanted: f64| if wanted > room.max(f64::EPSILON) { room / wanted } else { 1.0 };
    grey + tint * room(grey, -tint.min_element()).min(room(1.0 - grey, tint.max_element()))
}

/// The product of two fractions of 255.
pub(super) fn scale(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

#[inline]
pub(super) fn blend(mode: Mode, below: Pixel, layer: Pixel, opacity: u8) -> Pixel {
    let (layer, cover) = ([layer[0], layer[1], layer[2], scale(layer[3], opacity)], below[3]);
    let plain = over(below, layer);
    let colours = || [below, layer].map(|[r, g, b, _]| DVec3::new(r.into(), g.into(), b.into()) / 255.0);
    let mixed = match mode {
        Mode::ByChannel(mix) if cover > 0 => {
            let [below, layer] = colours();
            [0, 1, 2].map(|channel| mix(below[channel], layer[channel]))
        }
        Mode::ByColour(mix) if cover > 0 => mix(colours()[0], colours()[1]).to_array(),
        _ => return plain,
    };
    let [r, g, b] = mixed.map(|channel| (channel * 255.0 + 0.5) as u8);
    let mixed = over(below, [r, g, b, layer[3]]);
    // The mode counts for as much as there is below to mix with, in the two steps that Aseprite takes.
    towards(towards(plain, mixed, cover.into(), 255), mixed, scale(cover, layer[3]).into(), 255)
}

#[inline]
fn over(below: Pixel, layer: Pixel) -> Pixel {
    match (below[3], layer[3]) {
        (_, 0) => below,
        (0, _) | (_, 255) => layer,
        (cover, alpha) => {
            let total = alpha + (cover - scale(cover, alpha));
            let [r, g, b, _] = towards(below, layer, alpha.into(), total.into());
            [r, g, b, total]
        }
    }
}

fn towards(from: Pixel, to: Pixel, share: i32, whole: i32) -> Pixel {
    let channel = |from: i32, to: i32| (from + (to - from) * share / whole) as u8;
    std::array::from_fn(|index| channel(from[index].into(), to[index].into()))
}
