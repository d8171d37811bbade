//! Gates and crumbling blocks: the cells that change while the game runs.

use std::rc::Rc;

use serde::Serialize;

use super::{Event, World};
use crate::geometry::{Cell, Vec2, to_ticks};
use crate::level::{Room, RoomId, Terrain, Tile};
use crate::physics::{Body, PhysicsScene, StepOptions, floor_between, step};

/// A block gives way under the player alone; what lives here knows how to tread.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum CrumbleBlock {
    Whole,
    Shaking {
        falls_at: u64,
    },
    /// On its way down, where nothing can touch it.
    Falling(Body),
    /// Solid again in `cell`, or shattered if it came down on something that must stay usable.
    Fallen {
        cell: Option<Cell>,
        since: u64,
    },
}

impl World {
    pub(super) fn toggle_gate(&mut self, name: &Rc<str>) {
        let open = !self.open_gates.remove(name) && self.open_gates.insert(Rc::clone(name));
        self.events.push(Event::Gate { name: Rc::clone(name), open });
        let content = Rc::clone(&self.content);
        for (id, _) in content.rooms().filter(|(_, room)| room.gates.iter().any(|gate| gate.name == *name)) {
            self.reshape(id);
        }
    }

    pub(super) fn move_blocks(&mut self) {
        for stage in 0..self.stages.len() {
            let room = self.stages[stage].room;
            for index in 0..self.rooms[room.index()].blocks.len() {
                let (before, after) = (self.rooms[room.index()].blocks[index], self.next_state(room, index));
                self.rooms[room.index()].blocks[index] = after;
                let home = self.content.room(room).crumbles[index];
                if before.cell(home) != after.cell(home) {
                    // At once, so that two blocks never land in one cell.
                    self.reshape(room);
                }
                let name = || self.room_name(room);
                match (before, after) {
                    (CrumbleBlock::Falling(_), CrumbleBlock::Falling(_)) => {}
                    (_, CrumbleBlock::Falling(body)) => {
                        self.events.push(Event::BlockFell { room: name(), at: body.feet })
                    }
                    (CrumbleBlock::Falling(body), _) => {
                        self.events.push(Event::BlockLanded { room: name(), at: body.feet })
                    }
                    _ => {}
                }
            }
        }
    }

    fn next_state(&self, id: RoomId, index: usize) -> CrumbleBlock {
        let (room, state, tuning) = (self.content.room(id), &self.rooms[id.index()], &self.content.tuning);
        let (home, player) = (room.crumbles[index], &self.player.body);
        let falling_from = |cell: Cell| CrumbleBlock::Falling(Body::new(cell.feet(), Vec2::ONE));
        let unsupported = |cell: Cell| {
            floor_between(&state.terrain, cell.bounds(), cell.feet().y, f32::NEG_INFINITY).is_none()
        };
        let regrown = |since: u64| {
            tuning.blocks.regrow > 0.0 && self.tick >= since + u64::from(to_ticks(tuning.blocks.regrow))
        };
        let trodden = self.player.room == id
            && player.grounded
            && player.feet.y == home.row as f32
            && player.bounds().cells().contains(home.offset(0, -1));
        match state.blocks[index] {
            CrumbleBlock::Whole if trodden => CrumbleBlock::Shaking {
                falls_at: self.tick + u64::from(to_ticks(tuning.blocks.crumble_delay)),
            },
            CrumbleBlock::Shaking { falls_at } if self.tick >= falls_at => falling_from(home),
            CrumbleBlock::Falling(mut body) => {
                step(
                    &mut body,
                    PhysicsScene { terrain: &state.terrain, lifts: &[], physics: &tuning.physics },
                    StepOptions::NORMAL,
                );
                let cell = Some(Cell::of_feet(body.feet))
                    .filter(|&cell| cell != home && can_rest_in(room, &state.terrain, cell));
                if body.grounded {
                    CrumbleBlock::Fallen { cell, since: self.tick }
                } else {
                    CrumbleBlock::Falling(body)
                }
            }
            CrumbleBlock::Fallen { since, .. } if regrown(since) => CrumbleBlock::Whole,
            CrumbleBlock::Fallen { cell: Some(cell), .. } if unsupported(cell) => falling_from(cell),
            unchanged => unchanged,
        }
    }

    /// A room's cells under the present gates and blocks.
    pub(super) fn shape_of(&self, id: RoomId) -> Terrain {
        let room = self.content.room(id);
        let blocks = room
            .crumbles
            .iter()
            .zip(&self.rooms[id.index()].blocks)
            .map(|(&home, block)| (home, block.cell(home)));
        let moved = blocks.filter(|&(home, now)| now != Some(home));
        let opened =
            room.gates.iter().filter(|gate| self.open_gates.contains(&gate.name)).map(|gate| gate.cell);
        let emptied = opened.chain(moved.clone().map(|(home, _)| home)).map(|cell| (cell, Tile::Air));
        room.terrain.with(emptied.chain(moved.filter_map(|(_, now)| Some((now?, Tile::Solid)))))
    }

    /// Brings a room's cells up to date, and with them its graphs and everyone in it.
    fn reshape(&mut self, room: RoomId) {
        let travellers = self.interrupt_legs(self.residents(room));
        self.rooms[room.index()].terrain = self.shape_of(room);
        self.spare.almanacs.clear();
        self.refresh_figures(room);
        if self.player.room == room {
            self.player.body.push_out_of_walls(&self.rooms[room.index()].terrain);
        }
        self.terrain_changed(room);
        self.resume_legs(travellers);
        for id in self.stages.iter().flat_map(|stage| stage.ids.clone()).collect::<Vec<_>>() {
            self.figure_mut(id).into_iter().for_each(|figure| figure.locomotion.forget_goal());
        }
    }
}

impl CrumbleBlock {
    /// The cell that it fills.
    pub fn cell(self, home: Cell) -> Option<Cell> {
        match self {
            Self::Whole | Self::Shaking { .. } => Some(home),
            Self::Falling(_) => None,
            Self::Fallen { cell, .. } => cell,
        }
    }
}

fn can_rest_in(room: &Room, terrain: &Terrain, cell: Cell) -> bool {
    let in_use = room.arrivals.values().any(|&arrival| arrival == cell)
        || [&room.levers, &room.gates, &room.markers, &room.signs]
            .into_iter()
            .flatten()
            .any(|it| it.cell == cell)
        || room.dens.iter().any(|den| den.cell == cell)
        || room.beacon.is_some_and(|beacon| beacon.cell == cell)
        || room.shelters.contains(&cell)
        || room.embers.contains(&cell)
        || room.exit_at(cell).is_some()
        || room.pipe_from(cell).is_some();
    !in_use && matches!(terrain.tile(cell), Tile::Air | Tile::Spikes)
}
