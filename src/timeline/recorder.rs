//! Writes an input file as the game is played, so that a crash keeps it.

use std::fmt::Write as _;
use std::io;
use std::path::Path;

use super::{ManualChange, RecordingHeader, TickChecksum};
use crate::physics::Input;
use crate::platform::OutputFile;

const CHECKSUMS_PER_LINE: usize = 25;

pub struct InputRecorder {
    file: OutputFile,
    header: RecordingHeader,
    ticks: Vec<(Input, TickChecksum)>,
    change: Option<ManualChange>,
    /// The bytes that are final. After them come a line of checksums and a line of keys that are still growing.
    final_bytes: u64,
    /// The ticks before those two lines.
    checksums_from: usize,
    keys_from: usize,
}

impl InputRecorder {
    /// What the file holds is kept until [`begin`](Self::begin), since the game may never start.
    pub fn create(path: &Path) -> io::Result<Self> {
        let (header, ticks, change, final_bytes, checksums_from, keys_from) = Default::default();
        Ok(Self {
            file: OutputFile::open(path)?,
            header,
            ticks,
            change,
            final_bytes,
            checksums_from,
            keys_from,
        })
    }

    /// Starts the file afresh.
    pub fn begin(&mut self, header: RecordingHeader) -> io::Result<()> {
        self.header = header;
        self.cut(0)
    }

    pub fn ticks(&self) -> u64 {
        self.ticks.len() as u64
    }

    /// Adds a tick. `change` is the first that the run has had, if any.
    pub fn record(
        &mut self,
        input: Input,
        checksum: TickChecksum,
        change: Option<ManualChange>,
    ) -> io::Result<()> {
        let mut text = String::new();
        self.push_tick(input, checksum, change, &mut text);
        self.write(text).map(drop)
    }

    /// Forgets all but this many ticks.
    pub fn cut(&mut self, ticks: u64) -> io::Result<()> {
        let (kept, change) = (std::mem::take(&mut self.ticks), self.change.take());
        (self.final_bytes, self.checksums_from, self.keys_from) = (0, 0, 0);
        let mut text = self.header.to_string();
        for (input, checksum) in kept.into_iter().take(ticks as usize) {
            self.push_tick(input, checksum, change, &mut text);
        }
        let length = self.write(text)?;
        self.file.truncate(length)
    }

    /// Takes a tick, and adds to `text` the lines that it brings to an end.
    fn push_tick(
        &mut self,
        input: Input,
        checksum: TickChecksum,
        change: Option<ManualChange>,
        text: &mut String,
    ) {
        let done = self.ticks.len();
        if done - self.checksums_from == CHECKSUMS_PER_LINE {
            self.write_checksums(text);
            self.checksums_from = done;
        }
        let is_full = done - self.keys_from == u32::MAX as usize;
        if is_full || self.ticks.last().is_some_and(|&(keys, _)| keys != input) {
            self.write_keys(text);
            self.keys_from = done;
        }
        if let Some(ManualChange { after, what }) = change.filter(|change| change.after == done as u64) {
            let _ = writeln!(text, "# changed {after}: {what}");
            self.change = change;
        }
        self.ticks.push((input, checksum));
    }

    /// Writes final lines, and the growing ones after them. Returns where the file should end.
    fn write(&mut self, mut text: String) -> io::Result<u64> {
        let start = self.final_bytes;
        self.final_bytes += text.len() as u64;
        if !self.ticks.is_empty() {
            self.write_checksums(&mut text);
            self.write_keys(&mut text);
        }
        self.file.write_at(start, text.as_bytes())?;
        Ok(start + text.len() as u64)
    }

    fn write_checksums(&self, text: &mut String) {
        let checksums: String =
            self.ticks[self.checksums_from..].iter().map(|tick| tick.1.to_string()).collect();
        let _ = writeln!(text, "# checks {}: {checksums}", self.checksums_from + 1);
    }

    fn write_keys(&self, text: &mut String) {
        let keys: String =
            self.ticks[self.keys_from].0.keys().map(|key| format!(" {}", key.name())).collect();
        let _ = writeln!(text, "{}{keys}", self.ticks.len() - self.keys_from);
    }
}
