//! What is left to find in a room. A state in the air is searched from only if something here is within
//! its reach, since landing where the player has already stood opens nothing new.

use crate::content::Content;
use crate::geometry::{Aabb, Cell};
use crate::level::{Room, Terrain, Tile};
use crate::physics::{Body, launch_speed};

/// Added to every bound, for nudges round corners and steps up onto ledges.
const SLACK: f32 = 0.5;

#[derive(Default)]
pub struct RoomExplorationProgress {
    /// For each cell: whether open space joins it to somewhere that the player has come in.
    connected: Vec<bool>,
    touched: Vec<bool>,
    stood_in: Vec<bool>,
    /// Floors and ladders not yet stood on.
    floors: Vec<Cell>,
    /// Cells not yet touched that hold something.
    objects: Vec<Cell>,
    /// Cells on an open edge, until the search has come into the space beyond.
    seams: Vec<Cell>,
}

impl RoomExplorationProgress {
    /// Flood-fills the open space round `entry`, and adds what it holds.
    pub fn flood_from(&mut self, room: &Room, terrain: &Terrain, entry: Cell) {
        for cells in [&mut self.connected, &mut self.touched, &mut self.stood_in] {
            cells.resize(terrain.bounds().count(), false);
        }
        let mut open = vec![entry];
        while let Some(cell) = open.pop() {
            let (tile, Some(index)) = (terrain.tile(cell), terrain.index(cell)) else { continue };
            if self.connected[index] || (tile == Tile::Solid && cell != entry) {
                continue;
            }
            self.connected[index] = true;
            open.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(cols, rows)| cell.offset(cols, rows)));
            if tile == Tile::Ladder || terrain.has_floor(cell) {
                self.floors.push(cell);
            }
            if room.is_on_seam(cell) {
                self.seams.push(cell);
            }
            let is_door = room.exit_at(cell).is_some_and(|exit| !room.exits[exit].is_seam());
            if tile == Tile::Spikes || is_door || room.pipe_from(cell).is_some() {
                self.objects.push(cell);
            }
        }
    }

    pub fn has_new_seams(&self) -> bool {
        !self.seams.is_empty()
    }

    pub fn is_connected(&self, terrain: &Terrain, cell: Cell) -> bool {
        terrain.index(cell).and_then(|index| self.connected.get(index)) == Some(&true)
    }

    pub fn has_touched(&self, terrain: &Terrain, cells: &[Cell]) -> bool {
        cells.iter().any(|&cell| terrain.index(cell).and_then(|index| self.touched.get(index)) == Some(&true))
    }

    /// Marks a cell that the body is in, and says whether it is the first time.
    pub fn touch(&mut self, terrain: &Terrain, cell: Cell, is_standing: bool) -> bool {
        let Some(index) = terrain.index(cell) else { return false };
        self.stood_in[index] |= is_standing;
        !std::mem::replace(&mut self.touched[index], true)
    }

    /// Drops what has been found. An exit is found only when it is taken, which `is_open_exit` knows.
    pub fn remove_found(&mut self, terrain: &Terrain, is_open_exit: impl Fn(Cell) -> bool) {
        let is = |marks: &[bool], cell: Cell| terrain.index(cell).is_some_and(|index| marks[index]);
        self.floors.retain(|&cell| !is(&self.stood_in, cell));
        self.objects.retain(|&cell| !is(&self.touched, cell) || is_open_exit(cell));
        self.seams.retain(|&cell| is_open_exit(cell));
    }

    /// Whether a body in the air could get to anything left, or to one of `wanted`, if no wall were in its
    /// way.
    pub fn are_within_reach(
        &self,
        content: &Content,
        terrain: &Terrain,
        body: &Body,
        wanted: &[Vec<Cell>],
    ) -> bool {
        let (physics, player) = (&content.tuning.physics, &content.tuning.player);
        let (gravity, rising) = (physics.gravity, (-body.velocity.y).max(0.0));
        let hang_speed = launch_speed(physics, player.jump_height) * player.hang_window;
        let hang_time = 2.0 * hang_speed / (gravity * player.hang_gravity);
        let hang_height = if body.velocity.y < 0.0 { hang_speed * hang_time / 4.0 } else { 0.0 };
        let apex = body.feet.y - rising * rising / (2.0 * gravity) - hang_height - SLACK / 2.0;
        let speed = content.athletics.top_speed(false).max(body.velocity.x.abs());
        let reaches = |cell: Cell, with_head: bool| {
            let Aabb { min, max } = cell.bounds();
            let drop = max.y + if with_head { player.height } else { 0.0 } - apex;
            let falling = (2.0 * drop / gravity).sqrt()
                + (drop - physics.terminal_drop).max(0.0) / launch_speed(physics, physics.terminal_drop);
            let across = (body.feet.x - body.feet.x.clamp(min.x, max.x)).abs();
            drop >= 0.0
                && across <= speed * (rising / gravity + hang_time + falling) + body.size.x / 2.0 + SLACK
        };
        let wanted = wanted.iter().flatten().filter(|&&cell| self.is_connected(terrain, cell));
        self.floors.iter().any(|&cell| reaches(cell, terrain.tile(cell) == Tile::Ladder))
            || self.objects.iter().chain(&self.seams).chain(wanted).any(|&cell| reaches(cell, true))
    }
}
