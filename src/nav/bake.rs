//! Building a graph, and repairing one when cells change. Both run the same passes: a bake over every
//! cell, a repair over only the candidates whose swept area the change touches.

use std::cell::OnceCell;
use std::rc::Rc;

use super::graph::NavNode;
use super::place::JumpPointCache;
use super::{
    BakeInput, LinkKind, NavAgentParams, NavContext, NavGraph, NavLink, NavPlace, NodeId, falls, jumps,
    rides, surface,
};
use crate::geometry::{Cell, CellRect, ceil};
use crate::level::{Room, Terrain};
use crate::physics::JumpSolver;

pub struct RepairedGraph {
    pub graph: NavGraph,
    /// Candidate jumps that were solved again, accepted or not.
    pub jumps_retried: usize,
}

impl BakeInput {
    pub fn bake(self) -> NavGraph {
        let site = NavContext { terrain: &self.terrain, agent: &self.agent };
        let cells = (site.terrain.width() * site.terrain.height()) as usize;
        let empty = NavGraph {
            features: self.features,
            agent: *site.agent,
            terrain: site.terrain.clone(),
            ids: vec![NodeId::NONE; cells].into(),
            nodes: Vec::new(),
            cells: Vec::new(),
            places: Vec::new(),
            inbound: Rc::default(),
            regions: OnceCell::new(),
            flow_fields: OnceCell::new(),
            flood_scratch: Default::default(),
        };
        let mut baker = GraphBaker::new(site, empty.clone(), &empty);
        baker.find_places(site.terrain.bounds().cells());
        let all: Vec<Cell> = baker.graph.places().map(|place| place.cell).collect();
        baker.link_surfaces(&all);
        for &cell in &all {
            baker.link_falls_and_jumps(cell, true, |_| true);
        }
        baker.finish().graph
    }
}

impl NavGraph {
    pub fn bake(room: &Room, terrain: &Terrain, mover: &NavAgentParams) -> Self {
        BakeInput::new(room, terrain, mover).bake()
    }

