use std::fmt;
use std::io::{Cursor, ErrorKind};

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::{Image, MAX_IMAGE_SIDE};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Why a file is not an image. It displays as a clause to follow the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImageError {
    Empty,
    /// Names the format that it has instead, if that is a well-known one.
    NotPng(Option<&'static str>),
    TooLarge {
        width: u32,
        height: u32,
    },
    Truncated,
    Damaged(String),
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the file is empty"),
            Self::NotPng(None) => write!(f, "the file is not a PNG image"),
            Self::NotPng(Some(format)) => write!(f, "the file is a {format} image; save it as PNG"),
            Self::TooLarge { width, height } => {
                write!(f, "the image is {width} x {height} pixels, and the limit is {MAX_IMAGE_SIDE} a side")
            }
            Self::Truncated => write!(f, "the file ends before the image does"),
            Self::Damaged(detail) => write!(f, "the PNG data is damaged ({detail})"),
        }
    }
}

impl std::error::Error for ImageError {}

impl From<DecodingError> for ImageError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            error => Self::Damaged(error.to_string().trim_end_matches('.').to_owned()),
        }
    }
}

impl Image {
    /// Reads a PNG file of any colour type and depth. Of an animated one it takes the still image.
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        check_signature(file)?;
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);

        let (width, height) = decoder.read_header_info()?.size();
        if width.max(height) > MAX_IMAGE_SIDE {
            return Err(ImageError::TooLarge { width, height });
        }
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(ImageError::TooLarge { width, height })?];
        let frame = reader.next_frame(&mut samples)?;
        samples.truncate(frame.buffer_size());

        let rgba = match frame.color_type {
            ColorType::Rgba => samples,
            ColorType::Rgb => widen(&samples, |[r, g, b]| [r, g, b, 255]),
            ColorType::GrayscaleAlpha => widen(&samples, |[grey, alpha]| [grey, grey, grey, alpha]),
            ColorType::Grayscale => widen(&samples, |[grey]| [grey, grey, grey, 255]),
            ColorType::Indexed => return Err(ImageError::Damaged("it has no palette".to_owned())),
        };
        Ok(Self::new(frame.width, frame.height, rgba))
    }

    /// The image as a PNG file.
    pub fn encode_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&self.rgba).and_then(|()| writer.finish()))
            .expect("an image's size fits its data, and writing to memory cannot fail");
        file
    }
}

fn check_signature(file: &[u8]) -> Result<(), ImageError> {
    match file {
        [] => Err(ImageError::Empty),
        _ if file.starts_with(SIGNATURE) => Ok(()),
        _ if SIGNATURE.starts_with(file) => Err(ImageError::Truncated),
        [0xff, 0xd8, 0xff, ..] => Err(ImageError::NotPng(Some("JPEG"))),
        [b'G', b'I', b'F', b'8', ..] => Err(ImageError::NotPng(Some("GIF"))),
        _ if file.get(8..12) == Some(b"WEBP") => Err(ImageError::NotPng(Some("WebP"))),
        _ => Err(ImageError::NotPng(None)),
    }
}

fn widen<const CHANNELS: usize>(samples: &[u8], to_rgba: impl Fn([u8; CHANNELS]) -> [u8; 4]) -> Vec<u8> {
    samples.as_chunks().0.iter().map(|&pixel| to_rgba(pixel)).collect::<Vec<_>>().into_flattened()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file of one pixel. An indexed one has the palette black, orange, with orange half transparent.
    fn one_pixel(color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 1, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(vec![0, 0, 0, 255, 128, 0]);
            encoder.set_trns(vec![255, 127]);
        }
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    fn gradient() -> Image {
        Image::from_fn(9, 7, |x, y| [x as u8 * 20, y as u8 * 30, 5, 250 - x as u8])
    }

    #[test]
    fn every_colour_type_and_depth_becomes_rgba() {
        use {BitDepth::*, ColorType::*};
        let cases: [(ColorType, BitDepth, &[u8], [u8; 4]); 15] = [
            (Grayscale, One, &[0x80], [255; 4]),
            (Grayscale, Two, &[0x40], [85, 85, 85, 255]),
            (Grayscale, Four, &[0x30], [51, 51, 51, 255]),
            (Grayscale, Eight, &[7], [7, 7, 7, 255]),
            (Grayscale, Sixteen, &[7, 7], [7, 7, 7, 255]),
            (GrayscaleAlpha, Eight, &[7, 9], [7, 7, 7, 9]),
            (GrayscaleAlpha, Sixteen, &[7, 7, 9, 9], [7, 7, 7, 9]),
            (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (Rgb, Sixteen, &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
            (Rgba, Eight, &[1, 2, 3, 4], [1, 2, 3, 4]),
            (Rgba, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], [1, 2, 3, 4]),
            (Indexed, One, &[0x80], [255, 128, 0, 127]),
            (Indexed, Two, &[0x40], [255, 128, 0, 127]),
            (Indexed, Four, &[0x10], [255, 128, 0, 127]),
            (Indexed, Eight, &[0], [0, 0, 0, 255]),
        ];
        for (color, depth, data, expected) in cases {
            let image = Image::decode(&one_pixel(color, depth, data)).unwrap();
            assert_eq!(image.pixel(0, 0), expected, "{color:?} {depth:?}");
        }
    }

    #[test]
    fn encoding_loses_nothing() {
        assert_eq!(Image::decode(&gradient().encode_png()), Ok(gradient()));
    }

    #[test]
    fn a_cut_file_is_called_cut_unless_its_pixels_are_all_there() {
        let file = gradient().encode_png();
        let end_marker = file.len() - 12;
        for length in 1..file.len() {
            match Image::decode(&file[..length]) {
                Ok(image) => assert!(length >= end_marker && image == gradient(), "{length}"),
                Err(error) => assert_eq!(error, ImageError::Truncated, "{length}"),
            }
        }
    }

    #[test]
    fn no_changed_byte_gives_a_wrong_picture() {
        let file = gradient().encode_png();
        for at in 0..file.len() {
            for flip in [0x01, 0x80, 0xff] {
                let mut damaged = file.clone();
                damaged[at] ^= flip;
                assert!(Image::decode(&damaged).ok().is_none_or(|image| image == gradient()), "{at}");
            }
        }
    }

    #[test]
    fn the_size_limit_is_checked_before_any_pixel_is_read() {
        let header_only = |width, height| {
            let mut file = Vec::new();
            drop(Encoder::new(&mut file, width, height).write_header().unwrap());
            Image::decode(&file)
        };
        for (width, height) in [(8193, 1), (1, 8193), (2_000_000_000, 2_000_000_000)] {
            assert_eq!(header_only(width, height), Err(ImageError::TooLarge { width, height }));
        }
        let widest = Image::from_fn(MAX_IMAGE_SIDE, 1, |_, _| [9; 4]);
        assert_eq!(Image::decode(&widest.encode_png()), Ok(widest));
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        assert_eq!(Image::decode(b""), Err(ImageError::Empty));
        assert_eq!(Image::decode(b"\xff\xd8\xff\xe0"), Err(ImageError::NotPng(Some("JPEG"))));
        assert_eq!(Image::decode(b"hello"), Err(ImageError::NotPng(None)));
    }
}
