//! Keeps `--record` in step with the run, and says where a run diverges from `--inputs`.

use std::io;

use super::GameRunner;
use crate::content::Content;
use crate::geometry::TICKS_PER_SECOND;
use crate::physics::Input;
use crate::timeline::{NonInputChange, RecordingHeader, TickChecksum};

#[derive(Default)]
pub(super) struct RecordingState {
    /// Until the recording has been started with it.
    header: Option<RecordingHeader>,
    /// The revision of the history that the recording is of.
    revision: usize,
    has_warned: bool,
    /// The ticks that have been compared with the input file, and the first that differed.
    compared_ticks: u64,
    diverged_at: Option<u64>,
}

impl GameRunner {
    /// The tick at which the run first differed from the recording that it replays.
    pub fn diverged_at(&self) -> Option<u64> {
        self.recording.diverged_at
    }

    pub(super) fn begin_recording(&mut self, content: &Content) {
        let header = RecordingHeader::new(content, self.options.seed, &self.options.demands.overrides);
        for warning in self.options.inputs.replay_warnings(&header) {
            self.notify(&warning);
        }
        self.recording = RecordingState { header: Some(header), ..RecordingState::default() };
    }

    /// Brings the recording up to date with the history. `latest` is the keys of a tick that has just been
    /// done.
    pub(super) fn update_recording(&mut self, latest: Option<Input>) -> io::Result<()> {
        let Some(recorder) = &mut self.options.recorder else { return Ok(()) };
        let Some(timeline) = &self.timeline else { return Ok(()) };
        if let Some(header) = self.recording.header.take() {
            recorder.begin(header)?;
        }
        let revision = std::mem::replace(&mut self.recording.revision, timeline.revision());
        if let Some(tick) = timeline.rewritten_since(revision).filter(|&tick| tick < recorder.ticks()) {
            recorder.cut(tick)?;
        }
        let (world, change) = (timeline.world(), timeline.first_change());
        while let Some(record) = timeline.history().and_then(|history| history.record(recorder.ticks() + 1)) {
            recorder.record((record.input, record.checksum), change)?;
        }
        if let Some(input) = latest
            && recorder.ticks() + 1 == world.now()
        {
            recorder.record((input, TickChecksum::of(world)), change)?;
        }
        if let Some(NonInputChange { what, after }) = change
            && !self.recording.has_warned
        {
            self.recording.has_warned = true;
            let text =
                format!("a recording holds only keys, not {what}; it replays exactly up to tick {after}");
            self.notify(&text);
        }
        Ok(())
    }

    /// Call after each tick.
    pub(super) fn compare_with_recording(&mut self) {
        let (Some(timeline), inputs) = (&self.timeline, &self.options.inputs) else { return };
        let (world, state) = (timeline.world(), &mut self.recording);
        let tick = world.now();
        let is_next = tick == state.compared_ticks + 1 && state.diverged_at.is_none();
        let (true, Some(recorded)) = (is_next, inputs.checksum_at(tick)) else { return };
        state.compared_ticks = tick;
        if let Some(difference) = recorded.difference(TickChecksum::of(world)) {
            state.diverged_at = Some(tick);

            let when = format!("tick {tick} ({:.2} s)", tick as f32 / TICKS_PER_SECOND);
            self.notify(&format!("the run diverged from the recording at {when}: {difference}"));
        } else if inputs.checksum_at(tick + 1).is_none() {
            self.notify(&format!("the run matched the recording to its end, tick {tick}"));
        }
    }
}
