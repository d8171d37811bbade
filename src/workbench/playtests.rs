//! Playtests of the player's room, as it is saved and as it was before the last save.

use std::collections::BTreeMap;
use std::time::Duration;

use super::lookup::player_room;
use crate::content::GameSources;
use crate::diagnostic::Problem;
use crate::platform::{self, Instant, JobMode};
use crate::playtest::{BotStyle, PlaytestJob, PlaytestedGame, RunId, RunPlan, StyleSummary};
use crate::runner::GameRunner;

/// Without threads, this much of each frame goes to the runs.
const SLICE: Duration = Duration::from_millis(4);

/// One room's runs in each style, or else why it cannot be played.
pub type RoomPlaytest = Result<[StyleSummary; BotStyle::USUAL.len()], Vec<Problem>>;

struct SavedVersion {
    revision: u64,
    sources: GameSources,
    has_errors: bool,
    rooms: BTreeMap<String, RoomPlaytest>,
}

struct Running {
    revision: u64,
    room: String,
    job: PlaytestJob,
}

pub struct RoomPlaytests {
    runs: u64,
    /// Saves leave `before` as it is.
    pub keeps_before: bool,
    now: Option<SavedVersion>,
    before: Option<SavedVersion>,
    running: Option<Running>,
}

impl Default for RoomPlaytests {
    fn default() -> Self {
        Self { runs: Self::RUN_COUNTS[1], keeps_before: false, now: None, before: None, running: None }
    }
}

impl RoomPlaytests {
    pub const RUN_COUNTS: [u64; 3] = [10, 40, 200];

    /// Call on every frame, so that no save is missed. It starts nothing.
    pub fn note_saves(&mut self, runner: &GameRunner) {
        let revision = runner.saved_revision();
        if self.now.as_ref().is_some_and(|now| now.revision == revision) {
            return;
        }
        let (sources, has_errors) = (runner.saved_sources().clone(), runner.has_saved_errors());
        let last = self.now.replace(SavedVersion { revision, sources, has_errors, rooms: BTreeMap::new() });
        if last.as_ref().is_some_and(|last| !last.has_errors) && !(self.keeps_before && self.before.is_some())
        {
            self.before = last;
        }
    }

    /// Plays whichever version of the player's room has no results yet, the present one first.
    pub fn update(&mut self, runner: &GameRunner) {
        self.note_saves(runner);
        let Some(room) = runner.world().map(|world| &*player_room(world).name) else { return };
        let lacks_results = |version: &&mut SavedVersion| {
            version.sources.rooms.contains_key(room) && !version.rooms.contains_key(room)
        };
        let Some(version) = self.now.iter_mut().chain(&mut self.before).find(lacks_results) else {
            self.running = None;
            return;
        };
        self.running.take_if(|running| running.revision != version.revision || running.room != room);
        let id = |style| RunId { game: 0, room: room.to_owned(), style };
        let (mode, options) = (runner.options().jobs, &runner.options().demands);
        let running = self.running.get_or_insert_with(|| {
            let games = vec![PlaytestedGame::new(&version.sources, options)];
            let plan = RunPlan { games, ids: BotStyle::USUAL.map(id).into(), seeds: 0..self.runs };
            // One core is the window's.
            let jobs = if mode == JobMode::Threads { platform::core_count() - 1 } else { 1 };
            Running {
                revision: version.revision,
                room: room.to_owned(),
                job: PlaytestJob::start(plan, mode, jobs),
            }
        });
        let deadline = Instant::now() + if mode == JobMode::Slices { SLICE } else { Duration::ZERO };
        if let Some(mut playtest) = running.job.wait(deadline, |_, _| {}) {
            let results = match playtest.failures.pop_first() {
                Some((_, problems)) => Err(problems),
                None => {
                    Ok(BotStyle::USUAL.map(|style| playtest.summaries.remove(&id(style)).unwrap_or_default()))
                }
            };
            version.rooms.insert(room.to_owned(), results);
            self.running = None;
        }
    }

    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// In each style. Both versions are played again.
    pub fn set_runs(&mut self, runs: u64) {
        (self.runs, self.running) = (runs, None);
        for version in self.now.iter_mut().chain(&mut self.before) {
            version.rooms.clear();
        }
    }

    pub fn now(&self, room: &str) -> Option<&RoomPlaytest> {
        self.now.as_ref()?.rooms.get(room)
    }

    pub fn before(&self, room: &str) -> Option<&RoomPlaytest> {
        self.before.as_ref()?.rooms.get(room)
    }

    /// The share of the runs under way that are done.
    pub fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.job.done as f32 / running.job.total as f32)
    }
}
