//! Building a graph, afresh or from an earlier one. Both run the same passes: a bake over every cell, a repair
//! over only those that a change may bear on. It is a coroutine, so that it can be cancelled or run in slices.

use std::sync::Arc;

use futures_lite::future::{block_on, yield_now};

use super::graph::{NavNode, RoomNavFeatures};
use super::inbound::InboundLinks;
use super::place::TakeoffAndLandingCache;
use super::repair::{ChangedCells, sorted};
use super::{
    LinkKind, NavAgentParams, NavGraph, NavPlace, NavPlaceKind, NodeId, clings, falls, jumps, rides, surface,
};
use crate::geometry::Cell;
use crate::level::{Room, Terrain};
use crate::physics::{JumpSolver, PhysicsScene};

/// In the passes that do little for each cell.
pub(super) const CELLS_PER_YIELD: usize = 64;
/// A node's share of the arrays, the regions and a few flow fields.
const BYTES_PER_NODE: usize = 200;
/// Each exit's flow field costs a search of the whole room, so more than this are left until they are needed.
const MAX_EXITS_PREPARED: usize = 8;

/// All that a graph depends on. It can be sent to another thread.
#[derive(Clone, PartialEq)]
pub struct BakeInput {
    pub agent: NavAgentParams,
    pub(super) features: Arc<RoomNavFeatures>,
    pub(super) terrain: Terrain,
}

pub struct RepairedGraph {
    pub graph: NavGraph,
    /// Candidate jumps that were solved again, accepted or not.
    pub jumps_retried: usize,
}

impl BakeInput {
    /// `terrain` is the room's, with its gates and blocks as they are now.
    pub fn new(room: &Room, terrain: &Terrain, agent: &NavAgentParams) -> Self {
        Self { agent: *agent, terrain: terrain.clone(), features: Arc::new(RoomNavFeatures::of(room)) }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The graph, at once. It is repaired from `earlier` if that is close enough.
    pub fn bake(self, earlier: Option<NavGraph>) -> RepairedGraph {
        block_on(self.run_passes(earlier, |_| {}))
    }

    /// The same as a coroutine, which also computes the tables that the graph's first use would.
    /// `report` is told the share that is done.
    pub async fn bake_aside(self, earlier: Option<NavGraph>, report: impl FnMut(f32)) -> NavGraph {
        let graph = self.run_passes(earlier, report).await.graph;
        graph.regions();
        for exit in 0..graph.features.cells_by_exit.len().min(MAX_EXITS_PREPARED) {
            yield_now().await;
            graph.field_to_exit(exit);
        }
        graph
    }

    async fn run_passes(self, earlier: Option<NavGraph>, mut report: impl FnMut(f32)) -> RepairedGraph {
        let changed = earlier.as_ref().and_then(|earlier| ChangedCells::between(&earlier.input(), &self));
        let before = match earlier {
            Some(earlier) if changed.is_some() => earlier,
            _ => NavGraph::empty(self.agent),
        };
        let mut baker = GraphBaker::new(before, &self);
        // Where each pass starts and ends, as a share of the time.
        let shares = if self.agent.gait.flies { [0.0, 0.2, 0.8, 0.85] } else { [0.0, 0.05, 0.15, 0.97] };
        let mut report = |pass: usize, done: usize, all: usize| {
            report(shares[pass] + (shares[pass + 1] - shares[pass]) * done as f32 / all as f32)
        };

        let all_cells = || self.terrain.bounds().cells().collect();
        let cells = changed.as_ref().map_or_else(all_cells, |changed| changed.near_places(&self));
        for (index, chunk) in cells.chunks(CELLS_PER_YIELD).enumerate() {
            baker.find_places(chunk);
            report(0, index * CELLS_PER_YIELD, cells.len());
            yield_now().await;
        }
        baker.number_places();

        let all_places = || baker.graph.cells.to_vec();
        let cells = changed.as_ref().map_or_else(all_places, |changed| changed.near_surfaces(&self));
        for (index, chunk) in cells.chunks(CELLS_PER_YIELD).enumerate() {
            baker.link_surfaces(chunk);
            report(1, index * CELLS_PER_YIELD, cells.len());
            yield_now().await;
        }

        let redo = changed.map(|changed| changed.air_links(&baker.graph, &baker.touched));
        let cells = redo.as_ref().map_or(cells, |redo| redo.starts());
        for (index, &cell) in cells.iter().enumerate() {
            match &redo {
                Some(redo) => {
                    baker.link_falls_and_jumps(cell, redo.falls_from(cell), |to| redo.jump(cell, to))
                }
                None => baker.link_falls_and_jumps(cell, true, |_| true),
            }
            report(2, index, cells.len());
            yield_now().await;
        }
        baker.finish().await
    }
}

impl NavGraph {
    pub fn bake(room: &Room, terrain: &Terrain, agent: &NavAgentParams) -> Self {
        BakeInput::new(room, terrain, agent).bake(None).graph
    }

