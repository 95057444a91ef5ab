//! Makes Windows's player the game's own: windowed, and with its name, version and icon.

use std::error::Error;

use editpe::constants::{
    CODE_PAGE_ID_EN_US, IMAGE_SUBSYSTEM_WINDOWS_GUI, LANGUAGE_ID_EN_US, VS_FILE_DESCRIPTION, VS_FILE_VERSION,
    VS_PRODUCT_NAME, VS_PRODUCT_VERSION,
};
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{VersionInfo, VersionStringTable};
use hotfoot_assets::Image;

use super::identity::Identity;

const ICON_SIDES: [u32; 6] = [16, 24, 32, 48, 64, 256];

pub(super) fn brand(program: Vec<u8>, identity: &Identity) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    // An earlier export may be the runtime.
    resources.remove_main_icon()?;
    if let Some(icons) = identity.icons(ICON_SIDES) {
        resources.set_main_icon(icon_file(&icons))?;
    }
    resources.set_version_info(&version_info(identity))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

fn version_info(Identity { name, version, numbers, .. }: &Identity) -> VersionInfo {
    let [major, minor, patch] = numbers.map(u32::from);
    let packed = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let strings = [
        (VS_FILE_DESCRIPTION, name),
        (VS_FILE_VERSION, version),
        (VS_PRODUCT_NAME, name),
        (VS_PRODUCT_VERSION, version),
    ];
    VersionInfo {
        info: FixedFileInfo { file_version: packed, product_version: packed, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: format!("{LANGUAGE_ID_EN_US:04X}{CODE_PAGE_ID_EN_US:04X}"),
            strings: strings.into_iter().map(|(key, text)| (key.to_owned(), text.clone())).collect(),
        }],
        vars: vec![VersionU16 { major: LANGUAGE_ID_EN_US, minor: CODE_PAGE_ID_EN_US }],
    }
}

/// An ICO file of PNG images: a header of 6 bytes, an entry of 16 for each image, and the images.
fn icon_file(icons: &[Image]) -> Vec<u8> {
    let (mut directory, mut images) = (vec![0, 0, 1, 0, icons.len() as u8, 0], Vec::new());
    for icon in icons {
        // A side of 256 is written as 0.
        let (side, png) = (icon.width() as u8, icon.encode_png());
        directory.extend([side, side, 0, 0, 1, 0, 32, 0]);
        directory.extend(
            [png.len(), 6 + 16 * icons.len() + images.len()].map(|it| (it as u32).to_le_bytes()).concat(),
        );
        images.extend(png);
    }
    [directory, images].concat()
}

/// Clears a 64-bit program's checksum and signature, which an export would make wrong. `None` for any other file.
pub(super) fn drop_signature(program: &mut [u8]) -> Option<()> {
    /// The position of the field that holds the PE header's offset.
    const POINTER: usize = 0x3c;
    /// The optional header follows the signature and the file header. The ranges below are relative to it.
    const OPTIONAL_HEADER: usize = 24;
    const CHECKSUM: std::ops::Range<usize> = 64..68;
    const CERTIFICATES: std::ops::Range<usize> = 144..152;
    const PE32_PLUS: u16 = 0x20b;

    let start = u32::from_le_bytes(*program.get(POINTER..)?.first_chunk()?) as usize;
    let header = program.get_mut(start..).filter(|header| header.starts_with(b"PE\0\0"))?;
    let optional = header.get_mut(OPTIONAL_HEADER..OPTIONAL_HEADER + CERTIFICATES.end)?;
    optional.starts_with(&PE32_PLUS.to_le_bytes()).then(|| {
        optional[CHECKSUM].fill(0);
        optional[CERTIFICATES].fill(0);
    })
}
