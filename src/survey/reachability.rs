//! A search over real key presses, through the player's own step.
//!
//! From each state every useful set of keys is held, and each new state on the way is searched from in its
//! turn. States count as the same when they agree to within a quarter of a tile.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::unexplored::RoomExplorationProgress;
use crate::content::Content;
use crate::geometry::{Cell, Vec2, floor};
use crate::level::{Exit, RoomId, Terrain, Tile};
use crate::nav::RoomCell;
use crate::physics::{Body, Input, Key, PhysicsScene, PlayerController};
use crate::physics::{launch_speed, touches_ladder, touches_spikes};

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

#[derive(Default)]
struct RoomReachabilityState {
    seen: FxHashSet<u64>,
    /// Walking and climbing go first, then plain jumps, which between them find nearly everything.
    grounded: VecDeque<PlayerReachabilityState>,
    takeoffs: VecDeque<PlayerReachabilityState>,
    airborne: VecDeque<PlayerReachabilityState>,
    unexplored: RoomExplorationProgress,
    /// Groups of cells, of which none has been touched yet.
    wanted: Vec<Vec<Cell>>,
    exits_taken: Vec<bool>,
}

impl RoomReachabilityState {
    fn has_open_goals(&self) -> bool {
        !self.wanted.is_empty() || self.exits_taken.contains(&false) || self.unexplored.has_new_seams()
    }

    fn has_plain_moves(&self) -> bool {
        !(self.grounded.is_empty() && self.takeoffs.is_empty())
    }

    fn has_moves(&self) -> bool {
        self.has_plain_moves() || !self.airborne.is_empty()
    }

    fn drop_touched_goals(&mut self, terrain: &Terrain) {
        if self.has_moves() {
            self.wanted.retain(|cells| !self.unexplored.has_touched(terrain, cells));
        }
    }
}

pub struct ReachabilitySearch<'a> {
    content: &'a Content,
    terrains: &'a [Terrain],
    rooms: Vec<RoomReachabilityState>,
    ticks: u64,
}

impl<'a> ReachabilitySearch<'a> {
    pub fn new(content: &'a Content, terrains: &'a [Terrain], (room, cell): RoomCell) -> Self {
        let rooms = content.rooms().map(|_| RoomReachabilityState::default()).collect();
        let mut search = Self { content, terrains, rooms, ticks: 0 };
        search.enter_at(room, cell, Vec2::ZERO, PlayerController::default());
        search
    }

    /// Asks for any one of these cells to be touched.
    pub fn want(&mut self, room: RoomId, cells: &[Cell]) {
        self.rooms[room.index()].wanted.push(cells.to_vec());
    }

    pub fn has_entered(&self, room: RoomId) -> bool {
        !self.rooms[room.index()].seen.is_empty()
    }

    pub fn has_touched(&self, room: RoomId, cells: &[Cell]) -> bool {
        self.rooms[room.index()].unexplored.has_touched(self.terrain(room), cells)
    }

    pub fn finds(&mut self, (room, cell): RoomCell) -> bool {
        self.want(room, &[cell]);
        self.run_until(|search| search.has_touched(room, &[cell]));
        self.has_touched(room, &[cell])
    }

    /// False only if it is certain that none of the cells can be touched.
    pub fn may_find_any(&mut self, cells: &BTreeSet<RoomCell>) -> bool {
        for &(room, cell) in cells {
            self.want(room, &[cell]);
        }
        let found = |search: &Self| cells.iter().any(|&(room, cell)| search.has_touched(room, &[cell]));
        !self.run_until(found) || found(self)
    }

    /// Searches until `done`, or until all that is wanted has been touched or cannot be. False if the budget
    /// ran out first.
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> bool {
        let seamless = self.content.rooms().filter(|(_, room)| room.neighbours.is_empty()).count();
        while !done(self) {
            let mut active = Vec::new();
            for ((id, room), state) in self.content.rooms().zip(&mut self.rooms) {
                state.drop_touched_goals(&self.terrains[id.index()]);
                if state.has_moves() && (state.has_open_goals() || room.terrain.has_neighbours()) {
                    active.push(id);
                }
            }
            let easiest = active.iter().find(|room| self.rooms[room.index()].has_plain_moves());
            let Some(&room) = easiest.or(active.last()) else { break };
            self.run_batch(room);
            if self.ticks > (BUDGET_PER_ROOM * seamless as u64).clamp(MIN_BUDGET, MAX_BUDGET) {
                return false;
            }
        }
        true
    }

