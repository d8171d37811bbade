//! Places that the player can get to and never get back to the start from. The player's graph suggests such
//! places; real key presses then have to find a way in, and none out.

use std::collections::BTreeSet;

use super::graphs::AllGatesOpenGraphs;
use super::reachability::{OutOfBudget, ReachabilitySearch};
use super::{Survey, Unchecked};
use crate::content::Content;
use crate::geometry::Cell;
use crate::level::{Room, Terrain};
use crate::nav::{NavAgentParams, RoomCell, RoomGraphs, has_room_route};

/// Reports the first one in each room. `search` is the one that began at `start`.
pub fn find_traps(
    content: &Content,
    terrains: &[Terrain],
    search: &mut ReachabilitySearch,
    start: Cell,
    budget: u64,
    survey: &mut Survey,
) {
    let mut graphs =
        AllGatesOpenGraphs::new(content, NavAgentParams::new(content.player_gait(), &content.tuning));
    let Some(home) = graphs.place_near((Content::START, start)) else { return };
    let mut safe = vec![home];
    // Spikes send the player back to a shelter, so they are a way out too.
    for (id, Room { terrain, .. }) in content.rooms() {
        let spikes = terrain.bounds().cells().filter(|&cell| terrain.has_spikes(cell));
        safe.extend(spikes.map(|cell| (id, cell)));
    }
    let mut is_trap = |here: RoomCell, safe: &[RoomCell]| -> Result<bool, OutOfBudget> {
        Ok(search.finds_any(&[here])?
            && !ReachabilitySearch::new(content, terrains, here, budget).finds_any(safe)?)
    };
    for (id, room) in content.rooms() {
        let (graph, mut regions_tried) = (graphs.graph(id), BTreeSet::new());
        for place in graph.places().filter(|place| place.is_on_floor() && room.exit_at(place.cell).is_none())
        {
            let (cell, here) = (place.cell, (id, place.cell));
            let is_new = regions_tried.insert(graph.region_at(cell));
            if !is_new || !has_room_route(&mut graphs, home, here) || has_room_route(&mut graphs, here, home)
            {
                continue;
            }
            match is_trap(here, &safe) {
                Ok(true) => {
                    let cause = format!("the player can get to {cell}, but cannot return from there");
                    survey.warnings.push(room.error_at(cell, cause).into_warning());
                    break;
                }
                Ok(false) => {}
                Err(OutOfBudget) => {
                    survey.unchecked.push(Unchecked::new(room, cell, format!("the way back from {cell}")))
                }
            }
            safe.push(here);
        }
    }
}
