//! Whole ticks of crowded worlds, with no history and no hashing.

use fastrand::Rng;

use crate::common::crowds::{Crowd, RESTLESS, SETTLED};
use crate::common::harness::{Bench, Millis, mean, percentile};
use crate::common::rooms::{bake, ruin};

/// The time of each tick.
fn run_on_screen(bench: &Bench, mut crowd: Crowd) -> Vec<Millis> {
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

fn judge_on_screen(bench: &Bench, crowd: Crowd) {
    let times = run_on_screen(bench, crowd);
    bench.at_most("mean tick", mean(&times), 4.0, " ms");
    bench.at_most("99th percentile", percentile(&times, 99), 8.0, " ms");
}

pub fn on_screen(bench: &Bench) {
    judge_on_screen(bench, Crowd::of_hunters(bench.size(2000, 40)));
}

pub fn wolves(bench: &Bench) {
    judge_on_screen(bench, Crowd::of_wolves(bench.size(2000, 40)));
}

fn judge_in_cave(bench: &Bench, crowd: Crowd) {
    let times = run_on_screen(bench, crowd);
    bench.at_most("mean tick", mean(&times), 8.0, " ms");
    bench.note(format_args!("99th percentile: {:.2} ms", percentile(&times, 99)));
}

pub fn horde(bench: &Bench) {
    let (count, width, height) = bench.size((10_000, 512, 256), (20, 40, 24));
    judge_in_cave(bench, Crowd::of_cave_hunters(count, width, height));
}

pub fn closures(bench: &Bench) {
    let (count, width, height) = bench.size((1000, 512, 256), (10, 40, 24));
    judge_in_cave(bench, Crowd::of_scripted_hunters(count, width, height));
}

pub fn walkers(bench: &Bench) {
    let count = bench.size(2000, 40);
    let mut crowd = Crowd::of_walkers(count);
    crowd.run(60);
    let times = crowd.run(bench.size(1800, 120));
    bench.note(format_args!(
        "{count} summoned creatures, {} ticks, {} stomps",
        times.len(),
        crowd.tally.stomps
    ));
    assert_eq!(crowd.world.creatures().len(), count + 1);
    bench.at_most("mean tick", mean(&times), 2.0, " ms");
    bench.note(format_args!("99th percentile: {:.2} ms", percentile(&times, 99)));
}

/// After three minutes in which the creatures spread out and every room's graph is baked.
fn judge_off_screen(bench: &Bench, script: &str) {
    let (rooms, in_each) = bench.size((1000, 100), (3, 10));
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
    bench.at_most("mean tick", mean(&times), 1.0, " ms");
    bench.note(format_args!("99th percentile: {:.2} ms", percentile(&times, 99)));
}

pub fn settled(bench: &Bench) {
    judge_off_screen(bench, SETTLED);
}

pub fn restless(bench: &Bench) {
    judge_off_screen(bench, RESTLESS);
}

/// The mean tick of each crowd. They take turns, so that all meet the same machine.
fn by_turns<const N: usize>(bench: &Bench, mut crowds: [Crowd; N], warming: u32, turn: u32) -> [Millis; N] {
    crowds.iter_mut().for_each(|crowd| _ = crowd.run(warming));
    let mut times = [const { Vec::new() }; N];
    for _ in 0..bench.size(12, 1) {
        crowds.iter_mut().zip(&mut times).for_each(|(crowd, times)| times.extend(crowd.run(turn)));
    }
    assert!(crowds.iter().all(|crowd| crowd.tally.searches + crowd.tally.crossings > 0));
    times.map(|times| mean(&times))
}

pub fn scaling(bench: &Bench) {
    let tenfold = |what: &str, [few, many]: [Millis; 2]| {
        bench.at_most(&format!("ten times the {what}, {few:.3} to {many:.3} ms"), many / few, 12.0, "x");
    };
    let hunters = bench.size([200, 2000], [10, 20]).map(Crowd::of_hunters);
    tenfold("creatures on screen", by_turns(bench, hunters, 60, 150));
    let worlds = bench.size([(300, 10), (30, 100), (300, 100)], [(3, 4); 3]);
    let worlds = worlds.map(|(rooms, in_each)| Crowd::off_screen(RESTLESS, rooms, in_each));
    let [sparse, small, large] = by_turns(bench, worlds, bench.size(10_800, 60), bench.size(600, 4800));
    tenfold("creatures off screen", [sparse, large]);
    tenfold("rooms", [small, large]);
    let [small, large] = bench
        .size([100, 1000], [20, 40])
        .map(|width| ruin(&mut Rng::with_seed(1), width, bench.size(256, 16)).room());
    let ((small, _), (large, _)) = bench.race(|| bake(&small), || bake(&large));
    tenfold("cells baked", [small, large]);
}
