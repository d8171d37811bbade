//! What can be reached from where, and what can be returned from. A region is a set of places that all
//! reach one another; drops join regions one way.

use std::cell::RefCell;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{NavGraph, NodeId};
use crate::geometry::Cell;

/// Answers are remembered up to this many, and then forgotten together.
pub(super) const MAX_CACHED: usize = 256;

const NO_REGION: u32 = u32::MAX;

/// The asker's region, the goal, the blend's bits, and whether to keep to the region.
type ClosestKey = (u32, Cell, u32, bool);

#[derive(Debug)]
pub(super) struct NavRegions {
    /// For each node; [`NO_REGION`] if a change has taken its place away. A link never leads to a region with a lower number.
    of: Vec<u32>,
    pub members: Vec<Vec<Cell>>,
    /// For each region, those with a link into it.
    predecessors: Vec<Vec<u32>>,
    reachable_from: RefCell<FxHashMap<u32, Rc<[bool]>>>,
    pub closest: RefCell<FxHashMap<ClosestKey, Cell>>,
}

impl NavRegions {
    /// Tarjan's algorithm over inbound links, without recursion.
    fn find(graph: &NavGraph) -> Self {
        const UNSEEN: u32 = NO_REGION;
        let count = graph.nodes.len();
        let (mut order, mut low, mut of) = (vec![UNSEEN; count], vec![0; count], vec![UNSEEN; count]);
        let (mut regions, mut unplaced, mut path) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = 0;
        for root in 0..count {
            path.extend((order[root] == UNSEEN && graph.places[root].is_some()).then_some((root, 0)));
            while let Some((node, next_link)) = path.pop() {
                if next_link == 0 {
                    (order[node], low[node]) = (seen, seen);
                    seen += 1;
                    unplaced.push(node);
                }
                let mut feeders = graph
                    .inbound
                    .to(NodeId(node as u32))
                    .iter()
                    .map(|link| link.from.index())
                    .enumerate()
                    .skip(next_link);
                let fresh = feeders.find(|&(_, other)| {
                    if of[other] == UNSEEN {
                        low[node] = low[node].min(order[other]);
                    }
                    order[other] == UNSEEN
                });
                if let Some((index, other)) = fresh {
                    path.extend([(node, index + 1), (other, 0)]);
                } else if low[node] == order[node] {
                    let members =
                        unplaced.split_off(unplaced.iter().rposition(|&other| other == node).unwrap_or(0));
                    members.iter().for_each(|&member| of[member] = regions.len() as u32);
                    regions.push(members.iter().map(|&member| graph.cells[member]).collect());
                } else if let Some(&(parent, _)) = path.last() {
                    low[parent] = low[parent].min(low[node]);
                }
            }
        }
        let mut feeders = vec![Vec::new(); regions.len()];
        for (&region, node) in of.iter().zip((0..).map(NodeId)).filter(|&(&region, _)| region != NO_REGION) {
            let others = graph
                .inbound
                .to(node)
                .iter()
                .map(|link| of[link.from.index()])
                .filter(|&other| other != region);
            feeders[region as usize].extend(others);
        }
        for list in &mut feeders {
            list.sort_unstable();
            list.dedup();
        }
        Self {
            of,
            members: regions,
            predecessors: feeders,
            reachable_from: RefCell::default(),
            closest: RefCell::default(),
        }
    }

    pub fn of(&self, node: NodeId) -> u32 {
        self.of[node.index()]
    }

    pub fn size(&self, region: u32) -> usize {
        self.members[region as usize].len()
    }

    /// For each region, whether it can be reached from this one.
    pub fn reachable_from(&self, from: u32) -> Rc<[bool]> {
        let mut memo = self.reachable_from.borrow_mut();
        if memo.len() > MAX_CACHED {
            memo.clear();
        }
        let reached = memo.entry(from).or_insert_with(|| {
            let mut reached = vec![false; self.members.len()];
            for region in from as usize..reached.len() {
                reached[region] = region == from as usize
                    || self.predecessors[region].iter().any(|&feeder| reached[feeder as usize]);
            }
            reached.into()
        });
        Rc::clone(reached)
    }

    /// For each region, whether this one can be reached from it.
    pub fn leading_to(&self, to: u32) -> Vec<bool> {
        let mut leads = vec![false; self.members.len()];
        leads[to as usize] = true;
        for region in (0..=to as usize).rev() {
            if leads[region] {
                self.predecessors[region].iter().for_each(|&feeder| leads[feeder as usize] = true);
            }
        }
        leads
    }
}

impl NavGraph {
    pub(super) fn regions(&self) -> &NavRegions {
        self.regions.get_or_init(|| Rc::new(NavRegions::find(self)))
    }

    /// The number of the set of places that all reach this one and are reached from it.
    pub fn region_at(&self, cell: Cell) -> Option<u32> {
        Some(self.regions().of(self.slot_at(cell)?)).filter(|&region| region != NO_REGION)
    }

    /// Whether both cells are places and a route leads from one to the other.
    pub fn reaches(&self, from: Cell, to: Cell) -> bool {
        let regions = self.region_at(from).zip(self.region_at(to));
        regions.is_some_and(|(from, to)| {
            from == to || (from < to && self.regions().reachable_from(from)[to as usize])
        })
    }

    /// Whether a body could go there and come back.
    pub fn same_region(&self, from: Cell, to: Cell) -> bool {
        self.region_at(from).is_some_and(|region| self.region_at(to) == Some(region))
    }

    /// The places of a region.
    pub fn region_members(&self, region: u32) -> &[Cell] {
        &self.regions().members[region as usize]
    }
}
