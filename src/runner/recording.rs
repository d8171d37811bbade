//! Keeps `--record` in step with the run, and says where a run parts from `--inputs`.

use std::io;

use super::Runner;
use crate::content::Content;
use crate::geometry::TICKS_PER_SECOND;
use crate::physics::Input;
use crate::timeline::{Check, Header};

#[derive(Default)]
pub(super) struct Bookmarks {
    /// Until the recording has been started with it.
    header: Option<Header>,
    /// The edition of the history that the recording is of.
    edition: usize,
    has_warned: bool,
    /// The ticks that have been compared with the input file, and the first that differed.
    audited: u64,
    diverged_at: Option<u64>,
}

impl Runner {
    /// The tick at which the run first differed from the recording that it replays.
    pub fn diverged_at(&self) -> Option<u64> {
        self.bookmarks.diverged_at
    }

    pub(super) fn begin_recording(&mut self, content: &Content) {
        let header = Header {
            version: Some(env!("CARGO_PKG_VERSION").into()),
            seed: Some(self.setup.seed),
            level: Some(content.room(Content::START).source.name.to_string()),
            room: Some(content.room(Content::START).name.to_string()),
            sets: self.setup.demands.overrides.iter().map(ToString::to_string).collect(),
            content: Some(content.fingerprint),
        };
        self.setup.inputs.caveats(&header).iter().for_each(|caveat| self.remark(caveat));
        self.bookmarks = Bookmarks { header: Some(header), ..Bookmarks::default() };
    }

    /// Makes the recording that of the present line. `latest` is the keys of a tick that has just been done.
    pub(super) fn transcribe(&mut self, latest: Option<Input>) -> io::Result<()> {
        let (Some(recorder), Some(timeline)) = (&mut self.setup.recorder, &self.timeline) else {
            return Ok(());
        };
        if let Some(header) = self.bookmarks.header.take() {
            recorder.begin(header)?;
        }
        let edition = std::mem::replace(&mut self.bookmarks.edition, timeline.edition());
        if let Some(tick) = timeline.rewritten_since(edition).filter(|&tick| tick < recorder.ticks()) {
            recorder.cut(tick)?;
        }
        let (world, change) = (timeline.world(), timeline.first_change());
        while let Some(beat) = timeline.history().and_then(|history| history.beat(recorder.ticks() + 1)) {
            recorder.record(beat.input, beat.check, change)?;
        }
        if let Some(input) = latest.filter(|_| recorder.ticks() + 1 == world.now()) {
            recorder.record(input, Check::of(world), change)?;
        }
        if let Some(change) = change.filter(|_| !self.bookmarks.has_warned) {
            self.bookmarks.has_warned = true;
            let (what, after) = (change.what, change.after);
            self.remark(&format!(
                "a recording holds only keys, not {what}; it replays exactly up to tick {after}"
            ));
        }
        Ok(())
    }

    /// Call after each tick.
    pub(super) fn audit(&mut self) {
        let (Some(timeline), inputs) = (&self.timeline, &self.setup.inputs) else { return };
        let (world, marks) = (timeline.world(), &mut self.bookmarks);
        let tick = world.now();
        let is_next = tick == marks.audited + 1 && marks.diverged_at.is_none();
        let Some(recorded) = inputs.check_at(tick).filter(|_| is_next) else { return };
        marks.audited = tick;
        if let Some(difference) = recorded.difference(Check::of(world)) {
            marks.diverged_at = Some(tick);
            let seconds = tick as f32 / TICKS_PER_SECOND;
            self.remark(&format!(
                "the run diverged from the recording at tick {tick} ({seconds:.2} s): {difference}"
            ));
        } else if inputs.check_at(tick + 1).is_none() {
            self.remark(&format!("the run matched the recording to its end, tick {tick}"));
        }
    }
}
