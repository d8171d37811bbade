//! Building a graph, and repairing one when cells change. Both run the same passes: a bake over every
//! cell, a repair over only the candidates whose swept area the change touches.

use std::sync::Arc;

use super::graph::{NavNode, RoomNavFeatures};
use super::place::TakeoffAndLandingCache;
use super::{
    LinkKind, NavAgentParams, NavGraph, NavPlace, NavPlaceKind, NodeId, clings, falls, jumps, rides, surface,
};
use crate::geometry::{Cell, CellRect, ceil};
use crate::level::{Room, Terrain};
use crate::physics::{JumpSolver, PhysicsScene};

/// All that a bake needs, held as a graph with no nodes yet. It can be sent to another thread.
pub struct BakeInput(NavGraph);

impl BakeInput {
    /// `terrain` is the room's, with its gates and blocks as they are now.
    pub fn new(room: &Room, terrain: &Terrain, agent: &NavAgentParams) -> Self {
        let pipes = room.pipes.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        let exits = sorted(room.exits.iter().flat_map(|exit| &exit.cells).copied());
        Self(NavGraph {
            agent: *agent,
            terrain: terrain.clone(),
            features: Arc::new(RoomNavFeatures { pipes, exits, lifts: room.lifts.clone() }),
            ids: vec![NodeId::NONE; terrain.bounds().count()].into(),
            nodes: Vec::new(),
            cells: Vec::new(),
            places: Vec::new(),
            inbound: Default::default(),
            caches: Default::default(),
        })
    }

    pub fn bake(self) -> NavGraph {
        let mut baker = GraphBaker::new(&self.0, &self.0.terrain);
        baker.find_places(self.0.terrain.bounds().cells());
        let all = baker.graph.cells.clone();
        baker.link_surfaces(&all);
        for &cell in &all {
            baker.link_falls_and_jumps(cell, true, |_| true);
        }
        baker.finish().graph
    }
}

pub struct RepairedGraph {
    pub graph: NavGraph,
    /// Candidate jumps that were solved again, accepted or not.
    pub jumps_retried: usize,
}

impl NavGraph {
    pub fn bake(room: &Room, terrain: &Terrain, agent: &NavAgentParams) -> Self {
        BakeInput::new(room, terrain, agent).bake()
    }

    /// This graph after some of its room's cells have changed.
    pub fn repaired(&self, terrain: &Terrain) -> RepairedGraph {
        let (agent, changed) = (&self.agent, terrain.differing_cells(&self.terrain));
        let mut baker = GraphBaker::new(self, terrain);
        let around = |cells: &[Cell], cols: i32, up: i32, down: i32| {
            let area = |cell: &Cell| CellRect { min: cell.offset(-cols, -up), max: cell.offset(cols, down) };
            sorted(cells.iter().flat_map(|cell| area(cell).clipped_to(terrain.bounds()).cells()))
        };
        // A place depends on the cells round its body, and a surface link on those round both of its ends.
        let (near, reach) = (NavPlace::surroundings(agent, Cell::default()), agent.reach());
        baker.find_places(around(&changed, near.max.col, near.max.row, -near.min.row).into_iter());
        baker.link_surfaces(&around(&changed, 2 * reach, 2 * reach + 1, ceil(agent.gait.height) + 2 * reach));

        // Places whose jump points or surface links changed with the cells.
        let reshaped = sorted(baker.touched.iter().copied());
        let dirty = sorted(changed.iter().chain(&reshaped).copied());
        let sweep = jumps::swept_area(agent, Cell::default(), jumps::window(agent, Cell::default()).max);
        let jump_starts = around(&dirty, sweep.max.col, sweep.max.row, -sweep.min.row);
        let other_starts = sorted(baker.fall_and_ride_starts(&dirty).into_iter());
        for cell in sorted(jump_starts.iter().chain(&other_starts).copied()) {
            let redo_falls =
                other_starts.binary_search(&cell).is_ok() || reshaped.binary_search(&cell).is_ok();
            baker.link_falls_and_jumps(cell, redo_falls, |to| {
                let (swept, between) = (jumps::swept_area(agent, cell, to), CellRect::spanning(cell, to));
                any_within(&changed, swept) || any_within(&reshaped, between)
            });
        }
        baker.finish()
    }
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// `cells` are sorted, by column first.
fn any_within(cells: &[Cell], area: CellRect) -> bool {
    let rest = &cells[cells.partition_point(|cell| cell.col < area.min.col)..];
    rest.iter().take_while(|cell| cell.col <= area.max.col).any(|&cell| area.contains(cell))
}

struct GraphBaker<'a> {
    graph: NavGraph,
    before: &'a NavGraph,
    solver: JumpSolver<'a>,
    /// Cells whose nodes no longer match `before`.
    touched: Vec<Cell>,
    walkable: Vec<Cell>,
    jumps_retried: usize,
}

