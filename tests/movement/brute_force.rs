//! The graph misses nothing. Jumps are tried blindly through the physics step, sharing no code with the
//! solver, and wherever one lands within the body's limits the graph must reach too.

use std::ops::Range;

use fastrand::Rng;
use gloam::internals::geometry::{Aabb, Cell, Vec2, to_grain, vec2};
use gloam::internals::level::{Terrain, Tile};
use gloam::internals::nav::{Gait, NavPlace};
use gloam::internals::physics::{Body, PhysicsScene, StepOptions, fits, floor_between, step, touches_spikes};
use gloam::internals::tuning::Tuning;

use crate::bake;
use crate::support::{random, room, seeds};

const LIP: f32 = 1.0 / 32.0;

/// The cell on whose floor a resting body stands: of those that bear it, the nearest to its middle. Less
/// than a lip of floor is no footing.
fn standing_cell(terrain: &Terrain, feet: Vec2, size: Vec2) -> Option<Cell> {
    let (left, right) = (feet.x - size.x / 2.0, feet.x + size.x / 2.0);
    let row = feet.y.floor() as i32;
    let bearer = |col: i32| {
        let (cell, x) = (Cell::new(col, row), col as f32);
        match terrain.tile(cell) {
            Tile::SlopeUp => (feet.y == row as f32 + (x + 1.0 - right).max(0.0)).then_some(cell),
            Tile::SlopeDown => (feet.y == row as f32 + (left - x).max(0.0)).then_some(cell),
            tile => (feet.y == row as f32 && (tile == Tile::Solid || terrain.is_one_way(cell)))
                .then_some(cell.offset(0, -1)),
        }
    };
    let off_centre = |cell: &Cell| (cell.feet().x - feet.x).abs();
    ((left + LIP).floor() as i32..(right - LIP).ceil() as i32)
        .filter_map(bearer)
        .min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))
}

/// Whether a body at `from` can stroll to `to`. A low roof can cut one cell's floor in two, so cells alone
/// do not say which standing place a point belongs to.
fn strolls(space: PhysicsScene, size: Vec2, from: Vec2, to: Vec2) -> bool {
    let mut body = Body { grounded: true, ..Body::new(from, size) };
    while body.feet.x != to.x && body.grounded && !touches_spikes(space.terrain, body.bounds()) {
        body.velocity.x = (to.x - body.feet.x).clamp(-1.0 / 64.0, 1.0 / 64.0) * 60.0;
        if step(&mut body, space, StepOptions::NORMAL).wall {
            break;
        }
    }
    body.feet == to
}

/// Every point at which a jump could end. Platforms are each a possible target, and also passed through.
fn landings(space: PhysicsScene, mut body: Body, launch: f32, delay: u32, speed: f32) -> Vec<Vec2> {
    let mut landings = Vec::new();
    body.velocity.y = -launch;
    for tick in 0.. {
        body.velocity.x = if tick < delay { 0.0 } else { speed };
        let (mut caught, x) = (body, body.feet.x + to_grain(body.velocity.x / 60.0));
        // Scraping over a corner or up a slope is a collision too.
        if !fits(space.terrain, Aabb::standing(vec2(x, body.feet.y), body.size)) {
            break;
        }
        step(&mut caught, space, StepOptions::NORMAL);
        if caught.grounded && !touches_spikes(space.terrain, caught.bounds()) {
            landings.push(caught.feet);
        }
        let contacts = step(&mut body, space, StepOptions { gravity: 1.0, one_way_from: f32::INFINITY });
        if contacts.ceiling || body.grounded || touches_spikes(space.terrain, body.bounds()) {
            break;
        }
    }
    landings
}

