//! Noticing saves. An event only ever means "look again": what counts is whether the contents differ once
//! the writing has stopped. A slow poll backs the watch up, since watches die with their folders.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use super::ContentFolder;
use super::read::key_of;
use crate::content::GameSources;
use crate::platform::{self, FolderWatcher, Instant};

/// Writes closer together than this are one save.
const QUIET: Duration = Duration::from_millis(22);
/// Writing that never pauses is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A file is briefly empty or missing during many kinds of save.
const HOLD: Duration = Duration::from_secs(1);
/// A reload is worth holding a frame up by this much, rather than waiting for the next.
const SHORT_WAIT: Duration = Duration::from_millis(12);
const POLL: Duration = Duration::from_millis(500);

pub struct FileEditWatcher {
    pub folder: ContentFolder,
    watcher: FolderWatcher,
    /// The times of the first and the last change since the folder was read.
    changes: Option<(Instant, Instant)>,
    next_poll: Instant,
    /// The files that are empty or gone, and since when the latest of them has been.
    held: Option<(BTreeSet<Rc<str>>, Instant)>,
    seen: GameSources,
}

impl FileEditWatcher {
    /// `seen` is what the game was started from.
    pub fn new(folder: ContentFolder, seen: GameSources) -> Self {
        // Only the game's files and folders, since a trace may be written beside the rooms on every tick.
        let watcher = FolderWatcher::new(|path| {
            key_of(path).is_some() || (path.extension().is_none() && !platform::is_file(path))
        });
        let mut saves = Self { folder, watcher, changes: None, next_poll: Instant::now(), held: None, seen };
        saves.watch_folders();
        saves
    }

    /// The folder's contents, if a save has changed them.
    pub fn poll(&mut self) -> Option<GameSources> {
        self.take_changes();
        let now = Instant::now();
        let Some((first, last)) = self.changes else {
            if now >= self.next_poll {
                self.next_poll = now + POLL;
                self.watch_folders();
                if self.folder.read() == self.seen {
                    self.held = None;
                } else {
                    self.changes = Some((now, now));
                }
            }
            return None;
        };
        let may_wait = now < first + LONGEST_WAIT;
        let wait = if may_wait { (last + QUIET).saturating_duration_since(now) } else { Duration::ZERO };
        if wait > SHORT_WAIT {
            return None;
        }
        platform::sleep(wait);
        let sources = self.folder.read();
        if self.take_changes() && may_wait {
            return None;
        }
        self.changes = None;
        if self.should_hold(&sources, now) || sources == self.seen {
            return None;
        }
        self.seen = sources.clone();
        Some(sources)
    }

    /// Says whether there were any.
    fn take_changes(&mut self) -> bool {
        let Some(last) = self.watcher.take_last_change() else { return false };
        self.changes = Some((self.changes.map_or(last, |(first, _)| first), last));
        true
    }

    /// Whether some file has gone or been emptied too recently to believe it.
    fn should_hold(&mut self, sources: &GameSources, now: Instant) -> bool {
        let (before, after) = (blanks(&self.seen), blanks(sources));
        let emptied = after.iter().filter(|&(name, &blank)| blank && before.get(name) != Some(&true));
        let unreadable = |name: &str| sources.unreadable.iter().any(|problem| problem.file == name);
        let gone = before.keys().filter(|name| !after.contains_key(*name) && !unreadable(name));
        let mut missing: BTreeSet<Rc<str>> = emptied.map(|(name, _)| name).chain(gone).cloned().collect();
        missing.extend(sources.built_in_assets.difference(&self.seen.built_in_assets).cloned());
        let since = match self.held.take() {
            Some((known, since)) if missing.is_subset(&known) => since,
            _ => now,
        };
        if !missing.is_empty() && now < since + HOLD {
            self.held = Some((missing, since));
            self.next_poll = self.next_poll.min(since + HOLD);
        }
        self.held.is_some()
    }

    fn watch_folders(&mut self) {
        for (path, recursive) in self.folder.watched_folders() {
            self.watcher.watch(&path, recursive);
        }
    }
}

/// Each file's name, and whether it is blank.
fn blanks(sources: &GameSources) -> BTreeMap<Rc<str>, bool> {
    let rooms = sources.rooms.values().chain(&sources.unused_rooms).map(|file| &file.source);
    let projects = sources.projects.iter().flat_map(|project| project.files());
    let files = sources.files.values().chain(rooms).chain(projects);
    files.map(|source| (source.name.clone(), source.text.trim().is_empty())).collect()
}
