//! Where each room goes on the map. Rooms have no place of their own, so each is put beyond the exit that
//! first leads to it.

use std::collections::{BTreeMap, VecDeque};

use crate::content::Content;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::{Room, RoomId};

/// A larger world is shown only this many rooms out from the player.
const MAX_ROOMS: usize = 48;
/// Tiles between two rooms, with space for a name.
const GAP: f32 = 9.0;

/// Each room's box, in tiles.
pub fn lay_out(content: &Content, here: RoomId) -> BTreeMap<RoomId, Aabb> {
    // A world that fits is always laid out from the start, so that its map holds still.
    let first = if content.rooms().len() <= MAX_ROOMS { Content::START } else { here };
    let size = |id| content.room(id).terrain.size();
    let mut placed = BTreeMap::from([(first, Aabb { min: Vec2::ZERO, max: size(first) })]);
    let mut queue = VecDeque::from([first]);
    while let Some(id) = queue.pop_front() {
        let (room, corner) = (content.room(id), placed[&id].min);
        for (index, exit) in room.exits.iter().enumerate() {
            let Some((next, arrival)) = content.exit_target(id, index) else { continue };
            let Some(&door) = exit.cells.last() else { continue };
            if placed.len() == MAX_ROOMS || placed.contains_key(&next) {
                continue;
            }
            let min = corner + door.centre() - arrival.centre() + nearest_side(room, door) * GAP;
            let wanted = Aabb { min, max: min + size(next) };
            placed.insert(next, nearest_free(wanted, &placed));
            queue.push_back(next);
        }
    }
    placed
}

/// Toward the side of the room that the door is nearest to.
fn nearest_side(room: &Room, door: Cell) -> Vec2 {
    let (near, far) = (door.centre(), room.terrain.size() - door.centre());
    let sides = [(near.x, Vec2::NEG_X), (far.x, Vec2::X), (far.y, Vec2::Y), (near.y, Vec2::NEG_Y)];
    sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::X, |(_, dir)| dir)
}

/// `wanted` itself, or else the nearest place flush with a side of a room already there.
fn nearest_free(wanted: Aabb, placed: &BTreeMap<RoomId, Aabb>) -> Aabb {
    let Aabb { min, max } = wanted;
    let moved = |shift: Vec2, margin: f32| Aabb { min: min + shift - margin, max: max + shift + margin };
    let beside = |other: &Aabb| {
        let (after, before) = (other.max + GAP - wanted.min, other.min - GAP - wanted.max);
        [after * Vec2::Y, after * Vec2::X, before * Vec2::X, before * Vec2::Y]
    };
    let shifts = placed.values().flat_map(beside).chain([Vec2::ZERO]);
    let free = shifts.filter(|&shift| placed.values().all(|other| !other.overlaps(moved(shift, GAP * 0.6))));
    // Worlds tend to grow downward, so moving up counts for more.
    let cost = |shift: &Vec2| shift.length() + 2.0 * (-shift.y).max(0.0);
    moved(free.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default(), 0.0)
}
