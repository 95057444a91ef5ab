//! RGBA images, their decoders, and the table of images that a game has loaded.

mod aseprite;
mod decode;
mod error;
mod jpeg_format;
mod other_formats;
mod pixels;
mod png_format;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod webp_format;

pub use error::ImageError;
pub use table::{ImageVersion, Images};

/// The longest side of an image, in pixels: the largest texture that every desktop GPU can hold.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Rows of red, green, blue and alpha bytes from the top down, in sRGB and not premultiplied.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    /// # Panics
    /// If a side is zero, or `rgba` does not hold four bytes for each pixel.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        assert!(width > 0 && height > 0, "an image has at least one pixel");
        assert_eq!(rgba.len(), width as usize * height as usize * 4, "four bytes for each pixel");
        Self { width, height, rgba }
    }

    /// Makes each pixel from its column and row.
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self::new(width, height, places.flat_map(|(x, y)| pixel(x, y)).collect())
    }

    /// Each new pixel is the mean of the old ones under it, in which a clear pixel's colour counts for nothing. So an
    /// enlarged image keeps its hard edges.
    pub fn resized(&self, [width, height]: [u32; 2]) -> Self {
        let under = |at: u32, new: u32, old: u32| {
            let [start, end] =
                [at, at + 1].map(|at| (u64::from(at) * u64::from(old) / u64::from(new)) as u32);
            start..end.max(start + 1)
        };
        Self::from_fn(width, height, |column, row| {
            let (mut color, mut weight, mut count) = ([0; 3], 0, 0);
            for y in under(row, height, self.height()) {
                for x in under(column, width, self.width()) {
                    let [red, green, blue, alpha] = self.pixel(x, y).map(u64::from);
                    color = [color[0] + red * alpha, color[1] + green * alpha, color[2] + blue * alpha];
                    (weight, count) = (weight + alpha, count + 1);
                }
            }
            let [red, green, blue] = color.map(|sum| sum / weight.max(1));
            [red, green, blue, weight / count].map(|channel| channel as u8)
        })
    }

    /// In proportion, with its longer side of that length.
    pub fn scaled_to(&self, side: u32) -> Self {
        let longer = self.width().max(self.height());
        self.resized(self.size().map(|length| (length * side).div_ceil(longer)))
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// # Panics
    /// If the pixel is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        assert!(x < self.width && y < self.height, "({x}, {y}) is outside {self:?}");
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
