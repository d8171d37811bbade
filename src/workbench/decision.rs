//! One tick of a creature's decision log, put into words.

use crate::behaviour::{NodeHaltReason, NodeKind, SourceLocation, Status, TreeEvent};
use crate::creature::{CreatureTree, DecisionEntry, FailureReason, LeafFunction, MindTreeRole, Personality};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecisionKind {
    Started,
    /// Started and succeeded within the tick.
    Did,
    Finished,
    Entered,
    Failed,
    Halted,
}

impl DecisionKind {
    pub fn name(self) -> &'static str {
        ["started", "did", "finished", "entered", "failed", "halted"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct ExplainedDecision {
    pub tick: u64,
    pub role: MindTreeRole,
    pub kind: DecisionKind,
    /// The node, much as the script has it.
    pub subject: String,
    /// Empty if there is nothing to add.
    pub reason: String,
    pub origin: SourceLocation,
}

/// A node as it was called, without its children and options.
pub(super) fn call_text(tree: &CreatureTree, node: usize) -> String {
    let label = tree.label(node);
    match tree.kind(node) {
        _ if label.name.is_some() => format!("{} \"{}\"", label.function, label.title()),
        NodeKind::Leaf(leaf) => {
            let given = leaf.args.iter().take(leaf.def.signature.params.len()).map(ToString::to_string);
            format!("{}({})", label.function, given.collect::<Vec<_>>().join(", "))
        }
        NodeKind::Utility(..) => label.function.to_owned(),
        _ if label.arguments.is_empty() => label.function.to_owned(),
        _ => format!("{}({})", label.function, label.arguments),
    }
}

/// The same, with the first thing inside it that tells it from its siblings.
pub(super) fn summary(tree: &CreatureTree, node: usize) -> String {
    let label = tree.label(node);
    let has_title = |at| matches!(tree.kind(at), NodeKind::Leaf(_) | NodeKind::Enter(_) | NodeKind::Named);
    let leaves = || tree.subtree(node).filter(|&inner| has_title(inner));
    let distinctive = match tree.kind(node) {
        NodeKind::When => leaves().next(),
        _ => leaves().find(|&inner| !tree.is_instant(inner) || tree.is_instant(node)),
    };
    match distinctive.filter(|&inner| inner != node) {
        Some(inner) if matches!(tree.kind(node), NodeKind::When) => {
            let has_more = leaves().nth(1).is_some_and(|second| tree.subtree(node + 1).contains(&second));
            format!("{} {}{}", label.function, call_text(tree, inner), if has_more { ", …" } else { "" })
        }
        Some(inner) => format!("{} › {}", call_text(tree, node), tree.label(inner).title()),
        None => call_text(tree, node),
    }
}

/// The entries that one tree logged.
pub(super) fn of_role(log: &[DecisionEntry], role: MindTreeRole) -> impl Iterator<Item = &DecisionEntry> {
    let turns = log.chunk_by(|_, next| !matches!(next, DecisionEntry::Turn(_)));
    turns.filter(move |turn| turn[0] == DecisionEntry::Turn(role)).flatten()
}

/// One tree's part of a tick.
pub(super) struct TreeTrace<'a> {
    tree: &'a CreatureTree,
    events: Vec<TreeEvent>,
}

impl<'a> TreeTrace<'a> {
    pub fn new(personality: &'a Personality, role: MindTreeRole, log: &[DecisionEntry]) -> Self {
        let events = of_role(log, role).filter_map(|entry| match *entry {
            DecisionEntry::Tree(event) => Some(event),
            _ => None,
        });
        Self { tree: personality.tree(role), events: events.collect() }
    }

    /// Each node that was ticked, whether it was fresh, and how it ended.
    fn ticked(&self) -> impl DoubleEndedIterator<Item = (usize, bool, Status)> {
        self.events.iter().filter_map(|event| match *event {
            TreeEvent::Ticked { node, fresh, status } => Some((node, fresh, status)),
            _ => None,
        })
    }

    /// How it ended, if it did. A selector asks a `when`'s test without ticking the `when`.
    pub fn outcome(&self, node: usize) -> Option<Status> {
        let is_when = matches!(self.tree.kind(node), NodeKind::When);
        match self.status(node) {
            None if is_when && self.status(node + 1) == Some(Status::Failure) => Some(Status::Failure),
            Some(Status::Running) => None,
            status => status,
        }
    }

    fn status(&self, node: usize) -> Option<Status> {
        self.ticked().rev().find(|&(other, ..)| other == node).map(|(.., status)| status)
    }

