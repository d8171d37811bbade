//! The page's reports of changes to its files.

use std::path::Path;
use std::time::Duration;

use super::{Instant, host};

/// A write here is whole at once, so it is dated far enough back that nothing waits for more of it.
const BACKDATING: Duration = Duration::from_millis(100);

pub struct FolderWatcher {
    writes_seen: u64,
}

fn count_writes() -> u64 {
    host::call("countWrites", [(); 0]).unwrap_or_default()
}

impl FolderWatcher {
    pub fn new(_: fn(&Path) -> bool) -> Self {
        Self { writes_seen: count_writes() }
    }

    /// Every folder is watched from the start.
    pub fn watch(&mut self, _: &Path, _: bool) {}

    pub fn take_last_change(&mut self) -> Option<Instant> {
        let before = std::mem::replace(&mut self.writes_seen, count_writes());
        (before != self.writes_seen).then(|| Instant::now() - BACKDATING)
    }
}
