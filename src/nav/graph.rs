//! The places of one room for one mover, and the links between them.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Serialize;
use smallvec::SmallVec;

use super::bake_input::RoomFeatures;
use super::course::Courses;
use super::haunts::Scouting;
use super::inbound::InboundLinks;
use super::place::Stances;
use super::regions::Regions;
use super::surface::{ground_link, hover_link, walk};
use super::{Hold, Link, LinkKind, Mover, Place, Site, jumps};
use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, to_grain, vec2};
use crate::level::Terrain;
use crate::physics::{Body, JumpLimits, JumpSolver, Leg, floor_between};
use crate::spare::Spare;

/// A place's number in one graph. It keeps it through repairs; anything longer-lived names the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub(super) const NONE: Self = Self(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// Upright, and crouched.
    pub stances: [Stances; 2],
    /// Surface links first, then falls and rides, then jumps.
    pub links: Vec<Link>,
    pub surface_count: usize,
    /// The lowest row that a fall from here passes.
    pub lowest_row: i32,
}

impl Node {
    pub fn stances(&self, crouched: bool) -> &Stances {
        &self.stances[usize::from(crouched)]
    }

    pub fn surface_links(&self) -> &[Link] {
        &self.links[..self.surface_count]
    }
}

/// Immutable once built. A repaired graph shares every node that the change left alone.
#[derive(Clone, Debug)]
pub struct Graph {
    pub mover: Mover,
    /// The cells that the graph is true for.
    pub(super) terrain: Terrain,
    pub(super) features: RoomFeatures,
    /// For each cell of the room.
    pub(super) ids: Rc<[NodeId]>,
    pub(super) nodes: Vec<Rc<Node>>,
    /// For each node, its cell, and its place unless a change has taken that away. Most questions need no more
    /// of a node, so these are kept apart.
    pub(super) cells: Vec<Cell>,
    pub(super) places: Vec<Option<Place>>,
    pub(super) inbound: Rc<InboundLinks>,
    pub(super) regions: OnceCell<Rc<Regions>>,
    pub(super) courses: OnceCell<Rc<Courses>>,
    pub(super) scouting: Spare<std::cell::Cell<Scouting>>,
}

impl Graph {
    pub fn site(&self) -> Site<'_> {
        Site { terrain: &self.terrain, mover: &self.mover }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The number of a cell that is a place now, or once was.
    pub(super) fn slot_at(&self, cell: Cell) -> Option<NodeId> {
        Some(self.ids[self.terrain.index(cell)?]).filter(|&id| id != NodeId::NONE)
    }

    pub fn id_at(&self, cell: Cell) -> Option<NodeId> {
        self.slot_at(cell).filter(|id| self.places[id.index()].is_some())
    }

    pub(super) fn node_at(&self, cell: Cell) -> Option<&Node> {
        self.id_at(cell).map(|id| &*self.nodes[id.index()])
    }

    pub fn place_at(&self, cell: Cell) -> Option<Place> {
        self.places[self.slot_at(cell)?.index()]
    }

    /// The cell's place, unless it is only a doorway.
    pub(super) fn resting_place(&self, cell: Cell) -> Option<Place> {
        self.place_at(cell).filter(|place| place.hold != Hold::Doorway)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.places.iter().flatten().copied()
    }

    pub fn links_from(&self, cell: Cell) -> &[Link] {
        self.node_at(cell).map_or(&[], |node| &node.links)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.nodes.iter().flat_map(|node| &node.links)
    }

    /// The place at which a body is, for all that matters, at `feet`.
    pub fn place_covering(&self, feet: Vec2) -> Option<Place> {
        let cell = Cell::of_feet(feet);
        self.resting_place(cell).or_else(|| {
            let covers = |place: &Place| {
                let Aabb { min, max } = Aabb::standing(place.feet, self.mover.gait.size(place.crouched));
                feet.distance(feet.clamp(min, max)) <= 0.5 && place.feet.y - feet.y < 1.0
            };
            self.places_near(feet, 2, 2).filter(covers).min_by(nearest_to(feet))
        })
    }

    /// Where something at `feet` would come down if it fell straight, platforms and all.
    pub fn landing_below(&self, feet: Vec2) -> Option<Place> {
        let lowest = self.terrain.height() as f32;
        let feet = feet.clamp(Vec2::ZERO, vec2(self.terrain.width() as f32, lowest));
        let y =
            floor_between(&self.terrain, Aabb::standing(feet, Vec2::splat(0.25)), lowest, f32::NEG_INFINITY)?;
        self.place_covering(vec2(feet.x, y))
    }

