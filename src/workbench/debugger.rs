//! The workbench without its panels: pausing, stepping, seeking, looping, and what is computed while paused.

use std::ops::Range;

use super::{Breakpoints, DecisionHistory, GhostPreview};
use crate::physics::Input;
use crate::runner::{GameRunner, TickTimesAndDecisions};
use crate::timeline::Timeline;
use crate::view::ViewState;
use crate::world::World;

/// A rebuilt view is run through this many ticks, so that its animations and particles are under way.
const WARM_UP_TICKS: u64 = 24;

const MIN_LOOP_TICKS: u64 = 6;

pub struct Debugger {
    pub is_paused: bool,
    /// 1 is real time.
    pub speed: f32,
    /// The ticks that a replay goes round.
    pub looped: Option<Range<u64>>,
    pub selected: Option<u32>,
    pub breakpoints: Breakpoints,
    /// The breakpoint that paused it, in words.
    pub break_reason: Option<String>,
    pub shows_ghost: bool,
    pub ghost_seconds: u64,
    pub ghost: Option<GhostPreview>,
    /// Of the selected creature.
    pub decision_history: Option<DecisionHistory>,
    /// One tick is to run, paused or not.
    is_stepping: bool,
    was_replaying: bool,
    /// The revision of the timeline that the view shows; `None` after a jump in time.
    shown_revision: Option<usize>,
}

impl Default for Debugger {
    fn default() -> Self {
        Self {
            is_paused: true,
            speed: 1.0,
            looped: None,
            selected: None,
            breakpoints: Breakpoints::default(),
            break_reason: None,
            shows_ghost: true,
            ghost_seconds: 5,
            ghost: None,
            decision_history: None,
            is_stepping: false,
            was_replaying: false,
            shown_revision: None,
        }
    }
}

pub(super) fn now(runner: &GameRunner) -> u64 {
    runner.world().map_or(0, World::now)
}

/// The first and last ticks that can be gone to, if there is a history.
pub(super) fn seekable(runner: &GameRunner) -> Option<(u64, u64)> {
    let timeline = runner.timeline()?;
    Some((timeline.history()?.first(), timeline.end()))
}

impl Debugger {
    pub fn open(&mut self, runner: &mut GameRunner) {
        runner.probe = Some(TickTimesAndDecisions::default());
        (self.is_paused, self.shown_revision) = (true, runner.timeline().map(Timeline::revision));
    }

    /// The game goes on from the tick in view, with the input file's keys or else the player's.
    pub fn close(&mut self, runner: &mut GameRunner) {
        runner.set_replaying(false);
        (self.is_paused, self.break_reason, self.looped) = (false, None, None);
        (runner.probe, self.ghost, self.decision_history) = (None, None, None);
    }

    /// With the recorded keys if there are any ahead, else with the player's.
    pub fn play(&mut self, runner: &mut GameRunner) {
        if let Some(span) = self.looped.clone().filter(|span| !span.contains(&now(runner))) {
            self.seek(runner, span.start);
        }
        runner.set_replaying(true);
        (self.is_paused, self.break_reason) = (false, None);
    }

    /// Plays with the player's keys. What came after this tick is forgotten.
    pub fn take_over(&mut self, runner: &mut GameRunner) {
        runner.take_over();
        (self.is_paused, self.break_reason, self.looped) = (false, None, None);
    }

    pub fn seek(&mut self, runner: &mut GameRunner, tick: u64) {
        if tick != now(runner) {
            runner.seek(tick);
            (self.shown_revision, self.break_reason) = (None, None);
        }
    }

    pub fn skip_to(&mut self, runner: &mut GameRunner, tick: u64) -> std::io::Result<()> {
        self.shown_revision = None;
        runner.skip_to(tick)
    }

    /// Pauses, this many ticks away. At the very end a step forward is one new tick.
    pub fn step(&mut self, runner: &mut GameRunner, ticks: i64) {
        self.is_paused = true;
        self.is_stepping = ticks > 0 && runner.timeline().is_some_and(|it| now(runner) == it.end());
        self.seek(runner, now(runner).saturating_add_signed(ticks));
    }

    pub fn ghost_ticks(&self) -> u64 {
        self.ghost_seconds * 60
    }

