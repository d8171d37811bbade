//! Whole ticks of crowded worlds, with no history and no hashing.

use fastrand::Rng;

use crate::common::crowds::{Crowd, RESTLESS, SETTLED};
use crate::common::harness::{Bench, Millis, mean, percentile};
use crate::common::rooms::{bake, ruin};

fn stage_ticks(bench: &Bench, mut crowd: Crowd) -> Vec<Millis> {
    crowd.run(60);
    let times = crowd.run(bench.size(1800, 120));
    bench.note(format_args!(
        "{} creatures, {} ticks: {}",
        crowd.world.creatures().len(),
        times.len(),
        crowd.tally
    ));
    assert!(crowd.tally.searches > 0 && crowd.tally.failed_links == 0);
    times
}

fn judge_stage(bench: &Bench, crowd: Crowd) {
    let times = stage_ticks(bench, crowd);
    bench.at_most("mean tick", mean(&times), 4.0, " ms");
    bench.at_most("99th percentile", percentile(&times, 99), 8.0, " ms");
}

pub fn on_screen(bench: &Bench) {
    judge_stage(bench, Crowd::of_hunters(bench.size(2000, 40)));
}

pub fn wolves(bench: &Bench) {
    judge_stage(bench, Crowd::of_wolves(bench.size(2000, 40)));
}

/// After three minutes in which the creatures spread out and every room's graph is baked.
fn off_screen_ticks(bench: &Bench, script: &str, rooms: usize, in_each: usize) -> Vec<Millis> {
    let mut crowd = Crowd::off_screen(script, rooms, in_each);
    let warming = mean(&crowd.run(bench.size(10_800, 3600)));
    let times = crowd.run(bench.size(7200, 2400));
    bench.note(format_args!(
        "{} creatures in {rooms} rooms, {} ticks after warming up at {warming:.2} ms: {}",
        rooms * in_each,
        times.len(),
        crowd.tally
    ));
    assert!(crowd.tally.crossings > 0);
    times
}

fn judge_off_screen(bench: &Bench, script: &str) {
    let times = off_screen_ticks(bench, script, bench.size(1000, 3), bench.size(100, 10));
    bench.at_most("mean tick", mean(&times), 1.0, " ms");
    bench.note(format_args!("99th percentile: {:.2} ms", percentile(&times, 99)));
}

pub fn settled(bench: &Bench) {
    judge_off_screen(bench, SETTLED);
}

pub fn restless(bench: &Bench) {
    judge_off_screen(bench, RESTLESS);
}

pub fn scaling(bench: &Bench) {
    let tenfold = |what: &str, [few, many]: [Millis; 2]| {
        bench.at_most(&format!("ten times the {what}, {few:.3} to {many:.3} ms"), many / few, 12.0, "x");
    };
    let on_screen = |count| mean(&stage_ticks(bench, Crowd::of_hunters(count)));
    tenfold("creatures on screen", bench.size([200, 2000], [10, 20]).map(on_screen));
    let off_screen = |(rooms, in_each)| mean(&off_screen_ticks(bench, RESTLESS, rooms, in_each));
    let [sparse, small, large] = bench.size([(300, 10), (30, 100), (300, 100)], [(3, 4); 3]).map(off_screen);
    tenfold("creatures off screen", [sparse, large]);
    tenfold("rooms", [small, large]);
    let baking = |width| {
        let room = ruin(&mut Rng::with_seed(1), width, bench.size(256, 16)).room();
        bench.time(|| bake(&room)).0
    };
    tenfold("cells baked", bench.size([100, 1000], [20, 40]).map(baking));
}
