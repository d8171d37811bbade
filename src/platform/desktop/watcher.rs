//! The system's reports of changes in folders.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

pub struct FolderWatcher {
    /// `None` where the system refuses one.
    watcher: Option<RecommendedWatcher>,
    changes: Receiver<Instant>,
}

impl FolderWatcher {
    /// Notices writes to the paths for which `matters` is true.
    pub fn new(matters: fn(&Path) -> bool) -> Self {
        let (sender, changes) = channel();
        let is_change = move |event: Event| {
            !event.kind.is_access() && (event.need_rescan() || event.paths.iter().any(|path| matters(path)))
        };
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.map_or(true, is_change) {
                let _ = sender.send(Instant::now());
            }
        });
        Self { watcher: watcher.ok(), changes }
    }

    /// Does nothing if the folder is not there.
    pub fn watch(&mut self, folder: &Path, recursive: bool) {
        if let Some(watcher) = &mut self.watcher {
            let mode = if recursive { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            let _ = watcher.watch(folder, mode);
        }
    }

    /// The time of the latest change since the last call.
    pub fn take_last_change(&mut self) -> Option<Instant> {
        self.changes.try_iter().last()
    }
}