    pub fn score(&self, child: usize) -> Option<f32> {
        self.events.iter().rev().find_map(|event| match *event {
            TreeEvent::Scored { node, score } if node == child => Some(score),
            _ => None,
        })
    }

    pub fn was_halted(&self, node: usize) -> bool {
        self.events.iter().any(|event| matches!(*event, TreeEvent::Halted { node: top, .. } if top == node))
    }

    /// The nodes that began on this tick, and did not fail at once.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.ticked().filter(|&(_, fresh, status)| fresh && status != Status::Failure).map(|(node, ..)| node)
    }

    /// The leaves under `top` that were ticked, with how each ended.
    fn leaves_in(&self, top: usize) -> impl Iterator<Item = (usize, Status)> {
        let is_leaf = |node| matches!(self.tree.kind(node), NodeKind::Leaf(_));
        let ticked = self.ticked().map(|(node, _, status)| (node, status));
        ticked.filter(move |&(node, _)| self.tree.subtree(top).contains(&node) && is_leaf(node))
    }

    fn running_leaf_in(&self, top: usize) -> Option<usize> {
        self.leaves_in(top).find(|&(_, status)| status == Status::Running).map(|(node, _)| node)
    }

    /// What the leaves of a `when`'s test answered: all of them if it held, else the one that settled it.
    fn answers(&self, when: usize) -> String {
        let answer = |(node, end)| format!("{} is {}", call_text(self.tree, node), end == Status::Success);
        let mut answers: Vec<String> = self.leaves_in(when + 1).map(answer).collect();
        if self.status(when + 1) != Some(Status::Success) {
            answers.drain(..answers.len().saturating_sub(1));
        }
        answers.join(" and ")
    }

    /// The nearest choice that led to a node.
    fn why_started(&self, node: usize) -> String {
        let tree = self.tree;
        for (child, parent) in [node].into_iter().chain(tree.ancestors(node)).zip(tree.ancestors(node)) {
            let score = || self.score(child).unwrap_or(0.0);
            match tree.kind(parent) {
                NodeKind::When => return self.answers(parent),
                NodeKind::Utility(..) => return format!("it scored best, {:.2}", score()),
                NodeKind::Weighted(_) => return "it was drawn by lot".into(),
                NodeKind::Selector if child > parent + 1 => return "no earlier choice applies".into(),
                NodeKind::Sequence if child > parent + 1 => return "it is next in its sequence".into(),
                _ if !self.starts().any(|started| started == parent) => break,
                _ => {}
            }
        }
        String::new()
    }

    fn why_halted(&self, node: usize, cause: NodeHaltReason) -> String {
        let (tree, parent) = (self.tree, self.tree.parent(node).unwrap_or(0));
        let score = |node| self.score(node).unwrap_or(0.0);
        match (cause, tree.kind(parent)) {
            (NodeHaltReason::Replaced(Some(rival)), NodeKind::Utility(..)) => {
                let name = call_text(tree, rival);
                format!("{name} scored {:.2} against its {:.2}", score(rival), score(node))
            }
            (NodeHaltReason::Replaced(Some(rival)), _) => {
                let guard = tree.subtree(rival).find(|&inner| matches!(tree.kind(inner), NodeKind::When));
                let answers = guard.map(|when| self.answers(when)).unwrap_or_default();
                format!("an earlier choice took over: {answers}")
            }
            (NodeHaltReason::Replaced(None), _) => "nothing scores above 0".into(),
            (NodeHaltReason::ByParent, NodeKind::When) => self.answers(parent),
            (NodeHaltReason::ByParent, _) => format!("{} ran out", call_text(tree, parent)),
            (NodeHaltReason::BySibling, _) => {
                let has_ended = |&other: &usize| self.status(other).is_some_and(|end| end != Status::Running);
                let ended = tree.children(parent).find(has_ended);
                let by = ended.map(|other| format!(" by {}", call_text(tree, other))).unwrap_or_default();
                format!("its {} was decided{by}", tree.label(parent).function)
            }
            (NodeHaltReason::StateChange(enter), _) => format!("{} left its state", call_text(tree, enter)),
        }
    }
}

