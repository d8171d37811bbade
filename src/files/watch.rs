//! Noticing saves. An event only ever means "look again": what counts is whether the contents differ once
//! the writing has stopped. A slow poll backs the watch up, since watches die with their folders.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_lite::future::block_on;

use super::ContentFolder;
use super::media::is_media;
use super::read::key_of;
use super::scan::FolderScan;
use crate::content::GameSources;
use crate::diagnostic::SourceFile;
use crate::platform::{self, FolderWatcher, Instant, Job, JobMode};

/// Writes closer together than this are one save.
const QUIET: Duration = Duration::from_millis(22);
/// Writing that never pauses is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A file is briefly empty or missing during many kinds of save.
const HOLD: Duration = Duration::from_secs(1);
/// A reload is worth holding a frame up by this much, rather than waiting for the next.
const LONG_WAIT: Duration = Duration::from_millis(12);
/// The same in a large game, and for a scan.
const SHORT_WAIT: Duration = Duration::from_millis(5);
/// With more text than this in its rooms, a game's saves are read in one frame and loaded in the next.
const LARGE_GAME_BYTES: usize = 100_000;
const POLL: Duration = Duration::from_millis(500);
/// A large folder is polled less often, so that the rest is this many times as long as the scan.
const POLL_REST: u32 = 10;

pub struct FileEditWatcher {
    pub folder: ContentFolder,
    watcher: FolderWatcher,
    /// The times of the first and the last change since the folder was read.
    changes: Option<(Instant, Instant)>,
    next_poll: Instant,
    /// The files that are empty or gone, and since when the latest of them has been.
    held: Option<(BTreeSet<Rc<str>>, Instant)>,
    seen: GameSources,
    /// `seen` has been read, and not yet handed over.
    is_unsent: bool,
    jobs: JobMode,
    last_scan: Arc<FolderScan>,
    /// With the time at which it began. It is a poll unless there are `changes`.
    scanning: Option<(Job<FolderScan>, Instant)>,
}

impl FileEditWatcher {
    pub fn new(mut folder: ContentFolder, jobs: JobMode) -> Self {
        // Only the game's files and folders, since a trace may be written beside the rooms on every tick.
        let watcher = FolderWatcher::new(|path| {
            key_of(path).is_some()
                || is_media(path)
                || (path.extension().is_none() && !platform::is_file(path))
        });
        let last_scan = Arc::new(block_on(FolderScan::take(folder.scan_targets(), Arc::default(), false)));
        let (seen, next_poll) = (folder.read(), Instant::now());
        let mut edits = Self {
            folder,
            watcher,
            changes: None,
            next_poll,
            held: None,
            seen,
            is_unsent: false,
            jobs,
            last_scan,
            scanning: None,
        };
        edits.watch_folders();
        edits
    }

    /// As of the start, or of the last save that [`poll`](Self::poll) gave.
    pub fn sources(&self) -> &GameSources {
        &self.seen
    }

    /// The game has written or read this itself, so it is no news.
    pub fn note_on_disk(&mut self, source: &SourceFile) {
        self.seen.replace(source);
        self.scanning = None;
    }

    /// The folder's contents, if a save has changed them.
    pub fn poll(&mut self) -> Option<GameSources> {
        if std::mem::take(&mut self.is_unsent) {
            return Some(self.seen.clone());
        }
        let was_polling = self.changes.is_none();
        if self.take_changes() && (was_polling || self.may_wait()) {
            self.scanning = None;
        }
        let scan = match &mut self.scanning {
            Some((job, _)) => job.poll(Instant::now() + SHORT_WAIT)?,
            None => self.start_scan()?,
        };
        let (now, (_, began)) = (Instant::now(), self.scanning.take()?);
        self.last_scan = Arc::new(scan);
        if self.changes.is_none() {
            self.next_poll = now + POLL.max((now - began) * POLL_REST);
            if self.last_scan.differs {
                self.changes = Some((now, now));
            }
            return None;
        }
        let sources = self.folder.read_changed(Arc::clone(&self.last_scan));
        if self.take_changes() && self.may_wait() {
            return None;
        }
        self.changes = None;
        if self.should_hold(&sources, now) || sources == self.seen {
            return None;
        }
        self.seen = sources;
        self.is_unsent = self.is_large();
        if self.is_unsent { None } else { Some(self.seen.clone()) }
    }

    /// Starts one if it is time, and returns it if it is done at once.
    fn start_scan(&mut self) -> Option<FolderScan> {
        let now = Instant::now();
        if self.changes.is_none() && self.held.as_ref().is_some_and(|(_, since)| now >= *since + HOLD) {
            self.changes = Some((now, now));
        }
        match self.changes {
            None if now < self.next_poll => return None,
            None => self.watch_folders(),
            Some((_, last)) if self.may_wait() => {
                let wait = (last + QUIET).saturating_duration_since(now);
                if wait > if self.is_large() { SHORT_WAIT } else { LONG_WAIT } {
                    return None;
                }
                platform::sleep(wait);
            }
            Some(_) => {}
        }
        let work =
            FolderScan::take(self.folder.scan_targets(), Arc::clone(&self.last_scan), self.changes.is_some());
        let (job, began) = self.scanning.insert((platform::spawn(self.jobs, work), Instant::now()));
        if self.changes.is_some() { job.wait(*began + SHORT_WAIT) } else { None }
    }

    fn is_large(&self) -> bool {
        self.seen.rooms.values().map(|file| file.source.text.len()).sum::<usize>() > LARGE_GAME_BYTES
    }

    /// For the writing to stop.
    fn may_wait(&self) -> bool {
        self.changes.is_some_and(|(first, _)| first.elapsed() < LONGEST_WAIT)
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
        missing.extend(self.folder.media.lost_since(&self.seen.media));
        let since = match self.held.take() {
            Some((known, since)) if missing.is_subset(&known) => since,
            _ => now,
        };
        if !missing.is_empty() && now < since + HOLD {
            self.held = Some((missing, since));
        }
        self.held.is_some()
    }

    fn watch_folders(&mut self) {
        let targets = self.folder.scan_targets();
        // These come first, so that a folder that is among the others too ends up watched in depth.
        for path in targets.media.parent_folders() {
            self.watcher.watch(path, false);
        }
        for (path, depth) in targets.folders {
            self.watcher.watch(&path, depth > 0);
        }
        if let Some(root) = &self.folder.root {
            self.watcher.watch(root, false);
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
