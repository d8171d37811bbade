//! Work that is done aside while the game runs.
//!
//! The work is a coroutine that yields often. On a thread, each yield is a chance to cancel it. Without one, it
//! is run from yield to yield in whatever time a frame can spare.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::Instant;

use futures_lite::future::{BoxedLocal, block_on, poll_once};

use super::STACK_BYTES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JobMode {
    /// A thread for each job, if the system gives one.
    #[default]
    Threads,
    Slices,
}

/// Dropping it cancels the work. It must not be asked again once it has given its answer.
pub struct Job<T>(JobState<T>);

enum JobState<T> {
    /// The thread goes on for as long as the sender lives.
    Thread {
        answer: Receiver<T>,
        _sender: Sender<WorkMaker<T>>,
    },
    Slices(BoxedLocal<T>),
}

type WorkMaker<T> = Box<dyn FnOnce() -> BoxedLocal<T> + Send>;

pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub fn spawn<T: Send + 'static>(mode: JobMode, work: impl Future<Output = T> + Send + 'static) -> Job<T> {
    spawn_with(mode, || work)
}

/// The same for work that cannot move between threads, and so is made where it will run.
pub fn spawn_with<T: Send + 'static, F: Future<Output = T> + 'static>(
    mode: JobMode,
    make_work: impl FnOnce() -> F + Send + 'static,
) -> Job<T> {
    let ((sender, received), (answerer, answer)) = (channel::<WorkMaker<T>>(), channel());
    let run = move || {
        let Ok(mut work) = received.recv().map(|make_work| make_work()) else { return };
        while matches!(received.try_recv(), Err(TryRecvError::Empty)) {
            if let Some(done) = block_on(poll_once(&mut work)) {
                let _ = answerer.send(done);
                return;
            }
        }
    };
    if mode == JobMode::Slices || spawn_thread(run).is_err() {
        return Job(JobState::Slices(Box::pin(make_work())));
    }
    sender.send(Box::new(|| Box::pin(make_work()))).expect("the thread waits for its work");
    Job(JobState::Thread { answer, _sender: sender })
}

/// For work that waits, and so cannot be a job. It has the stack that scripts need.
pub fn spawn_thread(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map(drop)
}

impl<T> Job<T> {
    /// The answer, if there is one yet. A job without a thread is run until `slice_end`.
    pub fn poll(&mut self, slice_end: Instant) -> Option<T> {
        self.wait(if matches!(self.0, JobState::Slices(_)) { slice_end } else { Instant::now() })
    }

    /// The answer, if there is one by `deadline`.
    pub fn wait(&mut self, deadline: Instant) -> Option<T> {
        match &mut self.0 {
            JobState::Thread { answer, .. } => {
                // Even a wait of no time gives up the processor.
                let left = deadline.saturating_duration_since(Instant::now());
                if !left.is_zero()
                    && let Ok(done) = answer.recv_timeout(left)
                {
                    return Some(done);
                }
                match answer.try_recv() {
                    Ok(done) => Some(done),
                    Err(TryRecvError::Empty) => None,
                    Err(TryRecvError::Disconnected) => panic!("a job has panicked"),
                }
            }
            JobState::Slices(work) => loop {
                let done = block_on(poll_once(&mut *work));
                if done.is_some() || Instant::now() >= deadline {
                    return done;
                }
            },
        }
    }

    pub fn join(self) -> T {
        match self.0 {
            JobState::Thread { answer, _sender } => answer.recv().expect("a job has panicked"),
            JobState::Slices(work) => block_on(work),
        }
    }
}
