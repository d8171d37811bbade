//! A mind's notes of one tick, put into words.

use crate::behaviour::{HaltReason, NodeKind, SourceLocation, Status, TreeEvent};
use crate::creature::{CreatureTree, DecisionEntry, FailureReason, LeafImpl, Personality, TreeRole};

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
pub struct Decision {
    pub tick: u64,
    pub role: TreeRole,
    pub verb: DecisionKind,
    /// The node, much as the script has it.
    pub subject: String,
    /// Empty if there is nothing to add.
    pub reason: String,
    pub origin: SourceLocation,
}

/// A node as it was called, without its children and options.
pub(super) fn call(tree: &CreatureTree, node: usize) -> String {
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
    let leaves = || {
        tree.subtree(node).filter(|&inner| {
            matches!(tree.kind(inner), NodeKind::Leaf(_) | NodeKind::Enter(_) | NodeKind::Named)
        })
    };
    let telling = match tree.kind(node) {
        NodeKind::When => leaves().next(),
        _ => leaves().find(|&inner| !tree.is_instant(inner) || tree.is_instant(node)),
    };
    match telling.filter(|&inner| inner != node) {
        Some(inner) if matches!(tree.kind(node), NodeKind::When) => {
            let has_more = leaves().nth(1).is_some_and(|second| tree.subtree(node + 1).contains(&second));
            format!("{} {}{}", label.function, call(tree, inner), if has_more { ", …" } else { "" })
        }
        Some(inner) => format!("{} › {}", call(tree, node), tree.label(inner).title()),
        None => call(tree, node),
    }
}

/// The notes of one tree, with the excuses that go with them.
pub(super) fn of_role(thoughts: &[DecisionEntry], role: TreeRole) -> impl Iterator<Item = &DecisionEntry> {
    let mut turn = None;
    thoughts.iter().filter(move |thought| {
        if let DecisionEntry::Turn(next) = thought {
            turn = Some(*next);
        }
        turn == Some(role)
    })
}

/// One tree's part of a tick.
pub(super) struct TreeTrace<'a> {
    tree: &'a CreatureTree,
    notes: Vec<TreeEvent>,
}

impl<'a> TreeTrace<'a> {
    pub fn new(personality: &'a Personality, role: TreeRole, thoughts: &[DecisionEntry]) -> Self {
        let note = |thought: &DecisionEntry| {
            if let DecisionEntry::Tree(note) = *thought { Some(note) } else { None }
        };
        Self { tree: personality.tree(role), notes: of_role(thoughts, role).filter_map(note).collect() }
    }

    /// Each node that was ticked, whether it was fresh, and how it ended.
    fn ticked(&self) -> impl DoubleEndedIterator<Item = (usize, bool, Status)> {
        self.notes.iter().filter_map(|note| match *note {
            TreeEvent::Ticked { node, fresh, status } => Some((node, fresh, status)),
            _ => None,
        })
    }

    /// How it ended, if it did. A selector asks a `when`'s test without ticking the `when`.
    pub fn outcome(&self, node: usize) -> Option<Status> {
        let refusal = || {
            self.status(node + 1)
                .filter(|&test| matches!(self.tree.kind(node), NodeKind::When) && test == Status::Failure)
        };
        self.status(node).or_else(refusal).filter(|&status| status != Status::Running)
    }

    fn status(&self, node: usize) -> Option<Status> {
        self.ticked().rev().find(|&(other, ..)| other == node).map(|(.., status)| status)
    }

    pub fn score(&self, child: usize) -> Option<f32> {
        self.notes.iter().rev().find_map(|note| match *note {
            TreeEvent::Scored { node, score } if node == child => Some(score),
            _ => None,
        })
    }

    pub fn was_halted(&self, node: usize) -> bool {
        self.notes.iter().any(|note| matches!(*note, TreeEvent::Halted { node: top, .. } if top == node))
    }