/// Returns how many landings were on the lower part of a slope that is cut in two. With `only_cut_off`, just the
/// jumps from and to such parts are compared.
fn compare_with_blind_jumps(
    seeds: Range<u64>,
    only_cut_off: bool,
    tiles: impl Fn(&mut Rng) -> String,
) -> u64 {
    let tuning = Tuning::default();
    let (mut landed, mut misses, mut cut_off) = (0u64, Vec::new(), 0);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (tiles(rng), Gait { flies: false, ..random::gait(rng) });
        let room = room(&tiles, random::LEGEND);
        let (terrain, graph) = (&room.terrain, bake(&room, gait));
        let space = PhysicsScene { terrain, lifts: &[], physics: &tuning.physics };
        let launch_for = |rise: f32| (2.0 * tuning.physics.gravity * rise).sqrt();
        let fastest = f32::from(gait.jump_across.max(3)) * tuning.physics.gravity
            / (2.0 * launch_for(tuning.jump.flattest));
        // The lower part of a slope that a roof cuts in two goes by the cell beside its foot.
        let named_cell = |feet: Vec2, size: Vec2| {
            let cell = standing_cell(terrain, feet, size)?;
            let downhill = if terrain.tile(cell) == Tile::SlopeUp { -1 } else { 1 };
            let lowest = gait.size(gait.crawls);
            let is_cut_off = terrain.tile(cell).is_slope()
                && graph
                    .place_at(cell)
                    .is_some_and(|place| place.feet.y < feet.y && !strolls(space, lowest, feet, place.feet));
            Some((if is_cut_off { cell.offset(downhill, 0) } else { cell }, is_cut_off))
        };
        let mut missed = None;
        for _ in 0..4000 {
            let size = gait.size(gait.crawls && rng.bool());
            let above = Body::new(vec2(rng.f32() * 22.0, rng.f32() * 14.0), size);
            let floor = floor_between(terrain, above.bounds(), above.feet.y + 2.0, f32::NEG_INFINITY);
            let Some(body) = floor.map(|y| Body::new(vec2(above.feet.x, y), size)) else { continue };
            if !fits(terrain, body.bounds()) || touches_spikes(terrain, body.bounds()) {
                continue;
            }
            let Some((from, starts_cut_off)) = named_cell(body.feet, size) else { continue };
            if starts_cut_off && graph.place_at(from).is_none() {
                continue;
            }
            if graph.place_at(from).is_some_and(|place| !strolls(space, size, body.feet, place.feet)) {
                continue;
            }
            for _ in 0..40 {
                let launch = launch_for(rng.f32() * (f32::from(gait.jump_up) + 1.0));
                let (delay, speed) =
                    (rng.u32(..50) * u32::from(rng.bool()), fastest * rng.f32() * (rng.f32() * 2.0 - 1.0));
                for feet in landings(space, body, launch, delay, speed) {
                    let Some((to, is_cut_off)) = named_cell(feet, size) else { continue };
                    let (across, down) = ((to.col - from.col).abs(), to.row - from.row);
                    if across <= gait.jump_across.into()
                        && (-i32::from(gait.jump_up)..=gait.jump_down.into()).contains(&down)
                    {
                        landed += 1;
                        cut_off += u64::from(is_cut_off);
                        let is_here = |place: NavPlace| {
                            graph.reaches(from, place.cell)
                                && place.feet.distance(feet) < size.x + 1.0
                                && strolls(space, gait.size(gait.crawls), feet, place.feet)
                        };
                        let is_reached = !is_cut_off && (to == from || graph.reaches(from, to));
                        let counts = !only_cut_off || starts_cut_off || is_cut_off;
                        if counts && !is_reached && !graph.places().any(is_here) {
                            let jump = format!(
                                "{} ({from}) to {feet} ({to}): launch {launch}, delay {delay}, speed {speed}",
                                body.feet
                            );
                            missed = Some(format!("seed {seed}, size {size}, {gait:?}\n{jump}\n{tiles}"));
                        }
                    }
                }
            }
        }
        misses.extend(missed);
    }
    println!("{landed} landings, {cut_off} on the cut-off part of a slope");
    assert!(misses.is_empty(), "{} rooms:\n{}", misses.len(), misses.join("\n"));
    assert!(landed > 50_000);
    cut_off
}

#[test]
fn no_jump_reaches_a_place_that_the_graph_does_not() {
    compare_with_blind_jumps(seeds(12, 300), false, |rng| random::tiles(rng, 22, 14));
}

#[test]
fn both_parts_of_a_slope_that_a_roof_cuts_in_two_are_in_the_graph() {
    let cut_off = compare_with_blind_jumps(seeds(12, 300), true, |rng| {
        let mut grid = vec![vec!['.'; 22]; 14];
        grid[13].fill('#');
        for (col, row) in [(4, 11), (11, 10), (17, 11), (7, 6), (14, 6)] {
            let (glyph, back) = if rng.bool() { ('/', -1) } else { ('\\', 1) };
            let behind = |cols: i32| (col + back * cols) as usize;
            grid[row][behind(0)] = glyph;
            grid[row - rng.usize(1..=2)][behind(rng.i32(1..=2))] = '#';
            grid[row + rng.usize(..2)][behind(1)] =
                rng.choice("....H#=".chars().collect::<Vec<_>>()).unwrap();
        }
        grid.iter().map(|row| String::from_iter(row) + "\n").collect()
    });
    assert!(cut_off > 100);
}
