//! A search over real key presses, through the player's own step.
//!
//! From each state every useful set of keys is held, and each new state on the way is searched from in its
//! turn. States count as the same when they agree to within a quarter of a tile.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::air_reach::{AirReach, Launch, Steering};
use super::unexplored::RoomExplorationProgress;
use crate::content::Content;
use crate::geometry::{Cell, Vec2, floor};
use crate::level::{RoomId, Terrain, Tile};
use crate::nav::RoomCell;
use crate::physics::{Body, Input, Key, PhysicsScene, PlayerController};
use crate::physics::{launch_speed, spike_throw, touches_ladder, touches_spikes};

/// Ticks that one search may simulate: at the least, for each room that has no seams, and at the most.
const MIN_BUDGET: u64 = 25_000_000;
const BUDGET_PER_ROOM: u64 = 5_000_000;
const MAX_BUDGET: u64 = 100_000_000;
const STEPS_PER_TILE: f32 = 4.0;
/// Keys are held no longer than this without the state changing.
const MAX_HOLD_TICKS: u32 = 240;
/// States branched from in one room before the search chooses a room again.
const BATCH: usize = 200;

#[derive(Clone, Copy)]
struct PlayerReachabilityState {
    body: Body,
    controller: PlayerController,
    in_exit: Option<usize>,
    /// Just out of an exit or a pipe.
    just_entered: bool,
}

impl PlayerReachabilityState {
    fn can_take_off(&self) -> bool {
        self.body.grounded || self.controller.can_jump()
    }
}

/// In the order that they are searched, over all rooms. Walking and climbing go first. A sample of the jumps
/// then finds nearly everything, which leaves most of the others with nothing new to reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Queue {
    Grounded,
    SampledTakeoffs,
    SampledAirborne,
    Takeoffs,
    Airborne,
}

impl Queue {
    const ALL: [Self; 5] =
        [Self::Grounded, Self::SampledTakeoffs, Self::SampledAirborne, Self::Takeoffs, Self::Airborne];
}

#[derive(Default)]
struct RoomReachabilityState {
    seen: FxHashSet<u64>,
    /// A sample has one state for each cell and way of moving.
    sampled: FxHashSet<(Cell, [i8; 3])>,
    queues: [VecDeque<PlayerReachabilityState>; Queue::ALL.len()],
}

impl RoomReachabilityState {
    fn next_queue(&self) -> Option<Queue> {
        Queue::ALL.into_iter().find(|&queue| !self.queues[queue as usize].is_empty())
    }

    fn push(&mut self, state: PlayerReachabilityState, launch: Launch) {
        let Body { feet, velocity, grounded, .. } = state.body;
        let sign = |speed: f32| i8::from(speed > 0.0) - i8::from(speed < 0.0);
        let footing = if launch == Launch::Takeoff { 1 + i8::from(grounded) } else { 0 };
        let is_sample =
            self.sampled.insert((Cell::of_feet(feet), [sign(velocity.x), sign(velocity.y), footing]));
        let queue = match (launch, is_sample) {
            (Launch::Takeoff, true) => Queue::SampledTakeoffs,
            (Launch::Takeoff, false) => Queue::Takeoffs,
            (Launch::Airborne, true) => Queue::SampledAirborne,
            (Launch::Airborne, false) => Queue::Airborne,
        };
        self.queues[queue as usize].push_back(state);
    }
}

/// A search has run out of ticks before it could tell.
pub struct OutOfBudget;

/// The ticks that one search of this world may simulate.
pub fn default_budget(content: &Content) -> u64 {
    let seamless = content.rooms().filter(|(_, room)| room.neighbours.is_empty()).count();
    (BUDGET_PER_ROOM * seamless as u64).clamp(MIN_BUDGET, MAX_BUDGET)
}

pub struct ReachabilitySearch<'a> {
    content: &'a Content,
    rooms: Vec<RoomReachabilityState>,
    progress: Vec<RoomExplorationProgress<'a>>,
    air: AirReach<'a>,
    /// The upward speed that rises one tile.
    unit_rise_speed: f32,
    ticks: u64,
    budget: u64,
}

