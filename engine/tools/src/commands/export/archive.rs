//! Zip files that hold an export.

use std::fs::File;
use std::io::{self, Seek, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

/// The archive's comment, by which an earlier export is known.
const MARK: &str = "Exported by Hotfoot";

pub(super) fn is_export(file: &File) -> bool {
    ZipArchive::new(file).is_ok_and(|archive| archive.comment() == MARK.as_bytes())
}

/// Each file has its path, its contents, and whether it is executable.
pub(super) fn write<'a>(
    to: impl Write + Seek,
    files: impl IntoIterator<Item = (String, &'a [u8], bool)>,
) -> io::Result<()> {
    let mut zip = ZipWriter::new(to);
    zip.set_comment(MARK)?;
    for (path, contents, is_executable) in files {
        let options = SimpleFileOptions::DEFAULT
            .system(System::Unix)
            .compression_method(CompressionMethod::Deflated)
            .compression_level(Some(1))
            .large_file(contents.len() > i32::MAX as usize)
            .unix_permissions(if is_executable { 0o755 } else { 0o644 });
        zip.start_file(path, options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish().map(drop)?)
}
