//! The places of one room for one agent, and the links between them.

use std::cell::OnceCell;
use std::sync::Arc;

use serde::Serialize;

use super::flow_field::FlowFields;
use super::inbound::InboundLinks;
use super::place::TakeoffAndLandingPoints;
use super::regions::NavRegions;
use super::repair::sorted;
use super::returnable::FloodFillScratch;
use super::{Gait, NavAgentParams, NavLink, NavPlace, NavPlaceKind};
use crate::geometry::{Aabb, Cell, CellRect, Vec2, to_grain, vec2};
use crate::level::{LiftDef, Patch, Room, Terrain, Tile};
use crate::physics::{PhysicsScene, fits, floor_between, touches_spikes};
use crate::scratch::Scratch;

/// A place's number in one graph, in reading order. Anything longer-lived names the cell.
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
    pub jump_points: [TakeoffAndLandingPoints; 2],
    /// Surface links first, then falls and rides, then jumps.
    pub links: Vec<NavLink>,
    pub surface_count: usize,
    /// The lowest row that a fall from here passes.
    pub lowest_row: i32,
}

impl NavNode {
    pub fn jump_points(&self, crouched: bool) -> &TakeoffAndLandingPoints {
        &self.jump_points[usize::from(crouched)]
    }

    pub fn surface_links(&self) -> &[NavLink] {
        &self.links[..self.surface_count]
    }
}

/// What a graph depends on in a room, besides its tiles.
#[derive(Debug, Default, PartialEq)]
pub(super) struct RoomNavFeatures {
    /// Each mouth, and the mouth that it leads to.
    pub pipes: Vec<(Cell, Cell)>,
    /// The cells of each exit.
    pub cells_by_exit: Vec<Vec<Cell>>,
    /// The same cells, sorted.
    pub exits: Vec<Cell>,
    pub lifts: Vec<LiftDef>,
    /// Sorted. Empty for a gait that does not mind water, so that its graph outlasts an edit of it.
    pub water: Vec<Cell>,
}

impl RoomNavFeatures {
    pub fn of(room: &Room, gait: &Gait) -> Self {
        let cells_by_exit: Vec<_> = room.exits.iter().map(|exit| exit.cells.clone()).collect();
        let mut exits = cells_by_exit.concat();
        exits.sort_unstable();
        let pipes = room.pipes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        let water =
            if gait.water_cost == 1.0 { Vec::new() } else { sorted(room.patches.cells(Patch::Water)) };
        Self { pipes, cells_by_exit, exits, lifts: room.lifts.clone(), water }
    }

    pub fn pipe_from(&self, cell: Cell) -> Option<Cell> {
        self.pipes.iter().find(|(mouth, _)| *mouth == cell).map(|&(_, far_end)| far_end)
    }
}

/// A place, and whether a body is in the air above it.
type PlaceOrLanding = (NavPlace, bool);

/// What is computed from a graph on demand. It has no locks, so a graph is `Send` but not `Sync`.
#[derive(Default)]
pub(super) struct GraphCaches {
    pub regions: OnceCell<NavRegions>,
    pub flow_fields: OnceCell<FlowFields>,
    pub flood_fill: std::cell::Cell<FloodFillScratch>,
    /// The last answer of [`NavGraph::place_or_landing`], which a whole crowd asks for in turn.
    last_point: std::cell::Cell<Option<(Vec2, Option<PlaceOrLanding>)>>,
}

/// Immutable once built, and cheap to clone. A repaired graph shares every node that the change left alone,
/// and is the same as a fresh bake in every way, down to its numbering.
#[derive(Clone, Debug)]
pub struct NavGraph {
    pub agent: NavAgentParams,
    pub(super) terrain: Terrain,
    pub(super) features: Arc<RoomNavFeatures>,
    /// For each cell of the room.
    pub(super) ids: Arc<[NodeId]>,
    pub(super) nodes: Arc<[Arc<NavNode>]>,
    /// For each node. Most queries need no more of a node, so these are kept apart.
    pub(super) cells: Arc<[Cell]>,
    pub(super) places: Arc<[NavPlace]>,
    /// An estimate of the memory that it does not share with the graph that it was repaired from.
    pub own_bytes: usize,
    pub(super) inbound: Arc<InboundLinks>,
    pub(super) caches: Scratch<GraphCaches>,
}

impl NavGraph {
    /// The graph of one solid cell.
    pub fn empty(agent: NavAgentParams) -> Self {
        let (features, nodes, cells, places, inbound, caches) = Default::default();
        let (terrain, ids) = (Terrain::new(1, &[Tile::Solid]), [NodeId::NONE].into());
        Self { agent, terrain, features, ids, nodes, cells, places, own_bytes: 0, inbound, caches }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// It has no lifts, so planned movement is never caught by one that it did not mean to ride.
    pub fn scene(&self) -> PhysicsScene<'_> {
        PhysicsScene { terrain: &self.terrain, lifts: &[], physics: &self.agent.physics }
    }

    pub fn body_size(&self, crouched: bool) -> Vec2 {
        self.agent.gait.size(crouched)
    }

    pub(super) fn is_safe(&self, area: Aabb) -> bool {
        fits(&self.terrain, area) && !touches_spikes(&self.terrain, area)
    }

    pub fn id_at(&self, cell: Cell) -> Option<NodeId> {
        let id = self.ids[self.terrain.index(cell)?];
        if id == NodeId::NONE { None } else { Some(id) }
    }

