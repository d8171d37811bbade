//! The workbench's hold on a run: what stops and starts time, and what is worked out while it stands.

use std::ops::Range;

use super::{Biography, Breaks, Ghost};
use crate::physics::Input;
use crate::runner::{Probe, Runner};
use crate::timeline::Timeline;
use crate::view::Stage;
use crate::world::World;

/// A rebuilt picture is animated through this many ticks, so that bodies and dust are in their stride.
const RUN_UP: u64 = 24;

const SHORTEST_LOOP: u64 = 6;

pub struct Bench {
    pub is_paused: bool,
    /// Times the usual.
    pub speed: f32,
    /// The ticks that a replay goes round.
    pub looped: Option<Range<u64>>,
    pub selected: Option<u32>,
    pub breaks: Breaks,
    /// The break that it stands at, in words.
    pub stopped_for: Option<String>,
    pub shows_ghost: bool,
    pub ghost_seconds: u64,
    pub ghost: Option<Ghost>,
    /// Of the selected creature.
    pub biography: Option<Biography>,
    /// One tick is owed, paused or not.
    is_stepping: bool,
    was_replaying: bool,
    /// The edition of the history that the picture shows; `None` after a jump in time.
    pictured: Option<usize>,
}

impl Default for Bench {
    fn default() -> Self {
        let (looped, selected, breaks, stopped_for, ghost, biography, pictured) = Default::default();
        Self {
            is_paused: true,
            speed: 1.0,
            looped,
            selected,
            breaks,
            stopped_for,
            shows_ghost: true,
            ghost_seconds: 5,
            ghost,
            biography,
            is_stepping: false,
            was_replaying: false,
            pictured,
        }
    }
}

fn now(runner: &Runner) -> u64 {
    runner.world().map_or(0, World::now)
}

impl Bench {
    pub fn open(&mut self, runner: &mut Runner) {
        runner.probe = Some(Probe::default());
        (self.is_paused, self.pictured) = (true, runner.timeline().map(Timeline::edition));
    }

    /// The game goes on from the tick in view, with the input file's keys or else the player's.
    pub fn close(&mut self, runner: &mut Runner) {
        runner.set_replaying(false);
        (self.is_paused, self.stopped_for, self.looped) = (false, None, None);
        (runner.probe, self.ghost, self.biography) = (None, None, None);
    }

    /// With the recorded keys if there are any ahead, else with the player's.
    pub fn play(&mut self, runner: &mut Runner) {
        if let Some(span) = self.looped.clone().filter(|span| !span.contains(&now(runner))) {
            self.seek(runner, span.start);
        }
        runner.set_replaying(true);
        (self.is_paused, self.stopped_for) = (false, None);
    }

    /// Plays with the player's keys. What came after this tick is forgotten.
    pub fn take_over(&mut self, runner: &mut Runner) {
        runner.take_over();
        (self.is_paused, self.stopped_for, self.looped) = (false, None, None);
    }

    pub fn seek(&mut self, runner: &mut Runner, tick: u64) {
        if tick != now(runner) {
            runner.seek(tick);
            (self.pictured, self.stopped_for) = (None, None);
        }
    }

    pub fn skip_to(&mut self, runner: &mut Runner, tick: u64) -> std::io::Result<()> {
        self.pictured = None;
        runner.skip_to(tick)
    }

    /// Pauses, this many ticks away. At the very end a step forward is one new tick.
    pub fn step(&mut self, runner: &mut Runner, ticks: i64) {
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
    pub fn toggle_loop(&mut self, runner: &mut Runner) {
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
    pub fn restore(&mut self, runner: &mut Runner) {
        (self.is_paused, self.pictured) = (true, None);
        runner.restore();
    }

    /// How many ticks to run in a frame in which `due` would be run at its speed.
    pub fn ticks_for(&self, due: u32) -> u32 {
        if self.is_paused { self.is_stepping.into() } else { due }
    }

    /// Whether the next tick may run. A key pressed during a replay takes over from it.
    pub fn before_tick(&mut self, runner: &mut Runner, pressed: Input) -> bool {
        if pressed != Input::NONE && !self.is_paused {
            self.take_over(runner);
        }
        self.was_replaying = runner.timeline().is_some_and(Timeline::is_replaying);
        runner.probe.get_or_insert_default().kinds = self.breaks.kinds();
        std::mem::take(&mut self.is_stepping) || !self.is_paused
    }

    pub fn after_tick(&mut self, runner: &mut Runner) {
        let Some(timeline) = runner.timeline() else { return };
        let has_ended = self.was_replaying && !timeline.is_replaying();
        self.pictured = self.pictured.map(|_| timeline.edition());
        let hit = runner.probe.as_ref().and_then(|probe| self.breaks.check(probe));
        self.stopped_for = hit.as_ref().map(|(_, what)| what.clone());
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
    pub fn work(&mut self, runner: &Runner, has_time: impl Fn() -> bool) {
        let Some(timeline) = runner.timeline() else { return };
        let first = timeline.history().map_or(u64::MAX, |history| history.first());
        self.looped.take_if(|span| span.end <= first);
        let (old, is_wanted) = (self.ghost.take(), self.is_paused && self.shows_ghost);
        self.ghost = is_wanted.then(|| Ghost::renewed(old, runner, self.ghost_ticks())).flatten();
        self.ghost.iter_mut().for_each(|ghost| ghost.grow(runner, &has_time));

        let kept = self.biography.take().filter(|biography| Some(biography.id) == self.selected);
        self.biography = kept.or_else(|| Some(Biography::new(self.selected?, timeline)));
        self.biography.iter_mut().for_each(|biography| biography.read(timeline, &has_time));
    }

    /// A picture of the tick in view, if the one that has been following the ticks is no longer of it.
    pub fn new_picture(&mut self, runner: &Runner, reveals: bool) -> Option<Stage> {
        let timeline = runner.timeline()?;
        if self.pictured.is_some_and(|edition| edition == timeline.edition() || !self.is_paused) {
            return None;
        }
        self.pictured = Some(timeline.edition());
        let (present, history) = (timeline.world(), timeline.history());
        let mut world = history.map(|history| history.world_at(present.now().saturating_sub(RUN_UP)));
        let mut stage = Stage::new(world.as_ref().unwrap_or(present));
        stage.reveal(reveals);
        while let Some((world, history)) =
            world.as_mut().filter(|world| world.now() < present.now()).zip(history)
        {
            history.step(world, &mut ());
            let events: Vec<_> = world.take_events().collect();
            stage.follow(world, &events);
        }
        Some(stage)
    }
}
