//! The last and dearest pass of a bake: each place's falls, rides and jumps. No place's depend on another's, so
//! the pass can be shared among threads.

use std::sync::Arc;

use futures_lite::future::yield_now;

use super::repair::StaleAirLinks;
use super::{LinkKind, NavGraph, NavLink, NavPlaceKind, NodeId, falls, jumps, rides};
use crate::geometry::Cell;
use crate::physics::{JumpSolver, PhysicsScene};

/// Some of the cells of one pass.
pub struct AirLinkTask {
    /// With its places and surface links.
    pub(super) graph: NavGraph,
    pub(super) before: NavGraph,
    /// `None` if all are.
    pub(super) stale: Option<Arc<StaleAirLinks>>,
    pub(super) cells: Vec<Cell>,
}

#[derive(Default)]
pub struct AirLinks {
    pub(super) changed_nodes: Vec<NodeLinks>,
    pub(super) jumps_retried: usize,
}

pub(super) struct NodeLinks {
    pub id: NodeId,
    /// Its surface links too.
    pub links: Vec<NavLink>,
    pub lowest_row: i32,
}

impl AirLinkTask {
    /// `report` is told the share that is done.
    pub async fn run(self, mut report: impl FnMut(f32)) -> AirLinks {
        let (terrain, agent) = (self.graph.terrain.clone(), self.graph.agent);
        let scene = PhysicsScene { terrain: &terrain, lifts: &[], physics: &agent.physics };
        let (mut solver, mut found) = (JumpSolver::new(scene, agent.jump_limits()), AirLinks::default());
        let (mut links, mut walkable) = Default::default();
        for index in 0..self.cells.len() {
            self.link(self.cells[index], &mut solver, &mut links, &mut walkable, &mut found);
            report(index as f32 / self.cells.len() as f32);
            yield_now().await;
        }
        found
    }

    /// Links that are not stale are kept from before. `links` and `walkable` are working space.
    fn link(
        &self,
        cell: Cell,
        solver: &mut JumpSolver,
        links: &mut Vec<NavLink>,
        walkable: &mut Vec<Cell>,
        found: &mut AirLinks,
    ) {
        let (graph, flies, stale) = (&self.graph, self.graph.agent.gait.flies, self.stale.as_deref());
        let Some((id, place)) = graph.id_at(cell).zip(graph.resting_place(cell)) else { return };
        let node = &graph.nodes[id.index()];
        let old = self.before.node_at(cell).map_or(&[][..], |old| &old.links[old.surface_count..]);
        let (old_falls, old_jumps) = old.split_at(old.partition_point(|link| link.kind != LinkKind::Jump));
        let mut lowest_row = node.lowest_row;
        links.clear();
        if stale.is_none_or(|stale| stale.falls_from(cell)) {
            if !flies {
                lowest_row = falls::links_from(graph, node, place, links);
            }
            rides::links_from(graph, place, links);
        } else {
            links.extend(old_falls);
        }
        if !flies && place.support != NavPlaceKind::Cling {
            let window = jumps::window(&graph.agent, cell).clipped_to(graph.terrain.bounds());
            jumps::walkable_cells(graph, cell, window, walkable);
            let mut old_jumps = old_jumps.iter().peekable();
            for target in window.cells() {
                let mut jump = old_jumps.next_if(|link| link.to.cell == target);
                let Some(to) = graph.jump_target(target) else { continue };
                // Straight down is a drop, not a jump.
                if target.col == cell.col && target.row >= cell.row {
                    continue;
                }
                let solved;
                if stale.is_none_or(|stale| stale.jump(cell, target)) {
                    if walkable.contains(&target) {
                        continue;
                    }
                    found.jumps_retried += 1;
                    solved = jumps::solve(graph, solver, place, to);
                    jump = solved.as_ref();
                }
                if let Some(jump) = jump {
                    links.push(*jump);
                }
            }
        }
        if node.links[node.surface_count..] != *links || node.lowest_row != lowest_row {
            found.changed_nodes.push(NodeLinks {
                id,
                links: [node.surface_links(), links].concat(),
                lowest_row,
            });
        }
    }
}
