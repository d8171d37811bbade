//! Nodes that pause the game when any creature of their personality starts them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::decision::{TreeTrace, summary};
use crate::behaviour::OldToNewNodeMap;
use crate::creature::{MindTreeRole, Personality};
use crate::runner::TickTimesAndDecisions;

/// It follows its node through edits, as the node's own state does.
struct Breakpoint {
    /// As it was when the breakpoint was set.
    personality: Rc<Personality>,
    role: MindTreeRole,
    node: usize,
    /// The node in the version that was last asked about.
    latest: (Rc<Personality>, Option<usize>),
    /// The creatures that started it on the last tick. A test that goes on holding breaks only once.
    started_by: BTreeSet<u32>,
}

impl Breakpoint {
    fn node_in(&mut self, personality: &Rc<Personality>, role: MindTreeRole) -> Option<usize> {
        if personality.name != self.personality.name || role != self.role {
            return None;
        }
        if !Rc::ptr_eq(&self.latest.0, personality) {
            let node_map = OldToNewNodeMap::between(self.personality.tree(role), personality.tree(role));
            self.latest = (Rc::clone(personality), node_map.successor(self.node));
        }
        self.latest.1
    }
}

#[derive(Default)]
pub struct Breakpoints(Vec<Breakpoint>);

impl Breakpoints {
    pub fn toggle(&mut self, personality: &Rc<Personality>, role: MindTreeRole, node: usize) {
        let existing = self.0.iter_mut().position(|it| it.node_in(personality, role) == Some(node));
        if let Some(index) = existing {
            self.0.remove(index);
        } else {
            let (personality, latest) = (Rc::clone(personality), (Rc::clone(personality), Some(node)));
            self.0.push(Breakpoint { personality, role, node, latest, started_by: BTreeSet::new() });
        }
    }

    pub fn nodes_in(&mut self, personality: &Rc<Personality>, role: MindTreeRole) -> Vec<usize> {
        self.0.iter_mut().filter_map(|breakpoint| breakpoint.node_in(personality, role)).collect()
    }

    /// The name of each one's personality.
    pub fn kinds(&self) -> Vec<Rc<str>> {
        self.0.iter().map(|breakpoint| Rc::clone(&breakpoint.personality.name)).collect()
    }

    /// Call after each tick. Returns a creature that has started one of the nodes, and says which.
    pub fn check(&mut self, profiler: &TickTimesAndDecisions) -> Option<(u32, String)> {
        let mut hit = None;
        for breakpoint in &mut self.0 {
            let before = std::mem::take(&mut breakpoint.started_by);
            for (id, personality, log) in &profiler.thoughts {
                let Some(node) = breakpoint.node_in(personality, breakpoint.role) else { continue };
                if TreeTrace::new(personality, breakpoint.role, log).starts().any(|started| started == node) {
                    breakpoint.started_by.insert(*id);
                    if hit.is_none() && !before.contains(id) {
                        let what = summary(personality.tree(breakpoint.role), node);
                        hit = Some((*id, format!("{} {id} started {what}", personality.name)));
                    }
                }
            }
        }
        hit
    }
}
