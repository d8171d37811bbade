//! The graph misses nothing. Jumps are tried blindly through the physics step, sharing no code with the
//! solver, and wherever one lands within the body's limits the graph must reach too.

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

#[test]
fn no_jump_reaches_a_place_that_the_graph_does_not() {
    let tuning = Tuning::default();
    let (mut landed, mut misses, mut cut_off) = (0u64, Vec::new(), std::collections::BTreeSet::new());
    for seed in seeds(12, 300) {
        let rng = &mut Rng::with_seed(seed);
        let (tiles, gait) = (random::tiles(rng, 22, 14), Gait { flies: false, ..random::gait(rng) });
        let room = room(&tiles, random::LEGEND);
        let (terrain, graph) = (&room.terrain, bake(&room, gait));
        let space = PhysicsScene { terrain, lifts: &[], physics: &tuning.physics };
        let launch_for = |rise: f32| (2.0 * tuning.physics.gravity * rise).sqrt();
        let fastest = f32::from(gait.jump_across.max(3)) * tuning.physics.gravity
            / (2.0 * launch_for(tuning.jump.flattest));
        let mut missed = None;
        for _ in 0..4000 {
            let size = gait.size(gait.crawls && rng.bool());
            let above = Body::new(vec2(rng.f32() * 22.0, rng.f32() * 14.0), size);
            let floor = floor_between(terrain, above.bounds(), above.feet.y + 2.0, f32::NEG_INFINITY);
            let Some(body) = floor.map(|y| Body::new(vec2(above.feet.x, y), size)) else { continue };
            if !fits(terrain, body.bounds()) || touches_spikes(terrain, body.bounds()) {
                continue;
            }
            let Some(from) = standing_cell(terrain, body.feet, size) else { continue };
            if graph.place_at(from).is_some_and(|place| !strolls(space, size, body.feet, place.feet)) {
                continue;
            }
            for _ in 0..40 {
                let launch = launch_for(rng.f32() * (f32::from(gait.jump_up) + 1.0));
                let (delay, speed) =
                    (rng.u32(..50) * u32::from(rng.bool()), fastest * rng.f32() * (rng.f32() * 2.0 - 1.0));
                for feet in landings(space, body, launch, delay, speed) {
                    let Some(to) = standing_cell(terrain, feet, size) else { continue };
                    let (across, down) = ((to.col - from.col).abs(), to.row - from.row);
                    if across <= gait.jump_across.into()
                        && (-i32::from(gait.jump_up)..=gait.jump_down.into()).contains(&down)
                    {
                        landed += 1;
                        let is_here = |place: NavPlace| {
                            graph.reaches(from, place.cell)
                                && place.feet.distance(feet) < size.x + 1.0
                                && strolls(space, size, feet, place.feet)
                        };
                        if to != from && !graph.reaches(from, to) && !graph.places().any(is_here) {
                            // A cell has one place, so the lower part of a slope that a roof cuts in two is left out.
                            if terrain.tile(to).is_slope()
                                && graph
                                    .place_at(to)
                                    .is_some_and(|place| !strolls(space, size, feet, place.feet))
                            {
                                cut_off.insert(seed);
                                continue;
                            }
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
    println!("{landed} landings; a cut-off part of a slope in {} rooms", cut_off.len());
    assert!(cut_off.len() <= 5);
    assert!(misses.is_empty(), "{} rooms:\n{}", misses.len(), misses.join("\n"));
    assert!(landed > 50_000);
}
