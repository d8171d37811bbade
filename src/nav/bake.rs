//! Building a graph, afresh or from an earlier one. Both run the same passes: a bake over every cell, a repair
//! over only those that a change may bear on. It is a coroutine, so that it can be cancelled or run in slices.

use std::sync::Arc;

use futures_lite::future::{block_on, yield_now};

use super::air_links::{AirLinkTask, AirLinks, NodeLinks};
use super::graph::{NavNode, RoomNavFeatures};
use super::inbound::InboundLinks;
use super::place::TakeoffAndLandingCache;
use super::repair::{ChangedCells, StaleAirLinks, sorted};
use super::{NavAgentParams, NavGraph, NavPlace, NodeId, clings, surface};
use crate::geometry::Cell;
use crate::level::{Room, Terrain};

/// In the passes that do little for each cell.
pub(super) const CELLS_PER_YIELD: usize = 64;
/// Threads take runs of this many cells by turns, so that they end together.
const CELLS_PER_TURN: usize = 512;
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
        Self {
            agent: *agent,
            terrain: terrain.clone(),
            features: Arc::new(RoomNavFeatures::of(room, &agent.gait)),
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The graph, at once. It is repaired from `earlier` if that is close enough.
    pub fn bake(self, earlier: Option<NavGraph>) -> RepairedGraph {
        block_on(async {
            let baker = self.bake_surfaces(earlier, |_| {}).await;
            let air_links = baker.air_link_task(0, 1).run(|_| {}).await;
            baker.finish(vec![air_links]).await
        })
    }

    /// The passes before the air links. `report` is told the share of them that is done.
    pub async fn bake_surfaces(self, earlier: Option<NavGraph>, mut report: impl FnMut(f32)) -> GraphBaker {
        let changed = earlier.as_ref().and_then(|earlier| ChangedCells::between(&earlier.input(), &self));
        let before = match earlier {
            Some(earlier) if changed.is_some() => earlier,
            _ => NavGraph::empty(self.agent),
        };
        let mut baker = GraphBaker::new(before, &self);

        let all_cells = || self.terrain.bounds().cells().collect();
        let cells = changed.as_ref().map_or_else(all_cells, |changed| changed.near_places(&self));
        for (index, chunk) in cells.chunks(CELLS_PER_YIELD).enumerate() {
            baker.find_places(chunk);
            report(0.3 * (index * CELLS_PER_YIELD) as f32 / cells.len() as f32);
            yield_now().await;
        }
        baker.number_places();

        let all_places = || baker.graph.cells.to_vec();
        let cells = changed.as_ref().map_or_else(all_places, |changed| changed.near_surfaces(&self));
        for (index, chunk) in cells.chunks(CELLS_PER_YIELD).enumerate() {
            baker.link_surfaces(chunk);
            report(0.3 + 0.7 * (index * CELLS_PER_YIELD) as f32 / cells.len() as f32);
            yield_now().await;
        }
        baker.stale = changed.map(|changed| Arc::new(changed.air_links(&baker.graph, &baker.touched)));
        baker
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

    /// Computes now the tables that the graph's first use would.
    pub async fn with_tables(self) -> Self {
        self.regions();
        for exit in 0..self.features.cells_by_exit.len().min(MAX_EXITS_PREPARED) {
            yield_now().await;
            self.field_to_exit(exit);
        }
        self
    }

    pub fn input(&self) -> BakeInput {
        BakeInput { agent: self.agent, features: Arc::clone(&self.features), terrain: self.terrain.clone() }
    }
}

type PlaceAndNode = (NavPlace, Arc<NavNode>);

/// A graph that is part built.
pub struct GraphBaker {
    graph: NavGraph,
    before: NavGraph,

    jump_points: TakeoffAndLandingCache,
    /// The cells whose places differ from those `before`, each with its new place and node if it has one.
    new_places: Vec<(Cell, Option<PlaceAndNode>)>,
    /// Cells whose nodes no longer match `before`.
    touched: Vec<Cell>,
    /// In a repair.
    stale: Option<Arc<StaleAirLinks>>,
}

impl GraphBaker {
    fn new(before: NavGraph, BakeInput { agent, features, terrain }: &BakeInput) -> Self {
        let graph =
            NavGraph { terrain: terrain.clone(), features: Arc::clone(features), ..NavGraph::empty(*agent) };
        let (jump_points, new_places, touched, stale) = Default::default();
        Self { graph, before, jump_points, new_places, touched, stale }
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

    /// One of so many parts of the last pass.
    pub fn air_link_task(&self, part: usize, parts: usize) -> AirLinkTask {
        let all = self.stale.as_ref().map_or_else(|| self.graph.cells.to_vec(), |stale| stale.starts());
        let cells = all.chunks(CELLS_PER_TURN).skip(part).step_by(parts).flatten().copied().collect();
        AirLinkTask {
            graph: self.graph.clone(),
            before: self.before.clone(),
            stale: self.stale.clone(),
            cells,
        }
    }

    /// Takes the links of every part, and brings the far end of every changed link up to date.
    pub async fn finish(mut self, parts: Vec<AirLinks>) -> RepairedGraph {
        let jumps_retried = parts.iter().map(|part| part.jumps_retried).sum();
        for NodeLinks { id, links, lowest_row } in parts.into_iter().flat_map(|part| part.changed_nodes) {
            let node = self.node_mut(id);
            (node.links, node.lowest_row) = (links, lowest_row);
        }
        let Self { mut graph, before, touched, .. } = self;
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