/// `earlier` gives a tree's trace of the last tick on which it ran.
pub(super) fn decisions<'a>(
    tick: u64,
    personality: &'a Personality,
    log: &[DecisionEntry],
    earlier: impl Fn(MindTreeRole) -> Option<TreeTrace<'a>>,
) -> Vec<ExplainedDecision> {
    let mut decisions = Vec::new();
    let has_left = log.contains(&DecisionEntry::LeftScreen);
    for role in MindTreeRole::ALL {
        let (trace, mut failure) = (TreeTrace::new(personality, role, log), None);
        let tree = trace.tree;
        let was_running = |top| earlier(role).and_then(|before| before.running_leaf_in(top));
        let mut decide = |kind, node, reason| {
            let (subject, origin) = (call_text(tree, node), tree.label(node).origin.clone());
            decisions.push(ExplainedDecision { tick, role, kind, subject, reason, origin });
        };
        for entry in of_role(log, role) {
            match *entry {
                DecisionEntry::Failed(ref given) => failure = Some(given),
                DecisionEntry::Interrupted(next) if !tree.is_empty() => {
                    let Some(leaf) = was_running(0) else { continue };
                    let reason = match next {
                        _ if has_left => "it left the screen".into(),
                        MindTreeRole::Brain => "the reaction is over".into(),
                        _ => why_reacting(next),
                    };
                    decide(DecisionKind::Halted, leaf, reason);
                }
                DecisionEntry::Tree(TreeEvent::Halted { node, cause }) if !tree.is_instant(node) => {
                    let leaf = match trace.running_leaf_in(node) {
                        Some(leaf) => leaf,
                        // A state may well be left while its only running node is the `enter`.
                        None if matches!(cause, NodeHaltReason::StateChange(_)) => continue,
                        None => was_running(node).unwrap_or(node),
                    };
                    decide(DecisionKind::Halted, leaf, trace.why_halted(node, cause));
                }
                DecisionEntry::Tree(TreeEvent::Ticked { node, fresh, status }) => {
                    let failure = failure.take();
                    let Some(kind) = decision_kind(tree, node, fresh, status) else { continue };
                    let reason = match kind {
                        DecisionKind::Failed => why_failed(tree, node, failure),
                        DecisionKind::Finished => String::new(),
                        _ => trace.why_started(node),
                    };
                    let is_unexplained = reason.is_empty() && kind != DecisionKind::Finished;
                    let reason =
                        if is_unexplained && role.is_contact() { why_reacting(role) } else { reason };
                    decide(kind, node, reason);
                }
                _ => {}
            }
        }
    }
    decisions
}

fn why_reacting(role: MindTreeRole) -> String {
    match role {
        MindTreeRole::Touched => "it has touched someone".into(),
        MindTreeRole::Used => "you have used it".into(),
        MindTreeRole::Blocked => "its shield has stopped a blow".into(),
        MindTreeRole::Released => "its hold has ended".into(),
        MindTreeRole::Stomped => "you have stomped on it".into(),
        _ => format!("it is {}", role.name()),
    }
}

fn is_test(tree: &CreatureTree, node: usize) -> bool {
    matches!(tree.kind(node), NodeKind::Leaf(leaf) if matches!(leaf.def.run, LeafFunction::Test(_)))
        || tree.label(node).function == "condition"
}

fn decision_kind(tree: &CreatureTree, node: usize, fresh: bool, status: Status) -> Option<DecisionKind> {
    match (tree.kind(node), status, fresh) {
        _ if tree.is_instant(node) => None,
        (NodeKind::Enter(_), Status::Running, true) => Some(DecisionKind::Entered),
        (NodeKind::Leaf(_) | NodeKind::Enter(_), Status::Failure, _) => Some(DecisionKind::Failed),
        (NodeKind::Leaf(_), Status::Running, true) => Some(DecisionKind::Started),
        (NodeKind::Leaf(_), Status::Success, true) if !is_test(tree, node) => Some(DecisionKind::Did),
        (NodeKind::Leaf(_), Status::Success, false) => Some(DecisionKind::Finished),
        _ => None,
    }
}

fn why_failed(tree: &CreatureTree, node: usize, failure: Option<&FailureReason>) -> String {
    match (failure, tree.kind(node)) {
        (Some(FailureReason::NoTarget), _) => "it has no such target".into(),
        (Some(FailureReason::NoRoute), _) => "there is no route, and it is as close as it can get".into(),
        (Some(FailureReason::ScriptError(cause)), _) => cause.clone(),
        _ if is_test(tree, node) => "it is false".into(),
        (_, NodeKind::Leaf(leaf)) if leaf.def.takes_closure() => "its closure returned failure".into(),
        (_, NodeKind::Leaf(leaf)) => match tree.label(node).function {
            "summon" => "it or the room is at its limit, or there is no space for the body".into(),
            "teleport" => "its body does not fit there".into(),
            _ => format!("it could not do this: {}", leaf.def.signature.help),
        },
        _ => "no machine around it has such a state".into(),
    }
}