    /// A batch ends early when it has found new ground to walk before the next jump.
    fn run_batch(&mut self, room: RoomId) {
        let (content, terrain, index) = (self.content, self.terrain(room), room.index());
        while let Some(state) = self.rooms[index].grounded.pop_front() {
            self.branch(room, state, &[None]);
            self.rooms[index].takeoffs.push_back(state);
        }
        self.rooms[index].drop_touched_goals(terrain);
        let mut unexplored = std::mem::take(&mut self.rooms[index].unexplored);
        unexplored.remove_found(terrain, |cell| {
            content.room(room).exit_at(cell).is_some_and(|exit| !self.rooms[index].exits_taken[exit])
                || self.is_new_beyond(room, cell)
        });
        self.rooms[index].unexplored = unexplored;
        let launch = Vec2::NEG_Y * launch_speed(&content.tuning.physics, content.tuning.player.jump_height);
        let mut branches = 0;
        while branches < BATCH && self.rooms[index].grounded.is_empty() {
            if let Some(state) = self.rooms[index].takeoffs.pop_front() {
                let velocity = launch + Vec2::X * state.body.velocity.x;
                if self.may_reach_new(room, Body { velocity, ..state.body }, true) {
                    self.branch(room, state, &[Some(Key::Jump)]);
                    branches += 1;
                }
                continue;
            }
            let Some(state) = self.rooms[index].airborne.pop_front() else { return };
            if self.may_reach_new(room, state.body, false) {
                let jumps: &[_] =
                    if state.controller.is_jumping() { &[None, Some(Key::Jump)] } else { &[None] };
                self.branch(room, state, jumps);
                branches += 1;
            }
        }
    }

    /// Whether a body in the air could get to anything new, in its room or in one that lies round it.
    /// Steering in mid-air is costly to search, so unlike a take-off it is tried only toward a room that
    /// has an open goal.
    fn may_reach_new(&self, room: RoomId, body: Body, is_takeoff: bool) -> bool {
        let reaches = |room: RoomId, corner: Vec2| {
            let (state, body) = (&self.rooms[room.index()], Body { feet: body.feet - corner, ..body });
            (is_takeoff || state.has_open_goals())
                && state.unexplored.are_within_reach(self.content, self.terrain(room), &body, &state.wanted)
        };
        touches_spikes(self.terrain(room), body.bounds())
            || reaches(room, Vec2::ZERO)
            || self.content.room(room).neighbours.iter().any(|next| {
                self.content.find_room(&next.room).is_some_and(|id| reaches(id, next.area.min.bounds().min))
            })
    }

