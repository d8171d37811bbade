//! What the player and the creatures can get to: the warnings of `gloam check`. A warning is given only
//! when a search has been exhausted, and whatever a search ran out of budget for is named as unchecked.

mod air_reach;
mod best_case;
mod graphs;
mod inputs;
mod lints;
mod reachability;
mod traps;
mod unexplored;

use std::collections::BTreeSet;

use best_case::best_case_terrain;
pub use graphs::AllGatesOpenGraphs;
pub use inputs::SurveyInputs;
use reachability::ReachabilitySearch;

use crate::content::Content;
use crate::diagnostic::{Problem, list_first};
use crate::geometry::{Cell, CellRect, ceil};
use crate::level::{Beacon, Room, RoomId, Terrain};
use crate::nav::{RoomCell, has_room_route};
use crate::sight::clear_line;

pub struct Survey {
    /// If anything is unchecked, the last of them says so.
    pub warnings: Vec<Problem>,
    pub unchecked: Vec<Unchecked>,
}

/// Something that a search ran out of budget for.
pub struct Unchecked {
    pub room: String,
    pub cell: Cell,
    pub what: String,
}

impl Unchecked {
    fn new(room: &Room, cell: Cell, what: String) -> Self {
        Self { room: room.name.to_string(), cell, what }
    }
}

pub fn survey(content: &Content) -> Survey {
    survey_within(content, reachability::default_budget(content))
}

/// `budget` is the ticks that each search may simulate.
pub fn survey_within(content: &Content, budget: u64) -> Survey {
    let mut survey = Survey { warnings: creatures_without_den(content), unchecked: Vec::new() };
    survey.warnings.extend(lints::check_rooms(content));
    let Some(start) = content.room(Content::START).start else { return survey };
    let levers = graphs::switched_signals(content);
    let mounts = mount_kinds(content);
    let has_mounts = |room: &Room| room.spawns.iter().any(|spawn| mounts.contains(&*spawn.kind));
    let terrains: Vec<Terrain> =
        content.rooms().map(|(_, room)| best_case_terrain(room, &levers, has_mounts(room))).collect();
    let mut search = ReachabilitySearch::new(content, &terrains, (Content::START, start), budget);
    find_unreachable(content, &mut search, &mut survey);
    traps::find_traps(content, &terrains, &mut search, start, budget, &mut survey);
    if !survey.unchecked.is_empty() {
        let names: Vec<_> =
            survey.unchecked.iter().map(|it| format!("{} in `{}`", it.what, it.room)).collect();
        let cause = format!(
            "the search of the player's moves stopped at its limit of {budget} ticks, and left {} unchecked: {}",
            names.len(),
            list_first(12, &names)
        );
        survey
            .warnings
            .push(Problem::in_file(&*content.room(Content::START).source.name, cause).into_warning());
    }
    survey
}

fn find_unreachable(content: &Content, search: &mut ReachabilitySearch, survey: &mut Survey) {
    let wanted = things_to_reach(content);
    for (_, room, cells) in &wanted {
        search.want(*room, cells);
    }
    let is_finished = search.find_all().is_ok();
    for (_, room) in content.rooms().filter(|&(id, _)| !search.has_entered(id)) {
        if is_finished {
            let cause = format!("the player cannot reach the room `{}`", room.name);
            survey.warnings.push(room.error_at(Cell::default(), cause).into_warning());
        } else {
            survey.unchecked.push(Unchecked::new(room, Cell::default(), "everything".into()));
        }
    }
    for (what, id, cells) in wanted {
        if !search.has_entered(id) || search.has_touched(id, &cells) {
            continue;
        }
        let (room, cell) = (content.room(id), cells[0]);
        if is_finished {
            let cause = format!("the player cannot reach the {what} at {cell} with the present tuning");
            survey.warnings.push(room.error_at(cell, cause).into_warning());
        } else {
            survey.unchecked.push(Unchecked::new(room, cell, format!("the {what} at {cell}")));
        }
    }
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
