//! The nodes that choose among their children: by priority, by lot and by score.

use super::run::{Host, Pass};
use super::state::Memo;
use super::{Halt, Note, Status};

impl<H: Host> Pass<'_, H> {
    pub(super) fn selector(&mut self, node: usize, fresh: bool) -> Status {
        // Only a guarded child can take over, or be benched.
        let first = match (fresh, self.tree.nodes[node].has_guarded_child) {
            (true, false) => node + 1,
            (false, false) => self.slot(node).child as usize,
            (true, true) => {
                self.unbench_children(node);
                node + 1
            }
            (false, true) => self.reconsider(node),
        };
        for child in self.tree.siblings_from(node, first) {
            if self.tree.nodes[child].is_guarded && self.slot(child).benched.is_some() {
                continue;
            }
            let status = self.tick(child);
            if status != Status::Failure {
                self.slot(node).child = child as u32;
                return status;
            }
            if self.tree.nodes[child].is_guarded && !self.was_refused(child) {
                self.slot(child).benched = Some(self.now);
            }
        }
        Status::Failure
    }

    /// The child that a running selector goes on from. If that is a new one, the old one is halted.
    fn reconsider(&mut self, node: usize) -> usize {
        let current = self.slot(node).child as usize;
        let mut chosen = current;
        for child in self.tree.children(node) {
            if self.slot(child).benched.is_some() {
                self.review_bench(child);
            }
            if child < chosen
                && self.slot(child).benched.is_none()
                && self.tree.nodes[child].is_guarded
                && self.would_start(child)
            {
                chosen = child;
            }
        }
        if chosen == current || self.is_committed(current) {
            return current;
        }
        self.halt_for(current, Halt::Replaced(Some(chosen)));
        chosen
    }

    /// Whether a child that has just failed did so because one of its tests was false.
    fn was_refused(&self, child: usize) -> bool {
        self.tree.guards(child).any(|when| self.state.slots[when].memo == Memo::Tested(self.now, false))
    }

    fn would_start(&mut self, child: usize) -> bool {
        let tree = self.tree;
        !tree.gates(child).any(|gate| self.is_shut(gate)) && tree.guards(child).all(|when| self.test(when))
    }

    /// Lets a failed child play again once its test is false or a cooldown in it has run out.
    fn review_bench(&mut self, child: usize) {
        let Some(failed) = self.slot(child).benched else { return };
        let (tree, since_then) = (self.tree, failed + 1..=self.now);
        let cooled = tree.subtree(child).any(|node| {
            let ended_with_it = self.slot(node).ended() == Some(failed);
            self.cools_until(node)
                .is_some_and(|ready| since_then.contains(&ready) || (ended_with_it && ready == failed))
        });
        if cooled || !tree.guards(child).all(|when| self.test(when)) {
            self.slot(child).benched = None;
        }
    }

    pub(super) fn lottery(&mut self, node: usize, fresh: bool, weights: &[H::Arg]) -> Status {
        let mut turn = if fresh {
            self.unbench_children(node);
            self.draw(node, weights)
        } else {
            Some(self.slot(node).child as usize)
        };
        while let Some(child) = turn {
            let status = self.tick(child);
            if status != Status::Failure {
                self.slot(node).child = child as u32;
                return status;
            }
            self.slot(child).benched = Some(self.now);
            turn = self.draw(node, weights);
        }
        Status::Failure
    }

    /// Each child in turn replaces the pick with its share of the weight so far, so that a weight is read once.
    fn draw(&mut self, node: usize, weights: &[H::Arg]) -> Option<usize> {
        let (mut total, mut pick) = (0.0, None);
        for (child, weight) in self.tree.children(node).zip(weights) {
            let weight = if self.slot(child).benched.is_none() { self.number(node, weight) } else { 0.0 };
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
            self.unbench_children(node);
        }
        let mut current = (!fresh).then(|| self.slot(node).child as usize);
        loop {
            let committed = current.filter(|&child| self.is_committed(child));
            let best = committed.or_else(|| self.best(node, scores, bonus));
            if let Some(loser) = current.take().filter(|&child| Some(child) != best) {
                self.halt_for(loser, Halt::Replaced(best));
            }
            let Some(child) = best else { return Status::Failure };
            let status = self.tick(child);
            if status != Status::Failure {
                self.slot(node).child = child as u32;
                return status;
            }
            self.slot(child).benched = Some(self.now);
        }
    }

    /// The child with the highest score above 0 that is fit to run; the earliest, of equals.
    fn best(&mut self, node: usize, scores: &[H::Arg], bonus: &H::Arg) -> Option<usize> {
        let (mut best, mut highest) = (None, 0.0);
        for (child, score) in self.tree.children(node).zip(scores) {
            if self.state.slots[child].benched == Some(self.now) {
                continue;
            }
            self.review_bench(child);
            let (mut score, running) = (self.number(node, score), self.slot(child).running);
            if score <= 0.0 {
                self.slot(child).benched = None;
            } else if running {
                score += self.number(node, bonus);
            }
            self.host.note(Note::Scored { node: child, score });
            if score > highest && self.slot(child).benched.is_none() && (running || self.would_start(child)) {
                (best, highest) = (Some(child), score);
            }
        }
        best
    }
}