    /// Whether a seam runs beside the cell, with open space over it that the search has not come into yet.
    fn is_new_beyond(&self, room: RoomId, cell: Cell) -> bool {
        let beside = [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)].map(|(cols, rows)| cell.offset(cols, rows));
        beside.into_iter().filter_map(|cell| self.content.cell_beyond_edge(room, cell)).any(
            |(next, there)| {
                let (terrain, unexplored) = (self.terrain(next), &self.rooms[next.index()].unexplored);
                terrain.tile(there) != Tile::Solid && !unexplored.is_connected(terrain, there)
            },
        )
    }

    fn terrain(&self, room: RoomId) -> &'a Terrain {
        &self.terrains[room.index()]
    }

    fn enter_at(&mut self, room: RoomId, cell: Cell, velocity: Vec2, controller: PlayerController) {
        let mut body = Body::new(cell.feet(), self.content.athletics.size());
        body.push_out_of_walls(self.terrain(room));
        self.enter(room, Body { velocity, ..body }, controller);
    }

    fn enter(&mut self, id: RoomId, body: Body, controller: PlayerController) {
        let (terrain, room, search) = (self.terrain(id), self.content.room(id), &mut self.rooms[id.index()]);
        if search.seen.is_empty() {
            // Seams are tracked cell by cell, among the unexplored cells.
            search.exits_taken = room.exits.iter().map(Exit::is_seam).collect();
        }
        search.unexplored.flood_from(room, terrain, Cell::of_feet(body.feet));
        let in_exit = room.exit_entered(body.bounds());
        let state = PlayerReachabilityState { body, controller, in_exit, just_entered: true };
        self.touch(id, &state);
        self.enqueue(id, state);
    }

    fn branch(&mut self, room: RoomId, state: PlayerReachabilityState, jumps: &[Option<Key>]) {
        let (terrain, bounds, tuning) = (self.terrain(room), state.body.bounds(), &self.content.tuning);
        if touches_spikes(terrain, bounds) {
            let (mut thrown, speed) = (state, launch_speed(&tuning.physics, tuning.player.spike_bounce));
            thrown.controller.knock(&mut thrown.body, Vec2::NEG_Y * speed);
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

    /// Holds the keys until the state is one seen before. A jump from the ground, and a drop from an exit or
    /// a pipe, is always followed to its end, so that the farthest are never lost to rounding.
    fn hold(&mut self, id: RoomId, mut state: PlayerReachabilityState, keys: Input) {
        let (content, room) = (self.content, self.content.room(id));
        let scene = PhysicsScene { terrain: self.terrain(id), lifts: &[], physics: &content.tuning.physics };
        let (mut key, mut unchanged, mut in_jump) = (self.state_key(&state), 0, state.just_entered);
        state.just_entered = false;
        while unchanged < MAX_HOLD_TICKS {
            let before = (state.body, state.controller);
            let events = state.controller.tick(&mut state.body, keys, scene, &content.athletics);
            in_jump = (in_jump || events.jumped) && !state.body.grounded && !state.controller.climbing;
            self.ticks += 1;
            self.touch(id, &state);
            if let Some((next, feet)) = content.room_beyond_edge(id, state.body.feet) {
                return self.enter(next, Body { feet, ..state.body }, state.controller);
            }
            let in_exit = room.exit_entered(state.body.bounds());
            if let Some(exit) = in_exit.filter(|&exit| state.in_exit != Some(exit)) {
                self.rooms[id.index()].exits_taken[exit] = true;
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
            if new_key != key && !self.enqueue(id, state) && !in_jump {
                return;
            }
            (key, unchanged) = (new_key, if new_key == key { unchanged + 1 } else { 0 });
        }
    }

    fn touch(&mut self, room: RoomId, state: &PlayerReachabilityState) {
        let (cells, terrain) = (state.body.bounds().cells(), self.terrain(room));
        for cell in cells.cells() {
            let is_standing = state.controller.climbing || (state.body.grounded && cell.row == cells.max.row);
            let is_new = self.rooms[room.index()].unexplored.touch(terrain, cell, is_standing);
            if is_new && let Some(far_end) = self.content.room(room).pipe_from(cell) {
                self.enter_at(room, far_end, Vec2::ZERO, PlayerController::default());
            }
        }
    }

    /// Queues the state if it is new, and says whether it was.
    fn enqueue(&mut self, room: RoomId, state: PlayerReachabilityState) -> bool {
        let (key, search) = (self.state_key(&state), &mut self.rooms[room.index()]);
        let is_new = search.seen.insert(key);
        if is_new && (state.body.grounded || state.controller.can_jump()) {
            search.grounded.push_back(state);
        } else if is_new {
            search.airborne.push_back(state);
        }
        is_new
    }

    fn state_key(&self, state: &PlayerReachabilityState) -> u64 {
        let Body { feet, velocity, .. } = state.body;
        let top_speed = self.content.athletics.top_speed(state.body.grounded);
        // Vertical speeds are told apart by the height that they would rise, to keep pace with positions.
        let rise = velocity.y * velocity.y / launch_speed(&self.content.tuning.physics, 1.0).powi(2);
        let parts = [
            (floor(feet.x * STEPS_PER_TILE), 13),
            (floor(feet.y * STEPS_PER_TILE), 13),
            ((velocity.x / top_speed * 2.02) as i32, 4),
            (if velocity.y < 0.0 { -1 - floor(rise * STEPS_PER_TILE) } else { floor(rise.sqrt() * 3.0) }, 8),
            (i32::from(state.in_exit.is_some()), 1),
            (i32::from(state.controller.state_key(&state.body)), 16),
        ];
        parts.into_iter().fold(0, |key, (part, bits)| key << bits | (part as u64 & ((1 << bits) - 1)))
    }
}
