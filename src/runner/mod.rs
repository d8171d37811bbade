//! The one loop that `play`, `sim` and the tests share: reload, tick, trace.

mod baking;
mod profiler;
mod recording;
mod reloading;
mod sliders;
mod trace;
mod unsaved;

use std::io;
use std::path::Path;
use std::rc::Rc;

use baking::BackgroundBaker;
pub use profiler::TickTimesAndDecisions;
use recording::RecordingState;
use reloading::ReloadState;
pub use sliders::TuningSliders;
pub use trace::TraceWriter;
use unsaved::SourceLayers;

use crate::content::{Content, GameSources, LoadOptions};
use crate::diagnostic::{Problem, printable};
use crate::files::{ContentFolder, FileEditWatcher};
use crate::physics::Input;
use crate::platform::{self, JobMode};
use crate::timeline::{InputFile, InputRecorder, Timeline};
use crate::world::{Event, World, WorldCommand};

/// Everything about a run but its content.
#[derive(Default)]
pub struct RunOptions {
    pub demands: LoadOptions,
    pub seed: u64,
    /// Keys to press in place of the player's, for as long as they last.
    pub inputs: InputFile,
    pub trace: Option<TraceWriter>,
    pub recorder: Option<InputRecorder>,
    /// A further check of content that has loaded. An error from it refuses the content.
    pub validator: Option<ContentValidator>,
    /// Is given each loaded content just before it starts to run.
    pub on_swap: Option<ContentListener>,
    /// How a watched folder is read, and its graphs are baked, while the game runs.
    pub jobs: JobMode,
    /// Whether the run can be rewound.
    pub keeps_history: bool,
    /// Warnings that the user has been given already.
    pub told: Vec<Problem>,
    /// The game has been handed over, and its warnings are of no use to whoever plays it.
    pub hides_warnings: bool,
}

pub type ContentValidator = Box<dyn FnMut(&Content) -> Vec<Problem>>;

pub type ContentListener = Box<dyn FnMut(&Content)>;

#[derive(Default)]
pub struct GameRunner {
    options: RunOptions,
    /// `None` until there has been content without an error.
    timeline: Option<Timeline>,
    sources: SourceLayers,
    reloads: ReloadState,
    sliders: TuningSliders,
    /// Watches each tick, if there is one.
    pub probe: Option<TickTimesAndDecisions>,
    recording: RecordingState,
    /// Whether anything has been set up by hand since the game began.
    is_staged: bool,
    /// From the latest load, good or bad.
    problems: Vec<Problem>,
    /// Since the last good load.
    script_errors: Vec<Problem>,
    /// The latest thing said about a recording, until it is taken.
    notice: Option<String>,
    /// Since the last tick began, and of the last tick.
    pending: Vec<Event>,
    events: Vec<Event>,
}

impl GameRunner {
    /// Starts at once, unless the sources have an error. Problems go to the terminal as they are found.
    pub fn new(sources: &GameSources, options: RunOptions) -> Self {
        let mut runner = Self { problems: options.told.clone(), options, ..Self::default() };
        runner.reload(sources);
        runner
    }

    /// The same, but graphs are baked aside: a game with large rooms starts, and later takes new content, in
    /// a call of [`reload_edits`](Self::reload_edits).
    pub fn baking_aside(sources: &GameSources, options: RunOptions) -> Self {
        let mut runner = Self { problems: options.told.clone(), options, ..Self::default() };
        runner.reloads.baker = Some(BackgroundBaker::new(runner.options.jobs, sources.graphs.clone()));
        runner.reload(sources);
        runner
    }

    /// The same again, and it follows the folder's files.
    pub fn watching(folder: ContentFolder, options: RunOptions) -> Self {
        let watcher = FileEditWatcher::new(folder, options.jobs);
        let mut runner = Self::baking_aside(watcher.sources(), options);
        runner.reloads.watcher = Some(watcher);
        runner
    }

    pub fn world(&self) -> Option<&World> {
        self.timeline.as_ref().map(Timeline::world)
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    pub fn options(&self) -> &RunOptions {
        &self.options
    }

    /// The file of `--level`.
    pub fn level(&self) -> Option<&Path> {
        self.reloads.watcher.as_ref()?.folder.level.as_deref()
    }

    /// The folder on disk that it follows.
    pub fn root(&self) -> Option<&Path> {
        self.reloads.watcher.as_ref()?.folder.root.as_deref()
    }

    /// What is wrong now: the latest load's errors and warnings, then scripts' errors while running.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.script_errors)
    }

    pub fn errors(&self) -> Vec<Problem> {
        self.problems().filter(|problem| problem.is_error()).cloned().collect()
    }

    /// What happened in the last tick, and in the reloads and commands just before it.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the world is one that play alone has led to, and is as far on as it has been.
    pub fn is_worth_saving(&self) -> bool {
        !self.is_staged && self.timeline().is_some_and(|timeline| timeline.world().now() == timeline.end())
    }

    /// A new game, from the content that is running.
    pub fn restart(&mut self) {
        if let Some(timeline) = self.timeline.take() {
            self.begin(Rc::clone(timeline.content()));
        }
    }

