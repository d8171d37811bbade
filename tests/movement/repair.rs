//! A repaired graph is the graph that a fresh bake would give, for far less work.

use std::rc::Rc;

use fastrand::Rng;
use futures_lite::future::block_on;
use gloam::internals::geometry::{Cell, CellRect};
use gloam::internals::level::Tile;
use gloam::internals::nav::{BakeInput, Gait, LinkCosts, NavGraph, NavLink, RoutePreferences};

use crate::bake;
use crate::support::{Draft, random, room, seeds};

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
            assert_same(&graph, &fresh, rng, &story);
        }
    }
}

/// Down to the numbering and the choice between equal routes, which replays depend on.
fn assert_same(graph: &NavGraph, fresh: &NavGraph, rng: &mut Rng, story: &str) {
    for cell in fresh.terrain().bounds().cells() {
        assert_eq!(graph.place_at(cell), fresh.place_at(cell), "{story}");
        assert_eq!(graph.links_from(cell), fresh.links_from(cell), "at {cell}; {story}");
        let numbers = |graph: &NavGraph| (graph.id_at(cell), graph.region_at(cell));
        assert_eq!(numbers(graph), numbers(fresh), "at {cell}; {story}");
    }
    let (cells, preferences): (Vec<Cell>, _) =
        (fresh.places().map(|place| place.cell).collect(), RoutePreferences::default());
    let costs = |graph| format!("{:?}", LinkCosts::new(graph, &preferences));
    assert_eq!(costs(graph), costs(fresh), "{story}");
    for (&from, &to) in (0..10).filter_map(|_| rng.choice(&cells).zip(rng.choice(&cells))) {
        assert_eq!(graph.route(from, to, &preferences), fresh.route(from, to, &preferences), "{story}");
    }
}

/// Two rooms that meet along an open edge, each saved again and again.
#[test]
fn any_series_of_saves_gives_the_graphs_of_a_fresh_bake() {
    let mut repairs = 0;
    for (seed, gait) in random::with_clingers(seeds(6, 60)) {
        let rng = &mut Rng::with_seed(seed);
        let mut grids = [0, 1].map(|_| {
            let tiles = random::tiles(rng, 26, 18).replace(['L', 'M', 'p'], ".");
            tiles.lines().map(|row| row.chars().skip(1).take(24).collect()).collect::<Vec<Vec<char>>>()
        });
        let (mut body, mut draft, mut last) = (gait(rng), Draft::default(), Vec::<Rc<NavGraph>>::new());
        let (mut pipe, mut lift) = ([(3, 3), (9, 12)], (5, 9));
        for save in 0..10 {
            let cell = |rng: &mut Rng| (rng.usize(..24), rng.usize(1..17));
            let (grid, (col, row)) = (&mut grids[rng.usize(..2)], cell(rng));
            match rng.u8(..12) {
                0 => draft = draft.set(&format!("physics.gravity={}", rng.u8(30..90))),
                1 => body = gait(rng),
                2 => grid.insert(row, grid[row].clone()),
                3 | 4 => pipe[rng.usize(..2)] = cell(rng),
                5 | 6 => lift = (rng.usize(1..22), rng.usize(6..16)),
                7 => grid[row][col] = 'x',
                8 | 9 => {
                    grid[row][*rng.choice(&[0, 1, 22, 23]).unwrap()] =
                        rng.choice("#.=^".chars().collect::<Vec<_>>()).unwrap()
                }
                _ => grid[row][col] = rng.choice("#.=H/\\^".chars().collect::<Vec<_>>()).unwrap(),
            }
            for (grid, (name, other, corner)) in
                grids.iter().zip([("west", "east", 24), ("east", "west", -24)])
            {
                let mut grid = grid.clone();
                grid[lift.1][lift.0 - 1..lift.0 + 2].copy_from_slice(&['#', 'L', '.']);
                grid[lift.1 - 4][lift.0 + 1] = '#';
                let tiles: String = grid.iter().map(|row| row.iter().collect::<String>() + "\n").collect();
                let placed = if pipe[0] == pipe[1] { String::new() } else { format!("'p': {pipe:?}") };
                let text = format!(
                    r#"(tiles: r"{tiles}", placed: {{ '@': [(1, 1)], {placed} }}, neighbours: {{ "{other}": ({corner}, 0) }},
                       legend: {{ {}, 'x': Exit(room: "{name}", glyph: '@') }})"#,
                    random::LEGEND
                );
                draft = draft.room_file(name, &text);
            }
            draft = draft.script(&format!("personality(\"a\", #{{ body: {} }});", random::body_of(&body)));
            let content = draft.content();
            let agent = content.mover(content.personalities.find("a").unwrap());
            let graphs: Vec<_> =
                content.rooms().map(|(id, room)| content.graph(id, &room.terrain, &agent)).collect();
            for (graph, (_, room)) in graphs.iter().zip(content.rooms()) {
                let story = format!("seed {seed}, save {save}, {}", room.name);
                assert_same(graph, &NavGraph::bake(room, &room.terrain, &agent), rng, &story);
            }
            for (old, new) in last.iter().zip(&graphs).filter(|(old, new)| !Rc::ptr_eq(old, new)) {
                let is_shared = |link: &NavLink| {
                    std::ptr::eq(old.links_from(link.from.cell), new.links_from(link.from.cell))
                };
                repairs += usize::from(new.links().any(is_shared));
            }
            last = graphs;
        }
    }
    assert!(repairs > 40, "only {repairs} of the graphs were repairs");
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
fn a_graph_baked_in_parts_on_other_threads_is_the_same() {
    for seed in seeds(1, 6) {
        let rng = &mut Rng::with_seed(seed);
        let (room, gait) = (
            room(&random::tiles(rng, 240, 64), random::LEGEND),
            Gait { jump_up: 2, jump_across: 2, ..Gait::default() },
        );
        let here = bake(&room, gait);
        assert!(here.places().count() > 512, "seed {seed} has too few places to share");
        let baker = block_on(BakeInput::new(&room, &room.terrain, &here.agent).bake_surfaces(None, |_| {}));
        let tasks = [2, 0, 1].map(|part| baker.air_link_task(part, 3));
        let parts = tasks.map(|task| std::thread::spawn(|| block_on(task.run(|_| {}))).join().unwrap());
        assert_same(&block_on(baker.finish(parts.into())).graph, &here, rng, &format!("seed {seed}"));
    }
}
