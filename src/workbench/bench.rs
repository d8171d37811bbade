//! The workbench's hold on a run: what stops and starts time, and what is worked out while it stands.

use std::ops::Range;

use super::{Breakpoints, DecisionHistory, GhostPreview};
use crate::physics::Input;
use crate::runner::{GameRunner, TickProfiler};
use crate::timeline::Timeline;
use crate::view::ViewState;
use crate::world::World;

/// A rebuilt picture is animated through this many ticks, so that bodies and dust are in their stride.
const RUN_UP: u64 = 24;

const SHORTEST_LOOP: u64 = 6;

pub struct Debugger {
    pub is_paused: bool,
    /// Times the usual.
    pub speed: f32,
    /// The ticks that a replay goes round.
    pub looped: Option<Range<u64>>,
    pub selected: Option<u32>,
    pub breakpoints: Breakpoints,
    /// The break that it stands at, in words.
    pub break_reason: Option<String>,
    pub shows_ghost: bool,
    pub ghost_seconds: u64,
    pub ghost: Option<GhostPreview>,
    /// Of the selected creature.
    pub decision_history: Option<DecisionHistory>,
    /// One tick is owed, paused or not.
    is_stepping: bool,
    was_replaying: bool,
    /// The edition of the history that the picture shows; `None` after a jump in time.
    pictured: Option<usize>,
}

impl Default for Debugger {
    fn default() -> Self {
        let (looped, selected, breaks, stopped_for, ghost, biography, pictured) = Default::default();
        Self {
            is_paused: true,
            speed: 1.0,
            looped,
            selected,
            breakpoints: breaks,
            break_reason: stopped_for,
            shows_ghost: true,
            ghost_seconds: 5,
            ghost,
            decision_history: biography,
            is_stepping: false,
            was_replaying: false,
            pictured,
        }
    }
}

fn now(runner: &GameRunner) -> u64 {
    runner.world().map_or(0, World::now)
}

impl Debugger {
    pub fn open(&mut self, runner: &mut GameRunner) {
        runner.probe = Some(TickProfiler::default());
        (self.is_paused, self.pictured) = (true, runner.timeline().map(Timeline::revision));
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
            (self.pictured, self.break_reason) = (None, None);
        }
    }

    pub fn skip_to(&mut self, runner: &mut GameRunner, tick: u64) -> std::io::Result<()> {
        self.pictured = None;
        runner.skip_to(tick)
    }

    /// Pauses, this many ticks away. At the very end a step forward is one new tick.
    pub fn step(&mut self, runner: &mut GameRunner, ticks: i64) {
        self.is_paused = true;
        self.is_stepping =
            ticks > 0 && runner.timeline().is_some_and(|timeline| now(runner) == timeline.end());
        self.seek(runner, now(runner).saturating_add_signed(ticks));
    }

    pub fn ghost_ticks(&self) -> u64 {
        self.ghost_seconds * 60
    }

    /// One that is too short to see is none.
    pub fn set_loop(&mut self, from: u64, to: u64) {
        self.looped = (from + SHORTEST_LOOP <= to).then_some(from..to);
    }

    /// Starts to loop the ghost's span, or as much before the end if there is nothing ahead; or stops looping.
    pub fn toggle_loop(&mut self, runner: &mut GameRunner) {
        let Some((first, end)) =
            runner.timeline().and_then(|line| Some((line.history()?.first(), line.end())))
        else {
            return;
        };
        if self.looped.take().is_none() {
            let from = Some(now(runner))
                .filter(|now| now + SHORTEST_LOOP <= end)
                .unwrap_or(end.saturating_sub(self.ghost_ticks()).max(first));
            self.set_loop(from, end.min(from + self.ghost_ticks()));
            if self.looped.is_some() {
                self.play(runner);
            }
        }
    }

    /// Goes back to what happened before the past was changed.
    pub fn restore(&mut self, runner: &mut GameRunner) {
        (self.is_paused, self.pictured) = (true, None);
        runner.restore();
    }

    /// How many ticks to run in a frame in which `due` would be run at its speed.
    pub fn ticks_for(&self, due: u32) -> u32 {
        if self.is_paused { self.is_stepping.into() } else { due }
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
        self.pictured = self.pictured.map(|_| timeline.revision());
        let hit = runner.probe.as_ref().and_then(|probe| self.breakpoints.check(probe));
        self.break_reason = hit.as_ref().map(|(_, what)| what.clone());
        match (hit, self.looped.clone().filter(|_| !self.is_paused)) {
            (Some((id, _)), _) => (self.is_paused, self.selected) = (true, Some(id)),
            (None, Some(span)) if now(runner) >= span.end => {
                self.seek(runner, span.start);
                runner.set_replaying(true);
            }
            (None, None) => self.is_paused |= has_ended,
            (None, Some(_)) => {}
        }
    }

    /// Brings the ghost and the biography as far up to date as there is time for.
    pub fn update(&mut self, runner: &GameRunner, has_time: impl Fn() -> bool) {
        let Some(timeline) = runner.timeline() else { return };
        let first = timeline.history().map_or(u64::MAX, |history| history.first());
        self.looped.take_if(|span| span.end <= first);
        let (old, is_wanted) = (self.ghost.take(), self.is_paused && self.shows_ghost);
        self.ghost = is_wanted.then(|| GhostPreview::refreshed(old, runner, self.ghost_ticks())).flatten();
        self.ghost.iter_mut().for_each(|ghost| ghost.advance(runner, &has_time));

        let kept = self.decision_history.take().filter(|biography| Some(biography.id) == self.selected);
        self.decision_history = kept.or_else(|| Some(DecisionHistory::new(self.selected?, timeline)));
        self.decision_history.iter_mut().for_each(|biography| biography.read(timeline, &has_time));
    }

    /// A picture of the tick in view, if the one that has been following the ticks is no longer of it.
    pub fn rebuilt_view(&mut self, runner: &GameRunner, reveals: bool) -> Option<ViewState> {
        let timeline = runner.timeline()?;
        if self.pictured.is_some_and(|edition| edition == timeline.revision() || !self.is_paused) {
            return None;
        }
        self.pictured = Some(timeline.revision());
        let (present, history) = (timeline.world(), timeline.history());
        let mut world = history.map(|history| history.world_at(present.now().saturating_sub(RUN_UP)));
        let mut stage = ViewState::new(world.as_ref().unwrap_or(present));
        stage.reveal(reveals);
        while let Some((world, history)) =
            world.as_mut().filter(|world| world.now() < present.now()).zip(history)
        {
            history.step(world, &mut ());
            let events: Vec<_> = world.take_events().collect();
            stage.after_tick(world, &events);
        }
        Some(stage)
    }
}
