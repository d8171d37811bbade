//! Baking and repairing a graph.

use fastrand::Rng;
use gloam::internals::geometry::Cell;
use gloam::internals::level::Tile;
use gloam::internals::nav::{Graph, Site};

use crate::common::harness::{Bench, mean};
use crate::common::rooms::{self, hunter, ruin, shipped};
use crate::common::support::{random, room};

fn density(graph: &Graph) -> f64 {
    100.0 * graph.places().count() as f64 / graph.terrain().bounds().cells().count() as f64
}

pub fn bake(bench: &Bench) {
    let (rng, (width, height)) = (&mut Rng::with_seed(1), bench.size((256, 128), (48, 32)));
    let shipped: Vec<f64> = shipped().rooms().map(|(_, room)| density(&rooms::bake(room))).collect();
    bench.note(format_args!("in the shipped rooms {:.1}% of cells are places", mean(&shipped)));
    let rubble = room(&random::tiles(&mut rng.clone(), width, height), random::LEGEND);
    for (name, room) in [("ruin", ruin(rng, width, height).room()), ("rubble", rubble)] {
        let (time, graph) = bench.time(|| rooms::bake(&room));
        bench.note(format_args!(
            "{name}: {:.1}% places, {} links, {time:.1} ms",
            density(&graph),
            graph.links().count()
        ));
    }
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
    let sites = || shut.iter().map(|terrain| Site { terrain, room: &room, mover: &mover });
    let ((repair, ()), (fresh, ())) = bench.race(
        || sites().for_each(|site| drop(graph.repaired(site))),
        || sites().for_each(|site| drop(Graph::bake(site))),
    );
    for site in sites() {
        let (repaired, fresh) = (graph.repaired(site).graph, Graph::bake(site));
        assert!(
            site.terrain.bounds().cells().all(|cell| repaired.links_from(cell) == fresh.links_from(cell))
        );
    }
    bench.note(format_args!("{:.2} ms after a gate three cells tall", repair / shut.len() as f64));
    bench.at_least("faster than a fresh bake by", fresh / repair, 50.0, "x");
}
