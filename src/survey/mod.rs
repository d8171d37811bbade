//! What the player and the creatures can get to: the warnings of `gloam check`. A warning is given only
//! when a search has been exhausted, so whatever is in doubt goes unmentioned.

mod charts;
mod explore;
mod oddities;
mod outlook;
mod prospects;

use std::collections::BTreeSet;

pub use charts::OpenGateGraphs;
use explore::ReachabilitySearch;

use crate::content::Content;
use crate::diagnostic::Problem;
use crate::geometry::{Cell, CellRect, ceil};
use crate::level::{Beacon, Room, RoomId, Tile};
use crate::nav::{BodySupport, NavAgentParams, RoomGraphs, find_room_route};
use crate::sight::clear_line;

type Spot = (RoomId, Cell);

pub fn survey(content: &Content) -> Vec<Problem> {
    let mut problems = creatures_without_den(content);
    problems.extend(oddities::in_world(content));
    let Some(start) = content.room(Content::START).start else { return problems };
    let outlooks = outlook::of_every_room(content);
    let mut explorer = ReachabilitySearch::new(content, &outlooks, (Content::START, start));
    let wanted = things_to_reach(content);
    wanted.iter().for_each(|(_, room, cells)| explorer.want(*room, cells));
    if explorer.run_to_end() {
        let unvisited = content.rooms().filter(|&(id, _)| !explorer.has_entered(id));
        problems.extend(unvisited.map(|(_, room)| {
            room.error_at(Cell::default(), format!("the player cannot reach the room `{}`", room.name))
                .into_warning()
        }));
        let missed = wanted
            .iter()
            .filter(|(_, room, cells)| explorer.has_entered(*room) && !explorer.has_touched(*room, cells));
        problems.extend(missed.map(|(what, room, cells)| {
            let cause = format!("the player cannot reach the {what} at {} with the present tuning", cells[0]);
            content.room(*room).error_at(cells[0], cause).into_warning()
        }));
    }
    problems.extend(traps(content, &outlooks, &mut explorer, start));
    problems
}

fn things_to_reach(content: &Content) -> Vec<(String, RoomId, Vec<Cell>)> {
    let mut things = Vec::new();
    for (id, room) in content.rooms() {
        things.extend(room.beacon.map(|beacon| ("beacon".to_owned(), id, within_reach(room, beacon))));
        things.extend(room.embers.iter().map(|&cell| ("ember".to_owned(), id, vec![cell])));
        things.extend(
            room.levers.iter().map(|lever| (format!("lever `{}`", lever.name), id, vec![lever.cell])),
        );
        things.extend(
            room.exits
                .iter()
                .filter(|exit| !exit.is_seam())
                .map(|exit| (format!("exit '{}'", exit.glyph), id, exit.cells.clone())),
        );
    }
    things
}

/// The beacon's own cell, and then those that it can be lit from.
fn within_reach(room: &Room, Beacon { cell: beacon, .. }: Beacon) -> Vec<Cell> {
    let around =
        CellRect::around(beacon, ceil(Beacon::REACH), ceil(Beacon::REACH)).clipped_to(room.terrain.bounds());
    let is_near = |cell: &Cell| {
        cell.centre().distance(beacon.centre()) <= Beacon::REACH
            && clear_line(&room.terrain, cell.centre(), beacon.centre())
    };
    [beacon].into_iter().chain(around.cells().filter(is_near)).collect()
}

/// The first place in each room that the player can get to and never get back to the start from. The
/// player's graph suggests such places; real key presses then have to find a way in, and none out.
fn traps(
    content: &Content,
    outlooks: &[outlook::Outlook],
    explorer: &mut ReachabilitySearch,
    start: Cell,
) -> Vec<Problem> {
    let mut charts =
        OpenGateGraphs::new(content, NavAgentParams::new(content.player_gait(), &content.tuning));
    let Some(home) =
        charts.graph(Content::START).place_near(start.feet()).map(|place| (Content::START, place.cell))
    else {
        return Vec::new();
    };
    let mut problems = Vec::new();
    // Spikes send the player back to a shelter, so they are a way out too.
    let spikes = content.rooms().flat_map(|(id, room)| {
        room.terrain
            .bounds()
            .cells()
            .filter(|&cell| room.terrain.tile(cell) == Tile::Spikes)
            .map(move |cell| (id, cell))
    });
    let mut safe: BTreeSet<Spot> = spikes.chain([home]).collect();
    for (id, room) in content.rooms() {
        let graph = charts.graph(id);
        let mut regions: Vec<Cell> = Vec::new();
        for place in graph
            .places()
            .filter(|place| place.support == BodySupport::Floor && room.exit_at(place.cell).is_none())
        {
            if !regions.iter().any(|&known| graph.same_region(known, place.cell)) {
                regions.push(place.cell);
            }
        }
        let trap = regions.into_iter().find(|&cell| {
            let mut joined = |from, to| find_room_route(&mut charts, from, to).is_some();
            let suspect = joined(home, (id, cell)) && !joined((id, cell), home);
            let trapped = suspect
                && explorer.finds(id, cell)
                && !ReachabilitySearch::new(content, outlooks, (id, cell)).may_find_any(&safe);
            safe.extend((suspect && !trapped).then_some((id, cell)));
            trapped
        });
        problems.extend(trap.map(|cell| {
            room.error_at(cell, format!("the player can get to {cell}, but cannot return from there"))
                .into_warning()
        }));
    }
    problems
}

/// Creatures whose kind has dens, none of which they can get to.
fn creatures_without_den(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (kind, personality) in content.personalities.iter() {
        let mut charts = OpenGateGraphs::new(content, content.mover(kind));
        let dens_in = |(room, _)| {
            content
                .places
                .dens_of(kind, room, &content.personalities)
                .map(move |at| (room, Cell::of_feet(at)))
        };
        let dens: Vec<Spot> = content.rooms().flat_map(dens_in).collect();
        for (id, room) in content.rooms().filter(|_| !dens.is_empty()) {
            for spawn in room.spawns.iter().filter(|spawn| spawn.kind == personality.name) {
                let gets_home = |&den: &Spot| {
                    let mut place =
                        |(room, cell): Spot| Some((room, charts.graph(room).place_near(cell.feet())?.cell));
                    let ends = place((id, spawn.cell)).zip(place(den));
                    ends.is_some_and(|(from, to)| find_room_route(&mut charts, from, to).is_some())
                };
                if !dens.iter().any(gets_home) {
                    let cause =
                        format!("the {} at {} has no way to a den of its kind", spawn.kind, spawn.cell);
                    problems.push(room.error_at(spawn.cell, cause).into_warning());
                }
            }
        }
    }
    problems
}
