//! A bar for work that turns out to be long. It shows only on a terminal, and leaves nothing behind.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct LazyProgressBar {
    bar: ProgressBar,
    is_waiting: bool,
}

impl LazyProgressBar {
    pub fn new(total: u64, noun: &'static str, is_wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} {msg}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        bar.set_style(style.expect("the template is valid"));
        Self { bar: bar.with_message(noun).with_finish(ProgressFinish::AndClear), is_waiting: is_wanted }
    }

    pub fn advance(&mut self) {
        self.bar.inc(1);
        if self.is_waiting && self.bar.elapsed() > DELAY {
            self.is_waiting = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}