    /// A loop that is too short to see is cleared.
    pub fn set_loop(&mut self, from: u64, to: u64) {
        self.looped = if from + MIN_LOOP_TICKS <= to { Some(from..to) } else { None };
    }

    /// Starts to loop the ghost's span, or as much before the end if there is nothing ahead; or stops looping.
    pub fn toggle_loop(&mut self, runner: &mut GameRunner) {
        let Some((first, end)) = seekable(runner) else { return };
        if self.looped.take().is_none() {
            let at_end = now(runner) + MIN_LOOP_TICKS > end;
            let from = if at_end { end.saturating_sub(self.ghost_ticks()).max(first) } else { now(runner) };
            self.set_loop(from, end.min(from + self.ghost_ticks()));
            if self.looped.is_some() {
                self.play(runner);
            }
        }
    }

    /// Goes back to what happened before the past was changed.
    pub fn restore(&mut self, runner: &mut GameRunner) {
        (self.is_paused, self.shown_revision) = (true, None);
        runner.restore();
    }

    /// How many ticks to run in a frame in which `due` would be run at its speed.
    pub fn ticks_for(&self, due: u32) -> u32 {
        let stepped = if self.is_stepping { 1 } else { 0 };
        if self.is_paused { stepped } else { due }
    }

    /// Whether the next tick may run. A key pressed during a replay takes over from it.
    pub fn before_tick(&mut self, runner: &mut GameRunner, pressed: Input) -> bool {
        if pressed != Input::NONE && !self.is_paused {
            self.take_over(runner);
        }
        self.was_replaying = runner.timeline().is_some_and(Timeline::is_replaying);
        runner.probe.get_or_insert_default().kinds = self.breakpoints.kinds();
        std::mem::take(&mut self.is_stepping) || !self.is_paused
    }

    pub fn after_tick(&mut self, runner: &mut GameRunner) {
        let Some(timeline) = runner.timeline() else { return };
        let has_ended = self.was_replaying && !timeline.is_replaying();
        if let Some(shown) = &mut self.shown_revision {
            *shown = timeline.revision();
        }
        self.break_reason = None;
        if let Some(profiler) = &runner.probe
            && let Some((id, reason)) = self.breakpoints.check(profiler)
        {
            (self.is_paused, self.selected, self.break_reason) = (true, Some(id), Some(reason));
        } else if let Some(span) = &self.looped
            && !self.is_paused
        {
            if now(runner) >= span.end {
                self.seek(runner, span.start);
                runner.set_replaying(true);
            }
        } else if has_ended {
            self.is_paused = true;
        }
    }

    /// Brings the ghost and the decision history up to date, for as long as there is time.
    pub fn update(&mut self, runner: &GameRunner, has_time: impl Fn() -> bool) {
        let Some(timeline) = runner.timeline() else { return };
        let first = timeline.history().map_or(u64::MAX, |history| history.first());
        self.looped.take_if(|span| span.end <= first);
        let old_ghost = self.ghost.take();
        if self.is_paused
            && self.shows_ghost
            && let Some(ghost) = GhostPreview::refreshed(old_ghost, runner, self.ghost_ticks())
        {
            self.ghost.insert(ghost).advance(runner, &has_time);
        }
        self.decision_history.take_if(|history| Some(history.id) != self.selected);
        if let Some(id) = self.selected {
            let history = self.decision_history.get_or_insert_with(|| DecisionHistory::new(id, timeline));
            history.read(timeline, &has_time);
        }
    }

    /// A new view of the present tick, if a seek or an edit has left the old one out of date.
    pub fn rebuilt_view(&mut self, runner: &GameRunner, reveals: bool) -> Option<ViewState> {
        let timeline = runner.timeline()?;
        if self.shown_revision.is_some_and(|revision| revision == timeline.revision() || !self.is_paused) {
            return None;
        }
        self.shown_revision = Some(timeline.revision());
        let Some(history) = timeline.history() else { return Some(ViewState::new(timeline.world())) };
        let mut world = history.world_at(now(runner).saturating_sub(WARM_UP_TICKS));
        let mut view = ViewState::new(&world);
        view.reveal(reveals);
        while world.now() < now(runner) {
            history.step(&mut world, &mut ());
            let events: Vec<_> = world.take_events().collect();
            view.after_tick(&world, &events);
        }
        Some(view)
    }
}
