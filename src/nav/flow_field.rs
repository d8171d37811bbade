//! The route from every place of a room to each of its exits and roaming spots, and how long that takes.
//! These tables are all that a creature needs off screen.

use std::cell::OnceCell;
use std::iter::Sum;

use rustc_hash::FxHashMap;

use super::{
    NavGraph, NavLink, NavPlaceKind, NodeId, RouteLinkIter, RouteSearch, SLOWEST_PACE, ShortestPathTree,
};
use crate::geometry::Cell;

/// In each region of a room.
const MAX_ROAM_SPOTS: usize = 12;

/// The ticks that some links take: those of jumps, falls and rides, and those that a slower pace stretches.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinkTravelTime {
    fixed: f32,
    paced: f32,
}

impl LinkTravelTime {
    pub fn ticks_at(self, pace: f32) -> f32 {
        self.fixed + self.paced / pace.clamp(SLOWEST_PACE, 1.0)
    }

    fn plus(self, link: &NavLink) -> Self {
        let fixed = link.fixed_ticks();
        Self { fixed: self.fixed + fixed, paced: self.paced + link.ticks_at(1.0) - fixed }
    }
}

impl<'a> Sum<&'a NavLink> for LinkTravelTime {
    fn sum<I: Iterator<Item = &'a NavLink>>(links: I) -> Self {
        links.fold(Self::default(), Self::plus)
    }
}

/// The route from every place to the nearest of some goals.
#[derive(Debug)]
pub struct FlowField {
    pub(super) tree: ShortestPathTree,
    /// For each node that has a route, the goal that it ends at and how long it takes.
    ends: Vec<Option<(NodeId, LinkTravelTime)>>,
}

impl FlowField {
    fn toward(graph: &NavGraph, goals: &[Cell]) -> Self {
        let mut ends: Vec<Option<(NodeId, LinkTravelTime)>> = vec![None; graph.nodes.len()];
        let tree = RouteSearch::flood(graph, goals, |id, step| {
            ends[id.index()] = match step {
                Some((link, next)) => ends[next.index()].map(|(end, time)| (end, time.plus(link))),
                None => Some((id, LinkTravelTime::default())),
            };
        });
        Self { tree, ends }
    }

    /// Where the route from a place ends, and how long it takes; `None` if there is no route.
    pub fn end(&self, graph: &NavGraph, from: Cell) -> Option<(Cell, LinkTravelTime)> {
        self.ends[graph.id_at(from)?.index()].map(|(end, time)| (graph.cells[end.index()], time))
    }

    /// Empty if there is no route.
    pub fn links<'a>(&'a self, graph: &'a NavGraph, from: Cell) -> RouteLinkIter<'a> {
        self.tree.links_from(graph, from)
    }
}

/// One graph's flow fields, each computed when it is first needed.
pub(super) struct FlowFields {
    to_exits: Vec<OnceCell<FlowField>>,
    to_spots: FxHashMap<Cell, OnceCell<FlowField>>,
    /// For each region.
    roam_spots: Vec<Vec<Cell>>,
}

impl NavGraph {
    fn flow_fields(&self) -> &FlowFields {
        self.caches.flow_fields.get_or_init(|| {
            let can_rest = |&cell: &Cell| {
                self.place_at(cell).is_some_and(|place| place.support != NavPlaceKind::Hanging)
                    && self.features.exits.binary_search(&cell).is_err()
            };
            let spread_out = |members: &Vec<Cell>| {
                let mut cells: Vec<Cell> = members.iter().copied().filter(can_rest).collect();
                cells.sort_unstable();
                let count = cells.len().min(MAX_ROAM_SPOTS);
                (0..count).map(|spot| cells[(2 * spot + 1) * cells.len() / (2 * count)]).collect()
            };
            let roam_spots: Vec<Vec<Cell>> = self.regions().members.iter().map(spread_out).collect();
            let to_spots = roam_spots.iter().flatten().map(|&spot| (spot, OnceCell::new())).collect();
            FlowFields {
                to_exits: self.features.cells_by_exit.iter().map(|_| OnceCell::new()).collect(),
                to_spots,
                roam_spots,
            }
        })
    }

    pub fn field_to_exit(&self, exit: usize) -> &FlowField {
        let compute = || FlowField::toward(self, &self.features.cells_by_exit[exit]);
        self.flow_fields().to_exits[exit].get_or_init(compute)
    }

    /// The links from a place to an exit; `None` if there is no route.
    pub fn route_to_exit(&self, from: Cell, exit: usize) -> Option<RouteLinkIter<'_>> {
        let field = self.field_to_exit(exit);
        if field.end(self, from).is_some() { Some(field.links(self, from)) } else { None }
    }

    /// The places of a region that creatures roam to, spread over it.
    pub fn roam_spots(&self, region: u32) -> &[Cell] {
        &self.flow_fields().roam_spots[region as usize]
    }

    /// `None` unless the cell is one of the [`roam_spots`](Self::roam_spots).
    pub fn field_to_spot(&self, spot: Cell) -> Option<&FlowField> {
        Some(self.flow_fields().to_spots.get(&spot)?.get_or_init(|| FlowField::toward(self, &[spot])))
    }
}
