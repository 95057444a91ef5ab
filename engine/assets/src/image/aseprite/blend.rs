//! Layers' blend modes. The formulas are those of the W3C's compositing standard, on sRGB values.

use glam::DVec3;

pub(super) type Pixel = [u8; 4];

#[derive(Clone, Copy)]
pub(super) enum LayerBlendMode {
    Normal,
    /// A separable mode, which maps one channel of the backdrop and the same channel of the layer, each from 0 to 1.
    Separable(fn(f64, f64) -> f64),
    NonSeparable(fn(DVec3, DVec3) -> DVec3),
}

impl LayerBlendMode {
    pub fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::Separable(|backdrop, layer| backdrop * layer),
            2 => Self::Separable(screen),
            3 => Self::Separable(|backdrop, layer| hard_light(layer, backdrop)),
            4 => Self::Separable(f64::min),
            5 => Self::Separable(f64::max),
            6 => Self::Separable(|backdrop, layer| divide(backdrop, 1.0 - layer)),
            7 => Self::Separable(|backdrop, layer| 1.0 - divide(1.0 - backdrop, layer)),
            8 => Self::Separable(hard_light),
            9 => Self::Separable(soft_light),
            10 => Self::Separable(|backdrop, layer| (backdrop - layer).abs()),
            11 => Self::Separable(|backdrop, layer| backdrop + layer - 2.0 * backdrop * layer),
            12 => Self::NonSeparable(|backdrop, layer| {
                with_luminosity_of(with_saturation_of(layer, backdrop), backdrop)
            }),
            13 => Self::NonSeparable(|backdrop, layer| {
                with_luminosity_of(with_saturation_of(backdrop, layer), backdrop)
            }),
            14 => Self::NonSeparable(|backdrop, layer| with_luminosity_of(layer, backdrop)),
            15 => Self::NonSeparable(with_luminosity_of),
            16 => Self::Separable(|backdrop, layer| backdrop + layer),
            17 => Self::Separable(|backdrop, layer| backdrop - layer),
            18 => Self::Separable(divide),
            _ => return None,
        })
    }
}

fn screen(backdrop: f64, layer: f64) -> f64 {
    backdrop + layer - backdrop * layer
}

fn divide(backdrop: f64, layer: f64) -> f64 {
    if backdrop == 0.0 { 0.0 } else { (backdrop / layer).min(1.0) }
}

fn hard_light(backdrop: f64, layer: f64) -> f64 {
    if layer < 0.5 { backdrop * layer * 2.0 } else { screen(backdrop, layer * 2.0 - 1.0) }
}

fn soft_light(backdrop: f64, layer: f64) -> f64 {
    let lightest = if backdrop <= 0.25 {
        ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop
    } else {
        backdrop.sqrt()
    };
    backdrop
        + (layer * 2.0 - 1.0) * if layer <= 0.5 { backdrop * (1.0 - backdrop) } else { lightest - backdrop }
}

fn with_saturation_of(color: DVec3, model: DVec3) -> DVec3 {
    let saturation = |color: DVec3| color.max_element() - color.min_element();
    (color - color.min_element()) * saturation(model) / saturation(color).max(f64::EPSILON)
}

/// The W3C's `SetLum` and `ClipColor`: a colour that would be out of range is pulled towards grey.
fn with_luminosity_of(color: DVec3, model: DVec3) -> DVec3 {
    let luminosity = |color: DVec3| color.dot(DVec3::new(0.3, 0.59, 0.11));
    let (gray, tint) = (luminosity(model), color - luminosity(color));
    let room = |room: f64, wanted: f64| if wanted > room.max(f64::EPSILON) { room / wanted } else { 1.0 };
    gray + tint * room(gray, -tint.min_element()).min(room(1.0 - gray, tint.max_element()))
}

/// Multiplies two values for which 255 means 1.
pub(super) fn multiply_u8(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

#[inline]
pub(super) fn blend(mode: LayerBlendMode, backdrop: Pixel, layer: Pixel, opacity: u8) -> Pixel {
    let (layer, backdrop_alpha) =
        ([layer[0], layer[1], layer[2], multiply_u8(layer[3], opacity)], backdrop[3]);
    let plain = over(backdrop, layer);
    let colors = || [backdrop, layer].map(|[r, g, b, _]| DVec3::new(r.into(), g.into(), b.into()) / 255.0);
    let mixed = match mode {
        LayerBlendMode::Separable(mix) if backdrop_alpha > 0 => {
            let [backdrop, layer] = colors();
            [0, 1, 2].map(|channel| mix(backdrop[channel], layer[channel]))
        }
        LayerBlendMode::NonSeparable(mix) if backdrop_alpha > 0 => mix(colors()[0], colors()[1]).to_array(),
        _ => return plain,
    };
    let [r, g, b] = mixed.map(|channel| (channel * 255.0 + 0.5) as u8);
    let mixed = over(backdrop, [r, g, b, layer[3]]);
    // The blend mode is weighted by the backdrop's alpha, in the same two steps as in Aseprite.
    lerp_pixel(
        lerp_pixel(plain, mixed, backdrop_alpha.into(), 255),
        mixed,
        multiply_u8(backdrop_alpha, layer[3]).into(),
        255,
    )
}

#[inline]
fn over(backdrop: Pixel, layer: Pixel) -> Pixel {
    match (backdrop[3], layer[3]) {
        (_, 0) => backdrop,
        (0, _) | (_, 255) => layer,
        (backdrop_alpha, alpha) => {
            let total = alpha + (backdrop_alpha - multiply_u8(backdrop_alpha, alpha));
            let [r, g, b, _] = lerp_pixel(backdrop, layer, alpha.into(), total.into());
            [r, g, b, total]
        }
    }
}

fn lerp_pixel(from: Pixel, to: Pixel, share: i32, whole: i32) -> Pixel {
    let channel = |from: i32, to: i32| (from + (to - from) * share / whole) as u8;
    std::array::from_fn(|index| channel(from[index].into(), to[index].into()))
}
