//! The way from every place of a room to each of its exits and roaming spots, and how long that takes. These
//! tables are all that a creature needs off screen.

use std::cell::OnceCell;
use std::iter::Sum;

use rustc_hash::FxHashMap;

use super::{BodySupport, NavGraph, NavLink, NodeId, RouteSearch, RouteTree, SLOWEST_PACE};
use crate::geometry::Cell;
use crate::level::Room;

/// In each region of a room.
const MAX_ROAM_SPOTS: usize = 12;

/// The ticks that some links take: those of flights and rides, and those that a slower pace stretches.
#[derive(Clone, Copy, Debug, Default)]
pub struct TravelTime {
    fixed: f32,
    paced: f32,
}

impl TravelTime {
    pub fn ticks_at(self, pace: f32) -> f32 {
        self.fixed + self.paced / pace.clamp(SLOWEST_PACE, 1.0)
    }

    fn and(self, link: &NavLink) -> Self {
        let fixed = link.fixed_ticks();
        Self { fixed: self.fixed + fixed, paced: self.paced + link.ticks_at(1.0) - fixed }
    }
}

impl<'a> Sum<&'a NavLink> for TravelTime {
    fn sum<I: Iterator<Item = &'a NavLink>>(links: I) -> Self {
        links.fold(Self::default(), Self::and)
    }
}

/// The way from every place to the nearest of some goals.
#[derive(Debug)]
pub struct FlowField {
    pub(super) tree: RouteTree,
    /// For each node that has a way, the goal that it ends at and how long it takes.
    ends: Vec<Option<(NodeId, TravelTime)>>,
}

impl FlowField {
    fn toward(graph: &NavGraph, goals: &[Cell]) -> Self {
        let mut ends: Vec<Option<(NodeId, TravelTime)>> = vec![None; graph.nodes.len()];
        let ways = RouteSearch::flood(graph, goals, |id, onward| {
            let rest =
                onward.and_then(|(link, next)| ends[next.index()].map(|(end, span)| (end, span.and(link))));
            ends[id.index()] = rest.or(Some((id, TravelTime::default())));
        });
        Self { tree: ways, ends }
    }

    /// Where the way from a place ends, and how long it takes; `None` if there is no way.
    pub fn end(&self, graph: &NavGraph, from: Cell) -> Option<(Cell, TravelTime)> {
        self.ends[graph.slot_at(from)?.index()].map(|(end, span)| (graph.cells[end.index()], span))
    }

    /// None if there is no way.
    pub fn links<'a>(
        &'a self,
        graph: &'a NavGraph,
        from: Cell,
    ) -> impl Iterator<Item = &'a NavLink> + Clone + use<'a> {
        self.tree.links_from(graph, from)
    }
}

/// One graph's courses, each worked out when it is first wanted.
#[derive(Debug, Default)]
pub(super) struct FlowFields {
    to_exits: Vec<OnceCell<FlowField>>,
    to_spots: FxHashMap<Cell, OnceCell<FlowField>>,
    /// For each region.
    roam_spots: Vec<Vec<Cell>>,
}

impl NavGraph {
    fn flow_fields(&self, room: &Room) -> &FlowFields {
        self.flow_fields.get_or_init(|| {
            let is_restful = |&cell: &Cell| {
                self.place_at(cell).is_some_and(|place| place.support != BodySupport::Hanging)
                    && room.exit_at(cell).is_none()
            };
            let spread_out = |members: &Vec<Cell>| {
                let mut restful: Vec<Cell> = members.iter().copied().filter(is_restful).collect();
                restful.sort_unstable();
                let count = restful.len().min(MAX_ROAM_SPOTS);
                (0..count).map(|spot| restful[(2 * spot + 1) * restful.len() / (2 * count)]).collect()
            };
            let spots: Vec<Vec<Cell>> = self.regions().members.iter().map(spread_out).collect();
            let to_spots = spots.iter().flatten().map(|&spot| (spot, OnceCell::new())).collect();
            FlowFields {
                to_exits: room.exits.iter().map(|_| OnceCell::new()).collect(),
                to_spots,
                roam_spots: spots,
            }
            .into()
        })
    }

    pub fn field_to_exit(&self, room: &Room, exit: usize) -> &FlowField {
        self.flow_fields(room).to_exits[exit].get_or_init(|| FlowField::toward(self, &room.exits[exit].cells))
    }

    /// The links from a place to an exit; `None` if there is no way.
    pub fn route_to_exit<'a>(
        &'a self,
        room: &Room,
        from: Cell,
        exit: usize,
    ) -> Option<impl Iterator<Item = &'a NavLink> + use<'a>> {
        let course = self.field_to_exit(room, exit);
        course.end(self, from).map(|_| course.links(self, from))
    }

    /// The places of a region that creatures roam to, spread over it.
    pub fn roam_spots(&self, room: &Room, region: u32) -> &[Cell] {
        &self.flow_fields(room).roam_spots[region as usize]
    }

    /// `None` unless the cell is one of the [`spots`](Self::spots).
    pub fn field_to_spot(&self, room: &Room, spot: Cell) -> Option<&FlowField> {
        Some(self.flow_fields(room).to_spots.get(&spot)?.get_or_init(|| FlowField::toward(self, &[spot])))
    }
}
