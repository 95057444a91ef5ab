//! Detects an image's format by its magic bytes, never by its file extension, and decodes it.

use glam::UVec2;
use hotfoot_world::SpriteSheet;

use super::{Image, ImageError, aseprite, jpeg_format, other_formats, png_format, webp_format};

impl Image {
    /// Decodes a file of any known format. An Aseprite file gives a sprite sheet of all its frames, laid out as
    /// [`SpriteSheet::frames`] says. Other animated files give their first frame.
    pub fn decode_picture(file: &[u8]) -> Result<(Self, SpriteSheet), ImageError> {
        let image = match file {
            [] => Err(ImageError::Empty),
            _ if file.starts_with(png_format::SIGNATURE) => png_format::decode(file),
            _ if png_format::SIGNATURE.starts_with(file) => Err(ImageError::Truncated),
            // An Aseprite file starts with its length, which could match any signature, so its magic number is tested
            // early. A JPEG is excluded, because its fifth and sixth bytes are a segment length that could match that
            // number.
            [_, _, _, _, 0xe0, 0xa5, ..] if !file.starts_with(b"\xff\xd8\xff") => {
                return aseprite::decode(file);
            }
            [0xff, 0xd8, ..] => jpeg_format::decode(file),
            _ if file.starts_with(b"RIFF") && file.get(8..12).is_none_or(|kind| kind == b"WEBP") => {
                webp_format::decode(file)
            }
            [b'G', b'I', b'F', b'8', ..] => other_formats::gif(file),
            [b'B', b'M', _, _, _, _, 0, 0, ..] => other_formats::bmp(file),
            [b'8', b'B', b'P', b'S', ..] => Err(ImageError::OtherFormat(Some("Photoshop"))),
            _ if other_formats::is_tga(file) => other_formats::tga(file),
            _ => Err(ImageError::OtherFormat(None)),
        }?;
        let picture = SpriteSheet::still(UVec2::from(image.size()).as_dvec2());
        Ok((image, picture))
    }

    /// The pixels of [`decode_picture`](Self::decode_picture).
    pub fn decode(file: &[u8]) -> Result<Self, ImageError> {
        Self::decode_picture(file).map(|(image, _)| image)
    }
}
