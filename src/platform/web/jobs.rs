//! Work that is run from yield to yield, in whatever time a frame can spare.

use futures_lite::future::{BoxedLocal, block_on, poll_once};

use super::Instant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JobMode {
    /// There are none here, so this too is slices.
    Threads,
    #[default]
    Slices,
}

/// Dropping it cancels the work. It must not be asked again once it has given its answer.
pub struct Job<T>(BoxedLocal<T>);

pub fn core_count() -> usize {
    1
}

pub fn spawn<T>(_: JobMode, work: impl Future<Output = T> + 'static) -> Job<T> {
    Job(Box::pin(work))
}

pub fn spawn_with<T, F: Future<Output = T> + 'static>(
    mode: JobMode,
    make_work: impl FnOnce() -> F,
) -> Job<T> {
    spawn(mode, make_work())
}

impl<T> Job<T> {
    pub fn poll(&mut self, slice_end: Instant) -> Option<T> {
        self.wait(slice_end)
    }

    pub fn wait(&mut self, deadline: Instant) -> Option<T> {
        loop {
            let done = block_on(poll_once(&mut self.0));
            if done.is_some() || Instant::now() >= deadline {
                return done;
            }
        }
    }

    pub fn join(self) -> T {
        block_on(self.0)
    }
}
