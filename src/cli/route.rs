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
    LinkKind, NavAgentParams, NavGraph, NavLink, RoomExit, RoomGraphs, RoutePreferences, find_room_route,
};
use crate::survey::OpenGateGraphs;

const MAX_GATES_TRIED: usize = 8;

/// The part of a route that lies in one room, and the cell at which it comes in.
struct RouteInRoom {
    room: RoomId,
    from: Cell,
    links: Vec<NavLink>,
}

impl NavReport {
    /// The route, or else the way to the closest place and why there is no more. Returns its links in this room.
    pub fn plan(
        &mut self,
        content: &Content,
        room: &Room,
        graph: &NavGraph,
        taste: &RoutePreferences,
        from: Cell,
        to: Cell,
    ) -> Vec<NavLink> {
        let is_open = |cell: Cell| room.terrain.tile(cell) != Tile::Solid;
        let start = graph
            .place_at(from)
            .or_else(|| graph.landing_below(from.feet()).filter(|_| is_open(from)))
            .map(|place| place.cell);
        let to = graph
            .place_at(to)
            .or_else(|| graph.place_covering(to.feet()).filter(|_| is_open(to)))
            .map_or(to, |place| place.cell);
        let here = |links| vec![RouteInRoom { room: Content::START, from, links }];
        let whole = start.and_then(|start| {
            graph.route(start, to, taste).map(here).or_else(|| detour(content, graph.agent, taste, start, to))
        });
        let partial = || graph.route(start?, graph.closest(start?, to, taste.closest)?.cell, taste).map(here);
        let reaches = whole.is_some();
        let legs = whole.or_else(partial).unwrap_or_default();
        let route: Vec<&NavLink> = legs.iter().flat_map(|leg| &leg.links).collect();
        let seconds = route.iter().fold(0.0, |ticks, link| ticks + link.ticks) / TICKS_PER_SECOND;
        let mut entry = json!({ "reaches": reaches, "steps": steps(content, &legs), "seconds": seconds });
        let mut heading =
            format!("route from {from} to {to}: {}, {seconds:.1} s", counted(route.len(), "link"));
        if !reaches {
            let miss = start
                .filter(|_| graph.place_at(to).is_some())
                .and_then(|start| graph.nearest_miss(start, to));
            let why = match miss {
                Some(miss) => {
                    entry["miss"] = json!({ "from": pair(miss.from), "to": pair(miss.to), "cause": miss.cause.to_string() });
                    format!("the nearest miss is from {} to {}: {}", miss.from, miss.to, miss.cause)
                }
                None => format!("this body cannot stand in cell {}", if start.is_none() { from } else { to }),
            };
            let why = match start.and_then(|start| opened_gate(room, &graph.agent, start, to)) {
                Some(gate) => format!("{why}; there is a route when the gate `{gate}` is open"),
                None => why,
            };
            heading = format!(
                "no route from {from} to {to}: {why}{}",
                if route.is_empty() { "" } else { "\nthe closest it gets:" }
            );
            entry["why"] = json!(why);
        }
        self.add("route", entry, heading);
        let same_stretch = |a: &NavLink, b: &NavLink| {
            a.kind == b.kind
                && matches!(a.kind, LinkKind::Walk | LinkKind::Crawl | LinkKind::Climb | LinkKind::Fly)
        };
        for (index, RouteInRoom { room, from, links }) in legs.iter().enumerate() {
            self.lines.extend(
                (index > 0).then(|| printable(&format!("  exit to {} at {from}", content.room(*room).name))),
            );
            let stretches = links
                .chunk_by(same_stretch)
                .map(|links| NavLink { to: links[links.len() - 1].to, ..links[0] });
            self.lines.extend(stretches.map(|stretch| format!("  {}", describe(&stretch))));
        }
        legs.into_iter().filter(|leg| leg.room == Content::START).flat_map(|leg| leg.links).collect()
    }
}

/// A route between two places of the first room by way of others.
fn detour(
    content: &Content,
    mover: NavAgentParams,
    taste: &RoutePreferences,
    mut from: Cell,
    to: Cell,
) -> Option<Vec<RouteInRoom>> {
    let (mut charts, mut legs) = (OpenGateGraphs::with_gates_shut(content, mover), Vec::new());
    for RoomExit { room, exit } in find_room_route(&mut charts, (Content::START, from), (Content::START, to))?
    {
        let links = charts.graph(room).route_to_exit(content.room(room), from, exit)?.copied().collect();
        legs.push(RouteInRoom { room, from, links });
        let (next, door) = charts.beyond(room, exit)?;
        from = charts.graph(next).place_near(door.feet())?.cell;
    }
    legs.push(RouteInRoom {
        room: Content::START,
        from,
        links: charts.graph(Content::START).route(from, to, taste)?,
    });
    Some(legs)
}

/// A step in another room says which, and so does the exit that leads back.
fn steps(content: &Content, legs: &[RouteInRoom]) -> Value {
    let mut steps = Vec::new();
    for (index, leg) in legs.iter().enumerate() {
        let room = &content.room(leg.room).name;
        steps.extend((index > 0).then(|| json!({ "kind": "exit", "to": pair(leg.from), "room": room })));
        steps.extend(leg.links.iter().map(|link| match leg.room {
            Content::START => json!({ "kind": link.kind.name(), "to": pair(link.to.cell) }),
            _ => json!({ "kind": link.kind.name(), "to": pair(link.to.cell), "room": room }),
        }));
    }
    steps.into()
}

/// The name of a gate whose opening alone would make a route.
fn opened_gate(room: &Room, mover: &NavAgentParams, from: Cell, to: Cell) -> Option<String> {
    let names: BTreeSet<&str> = room.gates.iter().map(|gate| &*gate.name).collect();
    let helps = |name: &&str| {
        let cells = room.gates.iter().filter(|gate| *gate.name == **name).map(|gate| (gate.cell, Tile::Air));
        NavGraph::bake(room, &room.terrain.with(cells), mover).reaches(from, to)
    };
    names.into_iter().take(MAX_GATES_TRIED).find(helps).map(printable)
}
