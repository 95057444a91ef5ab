//! A font's weight and slant, and how a face that lacks them imitates them.

/// The weight of text that sets none, on the scale of CSS and OpenType.
pub const REGULAR_WEIGHT: u16 = 400;
pub const BOLD_WEIGHT: u16 = 700;
/// Synthetic bold: how much strokes and advances are widened, in ems.
pub(super) const BOLD_GROWTH: f32 = 0.04;
/// Synthetic italic: how far right a point moves for each unit above the baseline.
pub(super) const SLANT: f32 = 0.22;
pub(super) const WEIGHT_AXIS: swash::Tag = swash::tag_from_bytes(b"wght");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontStyle {
    pub weight: u16,
    pub is_italic: bool,
}

impl FontStyle {
    pub const REGULAR: Self = Self { weight: REGULAR_WEIGHT, is_italic: false };
}

/// How one face gives a style: by its weight axis, or by synthetic bold and italic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Synthesis {
    /// 0 for a face with no weight axis.
    pub weight: u16,
    pub is_emboldened: bool,
    pub is_slanted: bool,
}
