//! The pack file of an exported game: an archive of its files, appended to the runtime's executable.
//!
//! The file holds the runtime, zeros up to a multiple of [`ALIGNMENT`], a [`Header`], the files' contents, and an
//! index. Nothing is located from the file's end, so a code signature may follow, and a truncated file is still
//! recognised as a game. Numbers are little-endian.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcReader, CrcWriter};
use hotfoot_world::project_path;

use super::{Files, check_size, missing, prefix};

/// The header's alignment, in bytes. Every launch looks for a header at each multiple, which takes about a hundred
/// small reads.
const ALIGNMENT: u64 = 256 << 10;
/// The magic number. Its last byte is the format's version.
const MAGIC: [u8; 8] = *b"HOTFOOT1";
/// Formats that are compressed already, on which deflating would only spend time.
const COMPRESSED: [&str; 9] = ["png", "jpg", "jpeg", "webp", "ase", "aseprite", "ogg", "mp3", "flac"];
const CORRUPT_MESSAGE: &str = "this file is damaged or incomplete, so the game in it cannot be read: \
    download or copy it again";

/// The header is stored after [`MAGIC`] and its own offset. The offset distinguishes it from the same bytes in the
/// runtime's code.
#[derive(Default)]
struct Header {
    runtime_length: u64,
    contents_length: u64,
    index_length: u64,
    /// CRC-32 of the contents and the index.
    checksum: u64,
}

#[derive(Clone, Copy)]
struct BundleEntry {
    offset: u64,
    /// The stored length in bytes, which is less than `size` if the file is deflated.
    stored_size: u64,
    size: u64,
}

trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// The files in an exported game. Each is read from disk on demand.
pub struct Bundle {
    file: Mutex<Box<dyn Source>>,
    entries: BTreeMap<String, BundleEntry>,
}

fn read_numbers<const N: usize>(from: &mut impl Read) -> io::Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    from.read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_le_bytes))
}

fn write_numbers<const N: usize>(to: &mut impl Write, numbers: [u64; N]) -> io::Result<()> {
    to.write_all(numbers.map(u64::to_le_bytes).as_flattened())
}

impl Header {
    fn signature(offset: u64) -> [u64; 2] {
        [u64::from_le_bytes(MAGIC), offset]
    }

    /// Finds the header, and seeks to the start of the contents. The first header wins, since a game may contain
    /// another exported game as data.
    fn find(file: &mut (impl Read + Seek)) -> io::Result<Option<Self>> {
        let length = file.seek(SeekFrom::End(0))?;
        let Some(last) = length.checked_sub(size_of::<[u64; 2]>() as u64) else { return Ok(None) };
        for offset in (0..=last).step_by(ALIGNMENT as usize) {
            file.seek(SeekFrom::Start(offset))?;
            if read_numbers(file)? == Self::signature(offset) {
                let [runtime_length, contents_length, index_length, checksum] = read_numbers(file)?;
                return Ok(Some(Self { runtime_length, contents_length, index_length, checksum }));
            }
        }
        Ok(None)
    }

    fn write(&self, to: &mut (impl Write + Seek), offset: u64) -> io::Result<()> {
        to.seek(SeekFrom::Start(offset))?;
        write_numbers(to, Self::signature(offset))?;
        write_numbers(to, [self.runtime_length, self.contents_length, self.index_length, self.checksum])
    }
}

fn compress(path: &str, contents: Vec<u8>) -> io::Result<Vec<u8>> {
    if path.rsplit_once('.').is_some_and(|(_, ending)| COMPRESSED.contains(&&*ending.to_lowercase())) {
        return Ok(contents);
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&contents)?;
    let deflated = encoder.finish()?;
    Ok(if deflated.len() < contents.len() { deflated } else { contents })
}

impl Bundle {
    /// Writes the runtime followed by the files at `paths`, and returns each file's size. The output is reproducible.
    pub fn write(
        to: &mut (impl Write + Seek),
        runtime: &[u8],
        files: &dyn Files,
        paths: &[String],
    ) -> io::Result<Vec<u64>> {
        let runtime_length = runtime.len() as u64;
        let start = runtime_length.next_multiple_of(ALIGNMENT);
        to.write_all(runtime)?;
        io::copy(&mut io::repeat(0).take(start - runtime_length), to)?;
        Header::default().write(to, start)?;

        let (mut body, mut index, mut sizes) = (CrcWriter::new(&mut *to), Vec::new(), Vec::new());
        let mut contents_length = 0;
        for path in paths {
            let contents = files.read(path).map_err(io::Error::other)?;
            let size = contents.len() as u64;
            let stored = compress(path, contents)?;
            body.write_all(&stored)?;
            write_numbers(&mut index, [stored.len() as u64, size, path.len() as u64])?;
            index.extend(path.as_bytes());
            contents_length += stored.len() as u64;
            sizes.push(size);
        }
        body.write_all(&index)?;
        let (index_length, checksum) = (index.len() as u64, body.crc().sum().into());
        Header { runtime_length, contents_length, index_length, checksum }.write(to, start)?;
        Ok(sizes)
    }

    /// The length in bytes of the runtime part of an executable, if a game is appended to it.
    pub fn runtime_length(executable: &mut (impl Read + Seek)) -> Option<u64> {
        Some(Header::find(executable).ok()??.runtime_length)
    }

