//! Every cell that the player can get to from one, and the moves between them.
//!
//! The navigation graph is of arcs that creatures fly. This one is of keys, so it is what a player can do.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::moves::{CellMoves, Move, MoveCache};
use super::trial::{MoveEnd, TrialRoom, WayOut};
use crate::geometry::Cell;
use crate::level::{RoomId, Terrain};

/// A move, by the nodes at its ends. One that leaves the room leads to no node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: Option<u32>,
}

pub struct MoveGraph {
    pub room: RoomId,
    pub terrain: Terrain,
    /// For each node.
    pub cells: Vec<Cell>,
    pub moves: Vec<Rc<CellMoves>>,
    /// Each node's edges follow the last one's, in the order of its moves.
    pub edges: Vec<Edge>,
    first_edges: Vec<usize>,
    /// For each node, the edges that lead to it.
    pub inbound: Vec<Vec<u32>>,
    nodes: FxHashMap<Cell, u32>,
}

impl MoveGraph {
    pub fn flood(room: &TrialRoom, start: Cell, cache: &mut MoveCache) -> Self {
        let changed = room.terrain.differing_cells(&room.room().terrain, 0);
        let changes: Vec<_> = changed.into_iter().map(|cell| (cell, room.terrain.tile(cell))).collect();
        let (cells, moves, edges, inbound, nodes) = Default::default();
        let (terrain, first_edges) = (room.terrain.clone(), vec![0]);
        let mut graph = Self { room: room.id, terrain, cells, moves, edges, first_edges, inbound, nodes };
        graph.add_node(start);
        while let Some(&cell) = graph.cells.get(graph.moves.len()) {
            let (from, found) = (graph.moves.len() as u32, cache.moves_from(room, cell, &changes));
            for step in &found.moves {
                let to = if let MoveEnd::Cell(cell) = step.end { Some(graph.add_node(cell)) } else { None };
                if let Some(to) = to {
                    graph.inbound[to as usize].push(graph.edges.len() as u32);
                }
                graph.edges.push(Edge { from, to });
            }
            graph.first_edges.push(graph.edges.len());
            graph.moves.push(found);
        }
        graph
    }

    fn add_node(&mut self, cell: Cell) -> u32 {
        *self.nodes.entry(cell).or_insert_with(|| {
            self.cells.push(cell);
            self.inbound.push(Vec::new());
            self.cells.len() as u32 - 1
        })
    }

    pub fn node_at(&self, cell: Cell) -> Option<usize> {
        self.nodes.get(&cell).map(|&node| node as usize)
    }

    pub fn edges_from(&self, node: usize) -> Range<usize> {
        self.first_edges[node]..self.first_edges[node + 1]
    }

    pub fn move_of(&self, edge: usize) -> &Move {
        let from = self.edges[edge].from as usize;
        &self.moves[from].moves[edge - self.first_edges[from]]
    }

    pub fn ways_out(&self) -> BTreeSet<WayOut> {
        let ends = self.moves.iter().flat_map(|found| &found.moves).map(|step| step.end);
        ends.filter_map(|end| if let MoveEnd::Out(way) = end { Some(way) } else { None }).collect()
    }
}
