//! A search over real key presses, through the player's own step.
//!
//! From each state every useful set of keys is held, and each new kind of state on the way is searched from
//! in its turn. States are of one kind when they agree to within a quarter of a tile.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::Spot;
use super::outlook::Outlook;
use super::prospects::UnexploredCells;
use crate::content::Content;
use crate::geometry::{Cell, CellRect, Vec2, floor};
use crate::level::{Exit, RoomId, Terrain, Tile};
use crate::physics::{
    Body, Input, Key, PhysicsScene, PlayerController, launch_speed, touches_ladder, touches_spikes,
};

/// Ticks that one explorer may simulate: at the least, for each room that has no seams, and at the most.
const BUDGET: u64 = 25_000_000;
const BUDGET_PER_ROOM: u64 = 5_000_000;
const MAX_BUDGET: u64 = 100_000_000;
const STEPS_PER_TILE: f32 = 4.0;
/// Keys are held no longer than this without the state changing its kind.
const MAX_HOLD_TICKS: u32 = 240;

#[derive(Clone, Copy)]
struct PlayerSearchState {
    body: Body,
    controls: PlayerController,
    in_exit: Option<usize>,
    /// Just out of an exit or a pipe.
    just_entered: bool,
}

#[derive(Default)]
struct RoomSearchState {
    seen: FxHashSet<u64>,
    /// Walking and climbing go first, then plain jumps, which between them find nearly everything.
    grounded: VecDeque<PlayerSearchState>,
    takeoffs: VecDeque<PlayerSearchState>,
    airborne: VecDeque<PlayerSearchState>,
    unexplored: UnexploredCells,
    /// Groups of cells, of which none has been touched yet.
    wanted: Vec<Vec<Cell>>,
    exits_taken: Vec<bool>,
}

impl RoomSearchState {
    fn has_open_goals(&self) -> bool {
        !self.wanted.is_empty() || self.exits_taken.contains(&false) || self.unexplored.has_new_seams()
    }

    fn has_plain_moves(&self) -> bool {
        !(self.grounded.is_empty() && self.takeoffs.is_empty())
    }
}

pub struct ReachabilitySearch<'a> {
    content: &'a Content,
    terrains: &'a [Outlook],
    rooms: Vec<RoomSearchState>,
    ticks: u64,
}

impl<'a> ReachabilitySearch<'a> {
    pub fn new(content: &'a Content, outlooks: &'a [Outlook], (room, cell): Spot) -> Self {
        let rooms = content.rooms().map(|_| RoomSearchState::default()).collect();
        let mut explorer = Self { content, terrains: outlooks, rooms, ticks: 0 };
        explorer.enter(room, cell, Vec2::ZERO, PlayerController::default());
        explorer
    }

    /// Asks for any one of these cells to be touched.
    pub fn want(&mut self, room: RoomId, cells: &[Cell]) {
        self.rooms[room.index()].wanted.push(cells.to_vec());
    }

    pub fn has_entered(&self, room: RoomId) -> bool {
        !self.rooms[room.index()].seen.is_empty()
    }

