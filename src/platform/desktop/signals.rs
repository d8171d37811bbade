//! Ctrl-C, `kill` and a closed terminal, as a request to stop once the work in hand is safe.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Weak};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

const POLL: Duration = Duration::from_millis(100);

/// While this lives, a signal to stop is only noted. A second does no more than the first, since `timeout` and
/// a closing terminal both send two. There is one of these at a time.
pub struct StopSignals {
    /// For the thread that waits out the patience.
    _alive: Arc<()>,
}

/// Handlers cannot be taken back, so they are installed once and then switched.
struct Handlers {
    /// The number of the signal, or 0.
    received: Arc<AtomicUsize>,
    are_fatal: Arc<AtomicBool>,
}

static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let handlers = Handlers { received: Arc::default(), are_fatal: Arc::new(AtomicBool::new(true)) };
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up_signal()) {
        // A signal that cannot be caught goes on ending the program at once.
        let _ = flag::register_conditional_default(signal, Arc::clone(&handlers.are_fatal))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&handlers.received), signal as usize));
    }
    handlers
});

impl StopSignals {
    /// A program that has not let go of this within `patience` of a signal is ended anyway.
    pub fn catch(patience: Duration) -> Self {
        HANDLERS.received.store(0, Ordering::SeqCst);
        HANDLERS.are_fatal.store(false, Ordering::SeqCst);
        let alive = Arc::new(());
        let watched = Arc::downgrade(&alive);
        let _ = thread::Builder::new().spawn(move || end_if_stuck(&watched, patience));
        Self { _alive: alive }
    }

    pub fn was_received(&self) -> bool {
        received().is_some()
    }

    /// Ends the program as the signal would have, if there was one, so that a shell's loop stops too.
    pub fn obey(self) {
        drop(self);
        if let Some(signal) = received() {
            let _ = emulate_default_handler(signal);
        }
    }
}

impl Drop for StopSignals {
    fn drop(&mut self) {
        HANDLERS.are_fatal.store(true, Ordering::SeqCst);
    }
}

/// Holds a signal back until a short piece of writing is done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let signals = StopSignals::catch(Duration::from_secs(5));
    let result = work();
    signals.obey();
    result
}

fn received() -> Option<c_int> {
    Some(HANDLERS.received.load(Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
}

fn end_if_stuck(alive: &Weak<()>, patience: Duration) {
    while alive.strong_count() > 0 {
        if let Some(signal) = received() {
            thread::sleep(patience);
            if alive.strong_count() > 0 {
                let _ = emulate_default_handler(signal);
            }
        }
        thread::sleep(POLL);
    }
}

/// `None` under `nohup`, whose point is that the program lives on.
#[cfg(unix)]
fn hang_up_signal() -> Option<c_int> {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::SIGHUP;

    // Only Linux says which signals are ignored. Elsewhere, `nohup` shows in that it leaves no terminal.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_ignored = mask.map_or_else(|| !io::stderr().is_terminal(), |mask| mask & (1 << (SIGHUP - 1)) != 0);
    (!is_ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up_signal() -> Option<c_int> {
    None
}