    /// This graph after some of its room's cells have changed.
    pub fn repaired(&self, terrain: &Terrain) -> RepairedGraph {
        let site = NavContext { terrain, agent: &self.agent };
        let changed = site.terrain.differing_cells(&self.terrain);
        let graph = Self {
            terrain: site.terrain.clone(),
            regions: OnceCell::new(),
            flow_fields: OnceCell::new(),
            ..self.clone()
        };
        let mut baker = GraphBaker::new(site, graph, self);
        let (mover, bounds) = (site.agent, site.terrain.bounds());
        let elbow = mover.reach_in_columns();
        // A place depends on the cells round its body, and a surface link on those round both of its ends.
        let tall = ceil(mover.gait.height) + elbow;
        let around = |cells: &[Cell], cols: i32, up: i32, down: i32| {
            let area = |cell: &Cell| CellRect { min: cell.offset(-cols, -up), max: cell.offset(cols, down) };
            sorted(cells.iter().flat_map(|cell| area(cell).clipped_to(bounds).cells()))
        };
        let near = NavPlace::surroundings(site, Cell::default());
        baker.find_places(around(&changed, near.max.col, near.max.row, -near.min.row).into_iter());
        baker.link_surfaces(&around(&changed, 2 * elbow, 2 * elbow + 1, tall + elbow));

        // Cells that changed, and places whose stances or surface links changed with them.
        let reshaped = sorted(baker.touched.iter().copied());
        let dirty = sorted(changed.iter().chain(&reshaped).copied());
        let window = jumps::landing_window(mover, Cell::default());
        let sweep = jumps::swept_area(mover, Cell::default(), window.max);
        let jumpers = around(&dirty, sweep.max.col, sweep.max.row, -sweep.min.row);
        let fallers = baker.fall_starts_near(&dirty);
        let riders = baker.ride_starts_near(&dirty);
        for cell in sorted(jumpers.into_iter().chain(fallers.iter().chain(&riders).copied())) {
            let refall =
                [&fallers, &riders, &reshaped].iter().any(|cells| cells.binary_search(&cell).is_ok());
            baker.link_falls_and_jumps(cell, refall, |to| {
                let (swept, between) = (jumps::swept_area(mover, cell, to), CellRect::spanning(cell, to));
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
    context: NavContext<'a>,
    graph: NavGraph,
    before: &'a NavGraph,
    solver: JumpSolver<'a>,
    /// Cells whose nodes no longer match `before`.
    touched: Vec<Cell>,
    walkable: Vec<Cell>,
    jumps_retried: usize,
}

impl<'a> GraphBaker<'a> {
    fn new(site: NavContext<'a>, graph: NavGraph, before: &'a NavGraph) -> Self {
        Self {
            context: site,
            graph,
            before,
            solver: site.jump_solver(),
            touched: Vec::new(),
            walkable: Vec::new(),
            jumps_retried: 0,
        }
    }

    fn node_mut(&mut self, id: NodeId) -> &mut NavNode {
        self.touched.push(self.graph.cells[id.index()]);
        Rc::make_mut(&mut self.graph.nodes[id.index()])
    }

    fn find_places(&mut self, cells: impl Iterator<Item = Cell>) {
        let (site, mut book) = (self.context, JumpPointCache::default());
        for cell in cells {
            let place = NavPlace::at(site, &self.graph.features, cell);
            let id = match (self.graph.slot_at(cell), place.and(site.terrain.index(cell))) {
                (Some(id), _) => id,
                (None, None) => continue,
                (None, Some(index)) => {
                    let id = NodeId(self.graph.nodes.len() as u32);
                    Rc::make_mut(&mut self.graph.ids)[index] = id;
                    self.graph.cells.push(cell);
                    self.graph.places.push(None);
                    self.graph.nodes.push(Rc::default());
                    id
                }
            };
            let stances = place.map(|place| book.jump_points(site, place)).unwrap_or_default();
            if self.graph.places[id.index()] != place || self.graph.nodes[id.index()].jump_points != stances {
                self.graph.places[id.index()] = place;
                let node = self.node_mut(id);
                (node.jump_points, node.links, node.surface_count) = (stances, Vec::new(), 0);
            }
        }
    }

    fn link_surfaces(&mut self, cells: &[Cell]) {
        let mut links = Vec::new();
        for &cell in cells {
            let (Some(id), Some(place)) = (self.graph.id_at(cell), self.graph.resting_place(cell)) else {
                continue;
            };
            links.clear();
            surface::links_from(self.context, &self.graph, place, &mut links);
            if self.graph.nodes[id.index()].surface_links() != links {
                let node = self.node_mut(id);
                node.links.splice(..node.surface_count, links.iter().copied());
                node.surface_count = links.len();
            }
        }
    }

    /// Finds the cell's falls and rides if `refall`, and each jump for which `retry` holds. The rest are
    /// kept from before.
    fn link_falls_and_jumps(&mut self, cell: Cell, refall: bool, retry: impl Fn(Cell) -> bool) {
        let (site, graph) = (self.context, &self.graph);
        let (Some(id), Some(node), Some(place)) =
            (graph.id_at(cell), graph.node_at(cell), graph.resting_place(cell))
        else {
            return;
        };
        let old = self.before.node_at(cell).map_or(&[][..], |old| &old.links[old.surface_count..]);
        let (old_falls, old_jumps) = old.split_at(old.partition_point(|link| link.kind != LinkKind::Jump));
        let mut links: Vec<NavLink> = Vec::new();
        let mut lowest_row = node.lowest_row;
        if refall {
            if !site.agent.gait.flies {
                lowest_row = falls::links_from(site, graph, node, place, &mut links);
            }
            rides::links_from(site, graph, place, &mut links);
        } else {
            links.extend(old_falls);
        }
        if !site.agent.gait.flies {
            let window = jumps::landing_window(site.agent, cell).clipped_to(site.terrain.bounds());
            jumps::walkable_cells(graph, cell, window, &mut self.walkable);
            let mut kept = old_jumps.iter().peekable();
            for target in window.cells() {
                let old = kept.next_if(|link| link.to.cell == target);
                // Straight down is a drop, not a jump.
                let Some(target) =
                    graph.place_at(target).filter(|to| to.cell.col != cell.col || to.cell.row < cell.row)
                else {
                    continue;
                };
                if !retry(target.cell) {
                    links.extend(old);
                } else if !self.walkable.contains(&target.cell) {
                    self.jumps_retried += 1;
                    links.extend(jumps::solve(site, &mut self.solver, graph, place, target));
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

    /// The places whose falls pass, or land near, any of the cells.
    fn fall_starts_near(&self, cells: &[Cell]) -> Vec<Cell> {
        let elbow = self.context.agent.reach_in_columns();
        let tall = ceil(self.context.agent.gait.height) + elbow;
        let above = |dirty: Cell| {
            let columns = CellRect {
                min: Cell::new(dirty.col - 3 * elbow, 0),
                max: dirty.offset(3 * elbow, tall + elbow),
            };
            let passes = move |&cell: &Cell| {
                self.graph.node_at(cell).is_some_and(|node| node.lowest_row + 2 * elbow >= dirty.row)
            };
            columns.clipped_to(self.context.terrain.bounds()).cells().filter(passes)
        };
        sorted(cells.iter().copied().flat_map(above))
    }

    /// The cells from which a pipe or a lift leads to, or past, any of the cells.
    fn ride_starts_near(&self, cells: &[Cell]) -> Vec<Cell> {
        let room = &self.graph.features;
        let lifts = room.lifts.iter().filter(|lift| any_within(cells, rides::lift_area(self.context, lift)));
        let landings = lifts.flat_map(|lift| [0, 1].map(|stop| rides::boarding_cells(lift, stop))).flatten();
        sorted(landings.chain(cells.iter().filter_map(|&cell| room.pipe_from(cell))))
    }

    /// Brings the far end of every changed link up to date.
    fn finish(mut self) -> RepairedGraph {
        let changed: Vec<NodeId> = sorted(self.touched.into_iter())
            .into_iter()
            .filter_map(|cell| self.graph.slot_at(cell))
            .collect();
        self.graph.inbound = Rc::new(self.before.inbound.updated(self.before, &self.graph, &changed));
        RepairedGraph { graph: self.graph, jumps_retried: self.jumps_retried }
    }
}
