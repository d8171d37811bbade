//! A room at its most helpful. Whatever is sometimes a floor and sometimes air (a lever's gate, a crumbling
//! block, a lift's path) becomes a platform, which is both at once.

use super::charts::lever_names;
use crate::content::Content;
use crate::geometry::{Cell, vec2};
use crate::level::{Lift, Room, Terrain, Tile};

pub struct Outlook(pub Terrain);

pub fn of_every_room(content: &Content) -> Vec<Outlook> {
    let levers = lever_names(content);
    let outlook = |room: &Room| {
        let gates = room.gates.iter().filter(|gate| levers.contains(&*gate.name)).map(|gate| gate.cell);
        let cleared = room
            .terrain
            .with(gates.clone().chain(room.crumbles.iter().copied()).map(|cell| (cell, Tile::Air)));
        let tops = gates.filter(|gate| !room.terrain.tile(gate.offset(0, -1)).has_wall());
        let rubble = room.crumbles.iter().map(|&block| {
            let above_in_column =
                room.crumbles.iter().filter(|other| other.col == block.col && other.row > block.row).count();
            let mut fall = (block.row..).map(|row| Cell::new(block.col, row));
            let ground = fall.find(|&cell| !matches!(cleared.tile(cell), Tile::Air | Tile::Spikes));
            ground.unwrap_or(block).offset(0, -1 - above_in_column as i32)
        });
        let floors = tops
            .chain(room.crumbles.iter().copied())
            .chain(rubble)
            .chain(room.lifts.iter().flat_map(lift_path));
        Outlook(
            cleared.with(
                floors.filter(|&cell| cleared.tile(cell) == Tile::Air).map(|cell| (cell, Tile::Platform)),
            ),
        )
    };
    content.rooms().map(|(_, room)| outlook(room)).collect()
}

pub fn lift_path(lift: &Lift) -> impl Iterator<Item = Cell> {
    let steps = lift.travel.0.abs().max(lift.travel.1.abs());
    let travel = vec2(lift.travel.0 as f32, lift.travel.1 as f32);
    let corners = (0..=steps)
        .map(move |step| Cell::containing(lift.cell.centre() + travel * step as f32 / steps as f32));
    corners.flat_map(|corner| (0..lift.width).map(move |col| corner.offset(col, 0)))
}
