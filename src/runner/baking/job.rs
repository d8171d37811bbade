//! One graph's bake as a job, with its dearest pass shared among several threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_lite::future::yield_now;

use crate::nav::{BakeInput, NavGraph};
use crate::platform::{self, Instant, Job, JobMode};

/// How long a cancelled bake may go on waiting for its other threads.
const JOIN_INTERVAL: Duration = Duration::from_millis(2);

pub struct BakeJob {
    pub job: Job<NavGraph>,
    /// The bits of a share.
    progress: Arc<AtomicU32>,
}

impl BakeJob {
    pub fn start(input: BakeInput, earlier: Option<NavGraph>, mode: JobMode, threads: usize) -> Self {
        let progress = Arc::<AtomicU32>::default();
        let shared = Arc::clone(&progress);
        let work = move || async move {
            let report = |share: f32| shared.store(share.to_bits(), Ordering::Relaxed);
            // Roughly where the time goes.
            let (surfaces, air) = if input.agent.gait.flies { (0.7, 0.05) } else { (0.15, 0.8) };
            let baker = input.bake_surfaces(earlier, |share| report(surfaces * share)).await;
            let spawn = |part| platform::spawn(mode, baker.air_link_task(part, threads).run(|_| {}));
            let others: Vec<_> = (1..threads).map(spawn).collect();
            let own = baker.air_link_task(0, threads);
            let mut parts = vec![own.run(|share| report(surfaces + air * share)).await];
            for mut other in others {
                loop {
                    if let Some(part) = other.wait(Instant::now() + JOIN_INTERVAL) {
                        parts.push(part);
                        break;
                    }
                    yield_now().await;
                }
            }
            let graph = baker.finish(parts).await.graph;
            graph.with_tables().await
        };
        Self { job: platform::spawn_with(mode, work), progress }
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }
}
