//! `gloam nav --from --to`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::counted;
use super::nav::{NavReport, describe, pair};
use crate::content::Content;
use crate::diagnostic::printable;
use crate::geometry::{Cell, TICKS_PER_SECOND};
use crate::level::{Room, RoomId, Tile};
use crate::nav::{
    LinkKind, NavAgentParams, NavGraph, NavLink, RoomAndExitIndex, RoomGraphs, RoutePreferences,
    find_room_route,
};
use crate::survey::AllGatesOpenGraphs;

const MAX_GATES_TRIED: usize = 8;

/// The part of a route that lies in one room, and the cell at which it comes in.
struct RouteInRoom {
    room: RoomId,
    from: Cell,
    links: Vec<NavLink>,
}

impl NavReport {
    /// The route, or else the way to the closest place and why there is no more. Returns its links in this
    /// room.
    pub fn plan(
        &mut self,
        content: &Content,
        graph: &NavGraph,
        preferences: &RoutePreferences,
        from: Cell,
        to: Cell,
    ) -> Vec<NavLink> {
        let room = content.room(Content::START);
        let (mut start, mut goal) = (graph.place_at(from), graph.place_at(to));
        if start.is_none() && room.terrain.tile(from) != Tile::Solid {
            start = graph.landing_below(from.feet());
        }
        if goal.is_none() && room.terrain.tile(to) != Tile::Solid {
            goal = graph.place_covering(to.feet());
        }
        let (start, to) = (start.map(|place| place.cell), goal.map_or(to, |place| place.cell));
        let leg = |links| RouteInRoom { room: Content::START, from, links };
        let here = |to| Some(vec![leg(graph.route(start?, to, preferences)?)]);
        let whole = here(to).or_else(|| detour(content, graph.agent, preferences, start?, to));
        let reaches = whole.is_some();
        let partial = || here(graph.closest(start?, to, preferences.closest, false)?.cell);
        let legs = whole.or_else(partial).unwrap_or_default();
        let route: Vec<&NavLink> = legs.iter().flat_map(|leg| &leg.links).collect();
        let seconds = route.iter().fold(0.0, |ticks, link| ticks + link.ticks) / TICKS_PER_SECOND;
        let mut entry = json!({ "reaches": reaches, "steps": steps(content, &legs), "seconds": seconds });
        let mut heading =
            format!("route from {from} to {to}: {}, {seconds:.1} s", counted(route.len(), "link"));
        if !reaches {
            let mut why =
                format!("this body cannot stand in cell {}", if start.is_none() { from } else { to });
            if let (Some(start), Some(_)) = (start, graph.place_at(to))
                && let Some(miss) = graph.nearest_miss(start, to)
            {
                let cause = miss.cause.to_string();
                why = format!("the nearest miss is from {} to {}: {cause}", miss.from, miss.to);
                entry["miss"] = json!({ "from": pair(miss.from), "to": pair(miss.to), "cause": cause });
            }
            if let Some(gate) = start.and_then(|start| opened_gate(room, &graph.agent, start, to)) {
                why += &format!("; there is a route when the gate `{gate}` is open");
            }
            let more = if route.is_empty() { "" } else { "\nthe closest it gets:" };
            heading = format!("no route from {from} to {to}: {why}{more}");
            entry["why"] = json!(why);
        }
        self.add("route", entry, heading);
        let same_stretch = |a: &NavLink, b: &NavLink| {
            a.kind == b.kind
                && matches!(
                    a.kind,
                    LinkKind::Walk | LinkKind::Crawl | LinkKind::Climb | LinkKind::Fly | LinkKind::Cling
                )
        };
        for (index, RouteInRoom { room, from, links }) in legs.iter().enumerate() {
            if index > 0 {
                self.lines.push(printable(&format!("  exit to {} at {from}", content.room(*room).name)));
            }
            for links in links.chunk_by(same_stretch) {
                let stretch = NavLink { to: links[links.len() - 1].to, ..links[0] };
                self.lines.push(format!("  {}", describe(&stretch)));
            }
        }
        legs.into_iter().filter(|leg| leg.room == Content::START).flat_map(|leg| leg.links).collect()
    }
}

/// A route between two places of the first room by way of others.
fn detour(
    content: &Content,
    agent: NavAgentParams,
    preferences: &RoutePreferences,
    mut from: Cell,
    to: Cell,
) -> Option<Vec<RouteInRoom>> {
    let (mut graphs, mut legs) = (AllGatesOpenGraphs::with_gates_shut(content, agent), Vec::new());
    let exits = find_room_route(&mut graphs, (Content::START, from), (Content::START, to))?;
    for RoomAndExitIndex { room, exit } in exits {
        let links = graphs.graph(room).route_to_exit(from, exit)?.copied().collect();
        legs.push(RouteInRoom { room, from, links });
        let (next, door) = graphs.exit_target(room, exit)?;
        from = graphs.graph(next).place_near(door.feet())?.cell;
    }
    let links = graphs.graph(Content::START).route(from, to, preferences)?;
    legs.push(RouteInRoom { room: Content::START, from, links });
    Some(legs)
}

/// A step in another room says which, and so does the exit that leads back.
fn steps(content: &Content, legs: &[RouteInRoom]) -> Value {
    let mut steps = Vec::new();
    for (index, leg) in legs.iter().enumerate() {
        let room = &content.room(leg.room).name;
        if index > 0 {
            steps.push(json!({ "kind": "exit", "to": pair(leg.from), "room": room }));
        }
        steps.extend(leg.links.iter().map(|link| match leg.room {
            Content::START => json!({ "kind": link.kind.name(), "to": pair(link.to.cell) }),
            _ => json!({ "kind": link.kind.name(), "to": pair(link.to.cell), "room": room }),
        }));
    }
    steps.into()
}

/// The name of a gate whose opening alone would make a route.
fn opened_gate(room: &Room, agent: &NavAgentParams, from: Cell, to: Cell) -> Option<String> {
    let names: BTreeSet<&str> = room.gates.iter().map(|gate| &*gate.name).collect();
    let helps = |name: &&str| {
        let cells = room.gates.iter().filter(|gate| *gate.name == **name).map(|gate| (gate.cell, Tile::Air));
        NavGraph::bake(room, &room.terrain.with(cells), agent).reaches(from, to)
    };
    names.into_iter().take(MAX_GATES_TRIED).find(helps).map(printable)
}
