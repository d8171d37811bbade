//! A bar for work that turns out to be long. It shows only on a terminal, and leaves nothing behind.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::platform::Instant;

const DELAY: Duration = Duration::from_millis(500);

pub struct LazyProgressBar {
    /// `None` if it is never to show.
    began: Option<Instant>,
    bar: Option<ProgressBar>,
    total: u64,
    done: u64,
    noun: &'static str,
}

impl LazyProgressBar {
    pub fn new(total: u64, noun: &'static str, is_wanted: bool) -> Self {
        let began = (is_wanted && io::stderr().is_terminal()).then(Instant::now);
        Self { began, bar: None, total, done: 0, noun }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        } else if self.began.is_some_and(|began| began.elapsed() > DELAY) {
            let style =
                ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
            let bar = ProgressBar::new(self.total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let bar =
                bar.with_message(self.noun).with_position(self.done).with_finish(ProgressFinish::AndClear);
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }
}
