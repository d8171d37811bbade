//! Finds the keys that do one task in the player's room.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use gloam::internals::geometry::{Cell, CellRect, Vec2};
use gloam::internals::level::Tile;
use gloam::internals::nav::{NavGraph, RouteSearch};
use gloam::internals::physics::{
    Body, Input, Key, LiftPlatform, LiftSchedule, PhysicsScene, PlayerController, touches_spikes,
};
use gloam::internals::world::World;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tasks::BotTask;
use crate::support::keys;

const HOLD_TICKS: u64 = 4;

/// How much the estimate outweighs the time already spent: a quick plan matters more than the quickest.
const GREED: f32 = 3.0;
const TICKS_PER_AIR_CELL: f32 = 9.0;

#[derive(Clone)]
struct State {
    body: Body,
    controls: PlayerController,
    tick: u64,
    /// Ticks of waiting that would be no worse than the risks taken so far.
    worry: u64,
    in_exit: Option<usize>,
    /// The state before this one, and the keys and feet of each tick since.
    came_from: Option<(usize, Vec<(Input, Vec2)>)>,
}

/// Ticks to the goal from each open cell: by the graph from places, and from the nearest place in the air.
fn estimates(graph: &NavGraph, from: Cell, goal: Cell) -> FxHashMap<Cell, f32> {
    let mut search = RouteSearch::default();
    search.start(graph, from, goal, &Default::default());
    let mut costs = FxHashMap::default();
    for cell in graph.places().map(|place| place.cell) {
        search.advance(graph, cell, &mut { u32::MAX });
        costs.insert(cell, search.tree().cost_from(graph, cell).unwrap_or(5000) as f32);
    }
    let mut waiting: VecDeque<Cell> = graph.places().map(|place| place.cell).collect();
    while let Some(cell) = waiting.pop_front() {
        for next in [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(cols, rows)| cell.offset(cols, rows)) {
            let cost = costs[&cell] + TICKS_PER_AIR_CELL;
            let is_air = graph.terrain().tile(next) != Tile::Solid && graph.place_at(next).is_none();
            if is_air && costs.get(&next).is_none_or(|&known| cost < known) {
                costs.insert(next, cost);
                waiting.push_back(next);
            }
        }
    }
    costs
}

/// The keys for each tick, with where the feet should then be.
/// `worry` prices one tick at a place, quiet or not.
pub fn plan(
    world: &World,
    graph: &NavGraph,
    task: BotTask,
    place: Cell,
    most_states: usize,
    worry: impl Fn(Vec2, bool) -> u64,
) -> Option<Vec<(Input, Vec2)>> {
    let (player, content) = (world.player(), world.content());
    let (room, terrain) = (content.room(player.room), world.terrain(player.room));
    let lifts: Vec<LiftSchedule> = room.lifts.iter().map(LiftSchedule::of).collect();
    let estimates = estimates(graph, graph.place_near(player.body.feet)?.cell, place);
    let choices: Vec<Input> = ["", "left", "right"]
        .iter()
        .flat_map(|across| {
            ["", "jump", "up", "down", "down jump"].map(|more| keys(&format!("{across} {more}")))
        })
        .collect();
    let in_exit = room.exit_entered(player.body.bounds());
    let mut states = vec![State {
        body: player.body,
        controls: player.controls,
        tick: world.now(),
        worry: 0,
        in_exit,
        came_from: None,
    }];
    let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), FxHashSet::default());
    while let Some(Reverse((_, index))) = open.pop().filter(|_| states.len() < most_states) {
        let State { body, controls, .. } = states[index];
        let by_ladder = CellRect::around(Cell::of_feet(body.feet), 1, 1)
            .cells()
            .any(|cell| terrain.tile(cell) == Tile::Ladder);
        let matters = |input: &&Input| {
            by_ladder
                || !input.is_held(Key::Up)
                    && (body.grounded || controls.crawling || !input.is_held(Key::Down))
        };
        'choices: for &input in choices.iter().filter(matters) {
            let (mut next, mut presses) = (State { came_from: None, ..states[index] }, Vec::new());
            for _ in 0..HOLD_TICKS {
                next.tick += 1;
                let decks: Vec<LiftPlatform> = lifts.iter().map(|lift| lift.platform_at(next.tick)).collect();
                next.controls.tick(
                    &mut next.body,
                    input,
                    PhysicsScene { terrain, lifts: &decks, physics: &content.tuning.physics },
                    &content.athletics,
                );
                presses.push((input, next.body.feet));
                // People keep to the ground where they can.
                next.worry +=
                    u64::from(!next.body.grounded && !next.controls.climbing && next.tick.is_multiple_of(2));
                next.worry += worry(next.body.feet, next.controls.crawling || next.controls.climbing);
                let exit = room.exit_entered(next.body.bounds());
                let taken = exit.filter(|_| next.in_exit != exit);
                next.in_exit = exit;
                let done = match task {
                    BotTask::Touch(area) => area.overlaps(next.body.bounds()),
                    BotTask::Use(cell) => {
                        Cell::containing(next.body.centre()).col == cell.col
                            && next.body.bounds().cells().contains(cell)
                    }
                    BotTask::Ride(from, _) => next.body.grounded && next.body.feet.distance(from) < 0.3,
                    BotTask::Leave(exit) => taken == Some(exit),
                };
                if done {
                    let earlier = std::iter::successors(states[index].came_from.as_ref(), |(before, _)| {
                        states[*before].came_from.as_ref()
                    });
                    let earlier: Vec<_> = earlier.collect();
                    return Some(
                        earlier
                            .into_iter()
                            .rev()
                            .flat_map(|(_, presses)| presses.clone())
                            .chain(presses)
                            .collect(),
                    );
                } else if taken.is_some() || touches_spikes(terrain, next.body.bounds()) {
                    continue 'choices;
                }
            }
            let kind = (
                (next.body.feet * 3.0).as_ivec2(),
                (next.body.velocity / 4.0).round().as_ivec2(),
                next.controls.state_key(&next.body),
            );
            if seen.insert(kind) {
                let estimate = estimates.get(&Cell::of_feet(next.body.feet)).copied().unwrap_or(5000.0);
                open.push(Reverse((next.tick + next.worry + (estimate * GREED) as u64, states.len())));
                states.push(State { came_from: Some((index, presses)), ..next });
            }
        }
    }
    None
}
