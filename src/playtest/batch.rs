//! Many runs, shared among jobs. A run depends only on its game, room, style and seed, so the results are the
//! same for any number of jobs.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use futures_lite::future::yield_now;

use super::bot::BotStyle;
use super::moves::MoveCache;
use super::record::RunRecord;
use super::run::play_room;
use super::summary::StyleSummary;
use crate::content::{self, Content, GameSources, LoadOptions, SourceTexts};
use crate::diagnostic::Problem;
use crate::platform::{self, Instant, Job, JobMode};

/// Routes are kept for this many runs of each room and style, which is enough for a heat map.
const KEPT_ROUTES: u64 = 200;

/// A game as any thread can load it.
#[derive(Clone)]
pub struct PlaytestedGame {
    texts: Arc<SourceTexts>,
    options: LoadOptions,
}

impl PlaytestedGame {
    pub fn new(sources: &GameSources, options: &LoadOptions) -> Self {
        Self { texts: Arc::new(SourceTexts::of(sources)), options: options.clone() }
    }
}

/// One room of one game, in one style.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunId {
    /// Its index among the plan's games.
    pub game: usize,
    pub room: String,
    pub style: BotStyle,
}

pub struct RunPlan {
    pub games: Vec<PlaytestedGame>,
    /// Those of one game and room should be together.
    pub ids: Vec<RunId>,
    pub seeds: Range<u64>,
}

impl RunPlan {
    fn runs_of_each(&self) -> usize {
        (self.seeds.end - self.seeds.start) as usize
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Playtest {
    pub summaries: BTreeMap<RunId, StyleSummary>,
    /// The errors of each game and room that could not be played.
    pub failures: BTreeMap<(usize, String), Vec<Problem>>,
}

type RunResult = (RunId, Result<RunRecord, Vec<Problem>>);

/// Dropping it stops the runs.
pub struct PlaytestJob {
    workers: Vec<Job<()>>,
    results: Receiver<RunResult>,
    playtest: Playtest,
    first_seed: u64,
    pub done: usize,
    pub total: usize,
}

impl PlaytestJob {
    pub fn start(plan: RunPlan, mode: JobMode, jobs: usize) -> Self {
        let (total, first_seed) = (plan.ids.len() * plan.runs_of_each(), plan.seeds.start);
        let (plan, next, (sender, results)) = (Arc::new(plan), Arc::new(AtomicUsize::new(0)), channel());
        let start_worker = |_| {
            let (plan, next, sender) = (Arc::clone(&plan), Arc::clone(&next), sender.clone());
            platform::spawn_with(mode, move || work(plan, next, sender))
        };
        let workers = (0..jobs.clamp(1, total.max(1))).map(start_worker).collect();
        Self { workers, results, playtest: Playtest::default(), first_seed, done: 0, total }
    }

    /// The results, if all are in by `deadline`. `on_run` is shown each run as it comes in, with its keys.
    pub fn wait(
        &mut self,
        deadline: Instant,
        mut on_run: impl FnMut(&RunId, &RunRecord),
    ) -> Option<Playtest> {
        self.workers.retain_mut(|worker| worker.wait(deadline).is_none());
        for (id, result) in self.results.try_iter() {
            self.done += 1;
            match result {
                Ok(mut run) => {
                    on_run(&id, &run);
                    run.keys = Vec::new();
                    if run.seed - self.first_seed >= KEPT_ROUTES {
                        run.route = Vec::new();
                    }
                    self.playtest.summaries.entry(id).or_default().runs.push(run);
                }
                Err(problems) => _ = self.playtest.failures.insert((id.game, id.room), problems),
            }
        }
        if !self.workers.is_empty() {
            return None;
        }
        for summary in self.playtest.summaries.values_mut() {
            summary.runs.sort_by_key(|run| run.seed);
        }
        Some(std::mem::take(&mut self.playtest))
    }
}

/// A room that a worker has loaded, and the moves that it has found there.
struct LoadedRoom {
    of: (usize, String),
    content: Result<Rc<Content>, Vec<Problem>>,
    moves: MoveCache,
}

async fn work(plan: Arc<RunPlan>, next: Arc<AtomicUsize>, results: Sender<RunResult>) {
    let (mut sources, mut loaded) = (BTreeMap::new(), None::<LoadedRoom>);
    loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(id) = index.checked_div(plan.runs_of_each()).and_then(|index| plan.ids.get(index)) else {
            return;
        };
        let (game, of) = (&plan.games[id.game], (id.game, id.room.clone()));
        loaded.take_if(|room| room.of != of);
        let room = loaded.get_or_insert_with(|| {
            let sources = sources.entry(id.game).or_insert_with(|| game.texts.parse());
            LoadedRoom {
                of,
                content: content::load_from_room(sources, &id.room, &game.options).map(Rc::new),
                moves: MoveCache::default(),
            }
        });
        let seed = plan.seeds.start + (index % plan.runs_of_each()) as u64;
        let run = room.content.clone().map(|content| play_room(&content, id.style, seed, &mut room.moves));
        if results.send((id.clone(), run)).is_err() {
            return;
        }
        yield_now().await;
    }
}