    pub fn apply(&mut self, command: WorldCommand) {
        self.is_staged |= matches!(command, WorldCommand::Stage(_));
        if let Some(timeline) = &mut self.timeline {
            timeline.apply(command);
            self.pending.extend(timeline.take_events());
        }
    }

    /// One tick with these keys, unless the input file or a replay has keys for it. Does nothing until the
    /// game has started. The error is one of writing the trace or the recording.
    pub fn tick(&mut self, keys: Input) -> io::Result<()> {
        self.update_recording(None)?;
        let Some(timeline) = &mut self.timeline else { return Ok(()) };
        let keys = self.options.inputs.at(timeline.world().now() + 1).unwrap_or(keys);
        let input = match &mut self.probe {
            Some(probe) => probe.watch(timeline, keys),
            None => timeline.tick(keys, &mut ()),
        };
        self.events.clear();
        self.events.extend(self.pending.drain(..).chain(timeline.take_events()));
        for event in &self.events {
            // A span that is played again raises the same errors again.
            if let Event::ScriptError(problem) = event
                && !self.script_errors.contains(problem)
            {
                tell(&problem.render());
                self.script_errors.push((**problem).clone());
            }
        }
        if let Some(trace) = &mut self.options.trace {
            trace.after_tick(timeline.world(), &self.events)?;
        }
        self.compare_with_recording();
        self.update_recording(Some(input))
    }

    /// Runs at once to a tick, and through what the input file has for a minute after it, and goes back to
    /// it.
    pub fn skip_to(&mut self, tick: u64) -> io::Result<()> {
        let end = self.options.inputs.len().clamp(tick, tick.saturating_add(60 * 60));
        let has_history = self.timeline().and_then(Timeline::history).is_some();
        for _ in 0..if has_history { end } else { tick } {
            self.tick(Input::NONE)?;
        }
        self.seek(tick);
        Ok(())
    }

    /// Moves to another tick. The trace gets one `rewound` event, and nothing of the ticks between.
    pub fn seek(&mut self, tick: u64) {
        self.move_in_time(|timeline| timeline.seek(tick));
    }

    /// Goes back to what happened before the past was changed.
    pub fn restore(&mut self) {
        self.move_in_time(Timeline::restore);
    }

    fn move_in_time(&mut self, go: impl FnOnce(&mut Timeline)) {
        let Some(timeline) = &mut self.timeline else { return };
        let mut from = timeline.world().now();
        go(timeline);
        self.pending.extend(timeline.take_events());
        // Several moves between two ticks are one event.
        if let Some(index) = self.pending.iter().position(|event| matches!(event, Event::Rewound { .. }))
            && let Event::Rewound { from: first, .. } = self.pending.remove(index)
        {
            from = first;
        }
        let to = timeline.world().now();
        if from != to {
            self.pending.push(Event::Rewound { from, to });
        }
    }

    /// Whether ticks take the keys that were pressed for them before, in place of the player's.
    pub fn set_replaying(&mut self, replaying: bool) {
        if let Some(timeline) = &mut self.timeline {
            timeline.set_replaying(replaying);
        }
    }

    /// From the tick in view on, the keys are the player's: not a replay's, and not the input file's.
    pub fn take_over(&mut self) {
        self.set_replaying(false);
        self.options.inputs.cut(self.world().map_or(0, World::now));
    }

    /// Takes a fork of the world one tick on, just as a replay would and with no key held after that.
    pub fn tick_fork(&self, fork: &mut World) {
        if let Some(timeline) = &self.timeline {
            timeline.tick_fork(fork, self.options.inputs.at(fork.now() + 1).unwrap_or_default());
        }
    }

    /// Writes the trace's last line, if the last tick has none yet.
    pub fn finish(&mut self) -> io::Result<()> {
        // A past that was changed and never played on from is not worth the rest of the recording.
        if self.timeline.as_ref().is_some_and(|timeline| timeline.original().is_none()) {
            self.update_recording(None)?;
        }
        if let (Some(trace), Some(timeline)) = (&mut self.options.trace, &self.timeline) {
            trace.write_line(timeline.world())?;
        }
        Ok(())
    }

    /// Of a trace that is written on request. `None` before the first tick.
    pub fn latest_trace_line(&mut self) -> Option<String> {
        self.options.trace.as_mut()?.latest_line(self.timeline.as_ref()?.world())
    }

    /// For a window to show. The terminal has had it already.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn notify(&mut self, text: &str) {
        let text = printable(text);
        tell(&format!("gloam: {text}"));
        self.notice = Some(text);
    }

    fn begin(&mut self, content: Rc<Content>) {
        self.is_staged = false;
        self.begin_recording(&content);
        let world = World::new(content, self.options.seed);
        self.timeline = Some(Timeline::new(world, self.options.keeps_history));
    }
}

/// A line for the terminal, or for a browser's console.
pub fn tell(message: &str) {
    platform::print_message(message);
}

pub fn tell_problems<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    for problem in problems {
        tell(&problem.render());
    }
}
