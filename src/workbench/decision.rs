//! A mind's notes of one tick, put into words.

use crate::behaviour::{Halt, Kind, Note, Origin, Status};
use crate::creature::{Brain, Excuse, Meaning, Personality, Role, Thought};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Started,
    /// Started and succeeded within the tick.
    Did,
    Finished,
    Entered,
    Failed,
    Halted,
}

impl Verb {
    pub fn name(self) -> &'static str {
        ["started", "did", "finished", "entered", "failed", "halted"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub tick: u64,
    pub role: Role,
    pub verb: Verb,
    /// The node, much as the script has it.
    pub subject: String,
    /// Empty if there is nothing to add.
    pub reason: String,
    pub origin: Origin,
}

/// A node as it was called, without its children and options.
pub(super) fn call(tree: &Brain, node: usize) -> String {
    let label = tree.label(node);
    match tree.kind(node) {
        _ if label.name.is_some() => format!("{} \"{}\"", label.word, label.title()),
        Kind::Leaf(leaf) => {
            let given = leaf.args.iter().take(leaf.word.signature.params.len()).map(ToString::to_string);
            format!("{}({})", label.word, given.collect::<Vec<_>>().join(", "))
        }
        Kind::Utility(..) => label.word.to_owned(),
        _ if label.arguments.is_empty() => label.word.to_owned(),
        _ => format!("{}({})", label.word, label.arguments),
    }
}

/// The same, with the first thing inside it that tells it from its siblings.
pub(super) fn summary(tree: &Brain, node: usize) -> String {
    let label = tree.label(node);
    let leaves = || {
        tree.subtree(node)
            .filter(|&inner| matches!(tree.kind(inner), Kind::Leaf(_) | Kind::Enter(_) | Kind::Named))
    };
    let telling = match tree.kind(node) {
        Kind::When => leaves().next(),
        _ => leaves().find(|&inner| !tree.is_instant(inner) || tree.is_instant(node)),
    };
    match telling.filter(|&inner| inner != node) {
        Some(inner) if matches!(tree.kind(node), Kind::When) => {
            let has_more = leaves().nth(1).is_some_and(|second| tree.subtree(node + 1).contains(&second));
            format!("{} {}{}", label.word, call(tree, inner), if has_more { ", …" } else { "" })
        }
        Some(inner) => format!("{} › {}", call(tree, node), tree.label(inner).title()),
        None => call(tree, node),
    }
}

/// The notes of one tree, with the excuses that go with them.
pub(super) fn of_role(thoughts: &[Thought], role: Role) -> impl Iterator<Item = &Thought> {
    let mut turn = None;
    thoughts.iter().filter(move |thought| {
        if let Thought::Turn(next) = thought {
            turn = Some(*next);
        }
        turn == Some(role)
    })
}

/// One tree's part of a tick.
pub(super) struct Account<'a> {
    tree: &'a Brain,
    notes: Vec<Note>,
}

impl<'a> Account<'a> {
    pub fn new(personality: &'a Personality, role: Role, thoughts: &[Thought]) -> Self {
        let note = |thought: &Thought| if let Thought::Tree(note) = *thought { Some(note) } else { None };
        Self { tree: personality.tree(role), notes: of_role(thoughts, role).filter_map(note).collect() }
    }

    /// Each node that was ticked, whether it was fresh, and how it ended.
    fn ticked(&self) -> impl DoubleEndedIterator<Item = (usize, bool, Status)> {
        self.notes.iter().filter_map(|note| match *note {
            Note::Ticked { node, fresh, status } => Some((node, fresh, status)),
            _ => None,
        })
    }

    /// How it ended, if it did. A selector asks a `when`'s test without ticking the `when`.
    pub fn outcome(&self, node: usize) -> Option<Status> {
        let refusal = || {
            self.status(node + 1)
                .filter(|&test| matches!(self.tree.kind(node), Kind::When) && test == Status::Failure)
        };
        self.status(node).or_else(refusal).filter(|&status| status != Status::Running)
    }

    fn status(&self, node: usize) -> Option<Status> {
        self.ticked().rev().find(|&(other, ..)| other == node).map(|(.., status)| status)
    }

    pub fn score(&self, child: usize) -> Option<f32> {
        self.notes.iter().rev().find_map(|note| match *note {
            Note::Scored { node, score } if node == child => Some(score),
            _ => None,
        })
    }

    pub fn was_halted(&self, node: usize) -> bool {
        self.notes.iter().any(|note| matches!(*note, Note::Halted { node: top, .. } if top == node))
    }

