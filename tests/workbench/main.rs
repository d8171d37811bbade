//! The workbench without its window: history, ghosts, explanations, sliders and recordings.

mod baking;
mod closures;
mod documents;
mod editing;
mod explaining;
mod ghosts;
mod painting;
mod panels;
mod playtests;
mod recordings;
mod rewinding;
mod screen;
mod script_pane;
mod sliders;
#[path = "../support/mod.rs"]
mod support;

use gloam::internals::physics::Input;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::timeline::Timeline;
use gloam::internals::tuning::{self, TuningKey};
use gloam::internals::workbench::Debugger;
use gloam::internals::world::World;
use support::{Draft, keys};

const YARD: &str = "
    ########################
    #......................#
    #.........===..........#
    #......................#
    #.@................h...>
    ########################";
const CELLAR: &str = "
    ################
    #..............#
    #......===.....#
    <.........h....#
    ################";

/// It bites, keeps a random tally, and strolls at this speed.
fn hound(speed: f32) -> String {
    format!(
        r#"personality("hound", #{{ body: #{{ speed: {speed} }}, senses: #{{ range: 9, fov: 360 }}, brain: selector([
            when(sees("player"), sequence([chase("player"), strike("player")])),
            sequence([action("tally", |me| {{ me.remember("n", me.recall("n", 0) + me.random()); }}), wander(3), wait(0.3)]),
        ]) }});"#
    )
}

fn two_rooms(script: &str) -> Draft {
    Draft::new(YARD, r#"'h': Creature("hound"), '>': Exit(room: "cellar", glyph: '<')"#, script).room(
        "cellar",
        CELLAR,
        r#"'h': Creature("hound"), '<': Exit(room: "start", glyph: '>')"#,
    )
}

fn key(path: &str) -> &'static TuningKey {
    tuning::keys().find(|key| key.path() == path).unwrap()
}

/// A run with a history, and a debugger on it.
struct TestSession {
    runner: GameRunner,
    debugger: Debugger,
}

impl TestSession {
    fn new(draft: &Draft) -> Self {
        Self::with(draft, RunOptions::default())
    }

    fn with(draft: &Draft, setup: RunOptions) -> Self {
        let setup = RunOptions { demands: draft.demands.clone(), keeps_history: true, ..setup };
        Self { runner: GameRunner::new(&draft.sources, setup), debugger: Debugger::default() }
    }

    fn world(&self) -> &World {
        self.runner.world().unwrap()
    }

    fn timeline(&self) -> &Timeline {
        self.runner.timeline().unwrap()
    }

    fn hold(&mut self, ticks: u32, names: &str) {
        for _ in 0..ticks {
            self.runner.tick(keys(names)).unwrap();
        }
    }

    /// As the window does, with no key down. Stops early if the debugger pauses.
    fn run(&mut self, ticks: u32) {
        for _ in 0..self.debugger.ticks_for(ticks) {
            if self.debugger.before_tick(&mut self.runner, Input::NONE) {
                self.runner.tick(Input::NONE).unwrap();
                self.debugger.after_tick(&mut self.runner);
            }
        }
    }

    fn update(&mut self) {
        self.debugger.update(&self.runner, || true);
    }
}
