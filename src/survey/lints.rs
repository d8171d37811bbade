//! Things in rooms that load, but cannot work as they were meant to.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::best_case::lift_path;
use super::graphs::switched_signals;
use crate::content::Content;
use crate::diagnostic::{Problem, did_you_mean};
use crate::geometry::Cell;
use crate::level::{FixedLight, Patch, Room, Tile};
use crate::physics::free_spot;

pub fn check_rooms(content: &Content) -> Vec<Problem> {
    let embers: usize = content.rooms().map(|(_, room)| room.embers.len()).sum();
    let levers = switched_signals(content);
    let gates: BTreeSet<&str> =
        content.rooms().flat_map(|(_, room)| &room.gates).map(|gate| &*gate.name).collect();
    let heeded: BTreeSet<&str> =
        content.rooms().flat_map(|(_, room)| room.heeded_signals()).map(|name| &**name).collect();
    let mut problems = Vec::new();
    for (_, room) in content.rooms() {
        let mut warn = |cell: Cell, cause: String| problems.push(room.error_at(cell, cause).into_warning());
        if let Some(beacon) = room.beacon.filter(|beacon| beacon.embers as usize > embers) {
            let needed = beacon.embers;
            warn(beacon.cell, format!("the beacon takes {needed} embers, but the world has {embers}"));
        }
        // A lever or a gate on its own may be half-built. With an unmatched one of the other sort, it is a
        // typo.
        for lever in room.levers.iter().filter(|lever| !heeded.contains(&*lever.name)) {
            let hint = did_you_mean(&lever.name, gates.difference(&levers).copied());
            if !hint.is_empty() {
                warn(lever.cell, format!("no gate is named `{}`{hint}", lever.name));
            }
        }
        for (cell, cause) in hanging_patches(room).chain(useless_lights(content, room, &levers)) {
            warn(cell, cause);
        }
        for spawn in &room.spawns {
            let Some(kind) = content.personalities.find(&spawn.kind) else { continue };
            let gait = content.personalities.get(kind).gait;
            if gait.phases {
                continue;
            }
            let (feet, size) = (spawn.cell.feet(), gait.size(gait.crawls));
            let spot = free_spot(&room.terrain, feet, size);
            if spot.is_none_or(|spot| spot.distance(feet) > size.max_element()) {
                warn(spawn.cell, format!("the {} at {} is too big for its place", spawn.kind, spawn.cell));
            }
        }
        for lift in &room.lifts {
            let is_rock = |&cell: &Cell| {
                room.terrain.tile(cell).has_wall() && room.gates.iter().all(|gate| gate.cell != cell)
            };
            if let Some(rock) = lift_path(lift).find(is_rock) {
                warn(lift.cell, format!("the lift at {} runs through the wall at {rock}", lift.cell));
            }
        }
    }
    problems
}

/// The first cell of water, and of reeds, that has nothing under it.
fn hanging_patches(room: &Room) -> impl Iterator<Item = (Cell, String)> {
    let first_hanging = |patch| {
        let is_empty = |cell| room.terrain.tile(cell) == Tile::Air && room.terrain.index(cell).is_some();
        let hangs = |&cell: &Cell| {
            let below = cell.offset(0, 1);
            is_empty(cell)
                && is_empty(below)
                && !room.patches.has(patch, below)
                && !room.patches.is_water(below)
        };
        room.patches.cells(patch).find(hangs)
    };
    let water = first_hanging(Patch::Water).map(|cell| (cell, format!("the water at {cell} has no floor")));
    let reeds = first_hanging(Patch::Reeds).map(|cell| (cell, format!("the reeds at {cell} have no floor")));
    water.into_iter().chain(reeds)
}

/// `switched` are the signals that anything sets.
fn useless_lights(
    content: &Content,
    room: &Room,
    switched: &BTreeSet<&str>,
) -> impl Iterator<Item = (Cell, String)> {
    let is_unset =
        |name: &&Rc<str>| !switched.contains(&***name) && !content.personalities.signals.has_computed_write;
    room.lights.iter().filter_map(move |light| {
        let FixedLight { cell, signal, off, .. } = light;
        let is_gate = room.gates.iter().any(|gate| gate.cell == *cell);
        let cause = if room.terrain.tile(*cell) == Tile::Solid && !is_gate {
            "is inside a wall".into()
        } else if signal.is_some() && signal == off {
            "is never lit, as its `signal` is also its `off`".into()
        } else {
            let name = light.signals().find(is_unset)?;
            format!(
                "heeds the signal `{name}`, which nothing sets{}",
                did_you_mean(name, switched.iter().copied())
            )
        };
        Some((*cell, format!("the light at {cell} {cause}")))
    })
}
