//! Baking and repairing a graph.

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::level::Tile;
use gloam::internals::nav::NavGraph;

use crate::common::harness::{Bench, mean, timed};
use crate::common::rooms::{self, hunter, ruin, shipped};
use crate::common::support::{random, room};
use crate::simulating::{candidates, finds_jump, plainest_arc_lands};

fn density(graph: &NavGraph) -> f64 {
    100.0 * graph.places().count() as f64 / graph.terrain().bounds().cells().count() as f64
}

pub fn bake(bench: &Bench) {
    let (rng, (width, height)) = (&mut Rng::with_seed(1), bench.size((256, 128), (48, 32)));
    let shipped: Vec<f64> = shipped().rooms().map(|(_, room)| density(&rooms::bake(room))).collect();
    bench.note(format_args!("in the shipped rooms {:.1}% of cells are places", mean(&shipped)));
    let rubble = room(&random::tiles(&mut rng.clone(), width, height), random::LEGEND);
    let (time, graph) = bench.time(|| rooms::bake(&rubble));
    bench.note(format_args!("random rubble, full of slopes: {}, {time:.0} ms", size_of(&graph)));

    let room = ruin(rng, width, height).room();
    let (time, graph) = bench.time(|| rooms::bake(&room));
    bench.at_most(&format!("the ruin: {}", size_of(&graph)), time, 30.0, " ms");

    let tried =
        graph.places().flat_map(|from| candidates(&graph, from).into_iter().map(move |end| (from, end)));
    let tried: Vec<_> = tried.collect();
    // All of them would take minutes.
    let sample = rng.choose_multiple(&tried, bench.size(1000, 10));
    let (simulating, unlike) = timed(|| {
        let differs = |&&&(from, (to, is_link)): &&&(_, (_, bool))| finds_jump(&graph, from, to) != is_link;
        sample.iter().filter(differs).map(|(_, (_, is_link))| *is_link).collect::<Vec<_>>()
    });
    // An arc with nothing at all to spare may be flown and yet be rounded away by the solver.
    assert!(!unlike.contains(&true) && unlike.len() * 500 <= sample.len());
    bench.note(format_args!("simulating finds every link in the sample, and {} more", unlike.len()));
    let simulating = simulating * tried.len() as f64 / sample.len() as f64;
    let what = format!(
        "faster than simulating ({:.0} s, from {} of {} candidates) by",
        simulating / 1e3,
        sample.len(),
        tried.len()
    );
    bench.at_least(&what, simulating / time, 10.0, "x");
    let (least, found) =
        bench.time(|| tried.iter().filter(|&&(from, (to, _))| plainest_arc_lands(&graph, from, to)).count());
    let jumps = tried.iter().filter(|(_, (_, is_link))| *is_link).count();
    bench.note(format_args!(
        "one arc for each candidate takes {least:.0} ms, and finds {found} of the {jumps} jumps"
    ));
}

pub fn extremes(bench: &Bench) {
    for (name, room, mover) in rooms::extremes(bench.size(1024, 16), bench.size(128, 16)) {
        let (time, graph) = timed(|| NavGraph::bake(&room, &room.terrain, &mover));
        bench.note(format_args!("{name}: {}, {time:.0} ms", size_of(&graph)));
    }
}

fn size_of(graph: &NavGraph) -> String {
    format!("{:.1}% places, {} links", density(graph), graph.links().count())
}

pub fn repair(bench: &Bench) {
    let (rng, (width, height)) = (&mut Rng::with_seed(1), bench.size((256, 128), (48, 32)));
    let ruin = ruin(rng, width, height);
    let (room, mover) = (ruin.room(), hunter());
    let graph = rooms::bake(&room);
    let gate = |(col, row): (usize, usize)| (0..3).map(move |up| Cell::new(col as i32, row as i32 - up));
    let floors = rng.choose_multiple(ruin.floors(), bench.size(20, 2));
    let shut: Vec<_> = floors
        .into_iter()
        .map(|floor| room.terrain.with(gate(floor).map(|cell| (cell, Tile::Solid))))
        .collect();
    let ((repair, ()), (fresh, ())) = bench.race(
        || shut.iter().for_each(|terrain| drop(graph.repaired(terrain))),
        || shut.iter().for_each(|terrain| drop(NavGraph::bake(&room, terrain, &mover))),
    );
    for terrain in &shut {
        let (repaired, fresh) = (graph.repaired(terrain).graph, NavGraph::bake(&room, terrain, &mover));
        assert!(terrain.bounds().cells().all(|cell| repaired.links_from(cell) == fresh.links_from(cell)));
    }
    bench.note(format_args!("{:.2} ms after a gate three cells tall", repair / shut.len() as f64));
    bench.at_least("faster than a fresh bake by", fresh / repair, 50.0, "x");
}