    pub fn has_touched(&self, room: RoomId, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| self.rooms[room.index()].unexplored.has_touched(self.terrain(room), cell))
    }

    /// Searches until all that is wanted has been touched or cannot be. False if the budget ran out first.
    pub fn run_to_end(&mut self) -> bool {
        self.search(|_| false)
    }

    pub fn finds(&mut self, room: RoomId, cell: Cell) -> bool {
        self.want(room, &[cell]);
        self.search(|explorer| explorer.has_touched(room, &[cell]));
        self.has_touched(room, &[cell])
    }

    /// False only if it is certain that none of the spots can be touched.
    pub fn may_find_any(&mut self, spots: &BTreeSet<Spot>) -> bool {
        spots.iter().for_each(|&(room, cell)| self.want(room, &[cell]));
        let found = |explorer: &Self| spots.iter().any(|&(room, cell)| explorer.has_touched(room, &[cell]));
        !self.search(found) || found(self)
    }

    /// Works a batch at a time on the rooms that still have something wanted in them, or an exit not taken.
    fn search(&mut self, satisfied: impl Fn(&Self) -> bool) -> bool {
        let apart = self.content.rooms().filter(|(_, room)| room.neighbours.is_empty()).count();
        while !satisfied(self) {
            let mut working: Vec<RoomId> = self.content.rooms().map(|(id, _)| id).collect();
            working.retain(|&room| self.has_work(room));
            let Some(&room) =
                working.iter().find(|room| self.rooms[room.index()].has_plain_moves()).or(working.last())
            else {
                break;
            };
            self.work_on(room);
            if self.ticks > BUDGET.max(BUDGET_PER_ROOM * apart as u64).min(MAX_BUDGET) {
                return false;
            }
        }
        true
    }

    /// One batch, which ends early when it has found new ground to walk before the next jump.
    fn work_on(&mut self, room: RoomId) {
        const BATCH: usize = 200;
        let (content, terrain) = (self.content, self.terrain(room));
        while let Some(state) = self.rooms[room.index()].grounded.pop_front() {
            self.branch(room, state, &[None]);
            self.rooms[room.index()].takeoffs.push_back(state);
        }
        self.has_work(room);
        let layout = content.room(room);
        let mut prospects = std::mem::take(&mut self.rooms[room.index()].unexplored);
        let exits_taken = &self.rooms[room.index()].exits_taken;
        prospects.remove_found(terrain, |cell| {
            layout.exit_at(cell).is_some_and(|exit| !exits_taken[exit]) || self.is_new_beyond(room, cell)
        });
        self.rooms[room.index()].unexplored = prospects;
        let launch = Vec2::NEG_Y * launch_speed(&content.tuning.physics, content.tuning.player.jump_height);
        let mut branches = 0;
        while branches < BATCH && self.rooms[room.index()].grounded.is_empty() {
            let RoomSearchState { takeoffs, airborne, .. } = &mut self.rooms[room.index()];
            let (state, velocity, jumps): (_, _, &[_]) = match (takeoffs.pop_front(), airborne) {
                (Some(state), _) => (state, launch + Vec2::X * state.body.velocity.x, &[Some(Key::Jump)]),
                (None, airborne) => match airborne.pop_front() {
                    Some(state) if state.controls.is_jumping() => {
                        (state, state.body.velocity, &[None, Some(Key::Jump)])
                    }
                    Some(state) => (state, state.body.velocity, &[None]),
                    None => return,
                },
            };
            if self.may_reach_new(room, Body { velocity, ..state.body }, jumps == [Some(Key::Jump)]) {
                self.branch(room, state, jumps);
                branches += 1;
            }
        }
    }

    /// Whether a body in the air could get to anything new, in its room or in one that lies round it. Steering in
    /// mid-air is costly to search, so unlike a plain jump it is tried only toward a room that has a question open.
    fn may_reach_new(&self, room: RoomId, body: Body, is_plain: bool) -> bool {
        let neighbours = self.content.room(room).neighbours.iter();
        let around = neighbours
            .filter_map(|next| Some((self.content.find_room(&next.room)?, next.area.min.bounds().min)));
        touches_spikes(self.terrain(room), body.bounds())
            || [(room, Vec2::ZERO)].into_iter().chain(around).any(|(room, corner)| {
                let frontier @ RoomSearchState { unexplored: prospects, wanted, .. } =
                    &self.rooms[room.index()];
                (is_plain || frontier.has_open_goals())
                    && prospects.are_within_reach(
                        self.content,
                        self.terrain(room),
                        &Body { feet: body.feet - corner, ..body },
                        wanted,
                    )
            })
    }

    /// Whether a seam runs beside the cell, with open space over it that the search has not come into yet.
    fn is_new_beyond(&self, room: RoomId, cell: Cell) -> bool {
        let beyond = CellRect::around(cell, 1, 1)
            .cells()
            .filter(|beside| beside.col == cell.col || beside.row == cell.row);
        beyond.filter_map(|beside| self.content.cell_beyond_edge(room, beside)).any(|(next, there)| {
            let terrain = self.terrain(next);
            terrain.tile(there) != Tile::Solid
                && !self.rooms[next.index()].unexplored.is_connected(terrain, there)
        })
    }

    fn has_work(&mut self, room: RoomId) -> bool {
        let frontier = &mut self.rooms[room.index()];
        if frontier.grounded.is_empty() && frontier.takeoffs.is_empty() && frontier.airborne.is_empty() {
            return false;
        }
        let mut wanted = std::mem::take(&mut frontier.wanted);
        wanted.retain(|cells| !self.has_touched(room, cells));
        let frontier = &mut self.rooms[room.index()];
        frontier.wanted = wanted;
        frontier.has_open_goals() || self.content.room(room).terrain.has_neighbours()
    }

    fn terrain(&self, room: RoomId) -> &'a Terrain {
        &self.terrains[room.index()].0
    }

    fn enter(&mut self, room: RoomId, cell: Cell, velocity: Vec2, controls: PlayerController) {
        let mut body = Body::new(cell.feet(), self.content.athletics.size());
        body.push_out_of_walls(self.terrain(room));
        self.enter_with_body(room, Body { velocity, ..body }, controls);
    }

    fn enter_with_body(&mut self, room: RoomId, body: Body, controls: PlayerController) {
        let (terrain, layout) = (self.terrain(room), self.content.room(room));
        let frontier = &mut self.rooms[room.index()];
        if frontier.seen.is_empty() {
            // A seam is watched cell by cell, as one of the prospects.
            frontier.exits_taken = layout.exits.iter().map(Exit::is_seam).collect();
        }
        frontier.unexplored.flood_from(layout, terrain, Cell::of_feet(body.feet));
        let state = PlayerSearchState {
            body,
            controls,
            in_exit: layout.exit_entered(body.bounds()),
            just_entered: true,
        };
        self.touch(room, &state);
        self.enqueue(room, state);
    }

    fn branch(&mut self, room: RoomId, state: PlayerSearchState, jumps: &[Option<Key>]) {
        let terrain = self.terrain(room);
        if touches_spikes(terrain, state.body.bounds()) {
            let (mut thrown, tuning) = (state, &self.content.tuning);
            thrown.controls.knock(
                &mut thrown.body,
                Vec2::NEG_Y * launch_speed(&tuning.physics, tuning.player.spike_bounce),
            );
            self.enqueue(room, thrown);
        }
        let head = Cell::containing(state.body.feet - Vec2::Y * self.content.athletics.size().y);
        let on_ladder = touches_ladder(terrain, state.body.bounds());
        let cramped = terrain.probe(head.offset(0, -1)).0.has_wall()
            || terrain.probe(head).0.has_wall()
            || state.controls.crawling;
        let on_platform = state.body.grounded
            && state
                .body
                .bounds()
                .cells()
                .cells()
                .any(|cell| terrain.tile(cell.offset(0, 1)) == Tile::Platform);
        let vertical = [
            (true, None),
            (on_ladder, Some(Key::Up)),
            (on_ladder || cramped || on_platform, Some(Key::Down)),
        ];

        let useful = |&(useful, _): &(bool, Option<Key>)| useful;
        for across in [None, Some(Key::Left), Some(Key::Right)] {
            for (_, vertical) in vertical.into_iter().filter(useful) {
                for &jump in jumps {
                    self.hold(room, state, [across, vertical, jump].into_iter().flatten().collect());
                }
            }
        }
    }

    /// Holds the keys until the state is of a kind seen before. A jump from footing, and a drop from
    /// an exit or a pipe, is always flown to its end, so that the farthest are never lost to rounding.
    fn hold(&mut self, room: RoomId, mut state: PlayerSearchState, keys: Input) {
        let (content, layout) = (self.content, self.content.room(room));
        let space =
            PhysicsScene { terrain: self.terrain(room), lifts: &[], physics: &content.tuning.physics };
        let (mut kind, mut unchanged, mut in_jump) =
            (self.state_key(&state), 0, std::mem::take(&mut state.just_entered));
        while unchanged < MAX_HOLD_TICKS {
            let before = (state.body, state.controls);
            in_jump |= state.controls.tick(&mut state.body, keys, space, &content.athletics).jumped;
            in_jump &= !state.body.grounded && !state.controls.climbing;
            self.ticks += 1;
            self.touch(room, &state);
            if let Some((next, feet)) = content.room_beyond_edge(room, state.body.feet) {
                return self.enter_with_body(next, Body { feet, ..state.body }, state.controls);
            }
            let exit = layout.exit_entered(state.body.bounds());
            if let Some(exit) = exit.filter(|_| exit != state.in_exit) {
                self.rooms[room.index()].exits_taken[exit] = true;
                if let Some((next, door)) = content.exit_target(room, exit) {
                    self.enter(next, door, state.body.velocity, state.controls);
                }
                return;
            }
            state.in_exit = exit;
            let now = self.state_key(&state);
            if before == (state.body, state.controls)
                || (now != kind && !self.enqueue(room, state) && !in_jump)
            {
                return;
            }
            (kind, unchanged) = (now, if now == kind { unchanged + 1 } else { 0 });
        }
    }

    fn touch(&mut self, room: RoomId, state: &PlayerSearchState) {
        let (cells, terrain) = (state.body.bounds().cells(), self.terrain(room));
        for cell in cells.cells() {
            let is_standing = state.controls.climbing || (state.body.grounded && cell.row == cells.max.row);
            if self.rooms[room.index()].unexplored.touch(terrain, cell, is_standing)
                && let Some(far_end) = self.content.room(room).pipe_from(cell)
            {
                self.enter(room, far_end, Vec2::ZERO, PlayerController::default());
            }
        }
    }

    /// Queues the state if its kind is new, and says whether it was.
    fn enqueue(&mut self, room: RoomId, state: PlayerSearchState) -> bool {
        let kind = self.state_key(&state);
        let frontier = &mut self.rooms[room.index()];
        let new = frontier.seen.insert(kind);
        if new {
            let footed = state.body.grounded || state.controls.can_jump();
            if footed { &mut frontier.grounded } else { &mut frontier.airborne }.push_back(state);
        }
        new
    }

    fn state_key(&self, state: &PlayerSearchState) -> u64 {
        let Body { feet, velocity, .. } = state.body;
        let top_speed = self.content.athletics.top_speed(state.body.grounded);
        // Vertical speeds are told apart by the height that they would rise, to keep pace with positions.
        let climb = velocity.y * velocity.y / launch_speed(&self.content.tuning.physics, 1.0).powi(2);
        let rise =
            if velocity.y < 0.0 { -1 - floor(climb * STEPS_PER_TILE) } else { floor(climb.sqrt() * 3.0) };
        let parts = [
            (floor(feet.x * STEPS_PER_TILE), 13),
            (floor(feet.y * STEPS_PER_TILE), 13),
            ((velocity.x / top_speed * 2.02) as i32, 4),
            (rise, 8),
            (i32::from(state.in_exit.is_some()), 1),
            (i32::from(state.controls.state_key(&state.body)), 16),
        ];
        parts.into_iter().fold(0, |kind, (part, bits)| kind << bits | (part as u64 & ((1 << bits) - 1)))
    }
}
