//! Where each room goes on the map. Rooms have no place of their own, so each is put beyond the exit that
//! first leads to it.

use std::collections::{BTreeMap, VecDeque};

use crate::content::Content;
use crate::geometry::{Aabb, Cell, Vec2};
use crate::level::{NeighbourRoom, Room, RoomId};

/// A larger world is shown only this many rooms out from the player.
const MAX_ROOMS: usize = 48;
/// The player's map has only this many, the nearest.
const MAX_KNOWN_ROOMS: usize = 256;
/// Tiles between two rooms, with space for a name.
const GAP: f32 = 9.0;

/// Each room's box, in tiles.
pub fn lay_out(content: &Content, here: RoomId) -> BTreeMap<RoomId, Aabb> {
    // A world that fits is always laid out from the start, so that its map holds still.
    let first = if content.rooms().len() <= MAX_ROOMS { Content::START } else { here };
    let mut placed = only(content, first);
    let mut queue = VecDeque::from([first]);
    while let Some(id) = queue.pop_front() {
        for link in links(content, id) {
            if placed.len() < MAX_ROOMS && !placed.contains_key(&link.room) {
                placed.insert(link.room, place_beyond(content, id, link, &placed));
                queue.push_back(link.room);
            }
        }
    }
    placed
}

/// The same for the player's map, on which rooms that adjoin lie as they really do. It may hold rooms that
/// are not `is_known`.
pub fn lay_out_known(
    content: &Content,
    here: RoomId,
    is_known: impl Fn(RoomId) -> bool,
) -> BTreeMap<RoomId, Aabb> {
    // A small world is laid out whole, so that no room moves as more are found.
    let is_small = content.rooms().len() <= MAX_ROOMS;
    let first = if is_small { Content::START } else { here };
    let mut placed = only(content, first);
    let mut queue = VecDeque::from([first]);
    // A room may have been left by a one-way exit, so exits are followed backward too.
    let entrances = if is_small { BTreeMap::new() } else { entrances(content, &is_known) };
    while let Some(id) = queue.pop_front() {
        let (room, corner) = (content.room(id), placed[&id].min);
        let is_wanted = |next, placed: &BTreeMap<_, _>| {
            placed.len() < MAX_KNOWN_ROOMS && !placed.contains_key(&next) && (is_small || is_known(next))
        };
        for NeighbourRoom { room: name, area } in &room.neighbours {
            if let Some(next) = content.find_room(name).filter(|&next| is_wanted(next, &placed)) {
                let (min, max) = (corner + area.min.bounds().min, corner + area.max.bounds().max);
                placed.insert(next, Aabb { min, max });
                // Its own neighbours take their places before any other room can.
                queue.push_front(next);
            }
        }
        for link in links(content, id).chain(entrances.get(&id).into_iter().flatten().copied()) {
            if is_wanted(link.room, &placed) {
                placed.insert(link.room, place_beyond(content, id, link, &placed));
                queue.push_back(link.room);
            }
        }
    }
    placed
}

fn only(content: &Content, id: RoomId) -> BTreeMap<RoomId, Aabb> {
    BTreeMap::from([(id, Aabb { min: Vec2::ZERO, max: content.room(id).terrain.size() })])
}

/// A way between a cell of one room and a cell of another.
#[derive(Clone, Copy)]
struct RoomLink {
    door: Cell,
    room: RoomId,
    arrival: Cell,
}

fn links(content: &Content, id: RoomId) -> impl Iterator<Item = RoomLink> {
    content.room(id).exits.iter().enumerate().filter_map(move |(index, exit)| {
        let (room, arrival) = content.exit_target(id, index)?;
        Some(RoomLink { door: *exit.cells.last()?, room, arrival })
    })
}

/// For each room, the links into it from known rooms, turned round.
fn entrances(content: &Content, is_known: impl Fn(RoomId) -> bool) -> BTreeMap<RoomId, Vec<RoomLink>> {
    let mut entrances = BTreeMap::<_, Vec<_>>::new();
    for (id, _) in content.rooms().filter(|&(id, _)| is_known(id)) {
        for RoomLink { door, room, arrival } in links(content, id) {
            entrances.entry(room).or_default().push(RoomLink { door: arrival, room: id, arrival: door });
        }
    }
    entrances
}

fn place_beyond(content: &Content, from: RoomId, link: RoomLink, placed: &BTreeMap<RoomId, Aabb>) -> Aabb {
    let outward = nearest_side(content.room(from), link.door);
    let min = placed[&from].min + link.door.centre() - link.arrival.centre() + outward * GAP;
    nearest_free(Aabb { min, max: min + content.room(link.room).terrain.size() }, placed)
}

/// Toward the side of the room that the door is nearest to.
pub fn nearest_side(room: &Room, door: Cell) -> Vec2 {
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

/// Whether there is an exit to `from` where one of its own arrives.
pub fn leads_back(content: &Content, from: RoomId, (next, arrival): (RoomId, Cell)) -> bool {
    let back = content.room(next).exit_at(arrival).and_then(|exit| content.exit_target(next, exit));
    back.is_some_and(|(room, _)| room == from)
}