    /// The nodes that began on this tick, and did not fail at once.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.ticked().filter(|&(_, fresh, status)| fresh && status != Status::Failure).map(|(node, ..)| node)
    }

    fn running_leaf_in(&self, top: usize) -> Option<usize> {
        let is_wanted =
            |node| self.tree.subtree(top).contains(&node) && matches!(self.tree.kind(node), Kind::Leaf(_));
        self.ticked()
            .find(|&(node, _, status)| status == Status::Running && is_wanted(node))
            .map(|(node, ..)| node)
    }

    /// What the leaves of a `when`'s test answered: all of them if it held, else the one that settled it.
    fn answers(&self, when: usize) -> String {
        let (tree, test) = (self.tree, self.tree.subtree(when + 1));
        let leaves = self
            .ticked()
            .filter(|&(node, ..)| test.contains(&node) && matches!(tree.kind(node), Kind::Leaf(_)));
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
                Kind::When => return self.answers(parent),
                Kind::Utility(..) => {
                    return format!("it scored best, {:.2}", self.score(child).unwrap_or(0.0));
                }
                Kind::Lottery(_) => return "it was drawn by lot".into(),
                Kind::Selector if child > parent + 1 => return "no earlier choice applies".into(),
                Kind::Sequence if child > parent + 1 => return "it is next in its sequence".into(),
                _ if !self.starts().any(|started| started == parent) => break,
                _ => {}
            }
        }
        String::new()
    }

    fn why_halted(&self, node: usize, cause: Halt) -> String {
        let (tree, parent) = (self.tree, self.tree.parent(node).unwrap_or(0));
        let score = |node| self.score(node).unwrap_or(0.0);
        match (cause, tree.kind(parent)) {
            (Halt::Replaced(Some(rival)), Kind::Utility(..)) => {
                format!("{} scored {:.2} against its {:.2}", call(tree, rival), score(rival), score(node))
            }
            (Halt::Replaced(Some(rival)), _) => {
                let guard = tree.subtree(rival).find(|&inner| matches!(tree.kind(inner), Kind::When));
                format!(
                    "an earlier choice took over: {}",
                    guard.map(|when| self.answers(when)).unwrap_or_default()
                )
            }
            (Halt::Replaced(None), _) => "nothing scores above 0".into(),
            (Halt::Unwanted, Kind::When) => self.answers(parent),
            (Halt::Unwanted, _) => format!("{} ran out", call(tree, parent)),
            (Halt::Decided, _) => {
                let ended = tree
                    .children(parent)
                    .find(|&other| self.status(other).is_some_and(|end| end != Status::Running));
                let by = ended.map(|other| format!(" by {}", call(tree, other))).unwrap_or_default();
                format!("its {} was decided{by}", tree.label(parent).word)
            }
            (Halt::Left(enter), _) => format!("{} left its state", call(tree, enter)),
        }
    }
}

/// `earlier` gives a tree's account of the last tick on which it ran.
pub(super) fn decisions<'a>(
    tick: u64,
    personality: &'a Personality,
    thoughts: &[Thought],
    earlier: impl Fn(Role) -> Option<Account<'a>>,
) -> Vec<Decision> {
    let mut decisions = Vec::new();
    let has_left = thoughts.contains(&Thought::LeftScreen);
    for role in Role::ALL {
        let (account, mut excuse) = (Account::new(personality, role, thoughts), None);
        let tree = account.tree;
        let was_running = |top| earlier(role).and_then(|before| before.running_leaf_in(top));
        let mut decide = |verb, node, reason| {
            let (subject, origin) = (call(tree, node), tree.label(node).origin.clone());
            decisions.push(Decision { tick, role, verb, subject, reason, origin });
        };
        for thought in of_role(thoughts, role) {
            match *thought {
                Thought::Excuse(ref given) => excuse = Some(given),
                Thought::Interrupted(next) if !tree.is_empty() => {
                    let reason = match next {
                        _ if has_left => "it left the screen".into(),
                        Role::Brain => "the reaction is over".into(),
                        _ => format!("it is {}", next.name()),
                    };
                    was_running(0).into_iter().for_each(|leaf| decide(Verb::Halted, leaf, reason.clone()));
                }
                Thought::Tree(Note::Halted { node, cause }) if !tree.is_instant(node) => {
                    // A state may well be left while its only running node is the `enter`.
                    let leaf = account.running_leaf_in(node);
                    let leaf = if let Halt::Left(_) = cause {
                        leaf
                    } else {
                        leaf.or(was_running(node)).or(Some(node))
                    };
                    leaf.into_iter()
                        .for_each(|leaf| decide(Verb::Halted, leaf, account.why_halted(node, cause)));
                }
                Thought::Tree(Note::Ticked { node, fresh, status }) => {
                    let excuse = excuse.take();
                    let verb = verb_for(tree, node, fresh, status).filter(|_| !tree.is_instant(node));
                    match verb {
                        Some(Verb::Failed) => decide(Verb::Failed, node, why_failed(tree, node, excuse)),
                        Some(Verb::Finished) => decide(Verb::Finished, node, String::new()),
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

fn is_question(tree: &Brain, node: usize) -> bool {
    matches!(tree.kind(node), Kind::Leaf(leaf) if matches!(leaf.word.meaning, Meaning::Test(_)))
        || tree.label(node).word == "condition"
}

fn verb_for(tree: &Brain, node: usize, fresh: bool, status: Status) -> Option<Verb> {
    match (tree.kind(node), status, fresh) {
        (Kind::Enter(_), Status::Running, true) => Some(Verb::Entered),
        (Kind::Leaf(_) | Kind::Enter(_), Status::Failure, _) => Some(Verb::Failed),
        (Kind::Leaf(_), Status::Running, true) => Some(Verb::Started),
        (Kind::Leaf(_), Status::Success, true) if !is_question(tree, node) => Some(Verb::Did),
        (Kind::Leaf(_), Status::Success, false) => Some(Verb::Finished),
        _ => None,
    }
}

fn why_failed(tree: &Brain, node: usize, excuse: Option<&Excuse>) -> String {
    match (excuse, tree.kind(node)) {
        (Some(Excuse::NoTarget), _) => "it has no such target".into(),
        (Some(Excuse::NoRoute), _) => "there is no route, and it is as close as it can get".into(),
        (Some(Excuse::Mistake(cause)), _) => cause.clone(),
        _ if is_question(tree, node) => "it is false".into(),
        (_, Kind::Leaf(leaf)) if leaf.word.is_scripted() => "its closure returned failure".into(),
        (_, Kind::Leaf(leaf)) => format!("it could not do this: {}", leaf.word.signature.help),
        _ => "no machine around it has such a state".into(),
    }
}