    pub(super) fn node_at(&self, cell: Cell) -> Option<&NavNode> {
        self.id_at(cell).map(|id| &*self.nodes[id.index()])
    }

    pub fn place_at(&self, cell: Cell) -> Option<NavPlace> {
        Some(self.places[self.id_at(cell)?.index()])
    }

    /// The cell's place, unless it is only an exit in mid-air.
    pub(super) fn resting_place(&self, cell: Cell) -> Option<NavPlace> {
        self.place_at(cell).filter(|place| place.support != NavPlaceKind::MidairExit)
    }

    /// An exit with no floor or ladder, though it may have a wall to cling to.
    pub(super) fn is_midair_exit(&self, place: NavPlace) -> bool {
        place.support == NavPlaceKind::MidairExit
            || (place.support == NavPlaceKind::Cling
                && self.features.exits.binary_search(&place.cell).is_ok())
    }

    /// A jump ends on a wall or a ceiling only at an exit or a pipe.
    pub(super) fn jump_target(&self, cell: Cell) -> Option<NavPlace> {
        self.place_at(cell).filter(|&place| {
            place.support != NavPlaceKind::Cling
                || self.is_midair_exit(place)
                || (self.agent.gait.pipes && self.features.pipe_from(cell).is_some())
        })
    }

    pub fn places(&self) -> impl Iterator<Item = NavPlace> {
        self.places.iter().copied()
    }

    pub fn links_from(&self, cell: Cell) -> &[NavLink] {
        self.node_at(cell).map_or(&[], |node| &node.links)
    }

    pub fn links(&self) -> impl Iterator<Item = &NavLink> {
        self.nodes.iter().flat_map(|node| &node.links)
    }

    /// The place in the cell of `feet`, else the nearest at which the body is within half a tile of them.
    pub fn place_covering(&self, feet: Vec2) -> Option<NavPlace> {
        let covers = |place: &NavPlace| {
            let Aabb { min, max } = Aabb::standing(place.feet, self.body_size(place.crouched));
            let is_level = place.feet.y - feet.y < 1.0 || place.support == NavPlaceKind::Cling;
            feet.distance(feet.clamp(min, max)) <= 0.5 && is_level
        };
        let nearest = || self.places_near(feet, 2, 2).filter(covers).min_by(nearest_to(feet));
        self.resting_place(Cell::of_feet(feet)).or_else(nearest)
    }

    /// Whether feet at this point would be inside a solid cell. On top of one they are not.
    pub fn is_in_rock(&self, feet: Vec2) -> bool {
        self.terrain.tile(Cell::of_feet(feet)) == Tile::Solid
    }

    /// Where something at `feet` would land if it fell straight down.
    pub fn landing_below(&self, feet: Vec2) -> Option<NavPlace> {
        let lowest = self.terrain.height() as f32;
        let feet = feet.clamp(Vec2::ZERO, vec2(self.terrain.width() as f32, lowest));
        let probe = Aabb::standing(feet, Vec2::splat(0.25));
        self.place_covering(vec2(feet.x, floor_between(&self.terrain, probe, lowest, f32::NEG_INFINITY)?))
    }

    /// The place that a body at `feet` is at or will land on.
    pub fn place_or_landing(&self, feet: Vec2) -> Option<PlaceOrLanding> {
        if let Some((point, known)) = self.caches.last_point.get()
            && point == feet
        {
            return known;
        }
        let covering = self.place_covering(feet).map(|place| (place, false));
        let found = covering.or_else(|| Some((self.landing_below(feet)?, true)));
        self.caches.last_point.set(Some((feet, found)));
        found
    }

    /// The place that a body at `feet` is at or is about to land on, else any that is close by.
    pub fn place_near(&self, feet: Vec2) -> Option<NavPlace> {
        let close_by = || self.places_near(feet, 4, 4).min_by(nearest_to(feet));
        self.place_covering(feet).or_else(|| self.landing_below(feet)).or_else(close_by)
    }

    pub(super) fn places_near(&self, feet: Vec2, cols: i32, rows: i32) -> impl Iterator<Item = NavPlace> {
        let size = vec2(self.terrain.width() as f32, self.terrain.height() as f32);
        let area = CellRect::around(Cell::of_feet(feet.clamp(-size, size * 2.0)), cols, rows);
        area.clipped_to(self.terrain.bounds()).cells().filter_map(|cell| self.resting_place(cell))
    }

    /// The points of a place that a jump may leave from or land on.
    pub fn jump_points(&self, place: NavPlace) -> &[Vec2] {
        self.node_at(place.cell).map_or(&[], |node| &node.jump_points(place.crouched).points)
    }

    /// The x nearest to `x` at which a body is still at this place.
    pub fn nearest_x(&self, place: NavPlace, x: f32) -> f32 {
        let xs = self.jump_points(place).iter().map(|point| point.x);
        to_grain(x.clamp(xs.clone().fold(place.feet.x, f32::min), xs.fold(place.feet.x, f32::max)))
    }
}

pub(super) fn nearest_to(feet: Vec2) -> impl Fn(&NavPlace, &NavPlace) -> std::cmp::Ordering {
    // Places that share their feet, as a wide body's do beside a wall, are told apart by their cells.
    let distance = move |to: &NavPlace| to.feet.distance(feet) + to.cell.feet().distance(feet) / 64.0;
    move |a, b| distance(a).total_cmp(&distance(b))
}
