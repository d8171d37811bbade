//! Noticing saves. An event only ever means "look again": what counts is whether the contents differ once
//! the writing has stopped. A slow poll stands behind the watch, since watches die with their folders.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::ContentFolder;
use super::disk::key_of;
use crate::content::GameSources;

/// Writes closer together than this are one save.
const QUIET: Duration = Duration::from_millis(22);
/// Writing that never pauses is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A file is briefly empty or missing during many kinds of save.
const HOLD: Duration = Duration::from_secs(1);
/// A reload is worth holding a frame up by this much, rather than waiting for the next.
const SHORT_WAIT: Duration = Duration::from_millis(12);
const POLL: Duration = Duration::from_millis(500);

pub struct SaveWatcher {
    /// `None` where the system refuses one; the poll then does the work.
    watcher: Option<RecommendedWatcher>,
    stirs: Receiver<Instant>,
    /// The first and the last stir since the folder was read.
    stirred: Option<(Instant, Instant)>,
    next_poll: Instant,
    /// The files that are empty or gone, and since when the latest of them has been.
    held: Option<(BTreeSet<Rc<str>>, Instant)>,
    seen: GameSources,
}

impl SaveWatcher {
    /// `seen` is what the game was started from.
    pub fn new(folder: &ContentFolder, seen: GameSources) -> Self {
        let (stir, stirs) = channel();
        let on_event = move |event: notify::Result<notify::Event>| {
            // Reading is an event too, and a trace may be written beside the rooms on every tick.
            let matters = |event: notify::Event| {
                let ours = |path: &std::path::PathBuf| {
                    key_of(path).is_some() || (path.extension().is_none() && !path.is_file())
                };
                !matches!(event.kind, EventKind::Access(_))
                    && (event.need_rescan() || event.paths.iter().any(ours))
            };
            if event.map_or(true, matters) {
                let _ = stir.send(Instant::now());
            }
        };
        let watcher = notify::recommended_watcher(on_event).ok();
        let mut watch = Self { watcher, stirs, stirred: None, next_poll: Instant::now(), held: None, seen };
        watch.arm(folder);
        watch
    }

    /// The folder's contents, if a save has changed them.
    pub fn poll(&mut self, folder: &mut ContentFolder) -> Option<GameSources> {
        self.take_stirs();
        let now = Instant::now();
        let Some((first, last)) = self.stirred else {
            if now >= self.next_poll {
                self.next_poll = now + POLL;
                self.arm(folder);
                if folder.read() == self.seen {
                    self.held = None;
                } else {
                    self.stirred = Some((now, now));
                }
            }
            return None;
        };
        let patient = now < first + LONGEST_WAIT;
        let left = if patient { (last + QUIET).saturating_duration_since(now) } else { Duration::ZERO };
        if left > SHORT_WAIT {
            return None;
        }
        std::thread::sleep(left);
        let sources = folder.read();
        if self.take_stirs() && patient {
            return None;
        }
        self.stirred = None;
        if self.holds(&sources, now) || sources == self.seen {
            return None;
        }
        self.seen = sources.clone();
        Some(sources)
    }

    fn take_stirs(&mut self) -> bool {
        let last = self.stirs.try_iter().last();
        self.stirred =
            last.map(|last| (self.stirred.map_or(last, |(first, _)| first), last)).or(self.stirred);
        last.is_some()
    }

    /// Whether some file has gone or been emptied too recently to believe it.
    fn holds(&mut self, sources: &GameSources, now: Instant) -> bool {
        let (before, after) = (blanks(&self.seen), blanks(sources));
        let emptied = after.iter().filter(|&(name, &blank)| blank && before.get(name) != Some(&true));
        let unreadable = |name: &str| sources.unreadable.iter().any(|problem| problem.file == name);
        let gone = before.keys().filter(|name| !after.contains_key(*name) && !unreadable(name));
        let mut lacking: BTreeSet<Rc<str>> = emptied.map(|(name, _)| name).chain(gone).cloned().collect();
        lacking.extend(sources.built_in_assets.difference(&self.seen.built_in_assets).cloned());
        let since =
            self.held.take().filter(|(known, _)| lacking.is_subset(known)).map_or(now, |(_, since)| since);
        let holds = !lacking.is_empty() && now < since + HOLD;
        if holds {
            (self.held, self.next_poll) = (Some((lacking, since)), self.next_poll.min(since + HOLD));
        }
        holds
    }

    fn arm(&mut self, folder: &ContentFolder) {
        for (path, deep) in folder.watched_folders() {
            let mode = if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            // A folder that is not there yet is tried again at the next poll.
            let _ = self.watcher.as_mut().map(|watcher| watcher.watch(&path, mode));
        }
    }
}

/// Each file's name, and whether it is blank.
fn blanks(sources: &GameSources) -> BTreeMap<Rc<str>, bool> {
    let rooms = sources.rooms.values().chain(&sources.unused_rooms).map(|file| &file.source);
    sources
        .files
        .values()
        .chain(rooms)
        .chain(sources.projects.iter().flat_map(|project| project.files()))
        .map(|source| (source.name.clone(), source.text.trim().is_empty()))
        .collect()
}
