//! The places of one room for one mover, and the links between them.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Serialize;
use smallvec::SmallVec;

use super::bake_input::RoomFeatures;
use super::course::FlowFields;
use super::haunts::FloodFillScratch;
use super::inbound::InboundLinks;
use super::place::JumpPoints;
use super::regions::NavRegions;
use super::surface::{ground_link, hover_link, walk};
use super::{BodySupport, LinkKind, NavAgentParams, NavContext, NavLink, NavPlace, jumps};
use crate::geometry::{Aabb, Cell, CellRect, Vec2, ceil, to_grain, vec2};
use crate::level::Terrain;
use crate::physics::{Body, JumpLimits, JumpQuery, JumpSolver, floor_between};
use crate::scratch::Scratch;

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
pub(super) struct NavNode {
    /// Upright, and crouched.
    pub jump_points: [JumpPoints; 2],
    /// Surface links first, then falls and rides, then jumps.
    pub links: Vec<NavLink>,
    pub surface_count: usize,
    /// The lowest row that a fall from here passes.
    pub lowest_row: i32,
}

impl NavNode {
    pub fn jump_points(&self, crouched: bool) -> &JumpPoints {
        &self.jump_points[usize::from(crouched)]
    }

    pub fn surface_links(&self) -> &[NavLink] {
        &self.links[..self.surface_count]
    }
}

/// Immutable once built. A repaired graph shares every node that the change left alone.
#[derive(Clone, Debug)]
pub struct NavGraph {
    pub agent: NavAgentParams,
    /// The cells that the graph is true for.
    pub(super) terrain: Terrain,
    pub(super) features: RoomFeatures,
    /// For each cell of the room.
    pub(super) ids: Rc<[NodeId]>,
    pub(super) nodes: Vec<Rc<NavNode>>,
    /// For each node, its cell, and its place unless a change has taken that away. Most questions need no more
    /// of a node, so these are kept apart.
    pub(super) cells: Vec<Cell>,
    pub(super) places: Vec<Option<NavPlace>>,
    pub(super) inbound: Rc<InboundLinks>,
    pub(super) regions: OnceCell<Rc<NavRegions>>,
    pub(super) flow_fields: OnceCell<Rc<FlowFields>>,
    pub(super) flood_scratch: Scratch<std::cell::Cell<FloodFillScratch>>,
}

impl NavGraph {
    pub fn context(&self) -> NavContext<'_> {
        NavContext { terrain: &self.terrain, agent: &self.agent }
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

    pub(super) fn node_at(&self, cell: Cell) -> Option<&NavNode> {
        self.id_at(cell).map(|id| &*self.nodes[id.index()])
    }

    pub fn place_at(&self, cell: Cell) -> Option<NavPlace> {
        self.places[self.slot_at(cell)?.index()]
    }

    /// The cell's place, unless it is only a doorway.
    pub(super) fn resting_place(&self, cell: Cell) -> Option<NavPlace> {
        self.place_at(cell).filter(|place| place.support != BodySupport::MidairExit)
    }

    pub fn places(&self) -> impl Iterator<Item = NavPlace> {
        self.places.iter().flatten().copied()
    }

    pub fn links_from(&self, cell: Cell) -> &[NavLink] {
        self.node_at(cell).map_or(&[], |node| &node.links)
    }

    pub fn links(&self) -> impl Iterator<Item = &NavLink> {
        self.nodes.iter().flat_map(|node| &node.links)
    }

    /// The place at which a body is, for all that matters, at `feet`.
    pub fn place_covering(&self, feet: Vec2) -> Option<NavPlace> {
        let cell = Cell::of_feet(feet);
        self.resting_place(cell).or_else(|| {
            let covers = |place: &NavPlace| {
                let Aabb { min, max } = Aabb::standing(place.feet, self.agent.gait.size(place.crouched));
                feet.distance(feet.clamp(min, max)) <= 0.5 && place.feet.y - feet.y < 1.0
            };
            self.places_near(feet, 2, 2).filter(covers).min_by(nearest_to(feet))
        })
    }

    /// Where something at `feet` would come down if it fell straight, platforms and all.
    pub fn landing_below(&self, feet: Vec2) -> Option<NavPlace> {
        let lowest = self.terrain.height() as f32;
        let feet = feet.clamp(Vec2::ZERO, vec2(self.terrain.width() as f32, lowest));
        let y =
            floor_between(&self.terrain, Aabb::standing(feet, Vec2::splat(0.25)), lowest, f32::NEG_INFINITY)?;
        self.place_covering(vec2(feet.x, y))
    }

    /// The place that a body at `feet` is at or is about to land on, else any that is close by.
    pub fn place_near(&self, feet: Vec2) -> Option<NavPlace> {
        let close_by = || self.places_near(feet, 4, 4).min_by(nearest_to(feet));
        self.place_covering(feet).or_else(|| self.landing_below(feet)).or_else(close_by)
    }