    /// This graph after some of its room's cells have changed.
    pub fn repaired(&self, terrain: &Terrain) -> RepairedGraph {
        BakeInput { terrain: terrain.clone(), ..self.input() }.bake(Some(self.clone()))
    }

    pub fn input(&self) -> BakeInput {
        BakeInput { agent: self.agent, features: Arc::clone(&self.features), terrain: self.terrain.clone() }
    }
}

type PlaceAndNode = (NavPlace, Arc<NavNode>);

struct GraphBaker<'a> {
    graph: NavGraph,
    before: NavGraph,
    solver: JumpSolver<'a>,
    jump_points: TakeoffAndLandingCache,
    /// The cells whose places differ from those `before`, each with its new place and node if it has one.
    new_places: Vec<(Cell, Option<PlaceAndNode>)>,
    /// Cells whose nodes no longer match `before`.
    touched: Vec<Cell>,
    walkable: Vec<Cell>,
    jumps_retried: usize,
}

impl<'a> GraphBaker<'a> {
    fn new(before: NavGraph, BakeInput { agent, features, terrain }: &'a BakeInput) -> Self {
        let graph =
            NavGraph { terrain: terrain.clone(), features: Arc::clone(features), ..NavGraph::empty(*agent) };
        let scene = PhysicsScene { terrain, lifts: &[], physics: &agent.physics };
        let solver = JumpSolver::new(scene, agent.jump_limits());
        let (jump_points, new_places, touched, walkable) = Default::default();
        Self { graph, before, solver, jump_points, new_places, touched, walkable, jumps_retried: 0 }
    }

    fn node_mut(&mut self, id: NodeId) -> &mut NavNode {
        self.touched.push(self.graph.cells[id.index()]);
        Arc::make_mut(&mut Arc::make_mut(&mut self.graph.nodes)[id.index()])
    }

    fn find_places(&mut self, cells: &[Cell]) {
        for &cell in cells {
            let place = NavPlace::at(&self.graph, cell);
            let jump_points = place.map(|place| self.jump_points.jump_points(&self.graph, place));
            let old_points = self.before.node_at(cell).map(|node| &node.jump_points);
            if self.before.place_at(cell) != place || old_points != jump_points.as_ref() {
                let node =
                    jump_points.map(|jump_points| Arc::new(NavNode { jump_points, ..NavNode::default() }));
                self.new_places.push((cell, place.zip(node)));
                self.touched.push(cell);
            }
        }
    }

    /// Merges the new places with the old, in reading order.
    fn number_places(&mut self) {
        let (graph, before, order) = (&mut self.graph, &self.before, |cell: Cell| (cell.row, cell.col));
        self.new_places.sort_by_key(|&(cell, _)| order(cell));
        let (mut places, mut nodes, mut next) = (Vec::new(), Vec::new(), 0);
        for (cell, new) in std::mem::take(&mut self.new_places) {
            let end = before.cells.partition_point(|&old| order(old) < order(cell));
            places.extend_from_slice(&before.places[next..end]);
            nodes.extend_from_slice(&before.nodes[next..end]);
            next = if before.cells.get(end) == Some(&cell) { end + 1 } else { end };
            if let Some((place, node)) = new {
                places.push(place);
                nodes.push(node);
            }
        }
        places.extend_from_slice(&before.places[next..]);
        nodes.extend_from_slice(&before.nodes[next..]);
        let mut ids = vec![NodeId::NONE; graph.terrain.bounds().count()];
        for (id, index) in places.iter().filter_map(|place| graph.terrain.index(place.cell)).enumerate() {
            ids[index] = NodeId(id as u32);
        }
        graph.cells = places.iter().map(|place| place.cell).collect();
        (graph.ids, graph.places, graph.nodes) = (ids.into(), places.into(), nodes.into());
    }