    /// The nodes that began on this tick, and did not fail at once.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.ticked().filter(|&(_, fresh, status)| fresh && status != Status::Failure).map(|(node, ..)| node)
    }

    fn running_leaf_in(&self, top: usize) -> Option<usize> {
        let is_wanted = |node| {
            self.tree.subtree(top).contains(&node) && matches!(self.tree.kind(node), NodeKind::Leaf(_))
        };
        self.ticked()
            .find(|&(node, _, status)| status == Status::Running && is_wanted(node))
            .map(|(node, ..)| node)
    }

    /// What the leaves of a `when`'s test answered: all of them if it held, else the one that settled it.
    fn answers(&self, when: usize) -> String {
        let (tree, test) = (self.tree, self.tree.subtree(when + 1));
        let leaves = self
            .ticked()
            .filter(|&(node, ..)| test.contains(&node) && matches!(tree.kind(node), NodeKind::Leaf(_)));
        let mut answers: Vec<String> = leaves
            .map(|(node, _, status)| format!("{} is {}", call(tree, node), status == Status::Success))
            .collect();
        if self.status(when + 1) != Some(Status::Success) {
            answers.drain(..answers.len().saturating_sub(1));
        }
        answers.join(" and ")
    }

    /// The nearest choice that led to a node.
    fn why_started(&self, node: usize) -> String {
        let tree = self.tree;
        for (child, parent) in [node].into_iter().chain(tree.ancestors(node)).zip(tree.ancestors(node)) {
            match tree.kind(parent) {
                NodeKind::When => return self.answers(parent),
                NodeKind::Utility(..) => {
                    return format!("it scored best, {:.2}", self.score(child).unwrap_or(0.0));
                }
                NodeKind::Weighted(_) => return "it was drawn by lot".into(),
                NodeKind::Selector if child > parent + 1 => return "no earlier choice applies".into(),
                NodeKind::Sequence if child > parent + 1 => return "it is next in its sequence".into(),
                _ if !self.starts().any(|started| started == parent) => break,
                _ => {}
            }
        }
        String::new()
    }

    fn why_halted(&self, node: usize, cause: HaltReason) -> String {
        let (tree, parent) = (self.tree, self.tree.parent(node).unwrap_or(0));
        let score = |node| self.score(node).unwrap_or(0.0);
        match (cause, tree.kind(parent)) {
            (HaltReason::Replaced(Some(rival)), NodeKind::Utility(..)) => {
                format!("{} scored {:.2} against its {:.2}", call(tree, rival), score(rival), score(node))
            }
            (HaltReason::Replaced(Some(rival)), _) => {
                let guard = tree.subtree(rival).find(|&inner| matches!(tree.kind(inner), NodeKind::When));
                format!(
                    "an earlier choice took over: {}",
                    guard.map(|when| self.answers(when)).unwrap_or_default()
                )
            }
            (HaltReason::Replaced(None), _) => "nothing scores above 0".into(),
            (HaltReason::ByParent, NodeKind::When) => self.answers(parent),
            (HaltReason::ByParent, _) => format!("{} ran out", call(tree, parent)),
            (HaltReason::BySibling, _) => {
                let ended = tree
                    .children(parent)
                    .find(|&other| self.status(other).is_some_and(|end| end != Status::Running));
                let by = ended.map(|other| format!(" by {}", call(tree, other))).unwrap_or_default();
                format!("its {} was decided{by}", tree.label(parent).function)
            }
            (HaltReason::StateChange(enter), _) => format!("{} left its state", call(tree, enter)),
        }
    }
}

