//! The world's rooms as one kind of creature finds them: their graphs, and what can be got to and back from.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::World;
use super::rooms::RoomState;
use crate::content::Content;
use crate::creature::{KindId, WorldPoint};
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Tile};
use crate::nav::{
    ExitCosts, NavGraph, RoomCell, RoomGraphs, SearchControl, VisitedRoom, has_room_route, search_rooms,
};

/// A room, and a region of its graph: places that all reach one another.
pub(super) type Zone = (RoomId, u32);

/// What has been worked out for one kind since a room last changed. Forgetting it changes no answer.
#[derive(Default)]
pub(super) struct Almanac {
    signposts: ExitCosts,
    /// By the zone at the centre and the most exits from there.
    territories: FxHashMap<(Zone, u32), Rc<[Zone]>>,
    leads_to_a_den: FxHashMap<Zone, bool>,
    leads_to: FxHashMap<(Zone, Zone), bool>,
}

pub(super) struct Charts<'a> {
    content: &'a Content,
    rooms: &'a mut [RoomState],
    almanac: &'a mut Almanac,
    kind: KindId,
}

impl RoomGraphs for Charts<'_> {
    fn graph(&mut self, room: RoomId) -> Rc<NavGraph> {
        let (RoomState { terrain, graphs, .. }, mover) =
            (&mut self.rooms[room.index()], self.content.mover(self.kind));
        let index = graphs.iter().position(|graph| graph.agent == mover).unwrap_or_else(|| {
            graphs.push(self.content.baked(room, &mover));
            graphs.len() - 1
        });
        let graph = &mut graphs[index];
        if graph.terrain() != terrain {
            *graph = self.content.repaired(room, graph, terrain);
        }
        Rc::clone(graph)
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn beyond(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        let passage = self.content.exit_arrival(room, exit, &self.content.personalities.get(self.kind).gait);
        passage.filter(|&(next, cell)| {
            !self.content.room(room).exits[exit].is_seam()
                || self.rooms[next.index()].terrain.tile(cell) != Tile::Solid
        })
    }

    fn would_strand(&mut self, from: RoomCell, to: RoomCell) -> bool {
        self.content.places.has_dens()
            && !(from.0 == to.0 && self.graph(from.0).same_region(from.1, to.1))
            && !self.leads_to_a_den(to)
            && self.leads_to_a_den(from)
    }

    fn signposts(&mut self) -> Option<&mut ExitCosts> {
        Some(&mut self.almanac.signposts)
    }
}

impl<'a> Charts<'a> {
    pub fn new(
        content: &'a Content,
        rooms: &'a mut [RoomState],
        almanacs: &'a mut Vec<Almanac>,
        kind: KindId,
    ) -> Self {
        if almanacs.len() <= kind.index() {
            almanacs.resize_with(kind.index() + 1, Almanac::default);
        }
        Self { content, rooms, almanac: &mut almanacs[kind.index()], kind }
    }

    /// The place at or near a point.
    pub fn stop_at(&mut self, point: WorldPoint) -> Option<RoomCell> {
        Some((point.room, self.graph(point.room).place_near(point.at)?.cell))
    }

    pub fn zone_of(&mut self, (room, cell): RoomCell) -> Option<Zone> {
        Some((room, self.graph(room).region_at(cell)?))
    }

    fn stop_in(&mut self, (room, region): Zone) -> RoomCell {
        (room, self.graph(room).region_members(region)[0])
    }

    /// The den that is quickest to get to from a place.
    pub fn nearest_den(&mut self, from: RoomCell) -> Option<WorldPoint> {
        let (content, kind) = (self.content, self.kind);
        content.places.has_den_for(kind, &content.personalities).then_some(())?;
        let mut found = None;
        search_rooms(self, from, |VisitedRoom { room, cell, graph, .. }| {
            let places = content
                .places
                .dens_of(kind, room, &content.personalities)
                .filter_map(|den| graph.place_near(den));
            let distance = |to: Cell| to.feet().distance(cell.feet());
            let nearest = places
                .filter(|den| graph.reaches(cell, den.cell))
                .min_by(|a, b| distance(a.cell).total_cmp(&distance(b.cell)));
            found = nearest.map(|den| WorldPoint { room, at: den.cell.feet() });
            if found.is_some() { SearchControl::Stop } else { SearchControl::Continue }
        });
        found
    }

    pub fn leads_to_a_den(&mut self, from: RoomCell) -> bool {
        let Some(zone) = self.zone_of(from) else { return false };
        self.almanac.leads_to_a_den.get(&zone).copied().unwrap_or_else(|| {
            let leads = self.nearest_den(from).is_some();
            *self.almanac.leads_to_a_den.entry(zone).or_insert(leads)
        })
    }

    /// Whether there is a way from each to the other.
    pub fn are_joined(&mut self, one: Zone, other: Zone) -> bool {
        one == other || (self.leads_to(one, other) && self.leads_to(other, one))
    }

    fn leads_to(&mut self, from: Zone, to: Zone) -> bool {
        self.almanac.leads_to.get(&(from, to)).copied().unwrap_or_else(|| {
            let (start, end) = (self.stop_in(from), self.stop_in(to));
            let leads = has_room_route(self, start, end);
            *self.almanac.leads_to.entry((from, to)).or_insert(leads)
        })
    }

    /// One zone in each room that is within so many exits of `centre` and has a way back to it.
    pub fn territory(&mut self, centre: Zone, exits: u32) -> Rc<[Zone]> {
        if let Some(known) = self.almanac.territories.get(&(centre, exits)) {
            return Rc::clone(known);
        }
        let (start, mut near) = (self.stop_in(centre), Vec::new());
        search_rooms(self, start, |VisitedRoom { room, cell, graph, exits_taken, .. }| {
            near.extend(graph.region_at(cell).map(|region| (room, region)));
            if exits_taken < exits { SearchControl::Continue } else { SearchControl::Skip }
        });
        near.retain(|&zone| zone == centre || self.leads_to(zone, centre));
        near.sort_by_key(|&(room, _)| room);
        near.dedup_by_key(|&mut (room, _)| room);
        Rc::clone(self.almanac.territories.entry((centre, exits)).or_insert(near.into()))
    }
}

impl World {
    pub(super) fn charts(&mut self, kind: KindId) -> Charts<'_> {
        Charts::new(&self.content, &mut self.rooms, &mut self.spare.almanacs, kind)
    }
}