    /// Opens the game appended to an executable, if any. The whole checksum is verified here, so that corruption is
    /// reported before play.
    pub fn open(executable: &Path) -> Result<Option<Self>, String> {
        // A runtime may be installed with execute permission but no read permission.
        let Ok(file) = File::open(executable) else { return Ok(None) };
        Self::read_index(Box::new(file)).map_err(|why| match why.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::InvalidData => CORRUPT_MESSAGE.to_owned(),
            _ => format!("cannot read `{}`: {why}", executable.display()),
        })
    }

    /// Opens a game that has been downloaded.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, String> {
        Self::read_index(Box::new(io::Cursor::new(bytes)))
            .ok()
            .flatten()
            .ok_or_else(|| CORRUPT_MESSAGE.to_owned())
    }

    fn read_index(mut file: Box<dyn Source>) -> io::Result<Option<Self>> {
        let Some(header) = Header::find(&mut file)? else { return Ok(None) };
        let (mut offset, mut index) = (file.stream_position()?, Vec::new());
        let mut body = CrcReader::new(BufReader::with_capacity(ALIGNMENT as usize, &mut file));
        let skipped = io::copy(&mut body.by_ref().take(header.contents_length), &mut io::sink())?;
        body.by_ref().take(header.index_length).read_to_end(&mut index)?;
        if (skipped, index.len() as u64, body.crc().sum().into())
            != (header.contents_length, header.index_length, header.checksum)
        {
            return Err(ErrorKind::InvalidData.into());
        }
        let (mut rest, mut entries) = (&index[..], BTreeMap::new());
        while !rest.is_empty() {
            let ([stored, size, path_length], mut path) = (read_numbers(&mut rest)?, String::new());
            rest.by_ref().take(path_length).read_to_string(&mut path)?;
            entries.insert(path, BundleEntry { offset, stored_size: stored, size });
            offset = offset.saturating_add(stored);
        }
        Ok(Some(Self { file: Mutex::new(file), entries }))
    }

    fn unpack(&self, BundleEntry { offset, stored_size: stored, size }: BundleEntry) -> io::Result<Vec<u8>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        let (mut stream, mut contents) = (file.by_ref().take(stored), vec![0; size as usize]);
        match stored < size {
            true => DeflateDecoder::new(stream).read_exact(&mut contents)?,
            false => stream.read_exact(&mut contents)?,
        }
        Ok(contents)
    }
}

impl Files for Bundle {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        let path = project_path(path)?;
        let Some(&entry) = self.entries.get(&path) else {
            return Err(missing::explain(self, &path, |folder| missing::names_in(self, folder)));
        };
        check_size(&path, entry.size, limit)?;
        self.unpack(entry).map_err(|why| format!("cannot read `{path}`: {why}"))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(prefix) = prefix(folder) else { return Vec::new() };
        let from_there = self.entries.range(prefix.clone()..).map(|(path, _)| path);
        from_there.take_while(|path| path.starts_with(&prefix)).cloned().collect()
    }

    fn exists(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::MemoryFiles;

    fn sample() -> MemoryFiles {
        let long = "fn update(dt) {}\n".repeat(100);
        MemoryFiles::new([("a.png", "pixels"), ("empty.rhai", ""), ("my scripts/hé.rhai", &long)])
    }

    fn export(runtime: &[u8]) -> Vec<u8> {
        let mut bytes = io::Cursor::new(Vec::new());
        Bundle::write(&mut bytes, runtime, &sample(), &sample().list("")).unwrap();
        bytes.into_inner()
    }

    fn open(bytes: &[u8]) -> Result<Option<Bundle>, String> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        Bundle::open(file.path())
    }

    #[test]
    fn files_come_back_whatever_the_runtimes_length_and_whatever_follows() {
        for length in [1, ALIGNMENT - 1, ALIGNMENT, ALIGNMENT + 1] {
            let bytes = [export(&vec![7; length as usize]), vec![9; 3 * ALIGNMENT as usize]].concat();
            assert_eq!(Bundle::runtime_length(&mut io::Cursor::new(&bytes)), Some(length));
            let bundle = open(&bytes).unwrap().unwrap();
            assert_eq!(bundle.list("my scripts"), ["my scripts/hé.rhai"]);
            sample().list("").iter().for_each(|path| assert_eq!(bundle.read(path), sample().read(path)));
            assert!(bundle.require("a.png").is_ok() && bundle.read("A.png").unwrap_err().contains("`a.png`"));
        }
    }

    #[test]
    fn a_runtime_that_holds_the_magic_letters_is_no_game() {
        assert!(open(&MAGIC.repeat(ALIGNMENT as usize / 2)).unwrap().is_none());
    }

    #[test]
    fn every_cut_and_every_changed_byte_of_the_game_is_noticed() {
        let whole = export(b"runtime");
        let after_runtime_length = ALIGNMENT as usize + size_of::<[u64; 3]>();
        for at in after_runtime_length..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x10;
            for damaged in [&whole[..at], &changed] {
                assert_eq!(open(damaged).err().as_deref(), Some(CORRUPT_MESSAGE), "at byte {at}");
            }
        }
    }
}
