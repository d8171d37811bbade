//! What one creature's closures asked, got, ordered, printed and returned on one tick. Like its decisions, this
//! is found afterwards, by replaying that tick.

use crate::behaviour::SourceLocation;
use crate::creature::{ClosureEvent, ClosureStepKind, DecisionEntry, KindId, MindTreeRole};
use crate::timeline::RewindHistory;
use crate::world::{Creature, TickObserver};

/// One row: a call of a closure, or something that it did.
#[derive(Clone, Debug, PartialEq)]
pub struct ClosureStep {
    pub kind: ClosureStepKind,
    /// How many steps it is inside. A member of `me` may call a closure of its own.
    pub depth: usize,
    pub text: String,
    pub origin: SourceLocation,
    /// The answer, or the mistake. Printing has neither.
    pub outcome: Option<Result<String, String>>,
    /// The tree that was running.
    pub role: MindTreeRole,
}

/// Of the creature with this id, in order. There are none for a tick whose start the history lacks.
pub fn closure_steps(history: &RewindHistory, id: u32, tick: u64) -> Vec<ClosureStep> {
    if !(history.first() + 1..=history.last()).contains(&tick) {
        return Vec::new();
    }
    let mut recorder = ClosureRecorder::new(id);
    history.step(&mut history.world_at(tick - 1), &mut recorder);
    recorder.steps
}

pub struct ClosureRecorder {
    id: u32,
    pub steps: Vec<ClosureStep>,
}

impl ClosureRecorder {
    pub fn new(id: u32) -> Self {
        Self { id, steps: Vec::new() }
    }
}

impl TickObserver for ClosureRecorder {
    const SEES_CLOSURES: bool = true;

    fn follows(&self, creature: &Creature) -> bool {
        creature.id == self.id
    }

    fn hear(&mut self, _: &Creature, _: KindId, log: Vec<DecisionEntry>) {
        let (mut role, mut open, mut just_ended) = (MindTreeRole::Brain, Vec::new(), None);
        for entry in log {
            let previous = just_ended.take();
            match entry {
                DecisionEntry::Turn(next) => role = next,
                DecisionEntry::Failed(_) => just_ended = previous,
                DecisionEntry::Closure(event) => match *event {
                    ClosureEvent::Began(kind, text, origin) => {
                        let depth = open.len();
                        if kind != ClosureStepKind::Printed {
                            open.push(self.steps.len());
                        }
                        self.steps.push(ClosureStep { kind, depth, text, origin, outcome: None, role });
                    }
                    ClosureEvent::Ended(outcome) => {
                        just_ended = open.pop();
                        if let Some(index) = just_ended {
                            self.steps[index].outcome = Some(outcome);
                        }
                    }
                    ClosureEvent::Mistake(cause, origin) => {
                        if let Some(index) = previous {
                            self.add_mistake(index, cause, origin);
                        }
                    }
                },
                _ => {}
            }
        }
    }
}

impl ClosureRecorder {
    /// Ends the closure at `index` with a row for its mistake, which may be in what it returned.
    fn add_mistake(&mut self, index: usize, text: String, origin: SourceLocation) {
        let closure = &mut self.steps[index];
        closure.outcome = Some(Err(text.clone()));
        let (kind, depth, role) = (ClosureStepKind::Mistake, closure.depth + 1, closure.role);
        self.steps.push(ClosureStep { kind, depth, text, origin, outcome: None, role });
    }
}
