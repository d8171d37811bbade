//! The nodes that choose among their children: by priority, by lot and by score.

use super::run::{Host, Pass};
use super::{Halt, Kind, Note, Status, Tree};

/// A child and the decorators directly inside it, down to the first node that may turn failure into
/// something else. If any of these refuses, the child fails without doing anything.
fn gates<L, A>(tree: &Tree<L, A>, child: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(child), |&node| match tree.kind(node) {
        Kind::When
        | Kind::OnHalt
        | Kind::Commit
        | Kind::Named
        | Kind::Repeat(_)
        | Kind::Retry(_)
        | Kind::Limit(_)
        | Kind::Timeout(_)
        | Kind::Cooldown(_) => Some(tree.body(node)),
        _ => None,
    })
}

fn guards<L, A>(tree: &Tree<L, A>, child: usize) -> impl Iterator<Item = usize> {
    gates(tree, child).filter(|&node| matches!(tree.kind(node), Kind::When))
}

impl<H: Host> Pass<'_, H> {
    pub(super) fn selector(&mut self, node: usize, fresh: bool) -> Status {
        let first = if fresh {
            self.unbench_children(node);
            node + 1
        } else {
            self.reconsider(node)
        };
        for child in self.tree.siblings_from(node, first) {
            if self.slot(child).benched.is_some() {
                continue;
            }
            let status = self.tick(child);
            if status != Status::Failure {
                self.slot(node).child = child as u32;
                return status;
            }
            if guards(self.tree, child).next().is_some() && !self.was_refused(child) {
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
            self.review_bench(child);
            if child < chosen
                && self.slot(child).benched.is_none()
                && guards(self.tree, child).next().is_some()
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
        guards(self.tree, child).any(|when| self.state.slots[when].tested == Some((self.now, false)))
    }

    fn would_start(&mut self, child: usize) -> bool {
        let tree = self.tree;
        !gates(tree, child).any(|gate| self.is_shut(gate)) && guards(tree, child).all(|when| self.test(when))
    }

    /// Lets a failed child play again once its test is false or a cooldown in it has run out.
    fn review_bench(&mut self, child: usize) {
        let Some(failed) = self.slot(child).benched else { return };
        let (tree, since_then) = (self.tree, failed + 1..=self.now);
        let cooled = tree.subtree(child).any(|node| {
            let ended_with_it = self.slot(node).ended == Some(failed);
            self.cools_until(node)
                .is_some_and(|ready| since_then.contains(&ready) || (ended_with_it && ready == failed))
        });
        if cooled || !guards(tree, child).all(|when| self.test(when)) {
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