/// `earlier` gives a tree's account of the last tick on which it ran.
pub(super) fn decisions<'a>(
    tick: u64,
    personality: &'a Personality,
    thoughts: &[DecisionEntry],
    earlier: impl Fn(TreeRole) -> Option<TreeTrace<'a>>,
) -> Vec<Decision> {
    let mut decisions = Vec::new();
    let has_left = thoughts.contains(&DecisionEntry::LeftScreen);
    for role in TreeRole::ALL {
        let (account, mut excuse) = (TreeTrace::new(personality, role, thoughts), None);
        let tree = account.tree;
        let was_running = |top| earlier(role).and_then(|before| before.running_leaf_in(top));
        let mut decide = |verb, node, reason| {
            let (subject, origin) = (call(tree, node), tree.label(node).origin.clone());
            decisions.push(Decision { tick, role, verb, subject, reason, origin });
        };
        for thought in of_role(thoughts, role) {
            match *thought {
                DecisionEntry::Failed(ref given) => excuse = Some(given),
                DecisionEntry::Interrupted(next) if !tree.is_empty() => {
                    let reason = match next {
                        _ if has_left => "it left the screen".into(),
                        TreeRole::Brain => "the reaction is over".into(),
                        _ => format!("it is {}", next.name()),
                    };
                    was_running(0)
                        .into_iter()
                        .for_each(|leaf| decide(DecisionKind::Halted, leaf, reason.clone()));
                }
                DecisionEntry::Tree(TreeEvent::Halted { node, cause }) if !tree.is_instant(node) => {
                    // A state may well be left while its only running node is the `enter`.
                    let leaf = account.running_leaf_in(node);
                    let leaf = if let HaltReason::StateChange(_) = cause {
                        leaf
                    } else {
                        leaf.or(was_running(node)).or(Some(node))
                    };
                    leaf.into_iter()
                        .for_each(|leaf| decide(DecisionKind::Halted, leaf, account.why_halted(node, cause)));
                }
                DecisionEntry::Tree(TreeEvent::Ticked { node, fresh, status }) => {
                    let excuse = excuse.take();
                    let verb = verb_for(tree, node, fresh, status).filter(|_| !tree.is_instant(node));
                    match verb {
                        Some(DecisionKind::Failed) => {
                            decide(DecisionKind::Failed, node, why_failed(tree, node, excuse))
                        }
                        Some(DecisionKind::Finished) => decide(DecisionKind::Finished, node, String::new()),
                        Some(verb) => decide(verb, node, account.why_started(node)),
                        None => {}
                    }
                }
                _ => {}
            }
        }
    }
    decisions
}

fn is_question(tree: &CreatureTree, node: usize) -> bool {
    matches!(tree.kind(node), NodeKind::Leaf(leaf) if matches!(leaf.def.run, LeafImpl::Test(_)))
        || tree.label(node).function == "condition"
}

fn verb_for(tree: &CreatureTree, node: usize, fresh: bool, status: Status) -> Option<DecisionKind> {
    match (tree.kind(node), status, fresh) {
        (NodeKind::Enter(_), Status::Running, true) => Some(DecisionKind::Entered),
        (NodeKind::Leaf(_) | NodeKind::Enter(_), Status::Failure, _) => Some(DecisionKind::Failed),
        (NodeKind::Leaf(_), Status::Running, true) => Some(DecisionKind::Started),
        (NodeKind::Leaf(_), Status::Success, true) if !is_question(tree, node) => Some(DecisionKind::Did),
        (NodeKind::Leaf(_), Status::Success, false) => Some(DecisionKind::Finished),
        _ => None,
    }
}

fn why_failed(tree: &CreatureTree, node: usize, excuse: Option<&FailureReason>) -> String {
    match (excuse, tree.kind(node)) {
        (Some(FailureReason::NoTarget), _) => "it has no such target".into(),
        (Some(FailureReason::NoRoute), _) => "there is no route, and it is as close as it can get".into(),
        (Some(FailureReason::ScriptError(cause)), _) => cause.clone(),
        _ if is_question(tree, node) => "it is false".into(),
        (_, NodeKind::Leaf(leaf)) if leaf.def.takes_closure() => "its closure returned failure".into(),
        (_, NodeKind::Leaf(leaf)) => format!("it could not do this: {}", leaf.def.signature.help),
        _ => "no machine around it has such a state".into(),
    }
}
