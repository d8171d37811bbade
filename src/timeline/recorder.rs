//! Writes an input file as the game is played, so that a crash keeps it.

use std::io;
use std::path::Path;

use super::{NonInputChange, RecordingHeader, TickChecksum, keys_line};
use crate::physics::Input;
use crate::platform::OutputFile;

const CHECKSUMS_PER_LINE: usize = 25;

pub struct InputRecorder {
    file: OutputFile,
    header: RecordingHeader,
    text: RecordingTextBuilder,
}

#[derive(Default)]
struct RecordingTextBuilder {
    ticks: Vec<(Input, TickChecksum)>,
    change: Option<NonInputChange>,
    /// The lines that are final. After them come a line of checksums and a line of keys that still grow.
    finished: String,
    /// The ticks before those two lines.
    checksums_from: usize,
    keys_from: usize,
}

impl InputRecorder {
    /// What the file holds is kept until [`begin`](Self::begin), since the game may never start.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { file: OutputFile::open(path)?, header: Default::default(), text: Default::default() })
    }

    /// Starts the file afresh.
    pub fn begin(&mut self, header: RecordingHeader) -> io::Result<()> {
        self.header = header;
        self.cut(0)
    }

    pub fn ticks(&self) -> u64 {
        self.text.ticks.len() as u64
    }

    /// Adds a tick. `change` is the first that the run has had, if any.
    pub fn record(&mut self, tick: (Input, TickChecksum), change: Option<NonInputChange>) -> io::Result<()> {
        let written = self.text.finished.len();
        self.text.push(tick, change);
        self.file.write_at(written as u64, self.text.after(written).as_bytes())
    }

    /// Forgets all but this many ticks.
    pub fn cut(&mut self, ticks: u64) -> io::Result<()> {
        let old = std::mem::take(&mut self.text);
        self.text.finished = self.header.to_string();
        for tick in old.ticks.into_iter().take(ticks as usize) {
            self.text.push(tick, old.change);
        }
        let text = self.text.after(0);
        self.file.write_at(0, text.as_bytes())?;
        self.file.truncate(text.len() as u64)
    }
}

impl RecordingTextBuilder {
    fn push(&mut self, tick: (Input, TickChecksum), change: Option<NonInputChange>) {
        let done = self.ticks.len();
        if done - self.checksums_from == CHECKSUMS_PER_LINE {
            self.finished.push_str(&self.checksums_line());
            self.checksums_from = done;
        }
        let is_full = done - self.keys_from == u32::MAX as usize;
        if is_full || self.ticks.last().is_some_and(|last| last.0 != tick.0) {
            self.finished.push_str(&self.keys_line());
            self.keys_from = done;
        }
        if let Some(NonInputChange { after, what }) = change.filter(|change| change.after == done as u64) {
            self.finished.push_str(&format!("# changed {after}: {what}\n"));
            self.change = change;
        }
        self.ticks.push(tick);
    }

    /// The file's text from a byte of the finished lines on.
    fn after(&self, byte: usize) -> String {
        let growing = if self.ticks.is_empty() { "" } else { &(self.checksums_line() + &*self.keys_line()) };
        [&self.finished[byte..], growing].concat()
    }

    fn checksums_line(&self) -> String {
        let checksums = self.ticks[self.checksums_from..].iter().map(|(_, checksum)| checksum.to_string());
        format!("# checks {}: {}\n", self.checksums_from + 1, String::from_iter(checksums))
    }

    fn keys_line(&self) -> String {
        keys_line(self.ticks[self.keys_from].0, (self.ticks.len() - self.keys_from) as u32)
    }
}
