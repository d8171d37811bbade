//! The world's rooms as one kind of creature finds them: their graphs, and what can be got to and back from.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::RoomState;
use crate::content::Content;
use crate::creature::{KindId, WorldPoint};
use crate::geometry::Cell;
use crate::level::{Room, RoomId, Tile};
use crate::nav::{
    ExitCosts, NavGraph, RoomCell, RoomGraphs, RoomSearchVisit, SearchControl, has_room_route, search_rooms,
};

/// A room, and a region of its graph: places that all reach one another.
pub type RoomRegion = (RoomId, u32);

/// What has been worked out for one kind since a room last changed. Forgetting it changes no answer.
#[derive(Default)]
pub struct RouteCache {
    exit_costs: ExitCosts,
    /// By the region at the centre and the most exits from there.
    territories: FxHashMap<(RoomRegion, u32), Rc<[RoomRegion]>>,
    leads_to_a_den: FxHashMap<RoomRegion, bool>,
    leads_to: FxHashMap<(RoomRegion, RoomRegion), bool>,
    /// By where a traveller waits, and the room and the bits of the point that it is bound for.
    pub(super) way_may_open: FxHashMap<(RoomCell, RoomId, [u32; 2]), bool>,
}

pub struct KindNavGraphs<'a> {
    pub(super) content: &'a Content,
    pub(super) rooms: &'a mut [RoomState],
    pub(super) cache: &'a mut RouteCache,
    pub(super) kind: KindId,
}

impl RoomGraphs for KindNavGraphs<'_> {
    fn graph(&mut self, room: RoomId) -> Rc<NavGraph> {
        let RoomState { terrain, graphs, .. } = &mut self.rooms[room.index()];
        if let Some((_, graph)) = graphs.iter().find(|(kind, _)| *kind == self.kind) {
            return Rc::clone(graph);
        }
        let graph = self.content.graph(room, terrain, &self.content.mover(self.kind));
        graphs.push((self.kind, Rc::clone(&graph)));
        graph
    }

    fn room(&self, room: RoomId) -> &Room {
        self.content.room(room)
    }

    fn exit_target(&self, room: RoomId, exit: usize) -> Option<(RoomId, Cell)> {
        let arrival = self.content.exit_arrival(room, exit, &self.content.personalities.get(self.kind).gait);
        arrival.filter(|&(next, cell)| {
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

    fn exit_costs(&mut self) -> Option<&mut ExitCosts> {
        Some(&mut self.cache.exit_costs)
    }
}

impl KindNavGraphs<'_> {
    /// The place at or near a point.
    pub fn cell_at(&mut self, point: WorldPoint) -> Option<RoomCell> {
        Some((point.room, self.graph(point.room).place_near(point.at)?.cell))
    }

    pub fn region_of(&mut self, (room, cell): RoomCell) -> Option<RoomRegion> {
        Some((room, self.graph(room).region_at(cell)?))
    }

    fn cell_in(&mut self, (room, region): RoomRegion) -> RoomCell {
        (room, self.graph(room).region_members(region)[0])
    }

    /// The den that is quickest to get to from a place.
    pub fn nearest_den(&mut self, from: WorldPoint) -> Option<WorldPoint> {
        let from = self.cell_at(from)?;
        search_for_den(self.content, self.kind, self, from)
    }

    pub fn leads_to_a_den(&mut self, from: RoomCell) -> bool {
        let Some(region) = self.region_of(from) else { return false };
        if let Some(&known) = self.cache.leads_to_a_den.get(&region) {
            return known;
        }
        let leads = search_for_den(self.content, self.kind, self, from).is_some();
        self.cache.leads_to_a_den.insert(region, leads);
        leads
    }

    /// Whether there is a way from each to the other.
    pub fn are_joined(&mut self, one: RoomRegion, other: RoomRegion) -> bool {
        one == other || (self.leads_to(one, other) && self.leads_to(other, one))
    }

    fn leads_to(&mut self, from: RoomRegion, to: RoomRegion) -> bool {
        if let Some(&known) = self.cache.leads_to.get(&(from, to)) {
            return known;
        }
        let (start, end) = (self.cell_in(from), self.cell_in(to));
        let leads = has_room_route(self, start, end);
        self.cache.leads_to.insert((from, to), leads);
        leads
    }

    /// One region in each room that is within so many exits of `centre` and has a way back to it.
    pub fn territory(&mut self, centre: RoomRegion, exits: u32) -> Rc<[RoomRegion]> {
        if let Some(known) = self.cache.territories.get(&(centre, exits)) {
            return Rc::clone(known);
        }
        let (start, mut near) = (self.cell_in(centre), Vec::new());
        search_rooms(self, start, |RoomSearchVisit { room, cell, graph, exits_taken, .. }| {
            if let Some(region) = graph.region_at(cell) {
                near.push((room, region));
            }
            if exits_taken < exits { SearchControl::Continue } else { SearchControl::Skip }
        });
        near.retain(|&region| region == centre || self.leads_to(region, centre));
        near.sort_by_key(|&(room, _)| room);
        near.dedup_by_key(|&mut (room, _)| room);
        Rc::clone(self.cache.territories.entry((centre, exits)).or_insert(near.into()))
    }
}

pub(super) fn search_for_den(
    content: &Content,
    kind: KindId,
    graphs: &mut dyn RoomGraphs,
    from: RoomCell,
) -> Option<WorldPoint> {
    if !content.places.has_den_for(kind, &content.personalities) {
        return None;
    }
    let mut found = None;
    search_rooms(graphs, from, |RoomSearchVisit { room, cell, graph, .. }| {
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
