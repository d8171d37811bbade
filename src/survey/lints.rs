//! Things in rooms that load, but cannot work as they were meant to.

use std::collections::BTreeSet;

use super::best_case::lift_path;
use super::graphs::switched_signals;
use crate::content::Content;
use crate::diagnostic::{Problem, did_you_mean};
use crate::geometry::Cell;
use crate::physics::free_spot;

pub fn check_rooms(content: &Content) -> Vec<Problem> {
    let embers: usize = content.rooms().map(|(_, room)| room.embers.len()).sum();
    let levers = switched_signals(content);
    let gates: BTreeSet<&str> =
        content.rooms().flat_map(|(_, room)| &room.gates).map(|gate| &*gate.name).collect();
    let mut problems = Vec::new();
    for (_, room) in content.rooms() {
        let mut warn = |cell: Cell, cause: String| problems.push(room.error_at(cell, cause).into_warning());
        if let Some(beacon) = room.beacon.filter(|beacon| beacon.embers as usize > embers) {
            let needed = beacon.embers;
            warn(beacon.cell, format!("the beacon takes {needed} embers, but the world has {embers}"));
        }
        // A lever or a gate on its own may be half-built. With an unmatched one of the other sort, it is a
        // typo.
        for lever in room.levers.iter().filter(|lever| !gates.contains(&*lever.name)) {
            let hint = did_you_mean(&lever.name, gates.difference(&levers).copied());
            if !hint.is_empty() {
                warn(lever.cell, format!("no gate is named `{}`{hint}", lever.name));
            }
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
