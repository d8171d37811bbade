//! The nodes that choose among their children: by priority, by lot and by score.

use super::run::{TreeHost, TreeTraversal};
use super::state::NodeKindState;
use super::{NodeHaltReason, Status, TreeEvent};

impl<H: TreeHost> TreeTraversal<'_, H> {
    pub(super) fn selector(&mut self, node: usize, fresh: bool) -> Status {
        // Only a guarded child can take over, or be skipped.
        let first = match (fresh, self.tree.nodes[node].has_guarded_child) {
            (true, false) => node + 1,
            (false, false) => self.state_of(node).child as usize,
            (true, true) => {
                self.unskip_children(node);
                node + 1
            }
            (false, true) => self.reselect(node),
        };
        for child in self.tree.siblings_from(node, first) {
            if self.tree.nodes[child].is_guarded && self.state_of(child).skipped_at.is_some() {
                continue;
            }
            let status = self.tick(child);
            if status != Status::Failure {
                self.state_of(node).child = child as u32;
                return status;
            }
            if self.tree.nodes[child].is_guarded && !self.was_refused(child) {
                self.state_of(child).skipped_at = Some(self.now);
            }
        }
        Status::Failure
    }

    /// The child that a running selector goes on from. If that is a new one, the old one is halted.
    fn reselect(&mut self, node: usize) -> usize {
        let current = self.state_of(node).child as usize;
        let mut chosen = current;
        for child in self.tree.children(node) {
            if self.state_of(child).skipped_at.is_some() {
                self.review_skip(child);
            }
            let may_preempt = self.tree.nodes[child].is_guarded && self.state_of(child).skipped_at.is_none();
            if child < chosen && may_preempt && self.would_start(child) {
                chosen = child;
            }
        }
        if chosen == current || self.is_committed(current) {
            return current;
        }
        self.halt_for(current, NodeHaltReason::Replaced(Some(chosen)));
        chosen
    }

    /// Whether a child that has just failed did so because one of its tests was false.
    fn was_refused(&self, child: usize) -> bool {
        let refused = NodeKindState::Tested(self.now, false);
        self.tree.guards(child).any(|when| self.state.nodes[when].memory == refused)
    }

    fn would_start(&mut self, child: usize) -> bool {
        let tree = self.tree;
        !tree.decorator_chain(child).any(|gate| self.is_blocked(gate))
            && tree.guards(child).all(|when| self.test(when))
    }

    /// Lets a failed child run again once its test is false or a cooldown in it has run out.
    fn review_skip(&mut self, child: usize) {
        let Some(failed) = self.state_of(child).skipped_at else { return };
        let (tree, since_then) = (self.tree, failed + 1..=self.now);
        let cooled = tree.subtree(child).any(|node| {
            let ended_with_it = self.state_of(node).ended() == Some(failed);
            self.cooldown_end(node)
                .is_some_and(|ready| since_then.contains(&ready) || (ended_with_it && ready == failed))
        });
        if cooled || !tree.guards(child).all(|when| self.test(when)) {
            self.state_of(child).skipped_at = None;
        }
    }

    pub(super) fn weighted(&mut self, node: usize, fresh: bool, weights: &[H::Arg]) -> Status {
        let mut turn = if fresh {
            self.unskip_children(node);
            self.draw(node, weights)
        } else {
            Some(self.state_of(node).child as usize)
        };
        while let Some(child) = turn {
            let status = self.tick(child);
            if status != Status::Failure {
                self.state_of(node).child = child as u32;
                return status;
            }
            self.state_of(child).skipped_at = Some(self.now);
            turn = self.draw(node, weights);
        }
        Status::Failure
    }

    /// Each child in turn replaces the pick with its share of the weight so far, so that a weight is read
    /// once.
    fn draw(&mut self, node: usize, weights: &[H::Arg]) -> Option<usize> {
        let (mut total, mut pick) = (0.0, None);
        for (child, weight) in self.tree.children(node).zip(weights) {
            let weight =
                if self.state_of(child).skipped_at.is_none() { self.number(node, weight) } else { 0.0 };
            if weight > 0.0 {
                total += weight;
                if pick.is_none() || self.host.random() * total < weight {
                    pick = Some(child);
                }
            }
        }
        pick
    }

    pub(super) fn utility(&mut self, node: usize, fresh: bool, scores: &[H::Arg], bonus: &H::Arg) -> Status {
        if fresh {
            self.unskip_children(node);
        }
        let mut current = if fresh { None } else { Some(self.state_of(node).child as usize) };
        loop {
            let committed = current.filter(|&child| self.is_committed(child));
            let best = committed.or_else(|| self.best(node, scores, bonus));
            if let Some(loser) = current.take().filter(|&child| Some(child) != best) {
                self.halt_for(loser, NodeHaltReason::Replaced(best));
            }
            let Some(child) = best else { return Status::Failure };
            let status = self.tick(child);
            if status != Status::Failure {
                self.state_of(node).child = child as u32;
                return status;
            }
            self.state_of(child).skipped_at = Some(self.now);
        }
    }

    /// The child with the highest score above 0 that is fit to run; the earliest, of equals.
    fn best(&mut self, node: usize, scores: &[H::Arg], bonus: &H::Arg) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for (child, score) in self.tree.children(node).zip(scores) {
            if self.state.nodes[child].skipped_at == Some(self.now) {
                continue;
            }
            self.review_skip(child);
            let (mut score, running) = (self.number(node, score), self.state_of(child).running);
            if score <= 0.0 {
                self.state_of(child).skipped_at = None;
            } else if running {
                score += self.number(node, bonus);
            }
            self.host.on_event(TreeEvent::Scored { node: child, score });
            let is_skipped = self.state_of(child).skipped_at.is_some();
            if score > highest && !is_skipped && (running || self.would_start(child)) {
                (best, highest) = (Some(child), score);
            }
        }
        best
    }
}
