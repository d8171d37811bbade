//! A room's terrain as rock, masonry and what grows on them, generated a chunk at a time.

mod beacon;
mod fixtures;
mod flag;
mod landmarks;
mod machines;
mod plants;
mod stones;
mod supports;

use std::collections::BTreeSet;
use std::rc::Rc;

use glam::vec3;

pub use beacon::paint_beacon;
pub use flag::paint_flag;
pub use landmarks::paint_landmark_lights;
pub use machines::paint_machines;

use super::draw::{ArtRng, ArtSeed, Fill, SceneryMesh};
use super::features::paint_patches_behind;
use super::map_art::PlacedLevels;
use super::theme::RoomTheme;
use crate::geometry::{Aabb, Cell, CellRect};
use crate::level::{Room, Terrain, Tile};

/// Cells along a chunk's side.
pub const CHUNK: i32 = 12;
/// Nothing reaches more cells than this out of the chunk that it belongs to.
pub const OVERHANG: i32 = 4;

const WOOD: Fill = Fill::new(vec3(0.2, 0.21, 0.25), vec3(0.62, 0.43, 0.26));
const IRON: Fill = Fill::new(vec3(0.15, 0.18, 0.23), vec3(0.42, 0.32, 0.25));

/// What does not change while a room is played.
pub struct StaticRoomArt {
    pub room: Rc<Room>,
    pub theme: Rc<RoomTheme>,
    pub seed: ArtSeed,
    /// `light.outline`.
    pub outline: f32,
    /// What it shows of the terrain is not drawn here.
    pub map_art: PlacedLevels,
    /// The terrain without its gates and crumbling blocks.
    fixed: Terrain,
    gates: BTreeSet<Cell>,
    supports: Vec<supports::SceneryPierOrChain>,
}

impl StaticRoomArt {
    pub fn new(room: Rc<Room>, theme: Rc<RoomTheme>, outline: f32, map_art: &PlacedLevels) -> Self {
        let terrain = &room.terrain;
        let gates: BTreeSet<Cell> = room.gates.iter().map(|gate| gate.cell).collect();
        let fixed = terrain.with(gates.iter().chain(&room.crumbles).map(|&cell| (cell, Tile::Air)));
        // Seeded by its size alone, a room keeps its look when it is renamed, copied or edited inside.
        let seed = ArtSeed::named("site").with(terrain.width()).with(terrain.height());
        let has_map_art = map_art.has_art_at(Cell::default());
        let supports = if has_map_art { Vec::new() } else { supports::find_supports(&fixed, &room.crumbles) };
        Self { seed, outline, supports, room, theme, fixed, gates, map_art: map_art.clone() }
    }

    pub fn has_map_art(&self) -> bool {
        self.map_art.has_art_at(Cell::default())
    }

    /// Whether the cell is beyond every room, and so is only the dark round a map's art.
    fn is_beyond_map_art(&self, cell: Cell) -> bool {
        self.has_map_art() && self.fixed.index(cell).is_none() && self.room.neighbour_at(cell).is_none()
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        self.fixed.tile(cell)
    }

    /// The box round all of `area` that the terrain does not cover.
    pub fn open_bounds(&self, area: CellRect) -> Aabb {
        let open = area.cells().filter(|&cell| self.tile(cell) != Tile::Solid);
        let cells = open.map(|cell| CellRect::spanning(cell, cell));
        let CellRect { min, max } = cells.reduce(|part, next| part.including(next.min)).unwrap_or(area);
        Aabb { min: min.bounds().min - stones::RECESS, max: max.bounds().max + stones::RECESS }
    }

    pub fn rng(&self, cell: Cell, purpose: &str) -> ArtRng {
        self.seed.with(cell.col).with(cell.row).with((ArtSeed::named(purpose).value() * 1e6) as i32).rng()
    }

    fn stone(&self) -> Fill {
        Fill::new(self.theme.stone, self.theme.lit)
    }

    fn rock(&self) -> Fill {
        Fill::new(self.theme.rock, self.theme.rock.lerp(self.theme.lit, 0.1))
    }

    /// What stands behind the bodies comes first, and then the ground itself.
    pub fn chunk(&self, chunk: Cell) -> [SceneryMesh; 2] {
        let min = Cell::new(chunk.col * CHUNK, chunk.row * CHUNK);
        let area = CellRect { min, max: min.offset(CHUNK - 1, CHUNK - 1) };
        let [mut behind, mut ground] = [SceneryMesh::default(), SceneryMesh::default()];
        for support in &self.supports {
            support.paint(self, area, &mut behind.shapes);
        }
        paint_patches_behind(self, area, &mut behind);
        landmarks::paint_landmarks(self, area, &mut behind.shapes);
        let bare = || area.cells().filter(|&cell| !self.map_art.shows_terrain(cell));
        for cell in bare() {
            if self.is_beyond_map_art(cell) {
                ground.shapes.rect(cell.bounds().min, cell.bounds().max, self.rock());
                continue;
            }
            fixtures::paint_fixture(self, cell, &mut behind.shapes);
            if self.tile(cell).has_wall() {
                stones::paint_wall(self, cell, &mut ground);
            }
        }
        for cell in bare().filter(|&cell| self.tile(cell).has_wall() && !self.is_beyond_map_art(cell)) {
            plants::paint_plants(self, cell, &mut behind.details, &mut ground.details);
        }
        [behind, ground]
    }
}
