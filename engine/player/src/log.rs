//! A shipped game's log file. It is created at the first entry, and log rotation limits its size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

/// Room for some hundreds of reports. A launch writes at most this much, and first rotates a log that is this long.
const MAX_BYTES: usize = 128 << 10;
/// Entries are truncated to this many bytes, since a report quotes a source line and a cause of any length.
const MAX_ENTRY_BYTES: usize = 4 << 10;

pub struct Log {
    path: PathBuf,
    file: Option<File>,
    /// The bytes that this launch has written.
    written: usize,
}

impl Log {
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, written: 0 }
    }

    pub fn write(&mut self, entry: &str) -> io::Result<()> {
        if self.written >= MAX_BYTES {
            return Ok(());
        }
        let entry = &entry[..entry.floor_char_boundary(MAX_ENTRY_BYTES)];
        self.written += entry.len() + 1;
        let limit_notice =
            if self.written >= MAX_BYTES { "Nothing more is logged in this launch.\n" } else { "" };
        let file = self.file.take().map_or_else(|| self.open(), Ok)?;
        self.file.insert(file).write_all(format!("{entry}\n{limit_notice}").as_bytes())
    }

    fn open(&self) -> io::Result<File> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if self.path.metadata().is_ok_and(|old| old.len() >= MAX_BYTES as u64) {
            let real = crate::atomic_file::follow_links(&self.path)?;
            fs::rename(&real, real.with_extension("old.log"))?;
        }
        let mut file = File::options().create(true).append(true).open(&self.path)?;
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
        writeln!(file, "--- Hotfoot {version} on {system}, at Unix time {seconds}").map(|()| file)
    }
}

#[test]
fn a_log_is_bounded_within_a_launch_and_across_launches() {
    let folder = tempfile::tempdir().unwrap();
    for launch in 0..4 {
        let mut log = Log::new(folder.path().join("errors.log"));
        (0..100).for_each(|_| log.write(&format!("launch {launch} {}", "é".repeat(MAX_BYTES))).unwrap());
    }
    for (name, launch) in [("errors.log", "launch 3"), ("errors.old.log", "launch 2")] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(text.len() < MAX_BYTES + 2 * MAX_ENTRY_BYTES && text.contains(launch));
        assert!(text.ends_with("Nothing more is logged in this launch.\n"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
