//! What can be reached from where. A region is a strongly connected component: a set of places that all reach
//! one another. Drops join regions one way.

use std::cell::{RefCell, RefMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closest::ClosestPlaceCache;
use super::{NavGraph, NodeId};
use crate::geometry::Cell;

/// The cache of what each region reaches is cleared when it takes more than this.
const MAX_REACHABLE_BYTES: usize = 1 << 24;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct NavRegions {
    /// For each node. No link leads to a lower-numbered region.
    of: Vec<u32>,
    pub members: Vec<Vec<Cell>>,
    /// For each region, those with a link into it.
    predecessors: Vec<Vec<u32>>,
    reachable: RefCell<FxHashMap<u32, Arc<[bool]>>>,
    pub closest: RefCell<ClosestPlaceCache>,
}

impl NavRegions {
    /// Tarjan's algorithm over inbound links, without recursion.
    fn find(graph: &NavGraph) -> Self {
        let (count, mut seen) = (graph.nodes.len(), 0);
        let (mut order, mut low, mut of) = (vec![NONE; count], vec![0; count], vec![NONE; count]);
        let (mut members, mut stack, mut path) = (Vec::new(), Vec::new(), Vec::new());
        let sources =
            |node: usize| graph.inbound.to(NodeId(node as u32)).iter().map(|link| link.from.index());
        for root in 0..count {
            if order[root] == NONE {
                path.push((root, sources(root)));
            }
            'path: while let Some((node, mut rest)) = path.pop() {
                if order[node] == NONE {
                    (order[node], low[node]) = (seen, seen);
                    seen += 1;
                    stack.push(node);
                }
                while let Some(other) = rest.next() {
                    if order[other] == NONE {
                        path.extend([(node, rest), (other, sources(other))]);
                        continue 'path;
                    } else if of[other] == NONE {
                        low[node] = low[node].min(order[other]);
                    }
                }
                if low[node] == order[node] {
                    let region = stack.split_off(stack.iter().rposition(|&other| other == node).unwrap_or(0));
                    for &member in &region {
                        of[member] = members.len() as u32;
                    }
                    members.push(region.iter().map(|&member| graph.cells[member]).collect());
                } else if let Some(&(parent, _)) = path.last() {
                    low[parent] = low[parent].min(low[node]);
                }
            }
        }
        let mut predecessors = vec![Vec::new(); members.len()];
        for (node, &region) in of.iter().enumerate() {
            let others = sources(node).map(|source| of[source]).filter(|&other| other != region);
            predecessors[region as usize].extend(others);
        }
        for list in &mut predecessors {
            list.sort_unstable();
            list.dedup();
        }
        Self { of, members, predecessors, ..Self::default() }
    }

    pub fn of(&self, node: NodeId) -> u32 {
        self.of[node.index()]
    }

    /// For each region, whether it can be reached from this one.
    pub fn reachable_from(&self, from: u32) -> RefMut<'_, Arc<[bool]>> {
        let mut cache = self.reachable.borrow_mut();
        if cache.len() * self.members.len() > MAX_REACHABLE_BYTES {
            cache.clear();
        }
        let search = || {
            let mut reached = vec![false; self.members.len()];
            reached[from as usize] = true;
            for region in from as usize + 1..reached.len() {
                reached[region] = self.predecessors[region].iter().any(|&other| reached[other as usize]);
            }
            reached.into()
        };
        RefMut::map(cache, |cache| cache.entry(from).or_insert_with(search))
    }

    /// For each region, whether this one can be reached from it.
    pub fn leading_to(&self, to: u32) -> Vec<bool> {
        let mut leads = vec![false; self.members.len()];
        leads[to as usize] = true;
        for region in (0..=to as usize).rev() {
            for &other in &self.predecessors[region] {
                leads[other as usize] |= leads[region];
            }
        }
        leads
    }
}

impl NavGraph {
    pub(super) fn regions(&self) -> &NavRegions {
        self.caches.regions.get_or_init(|| NavRegions::find(self))
    }

    pub fn region_at(&self, cell: Cell) -> Option<u32> {
        Some(self.regions().of(self.id_at(cell)?))
    }

    /// Whether both cells are places and a route leads from one to the other.
    pub fn reaches(&self, from: Cell, to: Cell) -> bool {
        let (Some(from), Some(to)) = (self.region_at(from), self.region_at(to)) else { return false };
        from == to || (from < to && self.regions().reachable_from(from)[to as usize])
    }

    /// Whether a body could go there and come back.
    pub fn same_region(&self, from: Cell, to: Cell) -> bool {
        self.region_at(from).is_some_and(|region| self.region_at(to) == Some(region))
    }

    pub fn region_members(&self, region: u32) -> &[Cell] {
        &self.regions().members[region as usize]
    }
}