    /// The place that a body at `feet` is at or is about to land on, else any that is close by.
    pub fn place_near(&self, feet: Vec2) -> Option<Place> {
        let close_by = || self.places_near(feet, 4, 4).min_by(nearest_to(feet));
        self.place_covering(feet).or_else(|| self.landing_below(feet)).or_else(close_by)
    }

    fn places_near(&self, feet: Vec2, cols: i32, rows: i32) -> impl Iterator<Item = Place> {
        let size = vec2(self.terrain.width() as f32, self.terrain.height() as f32);
        let area = CellRect::around(Cell::of_feet(feet.clamp(-size, size * 2.0)), cols, rows);
        area.clipped_to(self.terrain.bounds()).cells().filter_map(|cell| self.resting_place(cell))
    }

    fn nearest_first(&self, feet: Vec2, cols: i32, rows: i32) -> SmallVec<[Place; 16]> {
        let mut places: SmallVec<_> = self.places_near(feet, cols, rows).collect();
        places.sort_by(nearest_to(feet));
        places
    }

    /// A walk from a spot that is no place to the nearest place on the same floor.
    pub(super) fn walk_to_a_place(&self, site: Site, spot: Place, cols: i32) -> Option<Link> {
        let places = self.nearest_first(spot.feet, cols, ceil(self.mover.gait.width) + 1);
        let as_it_is = |to| ground_link(site, spot, to).filter(|link| link.crouched == spot.crouched);
        places
            .iter()
            .copied()
            .find_map(as_it_is)
            .or_else(|| places.iter().find_map(|&to| ground_link(site, spot, to)))
    }

    /// A link, proved like any other, that brings a body back onto the graph from wherever it has come to
    /// rest: among spikes, on a corner, in mid-air if it flies.
    pub fn rejoin(&self, site: Site, body: &Body) -> Option<Link> {
        let gait = &self.mover.gait;
        let crouched = body.size.y < gait.size(false).y;
        let hold = if gait.flies && !body.grounded { Hold::Air } else { Hold::Floor };
        let spot = Place { cell: Cell::of_feet(body.feet), feet: body.feet, hold, crouched };
        let elbow = self.mover.elbow_room();
        if gait.flies {
            let flown =
                self.nearest_first(body.feet, elbow, 2).into_iter().find_map(|to| hover_link(site, spot, to));
            if flown.is_some() || !body.grounded {
                return flown;
            }
        }
        self.walk_to_a_place(site, spot, elbow).or_else(|| self.walk_to_a_place(site, spot, 32)).or_else(
            || {
                let limits = JumpLimits { minds_spikes: false, ..self.mover.jump_limits() };
                let mut solver = JumpSolver::new(site.space(), limits);
                let window = jumps::landing_window(&self.mover, spot.cell);
                let mut targets = self.nearest_first(
                    body.feet,
                    gait.jump_across.into(),
                    gait.jump_up.max(gait.jump_down).into(),
                );
                targets.retain(|to| window.contains(to.cell) && !gait.flies);
                targets.into_iter().find_map(|to| {
                    let crouched = crouched || to.crouched;
                    let ends = &self.node_at(to.cell)?.stances(crouched).points;
                    let leg = Leg {
                        size: gait.size(crouched),
                        from: &[body.feet],
                        to: ends,
                        caught: to.hold != Hold::Floor,
                    };
                    Some(jumps::air_link(site, LinkKind::Jump, spot, to, crouched, solver.solve(leg)?))
                })
            },
        )
    }

    /// The points of a place that a flight may leave from or land on.
    pub fn stances(&self, place: Place) -> &[Vec2] {
        self.node_at(place.cell).map_or(&[], |node| &node.stances(place.crouched).points)
    }

    /// The x nearest to `x` at which a body is still at this place.
    pub fn nearest_x(&self, place: Place, x: f32) -> f32 {
        let (left, right) = self
            .stances(place)
            .iter()
            .fold((place.feet.x, place.feet.x), |(l, r), p| (l.min(p.x), r.max(p.x)));
        to_grain(x.clamp(left, right))
    }

    /// A few steps along the floor of `place`, from where a body is toward `x`.
    pub fn shuffle(&self, site: Site, place: Place, from: Vec2, x: f32) -> Option<Link> {
        let x = Some(self.nearest_x(place, x)).filter(|&x| x != from.x && place.hold == Hold::Floor)?;
        let to = Place { feet: walk(site, from, x, site.size(place.crouched))?, ..place };
        ground_link(site, Place { feet: from, ..place }, to)
    }
}

fn nearest_to(feet: Vec2) -> impl Fn(&Place, &Place) -> std::cmp::Ordering {
    // Places that share their feet, as a wide body's do beside a wall, are told apart by their cells.
    let distance = move |place: &Place| place.feet.distance(feet) + place.cell.feet().distance(feet) / 64.0;
    move |a, b| distance(a).total_cmp(&distance(b))
}