    fn link_surfaces(&mut self, cells: &[Cell]) {
        let mut links = Vec::new();
        for &cell in cells {
            let Some((id, place)) = self.graph.id_at(cell).zip(self.graph.resting_place(cell)) else {
                continue;
            };
            links.clear();
            surface::links_from(&self.graph, place, &mut links);
            if self.graph.agent.gait.clings {
                clings::links_from(&self.graph, place, &mut links);
            }
            if self.graph.nodes[id.index()].surface_links() != links {
                let node = self.node_mut(id);
                node.links.splice(..node.surface_count, links.iter().copied());
                node.surface_count = links.len();
            }
        }
    }

    /// Finds the cell's falls and rides if `redo_falls`, and its jump to each cell for which `redo_jump`
    /// holds. The rest are kept from before.
    fn link_falls_and_jumps(&mut self, cell: Cell, redo_falls: bool, redo_jump: impl Fn(Cell) -> bool) {
        let (graph, flies) = (&self.graph, self.graph.agent.gait.flies);
        let Some((id, place)) = graph.id_at(cell).zip(graph.resting_place(cell)) else { return };
        let node = &graph.nodes[id.index()];
        let old = self.before.node_at(cell).map_or(&[][..], |old| &old.links[old.surface_count..]);
        let (old_falls, old_jumps) = old.split_at(old.partition_point(|link| link.kind != LinkKind::Jump));
        let (mut links, mut lowest_row) = (Vec::new(), node.lowest_row);
        if redo_falls {
            if !flies {
                lowest_row = falls::links_from(graph, node, place, &mut links);
            }
            rides::links_from(graph, place, &mut links);
        } else {
            links.extend(old_falls);
        }
        if !flies && place.support != NavPlaceKind::Cling {
            let window = jumps::window(&graph.agent, cell).clipped_to(graph.terrain.bounds());
            jumps::walkable_cells(graph, cell, window, &mut self.walkable);
            let mut old_jumps = old_jumps.iter().peekable();
            for target in window.cells() {
                let mut jump = old_jumps.next_if(|link| link.to.cell == target);
                let Some(to) = graph.jump_target(target) else { continue };
                // Straight down is a drop, not a jump.
                if target.col == cell.col && target.row >= cell.row {
                    continue;
                }
                let solved;
                if redo_jump(target) {
                    if self.walkable.contains(&target) {
                        continue;
                    }
                    self.jumps_retried += 1;
                    solved = jumps::solve(graph, &mut self.solver, place, to);
                    jump = solved.as_ref();
                }
                if let Some(jump) = jump {
                    links.push(*jump);
                }
            }
        }
        if node.links[node.surface_count..] != links || node.lowest_row != lowest_row {
            let node = self.node_mut(id);
            node.links.truncate(node.surface_count);
            node.links.reserve_exact(links.len());
            node.links.extend(links);
            node.lowest_row = lowest_row;
        }
    }

    /// Brings the far end of every changed link up to date.
    async fn finish(self) -> RepairedGraph {
        let Self { mut graph, before, touched, jumps_retried, .. } = self;
        let changed = sorted(touched.into_iter().filter_map(|cell| graph.id_at(cell)));
        graph.inbound = Arc::new(InboundLinks::updated(before, graph.clone(), &changed).await);
        let new_nodes = changed.iter().map(|id| &graph.nodes[id.index()]);
        graph.own_bytes =
            new_nodes.map(|node| size_of::<NavNode>() + size_of_val(&node.links[..])).sum::<usize>()
                + size_of_val(&graph.ids[..])
                + graph.inbound.bytes()
                + graph.nodes.len() * BYTES_PER_NODE;
        RepairedGraph { graph, jumps_retried }
    }
}
