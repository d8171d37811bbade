//! Writes an input file as the game is played, so that a crash keeps it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::inputs::FORMAT_VERSION;
use crate::diagnostic::printable;
use crate::physics::Input;

pub struct Recorder {
    file: File,
    /// The keys of the last line, its ticks, and where it starts. It is rewritten as it grows.
    last: Option<(Input, u32, u64)>,
}

impl Recorder {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::create(path)?, last: None })
    }

    pub fn begin(&mut self, seed: u64, level: &str, content: u64) -> io::Result<()> {
        let (version, level) = (env!("CARGO_PKG_VERSION"), printable(level));
        let header =
            format!("# version: {version}\n# seed: {seed}\n# level: {level}\n# content: {content:016x}");
        writeln!(self.file, "# gloam recording: {FORMAT_VERSION}\n{header}")
    }

    pub fn record(&mut self, input: Input) -> io::Result<()> {
        let (ticks, start) = match self.last {
            Some((keys, ticks, start)) if keys == input && ticks < u32::MAX => (ticks + 1, start),
            _ => (1, self.file.stream_position()?),
        };
        self.last = Some((input, ticks, start));
        let line = input.keys().fold(ticks.to_string(), |line, key| line + " " + key.name()) + "\n";
        self.file.seek(SeekFrom::Start(start))?;
        self.file.write_all(line.as_bytes())
    }
}
