//! What the player and the creatures can get to: the warnings of `gloam check`. A warning is given only
//! when a search has been exhausted, so whatever is in doubt goes unmentioned.

mod best_case;
mod graphs;
mod lints;
mod reachability;
mod unexplored;

use std::collections::BTreeSet;

use best_case::best_case_terrain;
pub use graphs::AllGatesOpenGraphs;
use reachability::ReachabilitySearch;

use crate::content::Content;
use crate::diagnostic::Problem;
use crate::geometry::{Cell, CellRect, ceil};
use crate::level::{Beacon, Room, RoomId, Terrain, Tile};
use crate::nav::{NavAgentParams, RoomCell, RoomGraphs, has_room_route};
use crate::sight::clear_line;

pub fn survey(content: &Content) -> Vec<Problem> {
    let mut problems = creatures_without_den(content);
    problems.extend(lints::check_rooms(content));
    let Some(start) = content.room(Content::START).start else { return problems };
    let levers = graphs::switched_signals(content);
    let mounts = mount_kinds(content);
    let has_mounts = |room: &Room| room.spawns.iter().any(|spawn| mounts.contains(&*spawn.kind));
    let terrains: Vec<Terrain> =
        content.rooms().map(|(_, room)| best_case_terrain(room, &levers, has_mounts(room))).collect();
    let mut search = ReachabilitySearch::new(content, &terrains, (Content::START, start));
    let wanted = things_to_reach(content);
    for (_, room, cells) in &wanted {
        search.want(*room, cells);
    }
    if search.run_until(|_| false) {
        for (_, room) in content.rooms().filter(|&(id, _)| !search.has_entered(id)) {
            let cause = format!("the player cannot reach the room `{}`", room.name);
            problems.push(room.error_at(Cell::default(), cause).into_warning());
        }
        for (what, room, cells) in wanted {
            if search.has_entered(room) && !search.has_touched(room, &cells) {
                let cell = cells[0];
                let cause = format!("the player cannot reach the {what} at {cell} with the present tuning");
                problems.push(content.room(room).error_at(cell, cause).into_warning());
            }
        }
    }
    problems.extend(traps(content, &terrains, &mut search, start));
    problems
}

/// The placed kinds that the player can ride or bounce off. If such a kind is placed nowhere, any other may
/// summon it or become it.
fn mount_kinds(content: &Content) -> BTreeSet<&str> {
    let placed: BTreeSet<&str> =
        content.rooms().flat_map(|(_, room)| &room.spawns).map(|spawn| &*spawn.kind).collect();
    let mounts = content.personalities.all.iter().filter(|it| it.traits.platform || it.contact.stomp);
    let mounts: BTreeSet<&str> = mounts.map(|it| &*it.name).collect();
    if mounts.is_subset(&placed) { mounts } else { placed }
}

fn things_to_reach(content: &Content) -> Vec<(String, RoomId, Vec<Cell>)> {
    let mut things = Vec::new();
    for (id, room) in content.rooms() {
        if let Some(beacon) = room.beacon {
            things.push(("beacon".to_owned(), id, lighting_cells(room, beacon.cell)));
        }
        things.extend(room.embers.iter().map(|&cell| ("ember".to_owned(), id, vec![cell])));
        for lever in &room.levers {
            things.push((format!("lever `{}`", lever.name), id, vec![lever.cell]));
        }
        for exit in room.exits.iter().filter(|exit| !exit.is_seam()) {
            things.push((format!("exit '{}'", exit.glyph), id, exit.cells.clone()));
        }
    }
    things
}

/// The beacon's own cell, and then those that it can be lit from.
fn lighting_cells(room: &Room, beacon: Cell) -> Vec<Cell> {
    let around = CellRect::around(beacon, ceil(Beacon::REACH), ceil(Beacon::REACH));
    let is_near = |cell: &Cell| {
        cell.centre().distance(beacon.centre()) <= Beacon::REACH
            && clear_line(&room.terrain, cell.centre(), beacon.centre())
    };
    [beacon].into_iter().chain(around.clipped_to(room.terrain.bounds()).cells().filter(is_near)).collect()
}

/// The first place in each room that the player can get to and never get back to the start from. The
/// player's graph suggests such places; real key presses then have to find a way in, and none out.
fn traps(
    content: &Content,
    terrains: &[Terrain],
    search: &mut ReachabilitySearch,
    start: Cell,
) -> Vec<Problem> {
    let mut graphs =
        AllGatesOpenGraphs::new(content, NavAgentParams::new(content.player_gait(), &content.tuning));
    let Some(home) = graphs.place_near((Content::START, start)) else { return Vec::new() };
    let (mut problems, mut safe) = (Vec::new(), BTreeSet::from([home]));
    // Spikes send the player back to a shelter, so they are a way out too.
    for (id, Room { terrain, .. }) in content.rooms() {
        let spikes = terrain.bounds().cells().filter(|&cell| terrain.tile(cell) == Tile::Spikes);
        safe.extend(spikes.map(|cell| (id, cell)));
    }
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
            if search.finds(here) && !ReachabilitySearch::new(content, terrains, here).may_find_any(&safe) {
                let cause = format!("the player can get to {cell}, but cannot return from there");
                problems.push(room.error_at(cell, cause).into_warning());
                break;
            }
            safe.insert(here);
        }
    }
    problems
}

/// Creatures whose kind has dens, none of which they can get to.
fn creatures_without_den(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (kind, personality) in content.personalities.iter() {
        let mut graphs = AllGatesOpenGraphs::new(content, content.mover(kind));
        let dens_in = |(room, _)| {
            content
                .places
                .dens_of(kind, room, &content.personalities)
                .map(move |at| (room, Cell::of_feet(at)))
        };
        let dens: Vec<RoomCell> = content.rooms().flat_map(dens_in).collect();
        for (id, room) in content.rooms() {
            for spawn in room.spawns.iter().filter(|spawn| spawn.kind == personality.name) {
                let is_reachable = |&den: &RoomCell| {
                    let ends = graphs.place_near((id, spawn.cell)).zip(graphs.place_near(den));
                    ends.is_some_and(|(from, to)| has_room_route(&mut graphs, from, to))
                };
                if !dens.is_empty() && !dens.iter().any(is_reachable) {
                    let cause =
                        format!("the {} at {} has no way to a den of its kind", spawn.kind, spawn.cell);
                    problems.push(room.error_at(spawn.cell, cause).into_warning());
                }
            }
        }
    }
    problems
}
