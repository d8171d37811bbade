//! Which parts of a graph must be found again when some of its room's cells change.

use super::graph::NavNode;
use super::{BakeInput, NavAgentParams, NavGraph, NavPlace, jumps, rides};
use crate::geometry::{Cell, CellRect, ceil};

/// A change to more cells than these, and one in so many of the rest, is quicker to bake afresh.
const FEW_CELLS: usize = 64;
const ONE_CELL_IN: usize = 100;

/// The cells whose tile, exit, pipe or lift has changed, sorted. Some may lie in neighbouring rooms.
pub(super) struct ChangedCells(Vec<Cell>);

impl ChangedCells {
    /// `None` if the one's graph is of no use for the other's.
    pub fn between(old: &BakeInput, new: &BakeInput) -> Option<Self> {
        if old.agent != new.agent
            || old.features.water != new.features.water
            || old.terrain.bounds() != new.terrain.bounds()
        {
            return None;
        }
        let (sweep, reach) = (longest_sweep(&new.agent), new.agent.reach());
        let margin = sweep.max.col.max(sweep.max.row).max(-sweep.min.row) + 3 * reach;
        let mut cells = new.terrain.differing_cells(&old.terrain, margin);
        for (one, other) in [(&old.features, &new.features), (&new.features, &old.features)] {
            cells.extend(one.exits.iter().filter(|cell| other.exits.binary_search(cell).is_err()));
            if one.pipes != other.pipes {
                cells.extend(one.pipes.iter().map(|&(mouth, _)| mouth));
            }
            if one.lifts != other.lifts {
                cells.extend(
                    one.lifts
                        .iter()
                        .flat_map(|lift| [0, 1].map(|stop| rides::boarding_cells(lift, stop)))
                        .flatten(),
                );
            }
        }
        let cells = sorted(cells.into_iter());
        if cells.len() > FEW_CELLS + new.terrain.bounds().count() / ONE_CELL_IN {
            None
        } else {
            Some(Self(cells))
        }
    }

    /// A place depends on the cells round its body.
    pub fn near_places(&self, input: &BakeInput) -> Vec<Cell> {
        let near = NavPlace::surroundings(&input.agent, Cell::default());
        around(&self.0, input.terrain.bounds(), near.max.col, near.max.row, -near.min.row)
    }

    /// A surface link depends on the cells round both of its ends.
    pub fn near_surfaces(&self, input: &BakeInput) -> Vec<Cell> {
        let (reach, height) = (2 * input.agent.reach(), ceil(input.agent.gait.height));
        around(&self.0, input.terrain.bounds(), reach, reach + 1, height + reach)
    }

    /// `graph` has its new places and surface links, which differ from the old ones in the `reshaped` cells.
    pub fn air_links(self, graph: &NavGraph, reshaped: &[Cell]) -> StaleAirLinks {
        let (changed, reshaped) = (self.0, sorted(reshaped.iter().copied()));
        let (dirty, sweep) = (sorted(changed.iter().chain(&reshaped).copied()), longest_sweep(&graph.agent));
        let jump_starts =
            around(&dirty, graph.terrain.bounds(), sweep.max.col, sweep.max.row, -sweep.min.row);
        let fall_starts = fall_and_ride_starts(graph, &dirty);
        StaleAirLinks { agent: graph.agent, changed, reshaped, jump_starts, fall_starts }
    }
}

/// The jumps, falls and rides that must be tried again. Every list is sorted.
pub(super) struct StaleAirLinks {
    agent: NavAgentParams,
    changed: Vec<Cell>,
    reshaped: Vec<Cell>,
    jump_starts: Vec<Cell>,
    fall_starts: Vec<Cell>,
}

impl StaleAirLinks {
    pub fn starts(&self) -> Vec<Cell> {
        sorted(self.jump_starts.iter().chain(&self.fall_starts).copied())
    }

    pub fn falls_from(&self, cell: Cell) -> bool {
        self.fall_starts.binary_search(&cell).is_ok()
    }

    pub fn jump(&self, from: Cell, to: Cell) -> bool {
        any_within(&self.changed, jumps::swept_area(&self.agent, from, to))
            || any_within(&self.reshaped, CellRect::spanning(from, to))
    }
}

/// Of a jump from the origin, to the right.
fn longest_sweep(agent: &NavAgentParams) -> CellRect {
    jumps::swept_area(agent, Cell::default(), jumps::window(agent, Cell::default()).max)
}

/// The cells from which a fall, a pipe or a lift starts, passes or ends near any of the `dirty` cells.
fn fall_and_ride_starts(graph: &NavGraph, dirty: &[Cell]) -> Vec<Cell> {
    let (reach, mut starts) = (graph.agent.reach(), dirty.to_vec());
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
    sorted(starts.into_iter())
}

fn around(cells: &[Cell], bounds: CellRect, cols: i32, up: i32, down: i32) -> Vec<Cell> {
    let area = |cell: &Cell| CellRect { min: cell.offset(-cols, -up), max: cell.offset(cols, down) };
    sorted(cells.iter().flat_map(|cell| area(cell).clipped_to(bounds).cells()))
}

pub(super) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// `cells` are sorted, by column first.
fn any_within(cells: &[Cell], area: CellRect) -> bool {
    let rest = &cells[cells.partition_point(|cell| cell.col < area.min.col)..];
    rest.iter().take_while(|cell| cell.col <= area.max.col).any(|&cell| area.contains(cell))
}
