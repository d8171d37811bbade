//! A repaired graph is the graph that a fresh bake would give, for far less work.

use fastrand::Rng;
use gloam::internals::geometry::{Cell, CellRect};
use gloam::internals::level::Tile;
use gloam::internals::nav::{BakeInput, Gait, LinkCosts, NavGraph, RoutePreferences};

use crate::bake;
use crate::support::{random, room, seeds};

#[test]
fn after_any_changes_the_repaired_graph_equals_a_fresh_one() {
    let tiles_to_set = [
        Tile::Air,
        Tile::Air,
        Tile::Solid,
        Tile::Solid,
        Tile::Platform,
        Tile::Ladder,
        Tile::SlopeUp,
        Tile::SlopeDown,
        Tile::Spikes,
    ];
    for (seed, gait) in random::with_clingers(seeds(8, 150)) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random::tiles(rng, 40, 28), gait(rng));
        let room = room(&tiles, random::LEGEND);
        let (mut terrain, mut graph) = (room.terrain.clone(), bake(&room, gait));
        let agent = graph.agent;
        for change in 0..8 {
            let corner = Cell::new(rng.i32(0..40), rng.i32(0..28));
            let (block, tile) = (
                CellRect::spanning(corner, corner.offset(rng.i32(0..2), rng.i32(0..3))),
                rng.choice(tiles_to_set).unwrap(),
            );
            let stray = rng.bool().then(|| (Cell::new(rng.i32(0..40), rng.i32(0..28)), Tile::Solid));
            terrain = terrain.with(block.cells().map(|cell| (cell, tile)).chain(stray));
            graph = graph.repaired(&terrain).graph;
            let fresh = NavGraph::bake(&room, &terrain, &agent);
            let story = format!("seed {seed}, change {change}: {tile:?} over {block:?}, {gait:?}");
            for cell in terrain.bounds().cells() {
                assert_eq!(graph.place_at(cell), fresh.place_at(cell), "{story}");
                assert_eq!(graph.links_from(cell), fresh.links_from(cell), "at {cell}; {story}");
            }
            // Searches read links from their far ends, so those must have been repaired too.
            let cells: Vec<Cell> = fresh.places().map(|place| place.cell).collect();
            for (from, to) in (0..10).filter_map(|_| rng.choice(&cells).zip(rng.choice(&cells))) {
                let preferences = RoutePreferences::default();
                let costs = LinkCosts::new(&fresh, &preferences);
                let ticks = |graph: &NavGraph| {
                    let route = graph.route(*from, *to, &preferences)?;
                    assert_eq!(route.last().map_or(*from, |link| link.to.cell), *to, "{story}");
                    Some(route.iter().map(|link| costs.of(link, &agent)).sum::<u32>())
                };
                let (repaired, fresh) = (ticks(&graph), ticks(&fresh));
                assert!(
                    repaired.zip(fresh).map_or(repaired == fresh, |(a, b)| a == b),
                    "{repaired:?} {fresh:?}; {story}"
                );
            }
        }
    }
}

#[test]
fn the_jumps_retried_for_a_gate_do_not_grow_with_the_room() {
    let block = random::tiles(&mut Rng::with_seed(3), 40, 28).replace(['p', 'L', 'M'], ".");
    let retried = |copies: usize| {
        let tiles: String =
            block.lines().map(|row| row.repeat(copies) + "\n").collect::<String>().repeat(copies);
        let room = room(&tiles, "");
        let graph = bake(&room, Gait::default());
        let terrain = room.terrain.with((10..13).map(|row| (Cell::new(20, row), Tile::Solid)));
        assert_ne!(terrain, room.terrain);
        let repair = graph.repaired(&terrain);
        (repair.jumps_retried, graph.links().count())
    };
    let ((small, _), (large, links)) = (retried(1), retried(4));
    assert_eq!(small, large);
    assert!((1..1500).contains(&large) && large * 20 < links, "{large} retried of {links} links");
}

#[test]
fn a_graph_baked_on_another_thread_is_the_same() {
    for seed in seeds(4, 40) {
        let rng = &mut Rng::with_seed(seed);
        let (room, gait) = (room(&random::tiles(rng, 24, 16), random::LEGEND), random::gait(rng));
        let here = bake(&room, gait);
        let input = BakeInput::new(&room, &room.terrain, &here.agent);
        let there = std::thread::spawn(move || input.bake(None).graph).join().unwrap();
        assert!(here.links().count() > 0, "seed {seed}");
        assert!(here.places().eq(there.places()) && here.links().eq(there.links()), "seed {seed}");
    }
}
