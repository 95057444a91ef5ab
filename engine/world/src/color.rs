//! RGBA colours: parsing hex codes, interpolation and tinting.

use std::fmt;
use std::str::FromStr;

use glam::Vec4;

use crate::lerp;

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub r: f64,
    pub g: f64,
    pub b: f64,
    pub a: f64,
}

crate::impl_hash!(Color { ; floats: r, g, b, a });

impl Color {
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    pub const fn new(r: f64, g: f64, b: f64, a: f64) -> Self {
        Self { r, g, b, a }
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        let [r, g, b, a] = bytes.map(|byte| f64::from(byte) / 255.0);
        Self { r, g, b, a }
    }

    pub fn to_bytes(self) -> [u8; 4] {
        self.to_array().map(|part| (part * 255.0 + 0.5) as u8)
    }

    pub fn to_array(self) -> [f64; 4] {
        [self.r, self.g, self.b, self.a]
    }

    #[inline]
    pub(crate) fn to_vec4(self) -> Vec4 {
        Vec4::new(self.r as f32, self.g as f32, self.b as f32, self.a as f32)
    }

    /// Linear interpolation, which gives exactly `to` at a weight of 1.
    pub fn lerp(self, to: Self, weight: f64) -> Self {
        let part = |from, to| lerp(from, to, weight);
        Self::new(part(self.r, to.r), part(self.g, to.g), part(self.b, to.b), part(self.a, to.a))
    }

    pub fn is_finite(self) -> bool {
        self.to_array().iter().all(|part| part.is_finite())
    }
}

/// Tints one colour by another.
impl std::ops::Mul for Color {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.r * other.r, self.g * other.g, self.b * other.b, self.a * other.a)
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| matches!(digits.len(), 6 | 8) && digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let bits = digits.and_then(|digits| {
            let bits = u32::from_str_radix(digits, 16).ok()?;
            Some(if digits.len() == 6 { bits << 8 | 0xff } else { bits })
        });
        bits.map(|bits| Self::from_bytes(bits.to_be_bytes()))
            .ok_or_else(|| format!("{text:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\""))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, a] = self.to_bytes();
        write!(f, "#{r:02x}{g:02x}{b:02x}")?;
        if a == u8::MAX { Ok(()) } else { write!(f, "{a:02x}") }
    }
}