impl<'a> ReachabilitySearch<'a> {
    pub fn new(content: &'a Content, terrains: &'a [Terrain], (room, cell): RoomCell, budget: u64) -> Self {
        let rooms = content.rooms().map(|_| RoomReachabilityState::default()).collect();
        let progress = terrains.iter().map(RoomExplorationProgress::new).collect();
        let mut search = Self {
            content,
            rooms,
            progress,
            air: AirReach::new(content),
            unit_rise_speed: launch_speed(&content.tuning.physics, 1.0),
            ticks: 0,
            budget,
        };
        search.enter_at(room, cell, Vec2::ZERO, PlayerController::default());
        search
    }

    /// Asks for any one of these cells to be touched.
    pub fn want(&mut self, room: RoomId, cells: &[Cell]) {
        self.progress[room.index()].want(cells);
        self.air.forget();
    }

    pub fn has_entered(&self, room: RoomId) -> bool {
        !self.rooms[room.index()].seen.is_empty()
    }

    pub fn has_touched(&self, room: RoomId, cells: &[Cell]) -> bool {
        self.progress[room.index()].has_touched(cells)
    }

    /// Searches until every room has been entered and all that is wanted has been touched, or cannot be.
    pub fn find_all(&mut self) -> Result<(), OutOfBudget> {
        self.run_until(|search| {
            search
                .content
                .rooms()
                .all(|(id, _)| search.has_entered(id) && search.progress[id.index()].wants_nothing())
        })
    }

    /// Whether any of the cells can be touched.
    pub fn finds_any(&mut self, cells: &[RoomCell]) -> Result<bool, OutOfBudget> {
        let is_found = |search: &Self| cells.iter().any(|&(room, cell)| search.has_touched(room, &[cell]));
        if is_found(self) {
            return Ok(true);
        }
        for &(room, cell) in cells {
            self.want(room, &[cell]);
        }
        self.run_until(is_found)?;
        Ok(is_found(self))
    }

    /// Searches until `done`, or until all that is wanted has been touched or cannot be.
    fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> Result<(), OutOfBudget> {
        while !done(self) {
            let mut next: Option<(Queue, RoomId)> = None;
            for (id, room) in self.content.rooms() {
                let Some(queue) = self.rooms[id.index()].next_queue() else { continue };
                let progress = &mut self.progress[id.index()];
                progress.drop_touched_goals();
                let is_active = progress.has_open_goals() || room.terrain.has_neighbours();
                if is_active && next.is_none_or(|(first, _)| queue < first) {
                    next = Some((queue, id));
                }
            }
            let Some((queue, room)) = next else { break };
            if self.ticks > self.budget {
                return Err(OutOfBudget);
            }
            self.run_batch(room, queue);
        }
        Ok(())
    }

    /// A batch ends early when an earlier queue of its room has work.
    fn run_batch(&mut self, room: RoomId, queue: Queue) {
        let (tuning, index) = (&self.content.tuning, room.index());
        let launch = Vec2::NEG_Y * launch_speed(&tuning.physics, tuning.player.jump_height);
        let mut branches = 0;
        while branches < BATCH
            && self.rooms[index].next_queue() == Some(queue)
            && let Some(state) = self.rooms[index].queues[queue as usize].pop_front()
        {
            match queue {
                Queue::Grounded => {
                    self.branch(room, state, &[None]);
                    self.rooms[index].push(state, Launch::Takeoff);
                }
                Queue::SampledTakeoffs | Queue::Takeoffs => {
                    let velocity = launch + Vec2::X * state.body.velocity.x;
                    if self.may_reach_new(
                        room,
                        Body { velocity, ..state.body },
                        Launch::Takeoff,
                        Steering::Any,
                    ) {
                        self.branch(room, state, &[Some(Key::Jump)]);
                        branches += 1;
                    }
                }
                Queue::SampledAirborne | Queue::Airborne => {
                    if self.may_reach_new(room, state.body, Launch::Airborne, Steering::TowardOpenGoals) {
                        // Once the hang is over, the key changes nothing.
                        let is_shaped = state.controller.is_jumping()
                            && state.body.velocity.y < -launch.y * tuning.player.hang_window;
                        let jumps: &[_] = if is_shaped { &[None, Some(Key::Jump)] } else { &[None] };
                        self.branch(room, state, jumps);
                        branches += 1;
                    }
                }
            }
        }
    }