    fn places_near(&self, feet: Vec2, cols: i32, rows: i32) -> impl Iterator<Item = NavPlace> {
        let size = vec2(self.terrain.width() as f32, self.terrain.height() as f32);
        let area = CellRect::around(Cell::of_feet(feet.clamp(-size, size * 2.0)), cols, rows);
        area.clipped_to(self.terrain.bounds()).cells().filter_map(|cell| self.resting_place(cell))
    }

    fn nearest_first(&self, feet: Vec2, cols: i32, rows: i32) -> SmallVec<[NavPlace; 16]> {
        let mut places: SmallVec<_> = self.places_near(feet, cols, rows).collect();
        places.sort_by(nearest_to(feet));
        places
    }

    /// A walk from a spot that is no place to the nearest place on the same floor.
    pub(super) fn walk_to_nearest_place(
        &self,
        site: NavContext,
        spot: NavPlace,
        cols: i32,
    ) -> Option<NavLink> {
        let places = self.nearest_first(spot.feet, cols, ceil(self.agent.gait.width) + 1);
        let as_it_is = |to| ground_link(site, spot, to).filter(|link| link.crouched == spot.crouched);
        places
            .iter()
            .copied()
            .find_map(as_it_is)
            .or_else(|| places.iter().find_map(|&to| ground_link(site, spot, to)))
    }

    /// A link, proved like any other, that brings a body back onto the graph from wherever it has come to
    /// rest: among spikes, on a corner, in mid-air if it flies.
    pub fn rejoin(&self, site: NavContext, body: &Body) -> Option<NavLink> {
        let gait = &self.agent.gait;
        let crouched = body.size.y < gait.size(false).y;
        let hold = if gait.flies && !body.grounded { BodySupport::Air } else { BodySupport::Floor };
        let spot = NavPlace { cell: Cell::of_feet(body.feet), feet: body.feet, support: hold, crouched };
        let elbow = self.agent.reach_in_columns();
        if gait.flies {
            let flown =
                self.nearest_first(body.feet, elbow, 2).into_iter().find_map(|to| hover_link(site, spot, to));
            if flown.is_some() || !body.grounded {
                return flown;
            }
        }
        self.walk_to_nearest_place(site, spot, elbow)
            .or_else(|| self.walk_to_nearest_place(site, spot, 32))
            .or_else(|| {
                let limits = JumpLimits { avoids_spikes: false, ..self.agent.jump_limits() };
                let mut solver = JumpSolver::new(site.scene(), limits);
                let window = jumps::landing_window(&self.agent, spot.cell);
                let mut targets = self.nearest_first(
                    body.feet,
                    gait.jump_across.into(),
                    gait.jump_up.max(gait.jump_down).into(),
                );
                targets.retain(|to| window.contains(to.cell) && !gait.flies);
                targets.into_iter().find_map(|to| {
                    let crouched = crouched || to.crouched;
                    let ends = &self.node_at(to.cell)?.jump_points(crouched).points;
                    let leg = JumpQuery {
                        size: gait.size(crouched),
                        from: &[body.feet],
                        to: ends,
                        ends_in_grab: to.support != BodySupport::Floor,
                    };
                    Some(jumps::air_link(site, LinkKind::Jump, spot, to, crouched, solver.solve(leg)?))
                })
            })
    }

    /// The points of a place that a flight may leave from or land on.
    pub fn jump_points(&self, place: NavPlace) -> &[Vec2] {
        self.node_at(place.cell).map_or(&[], |node| &node.jump_points(place.crouched).points)
    }

    /// The x nearest to `x` at which a body is still at this place.
    pub fn nearest_x(&self, place: NavPlace, x: f32) -> f32 {
        let (left, right) = self
            .jump_points(place)
            .iter()
            .fold((place.feet.x, place.feet.x), |(l, r), p| (l.min(p.x), r.max(p.x)));
        to_grain(x.clamp(left, right))
    }

    /// A few steps along the floor of `place`, from where a body is toward `x`.
    pub fn walk_within(&self, site: NavContext, place: NavPlace, from: Vec2, x: f32) -> Option<NavLink> {
        let x =
            Some(self.nearest_x(place, x)).filter(|&x| x != from.x && place.support == BodySupport::Floor)?;
        let to = NavPlace { feet: walk(site, from, x, site.size(place.crouched))?, ..place };
        ground_link(site, NavPlace { feet: from, ..place }, to)
    }
}

fn nearest_to(feet: Vec2) -> impl Fn(&NavPlace, &NavPlace) -> std::cmp::Ordering {
    // Places that share their feet, as a wide body's do beside a wall, are told apart by their cells.
    let distance =
        move |place: &NavPlace| place.feet.distance(feet) + place.cell.feet().distance(feet) / 64.0;
    move |a, b| distance(a).total_cmp(&distance(b))
}
