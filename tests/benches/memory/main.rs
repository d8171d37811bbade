//! Heap bytes and allocations. This is a program of its own because counting slows every allocation down.

#[path = "../common/mod.rs"]
mod common;

use std::alloc::System;

use common::crowds::{Crowd, RESTLESS};
use common::harness::Bench;
use common::rooms::{bake, ruin, shipped, shipped_folder};
use common::sitting::played;
use fastrand::Rng;
use gloam::internals::nav::NavGraph;
use gloam::internals::physics::Input;
use gloam::internals::world::World;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    common::harness::run(&[
        ("allocations", allocations),
        ("scaling", scaling),
        ("extremes", extremes),
        ("history", history),
    ]);
}

/// The megabytes of heap that the result holds on to.
fn megabytes<T>(make: impl FnOnce() -> T) -> f64 {
    let region = Region::new(HEAP);
    let _kept = make();
    let change = region.change();
    (change.bytes_allocated as f64 - change.bytes_deallocated as f64) / 1e6
}

fn heap_use_in_tick(world: &mut World, input: Input) -> Stats {
    let region = Region::new(HEAP);
    world.tick(input);
    world.take_events().for_each(drop);
    region.change()
}

/// A tick is steady unless a list outgrows its room, a graph is baked or something is born. In all of those the
/// heap grows, so a tick that allocates and leaves the heap no larger has done so needlessly.
fn allocations(bench: &Bench) {
    let (warming, ticks) = bench.size((7200, 3600), (60, 60));
    let report = |name: &str, tick: &mut dyn FnMut() -> Stats| {
        (0..warming).for_each(|_| _ = tick());
        let allocating = (0..ticks).map(|_| tick()).filter(|used| used.allocations + used.reallocations > 0);
        let (growing, needless): (Vec<_>, Vec<_>) =
            allocating.partition(|used| used.bytes_allocated > used.bytes_deallocated);
        let what = format!("{name}: {} of {ticks} ticks grow the heap; others that allocate", growing.len());
        bench.at_most(&what, needless.len() as f64, 0.0, "");
    };
    let size = bench.size(200, 10);
    for (name, mut crowd) in [
        ("hunters", Crowd::of_hunters(size)),
        ("wolves", Crowd::of_wolves(size)),
        ("off screen", Crowd::off_screen(RESTLESS, 10, 10)),
    ] {
        report(name, &mut || {
            let input = crowd.steer();
            heap_use_in_tick(&mut crowd.world, input)
        });
    }
    let mut world = World::new(shipped(), 0);
    report("the shipped world", &mut || heap_use_in_tick(&mut world, Input::NONE));
}

fn scaling(bench: &Bench) {
    let tenfold = |what: &str, [few, many]: [f64; 2]| {
        bench.at_most(&format!("ten times the {what}, {few:.1} to {many:.1} MB"), many / few, 12.0, "x");
    };
    let after_a_while = |mut crowd: Crowd| {
        crowd.run(bench.size(3600, 10));
        crowd
    };
    let on_screen = |count| megabytes(|| after_a_while(Crowd::of_hunters(count)));
    tenfold("creatures on screen", bench.size([200, 2000], [10, 20]).map(on_screen));
    let off_screen =
        |(rooms, in_each)| megabytes(|| after_a_while(Crowd::off_screen(RESTLESS, rooms, in_each)));
    let [sparse, small, large] = bench.size([(300, 10), (30, 100), (300, 100)], [(3, 4); 3]).map(off_screen);
    tenfold("creatures off screen", [sparse, large]);
    tenfold("rooms", [small, large]);
    let baked = |width| {
        let room = ruin(&mut Rng::with_seed(1), width, bench.size(256, 16)).room();
        megabytes(|| bake(&room))
    };
    tenfold("cells baked", bench.size([100, 1000], [20, 40]).map(baked));
}

fn extremes(bench: &Bench) {
    for (name, room, mover) in common::rooms::extremes(bench.size(1024, 16), bench.size(128, 16)) {
        let size = megabytes(|| NavGraph::bake(&room, &room.terrain, &mover));
        bench.note(format_args!("{name}: {size:.0} MB"));
    }
}

fn history(bench: &Bench) {
    let [without, with] = [false, true].map(|keeps_history| {
        megabytes(|| played(&shipped_folder().read(), bench.size(3600, 60), keeps_history))
    });
    let estimate = played(&shipped_folder().read(), bench.size(3600, 60), true)
        .timeline()
        .unwrap()
        .history()
        .unwrap()
        .bytes();
    bench.note(format_args!("its own estimate, which its budget goes by: {:.1} MB", estimate as f64 / 1e6));
    bench.at_most("sixty seconds in the shipped world", with - without, 50.0, " MB");
}
