//! The way from every place of a room to each of its exits and roaming spots, and how long that takes. These
//! tables are all that a creature needs off screen.

use std::cell::OnceCell;
use std::iter::Sum;

use rustc_hash::FxHashMap;

use super::{Graph, Hold, Link, NodeId, SLOWEST_PACE, Search, Ways};
use crate::geometry::Cell;
use crate::level::Room;

/// In each region of a room.
const MOST_SPOTS: usize = 12;

/// The ticks that some links take: those of flights and rides, and those that a slower pace stretches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    fixed: f32,
    paced: f32,
}

impl Span {
    pub fn ticks_at(self, pace: f32) -> f32 {
        self.fixed + self.paced / pace.clamp(SLOWEST_PACE, 1.0)
    }

    fn and(self, link: &Link) -> Self {
        let fixed = link.fixed_ticks();
        Self { fixed: self.fixed + fixed, paced: self.paced + link.ticks_at(1.0) - fixed }
    }
}

impl<'a> Sum<&'a Link> for Span {
    fn sum<I: Iterator<Item = &'a Link>>(links: I) -> Self {
        links.fold(Self::default(), Self::and)
    }
}

/// The way from every place to the nearest of some goals.
#[derive(Debug)]
pub struct Course {
    pub(super) ways: Ways,
    /// For each node that has a way, the goal that it ends at and how long it takes.
    ends: Vec<Option<(NodeId, Span)>>,
}

impl Course {
    fn toward(graph: &Graph, goals: &[Cell]) -> Self {
        let mut ends: Vec<Option<(NodeId, Span)>> = vec![None; graph.nodes.len()];
        let ways = Search::flood(graph, goals, |id, onward| {
            let rest =
                onward.and_then(|(link, next)| ends[next.index()].map(|(end, span)| (end, span.and(link))));
            ends[id.index()] = rest.or(Some((id, Span::default())));
        });
        Self { ways, ends }
    }

    /// Where the way from a place ends, and how long it takes; `None` if there is no way.
    pub fn end(&self, graph: &Graph, from: Cell) -> Option<(Cell, Span)> {
        self.ends[graph.slot_at(from)?.index()].map(|(end, span)| (graph.cells[end.index()], span))
    }

    /// None if there is no way.
    pub fn links<'a>(
        &'a self,
        graph: &'a Graph,
        from: Cell,
    ) -> impl Iterator<Item = &'a Link> + Clone + use<'a> {
        self.ways.from(graph, from)
    }
}

/// One graph's courses, each worked out when it is first wanted.
#[derive(Debug, Default)]
pub(super) struct Courses {
    out: Vec<OnceCell<Course>>,
    to_spots: FxHashMap<Cell, OnceCell<Course>>,
    /// For each region.
    spots: Vec<Vec<Cell>>,
}

impl Graph {
    fn courses(&self, room: &Room) -> &Courses {
        self.courses.get_or_init(|| {
            let is_restful = |&cell: &Cell| {
                self.place_at(cell).is_some_and(|place| place.hold != Hold::Grip)
                    && room.exit_at(cell).is_none()
            };
            let spread_out = |members: &Vec<Cell>| {
                let mut restful: Vec<Cell> = members.iter().copied().filter(is_restful).collect();
                restful.sort_unstable();
                let count = restful.len().min(MOST_SPOTS);
                (0..count).map(|spot| restful[(2 * spot + 1) * restful.len() / (2 * count)]).collect()
            };
            let spots: Vec<Vec<Cell>> = self.regions().members.iter().map(spread_out).collect();
            let to_spots = spots.iter().flatten().map(|&spot| (spot, OnceCell::new())).collect();
            Courses { out: room.exits.iter().map(|_| OnceCell::new()).collect(), to_spots, spots }.into()
        })
    }

    pub fn course_out(&self, room: &Room, exit: usize) -> &Course {
        self.courses(room).out[exit].get_or_init(|| Course::toward(self, &room.exits[exit].cells))
    }

    /// The links from a place to an exit; `None` if there is no way.
    pub fn route_out<'a>(
        &'a self,
        room: &Room,
        from: Cell,
        exit: usize,
    ) -> Option<impl Iterator<Item = &'a Link> + use<'a>> {
        let course = self.course_out(room, exit);
        course.end(self, from).map(|_| course.links(self, from))
    }

    /// The places of a region that creatures roam to, spread over it.
    pub fn spots(&self, room: &Room, region: u32) -> &[Cell] {
        &self.courses(room).spots[region as usize]
    }

    /// `None` unless the cell is one of the [`spots`](Self::spots).
    pub fn course_to(&self, room: &Room, spot: Cell) -> Option<&Course> {
        Some(self.courses(room).to_spots.get(&spot)?.get_or_init(|| Course::toward(self, &[spot])))
    }
}
