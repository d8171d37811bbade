//! Baking graphs aside, so that no tick has to.

mod job;
mod requests;

use std::time::Duration;

use job::BakeJob;
pub use requests::{BakePriority, BakeRequest, graphs_needed};

use crate::content::GraphCache;

use crate::platform::{self, Instant, JobMode};

/// Of each frame, where there are no threads.
const SLICE: Duration = Duration::from_millis(6);
/// Even with few cores, since a job that ends is followed by the next only a frame later.
const MIN_PARALLEL_JOBS: usize = 8;

pub struct BackgroundBaker {
    mode: JobMode,
    cores: usize,
    cache: GraphCache,
    /// The most urgent first.
    queue: Vec<QueuedBake>,
    /// Required graphs that have been finished since there were last none to wait for.
    finished: usize,
}

struct QueuedBake {
    request: BakeRequest,
    running: Option<BakeJob>,
}

impl BackgroundBaker {
    pub fn new(mode: JobMode, cache: GraphCache) -> Self {
        let cores = if mode == JobMode::Slices { 1 } else { platform::core_count() };
        Self { mode, cores, cache, queue: Vec::new(), finished: 0 }
    }

    /// Replaces the queue. A bake that is under way goes on if it is still asked for, and is cancelled if not.
    pub fn set_requests(&mut self, mut requests: Vec<BakeRequest>) {
        requests.sort_by_key(|request| request.priority);
        let mut old = std::mem::take(&mut self.queue);
        old.retain(|bake| bake.running.is_some());
        for request in requests {
            let is_same = |bake: &QueuedBake| bake.request.is_for_same_graph(&request);
            if self.cache.contains(&request.room, &request.input) || self.queue.iter().any(is_same) {
                continue;
            }
            let running = old.iter().position(is_same).and_then(|index| old.swap_remove(index).running);
            self.queue.push(QueuedBake { request, running });
        }
    }

    /// Starts jobs and collects their graphs. It waits for required ones until `deadline`.
    pub fn advance(&mut self, deadline: Instant) {
        let slice_end = deadline.max(Instant::now() + SLICE);
        let most = if self.mode == JobMode::Slices { 1 } else { self.cores.max(MIN_PARALLEL_JOBS) };
        loop {
            let required = self.required().count();
            let threads = if required == 0 { 1 } else { self.cores.div_ceil(required) };
            for QueuedBake { request, running } in self.queue.iter_mut().take(required.clamp(1, most)) {
                running.get_or_insert_with(|| {
                    let earlier = self.cache.earlier(&request.room, &request.input.agent);
                    BakeJob::start(request.input.clone(), earlier, self.mode, threads)
                });
            }
            let answer = |(index, bake): (usize, &mut QueuedBake)| {
                let job = &mut bake.running.as_mut()?.job;
                let waited = if index < required.min(1) { job.wait(deadline) } else { None };
                Some((index, waited.or_else(|| job.poll(slice_end))?))
            };
            let Some((index, graph)) = self.queue.iter_mut().enumerate().find_map(answer) else { break };
            self.cache.insert(&self.queue.remove(index).request.room, graph);
            if index < required {
                self.finished += 1;
            }
            if Instant::now() >= slice_end {
                break;
            }
        }
        if self.required().next().is_none() {
            self.finished = 0;
        }
        let evicted = self.cache.evict();
        if !evicted.is_empty() {
            // A cancelled job drops what it holds on its own thread.
            drop(platform::spawn(self.mode, async move { drop(evicted) }));
        }
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The share of the required graphs that is done; `None` if all are.
    pub fn progress(&self) -> Option<f32> {
        self.required().next()?;
        let running: f32 = self.required().flat_map(|bake| &bake.running).map(BakeJob::progress).sum();
        Some((self.finished as f32 + running) / (self.finished + self.required().count()) as f32)
    }

    pub fn has(&self, priority: BakePriority) -> bool {
        self.queue.iter().any(|bake| bake.request.priority == priority)
    }

    fn required(&self) -> impl Iterator<Item = &QueuedBake> {
        self.queue.iter().take_while(|bake| bake.request.priority < BakePriority::Soon)
    }
}
