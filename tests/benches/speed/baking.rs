//! Baking and repairing a graph.

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::level::Tile;
use gloam::internals::nav::{Gait, NavAgentParams, NavGraph, NavPlace};

use crate::common::harness::{Bench, mean, timed};
use crate::common::rooms::{self, cave, hunter, ruin, shipped};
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

    let cave = cave(&mut rng.clone(), 2 * width, 2 * height).room();
    let (time, graph) = bench.time(|| rooms::bake(&cave));
    bench.note(format_args!("a cave with slopes, four times as large: {}, {time:.0} ms", size_of(&graph)));

    let room = ruin(rng, width, height).room();
    let earthbound = Gait { jump_up: 0, jump_across: 0, jump_down: 0, ..hunter().gait };
    let earthbound = NavAgentParams { gait: earthbound, ..hunter() };
    let ((time, graph), (least, _)) =
        bench.race(|| rooms::bake(&room), || NavGraph::bake(&room, &room.terrain, &earthbound));
    bench.at_most(&format!("the ruin: {}", size_of(&graph)), time, 30.0, " ms");
    bench.note(format_args!("for a body that cannot jump, {least:.0} ms"));

    let tried = all_candidates(&graph);
    let (flying, found) =
        bench.time(|| tried.iter().filter(|&&(from, to, _)| plainest_arc_lands(&graph, from, to)).count());
    let jumps = tried.iter().filter(|(.., is_link)| *is_link).count();
    bench.note(format_args!(
        "one arc for each of {} candidates takes {flying:.0} ms, and finds {found} of the {jumps} jumps",
        tried.len()
    ));
}

/// In a small room, since it takes many seconds even there.
pub fn beside_simulating(bench: &Bench) {
    let (width, height) = bench.size((48, 32), (18, 16));
    let room = ruin(&mut Rng::with_seed(1), width, height).room();
    let (time, graph) = bench.time(|| rooms::bake(&room));
    let tried = all_candidates(&graph);
    let (simulating, found) =
        timed(|| tried.iter().map(|&(from, to, _)| finds_jump(&graph, from, to)).collect::<Vec<_>>());
    let unlike = tried.iter().zip(found).filter(|&(&(.., is_link), is_found)| is_link != is_found);
    let unlike: Vec<bool> = unlike.map(|(_, is_found)| is_found).collect();
    // An arc with nothing at all to spare may be flown and yet be rounded away by the solver.
    assert!(!tried.is_empty() && !unlike.contains(&false) && unlike.len() * 500 <= tried.len());
    bench.note(format_args!(
        "{} candidates: {time:.1} ms to bake, and {simulating:.0} ms to simulate, which finds {} more jumps",
        tried.len(),
        unlike.len()
    ));
    bench.at_least("faster by", simulating / time, 10.0, "x");
}

/// The ends of every jump that a bake tries, and whether it is a link.
fn all_candidates(graph: &NavGraph) -> Vec<(NavPlace, NavPlace, bool)> {
    let from_place = |from| candidates(graph, from).into_iter().map(move |(to, is_link)| (from, to, is_link));
    graph.places().flat_map(from_place).collect()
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