impl<'a> GraphBaker<'a> {
    fn new(before: &'a NavGraph, terrain: &'a Terrain) -> Self {
        let graph = NavGraph { terrain: terrain.clone(), ..before.clone() };
        let solver = JumpSolver::new(PhysicsScene { terrain, ..before.scene() }, before.agent.jump_limits());
        Self { graph, before, solver, touched: Vec::new(), walkable: Vec::new(), jumps_retried: 0 }
    }

    fn node_mut(&mut self, id: NodeId) -> &mut NavNode {
        self.touched.push(self.graph.cells[id.index()]);
        Arc::make_mut(&mut self.graph.nodes[id.index()])
    }

    fn find_places(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut cache = TakeoffAndLandingCache::default();
        for cell in cells {
            let graph = &mut self.graph;
            let place = NavPlace::at(graph, cell);
            if place.is_some()
                && let Some(index) = graph.terrain.index(cell)
                && graph.ids[index] == NodeId::NONE
            {
                Arc::make_mut(&mut graph.ids)[index] = NodeId(graph.nodes.len() as u32);
                graph.cells.push(cell);
                graph.places.push(None);
                graph.nodes.push(Arc::default());
            }
            let Some(id) = graph.slot_at(cell) else { continue };
            let points = place.map(|place| cache.jump_points(graph, place)).unwrap_or_default();
            if graph.places[id.index()] != place || graph.nodes[id.index()].jump_points != points {
                graph.places[id.index()] = place;
                let node = self.node_mut(id);
                (node.jump_points, node.links, node.surface_count) = (points, Vec::new(), 0);
            }
        }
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

    /// The cells from which a fall, a pipe or a lift passes or ends near any of the `dirty` cells.
    fn fall_and_ride_starts(&self, dirty: &[Cell]) -> Vec<Cell> {
        let (graph, reach, mut starts) = (&self.graph, self.graph.agent.reach(), Vec::new());
        for &cell in dirty {
            let max = cell.offset(3 * reach, ceil(graph.agent.gait.height) + 2 * reach);
            let above = CellRect { min: Cell::new(cell.col - 3 * reach, 0), max };
            let falls_past = |node: &NavNode| node.lowest_row + 2 * reach >= cell.row;
            let above = above.clipped_to(graph.terrain.bounds()).cells();
            starts.extend(above.filter(|&start| graph.node_at(start).is_some_and(falls_past)));
        }
        for lift in &graph.features.lifts {
            if any_within(dirty, rides::lift_area(&graph.agent, lift)) {
                starts.extend([0, 1].map(|stop| rides::boarding_cells(lift, stop)).as_flattened());
            }
        }
        starts.extend(dirty.iter().filter_map(|&cell| graph.features.pipe_from(cell)));
        starts
    }

    /// Brings the far end of every changed link up to date.
    fn finish(mut self) -> RepairedGraph {
        let touched = sorted(self.touched.into_iter());
        let changed: Vec<NodeId> = touched.iter().filter_map(|&cell| self.graph.slot_at(cell)).collect();
        self.graph.inbound = Arc::new(self.before.inbound.updated(self.before, &self.graph, &changed));
        RepairedGraph { graph: self.graph, jumps_retried: self.jumps_retried }
    }
}
