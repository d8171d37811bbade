//! From a save on disk to the first tick that runs it, in the shipped world.

use std::time::{Duration, Instant};

use gloam::internals::files::ContentFolder;
use gloam::internals::physics::Input;
use gloam::internals::runner::{GameRunner, RunOptions};
use gloam::internals::world::Event;

use crate::common::editing::TICK;
use crate::common::harness::{Bench, Millis, millis, percentile};
use crate::common::support::folder::GameFolder;

pub fn save_to_tick(bench: &Bench) {
    let folder = GameFolder::empty();
    assert_eq!(folder.run("new .").status, 0);
    let mut runner =
        GameRunner::watching(ContentFolder::find(Some(&folder.path(".")), None), RunOptions::default());
    // Long enough for the creatures to have set out, so that there are journeys to plan again.
    (0..bench.size(7200, 60)).for_each(|_| runner.tick(Input::NONE).unwrap());
    let wolf = folder.read("scripts/wolf.rhai");
    let script = |count: u32| wolf.replace("awooo", &format!("awo{count}"));
    let gravity = |count: u32| format!("(physics: (gravity: {}))", 45 + count % 30);
    let edits: [(_, _, &dyn Fn(u32) -> String, _); 2] =
        [("a script", "scripts/wolf.rhai", &script, 50.0), ("gravity", "assets/tuning.ron", &gravity, 100.0)];
    for (what, file, text, goal) in edits {
        let count = bench.size(40, 1);
        let mut save = |edit| delay(&mut runner, TICK * edit / count, || folder.write(file, text(edit)));
        let delays: Vec<Millis> = (0..count).map(&mut save).collect();
        bench.at_most(&format!("{what}, 95th percentile"), percentile(&delays, 95), goal, " ms");
    }
}

/// Saves, and then ticks 60 times a second, as the window does, until the save has been taken up. The first
/// tick comes after `phase`.
fn delay(runner: &mut GameRunner, phase: Duration, save: impl FnOnce()) -> Millis {
    save();
    let saved = Instant::now();
    for tick in 0..600 {
        std::thread::sleep((phase + TICK * tick).saturating_sub(saved.elapsed()));
        runner.reload_edits();
        runner.tick(Input::NONE).unwrap();
        if runner.events().contains(&Event::Reloaded) {
            return millis(saved.elapsed());
        }
    }
    panic!("the save was never taken up");
}