    fn may_reach_new(&mut self, room: RoomId, body: Body, launch: Launch, steering: Steering) -> bool {
        touches_spikes(self.terrain(room), body.bounds())
            || self.air.may_reach_new(&self.progress, room, &body, launch, steering)
    }

    /// After the search has come into new space in a room: drops the seams that lead only there.
    fn close_seams_round(&mut self, room: RoomId) {
        let neighbours =
            self.content.room(room).neighbours.iter().filter_map(|next| self.content.find_room(&next.room));
        for id in neighbours.chain([room]) {
            let seams = self.progress[id.index()].seams().iter().copied();
            let crossed: Vec<Cell> = seams.filter(|&cell| !self.is_new_beyond(id, cell)).collect();
            self.progress[id.index()].close_seams(&crossed);
        }
    }

    /// Whether a seam runs beside the cell, with open space over it that the search has not come into yet.
    fn is_new_beyond(&self, room: RoomId, cell: Cell) -> bool {
        let beside = [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)].map(|(cols, rows)| cell.offset(cols, rows));
        beside.into_iter().filter_map(|cell| self.content.cell_beyond_edge(room, cell)).any(
            |(next, there)| {
                self.terrain(next).tile(there) != Tile::Solid
                    && !self.progress[next.index()].is_connected(there)
            },
        )
    }

    fn terrain(&self, room: RoomId) -> &'a Terrain {
        self.progress[room.index()].terrain
    }

    fn enter_at(&mut self, room: RoomId, cell: Cell, velocity: Vec2, controller: PlayerController) {
        let mut body = Body::new(cell.feet(), self.content.athletics.size());
        body.push_out_of_walls(self.terrain(room));
        self.enter(room, Body { velocity, ..body }, controller);
    }

    fn enter(&mut self, id: RoomId, body: Body, controller: PlayerController) {
        let room = self.content.room(id);
        if self.progress[id.index()].flood_from(room, Cell::of_feet(body.feet)) {
            self.close_seams_round(id);
            self.air.forget();
        }
        let in_exit = room.exit_entered(body.bounds());
        let state = PlayerReachabilityState { body, controller, in_exit, just_entered: true };
        self.touch(id, &state);
        self.enqueue(id, state);
    }

    fn branch(&mut self, room: RoomId, state: PlayerReachabilityState, jumps: &[Option<Key>]) {
        let (terrain, bounds, tuning) = (self.terrain(room), state.body.bounds(), &self.content.tuning);
        if let Some(velocity) = spike_throw(terrain, bounds, tuning) {
            let mut thrown = state;
            thrown.controller.knock(&mut thrown.body, velocity);
            self.enqueue(room, thrown);
        }
        let head = Cell::containing(state.body.feet - Vec2::Y * self.content.athletics.size().y);
        let cramped = [head, head.offset(0, -1)].into_iter().any(|cell| terrain.probe(cell).0.has_wall());
        let on_platform = state.body.grounded
            && bounds.cells().cells().any(|cell| terrain.tile(cell.offset(0, 1)) == Tile::Platform);
        let verticals: &[_] = if touches_ladder(terrain, bounds) {
            &[None, Some(Key::Up), Some(Key::Down)]
        } else if cramped || state.controller.crawling || on_platform {
            &[None, Some(Key::Down)]
        } else {
            &[None]
        };
        for horizontal in [None, Some(Key::Left), Some(Key::Right)] {
            for &vertical in verticals {
                for &jump in jumps {
                    self.hold(room, state, [horizontal, vertical, jump].into_iter().flatten().collect());
                }
            }
        }
    }

    /// Holds the keys until the state is one seen before, or can get to nothing new. A jump from the ground, and a
    /// drop from an exit or a pipe, goes on through states seen before for as long as these keys could get it to
    /// anything new, so that the farthest are never lost to rounding.
    fn hold(&mut self, id: RoomId, mut state: PlayerReachabilityState, keys: Input) {
        let (content, room) = (self.content, self.content.room(id));
        let scene = PhysicsScene { terrain: self.terrain(id), lifts: &[], physics: &content.tuning.physics };
        let (mut key, mut unchanged, mut in_jump) = (self.state_key(&state), 0, state.just_entered);
        state.just_entered = false;
        let has_doors = self.progress[id.index()].has_doors;
        while unchanged < MAX_HOLD_TICKS {
            let before = (state.body, state.controller);
            let events = state.controller.tick(&mut state.body, keys, scene, &content.athletics);
            in_jump = (in_jump || events.jumped) && !state.body.grounded && !state.controller.climbing;
            self.ticks += 1;
            self.touch(id, &state);
            if let Some((next, feet)) = content.room_beyond_edge(id, state.body.feet) {
                return self.enter(next, Body { feet, ..state.body }, state.controller);
            }
            let in_exit = if has_doors { room.exit_entered(state.body.bounds()) } else { None };
            if let Some(exit) = in_exit.filter(|&exit| state.in_exit != Some(exit)) {
                self.progress[id.index()].take_exit(room, exit);
                if let Some((next, door)) = content.exit_target(id, exit) {
                    self.enter_at(next, door, state.body.velocity, state.controller);
                }
                return;
            }
            state.in_exit = in_exit;
            if before == (state.body, state.controller) {
                return;
            }

            let new_key = self.state_key(&state);
            if new_key != key {
                let goes_on = if self.rooms[id.index()].seen.contains(&new_key) {
                    in_jump
                        && self.may_reach_new(id, state.body, Launch::Airborne, Steering::Held(keys.axis_x()))
                } else {
                    (state.can_take_off()
                        || self.may_reach_new(id, state.body, Launch::Airborne, Steering::Any))
                        && self.enqueue(id, state)
                };
                if !goes_on {
                    return;
                }
            }
            (key, unchanged) = (new_key, if new_key == key { unchanged + 1 } else { 0 });
        }
    }

    fn touch(&mut self, room: RoomId, state: &PlayerReachabilityState) {
        let cells = state.body.bounds().cells();
        for row in cells.min.row..cells.max.row + 1 {
            // A body that only skids over the end of a ledge has not found the rest of it.
            let is_standing = state.controller.climbing
                || (state.body.grounded && state.body.velocity.x == 0.0 && row == cells.max.row);
            for col in cells.min.col..cells.max.col + 1 {
                let cell = Cell::new(col, row);
                let is_new = self.progress[room.index()].touch(cell, is_standing);
                if is_new && let Some(far_end) = self.content.room(room).pipe_from(cell) {
                    self.enter_at(room, far_end, Vec2::ZERO, PlayerController::default());
                }
            }
        }
    }

    /// Queues the state if it is new, and says whether it was.
    fn enqueue(&mut self, room: RoomId, state: PlayerReachabilityState) -> bool {
        let (key, search) = (self.state_key(&state), &mut self.rooms[room.index()]);
        let is_new = search.seen.insert(key);
        if is_new && state.can_take_off() {
            search.queues[Queue::Grounded as usize].push_back(state);
        } else if is_new {
            search.push(state, Launch::Airborne);
        }
        is_new
    }

    fn state_key(&self, state: &PlayerReachabilityState) -> u64 {
        let Body { feet, velocity, .. } = state.body;
        let top_speed = self.content.athletics.top_speed(state.body.grounded);
        // Vertical speeds are told apart by the height that they would rise, to keep pace with positions.
        let rise = velocity.y * velocity.y / self.unit_rise_speed.powi(2);
        let vertical =
            if velocity.y < 0.0 { -1 - floor(rise * STEPS_PER_TILE) } else { floor(rise.sqrt() * 3.0) };
        let parts = [
            (floor(feet.x * STEPS_PER_TILE), 13),
            (floor(feet.y * STEPS_PER_TILE), 13),
            ((velocity.x / top_speed * 2.02) as i32, 4),
            (vertical, 8),
            (i32::from(state.in_exit.is_some()), 1),
            (i32::from(state.controller.state_key(&state.body)), 16),
        ];
        parts.into_iter().fold(0, |key, (part, bits)| key << bits | (part as u64 & ((1 << bits) - 1)))
    }
}
