//! A cave with hunters in a folder on disk, and a game that follows that folder at 60 ticks a second.

use std::time::{Duration, Instant};

use fastrand::Rng;
use gloam::internals::files::ContentFolder;
use gloam::internals::physics::Input;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::world::Event;

use super::harness::{Millis, millis};
use super::rooms::{Drawing, cave};
use super::support::folder::GameFolder;
use super::support::room_text;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The first five of the shipped game's hunters, as width, height, speed, jump up and jump across.
const BODIES: [[f32; 5]; 5] = [
    [1.0, 0.9, 9.6, 4.0, 6.0],
    [0.9, 1.7, 9.5, 3.0, 5.0],
    [0.9, 0.7, 7.5, 5.0, 7.0],
    [0.8, 0.8, 5.0, 5.0, 5.0],
    [0.6, 0.5, 7.4, 4.0, 5.0],
];

pub struct CaveFolder {
    pub folder: GameFolder,
    pub drawing: Drawing,
    kinds: usize,
    rng: Rng,
}

impl CaveFolder {
    /// Five hunters, of this many kinds.
    pub fn new((width, height): (usize, usize), kinds: usize) -> Self {
        let mut rng = Rng::with_seed(1);
        let mut drawing = cave(&mut rng, width, height);
        drawing.scatter(&mut rng, "@abcde".chars());
        let cave = Self { folder: GameFolder::empty(), drawing, kinds, rng };
        cave.save_gravity(60);
        cave.save_room("");
        cave.save_script(0);
        cave
    }

    pub fn save_room(&self, comment: &str) {
        let hunters = ('a'..='e').zip((0..self.kinds).cycle());
        let legend: String =
            hunters.map(|(glyph, kind)| format!("'{glyph}': Creature(\"k{kind}\"), ")).collect();
        self.folder
            .write("levels/start.ron", format!("// {comment}\n{}", room_text(&self.drawing.text(), &legend)));
    }

    /// Puts a block on a floor.
    pub fn save_tile(&mut self) {
        self.drawing.scatter(&mut self.rng, ['#']);
        self.save_room("");
    }

    pub fn save_row(&mut self) {
        self.drawing.0.push(vec!['#'; self.drawing.0[0].len()]);
        self.save_room("");
    }

    pub fn save_gravity(&self, gravity: u32) {
        self.folder.write("assets/tuning.ron", format!("(physics: (gravity: {gravity}))"));
    }

    /// The first kind jumps this much less high.
    pub fn save_script(&self, lower: u32) {
        let mut script = String::new();
        for (kind, [width, height, speed, up, across]) in BODIES.into_iter().enumerate().take(self.kinds) {
            let up = if kind == 0 { up - lower as f32 } else { up };
            script += &format!(
                r#"personality("k{kind}", #{{
                    body: #{{ width: {width}, height: {height}, speed: {speed}, jump_up: {up}, jump_across: {across} }},
                    brain: selector([when(sees("player"), chase("player")), chase("player", #{{ pace: 0.8 }}), wander(8)]),
                }});"#
            );
        }
        self.folder.write("scripts/hunters.rhai", script);
    }
}

/// It looks for edits once a frame, just before the tick, as the window does.
pub struct LiveGame {
    pub runner: GameRunner,
    due: Instant,
    last_tick: Instant,
}

#[derive(Default)]
pub struct EditTimes {
    pub live_after: Millis,
    pub longest_gap: Millis,
    /// How many different figures the progress bar showed.
    pub progress_steps: usize,
}

impl LiveGame {
    pub fn start(folder: &GameFolder) -> Self {
        let options = RunOptions { keeps_history: true, ..RunOptions::default() };
        let mut runner = GameRunner::watching(ContentFolder::find(Some(&folder.path(".")), None), options);
        while runner.is_waiting_for_graphs() {
            std::thread::sleep(TICK);
            runner.reload_edits();
        }
        assert!(runner.world().is_some());
        Self { runner, due: Instant::now(), last_tick: Instant::now() }
    }

    /// Returns the longest time from one tick's end to the next's.
    pub fn play(&mut self, ticks: u32) -> Millis {
        let mut longest = Duration::ZERO;
        for _ in 0..ticks {
            self.due = (self.due + TICK).max(Instant::now());
            std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
            self.runner.reload_edits();
            self.runner.tick(Input::NONE).unwrap();
            longest = longest.max(self.last_tick.elapsed());
            self.last_tick = Instant::now();
        }
        millis(longest)
    }

    /// Plays until the save is live, and for `ticks_after` more.
    pub fn edit(&mut self, save: impl FnOnce(), ticks_after: u32) -> EditTimes {
        save();
        let (saved, mut times, mut shown) = (Instant::now(), EditTimes::default(), None);
        (self.due, self.last_tick) = (saved, saved);
        loop {
            times.longest_gap = times.longest_gap.max(self.play(1));
            let percent = self.runner.bake_progress().map(|share| (share * 100.0) as u32);
            if percent > shown {
                (shown, times.progress_steps) = (percent, times.progress_steps + 1);
            }
            if self.runner.events().contains(&Event::Reloaded) {
                break;
            }
            assert!(
                saved.elapsed().as_secs() < 600 && self.runner.errors().is_empty(),
                "the save was never taken up"
            );
        }
        times.live_after = millis(saved.elapsed());
        times.longest_gap = times.longest_gap.max(self.play(ticks_after));
        times
    }
}
