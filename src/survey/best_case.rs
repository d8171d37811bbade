//! A room at its most helpful. Whatever is sometimes a floor and sometimes air (a lever's gate, a crumbling
//! block, a lift's path) becomes a platform, which is both at once.

use std::collections::BTreeSet;

use crate::geometry::{Cell, vec2};
use crate::level::{LiftDef, Room, Terrain, Tile};

/// `has_mounts`: the player may ride a creature there, or bounce off one, and so get anywhere.
pub fn best_case_terrain(room: &Room, levers: &BTreeSet<&str>, has_mounts: bool) -> Terrain {
    let gates = room.gates.iter().filter(|gate| levers.contains(&*gate.name)).map(|gate| gate.cell);
    let blocks = room.crumbles.iter().copied();
    let cleared = room.terrain.with(gates.clone().chain(blocks.clone()).map(|cell| (cell, Tile::Air)));
    if has_mounts {
        let air =
            cleared.bounds().cells().filter(|&cell| matches!(cleared.tile(cell), Tile::Air | Tile::Platform));
        return cleared.with(air.map(|cell| (cell, Tile::Ladder)));
    }
    let gate_tops = gates.filter(|gate| !room.terrain.tile(gate.offset(0, -1)).has_wall());
    let fallen_blocks = blocks.clone().map(|block| {
        let below = blocks.clone().filter(|other| other.col == block.col && other.row > block.row).count();
        let mut column = (block.row..).map(|row| Cell::new(block.col, row));
        let ground = column.find(|&cell| !matches!(cleared.tile(cell), Tile::Air | Tile::Spikes));
        ground.unwrap_or(block).offset(0, -1 - below as i32)
    });
    let lift_paths = room.lifts.iter().flat_map(lift_path);
    let floors = gate_tops.chain(blocks.clone()).chain(fallen_blocks).chain(lift_paths);
    cleared.with(floors.filter(|&cell| cleared.tile(cell) == Tile::Air).map(|cell| (cell, Tile::Platform)))
}

pub fn lift_path(lift: &LiftDef) -> impl Iterator<Item = Cell> {
    let steps = lift.travel.0.abs().max(lift.travel.1.abs());
    let (home, travel) = (lift.cell.centre(), vec2(lift.travel.0 as f32, lift.travel.1 as f32));
    let corners = (0..=steps).map(move |step| Cell::containing(home + travel * step as f32 / steps as f32));
    corners.flat_map(|corner| (0..lift.width).map(move |col| corner.offset(col, 0)))
}
