//! Nodes that pause the game when any creature of their personality starts them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::decision::{TreeTrace, summary};
use crate::behaviour::NodeMap;
use crate::creature::{Personality, TreeRole};
use crate::runner::TickProfiler;

/// It follows its node through edits, as the node's own state does.
struct Breakpoint {
    /// As it was when the break was set.
    personality: Rc<Personality>,
    role: TreeRole,
    node: usize,
    /// The node in the version that was last asked about.
    heir: (Rc<Personality>, Option<usize>),
    /// The creatures that started it on the last tick. A test that goes on holding breaks only once.
    starters: BTreeSet<u32>,
}

impl Breakpoint {
    fn node_in(&mut self, personality: &Rc<Personality>, role: TreeRole) -> Option<usize> {
        if personality.name != self.personality.name || role != self.role {
            return None;
        }
        if !Rc::ptr_eq(&self.heir.0, personality) {
            let pairing = NodeMap::between(self.personality.tree(role), personality.tree(role));
            self.heir = (Rc::clone(personality), pairing.successor(self.node));
        }
        self.heir.1
    }
}

#[derive(Default)]
pub struct Breakpoints(Vec<Breakpoint>);

impl Breakpoints {
    pub fn toggle(&mut self, personality: &Rc<Personality>, role: TreeRole, node: usize) {
        let count = self.0.len();
        self.0.retain_mut(|set| set.node_in(personality, role) != Some(node));
        if self.0.len() == count {
            let (personality, heir) = (Rc::clone(personality), (Rc::clone(personality), Some(node)));
            self.0.push(Breakpoint { personality, role, node, heir, starters: BTreeSet::new() });
        }
    }

    pub fn nodes_in(&mut self, personality: &Rc<Personality>, role: TreeRole) -> Vec<usize> {
        self.0.iter_mut().filter_map(|set| set.node_in(personality, role)).collect()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The name of each one's personality.
    pub fn kinds(&self) -> Vec<Rc<str>> {
        self.0.iter().map(|set| Rc::clone(&set.personality.name)).collect()
    }

    /// Call after each tick. Returns a creature that has started one of the nodes, and says which.
    pub fn check(&mut self, probe: &TickProfiler) -> Option<(u32, String)> {
        let mut hit = None;
        for set in &mut self.0 {
            let before = std::mem::take(&mut set.starters);
            for (id, personality, thoughts) in &probe.thoughts {
                let Some(node) = set.node_in(personality, set.role) else { continue };
                if TreeTrace::new(personality, set.role, thoughts).starts().any(|started| started == node) {
                    set.starters.insert(*id);
                    let what = || {
                        format!(
                            "{} {id} started {}",
                            personality.name,
                            summary(personality.tree(set.role), node)
                        )
                    };
                    hit = hit.or_else(|| (!before.contains(id)).then(|| (*id, what())));
                }
            }
        }
        hit
    }
}
