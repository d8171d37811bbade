//! What one creature thought on every tick of the history. Nothing of this is kept while the game is played:
//! it is found afterwards, by replaying the history with the creature's decision log on.

use std::rc::Rc;

use super::decision::{ExplainedDecision, TreeTrace, decisions, of_role};
use crate::creature::{DecisionEntry, KindId, MindTreeRole, Personalities, Personality};
use crate::timeline::Timeline;
use crate::world::{Creature, TickObserver, World};

/// A run of ticks with the same log.
struct DecisionLogSpan {
    from: u64,
    personality: Rc<Personality>,
    log: Vec<DecisionEntry>,
    /// The running leaf's name.
    leaf: Option<Rc<str>>,
}

pub struct DecisionHistory {
    pub id: u32,
    revision: usize,
    /// At the last tick that has been read.
    reader: Option<World>,
    spans: Vec<DecisionLogSpan>,
    decisions: Vec<ExplainedDecision>,
}

struct DecisionLogRecorder<'a> {
    id: u32,
    tick: u64,
    personalities: &'a Personalities,
    span: Option<DecisionLogSpan>,
}

impl TickObserver for DecisionLogRecorder<'_> {
    fn follows(&self, creature: &Creature) -> bool {
        creature.id == self.id
    }

    fn hear(&mut self, creature: &Creature, kind: KindId, log: Vec<DecisionEntry>) {
        let personality = Rc::clone(self.personalities.get(kind));
        let leaf = creature.mind.node(self.personalities.get(creature.kind)).map(Rc::from);
        self.span = Some(DecisionLogSpan { from: self.tick, personality, log, leaf });
    }
}

impl DecisionHistory {
    pub fn new(id: u32, timeline: &Timeline) -> Self {
        Self { id, revision: timeline.revision(), reader: None, spans: Vec::new(), decisions: Vec::new() }
    }

    /// Reads toward the end of the history, for as long as there is time.
    pub fn read(&mut self, timeline: &Timeline, has_time: impl Fn() -> bool) {
        let Some(history) = timeline.history() else { return };
        let rewritten = timeline.rewritten_since(std::mem::replace(&mut self.revision, timeline.revision()));
        let valid_until = rewritten.filter(|&tick| tick <= self.read_to());
        let mut reader = match (self.reader.take(), valid_until) {
            (Some(reader), None) if reader.now() >= history.first() => reader,
            _ => history.world_at(valid_until.unwrap_or(0)),
        };
        self.spans.truncate(self.spans.partition_point(|span| span.from <= reader.now()));
        self.spans.drain(..self.spans.partition_point(|span| span.from <= history.first()).saturating_sub(1));
        self.decisions.retain(|decision| (history.first()..=reader.now()).contains(&decision.tick));
        while reader.now() < history.last() && has_time() {
            let (from, personalities) = (reader.now() + 1, &Rc::clone(&reader.content().personalities));
            let mut recorder = DecisionLogRecorder { id: self.id, tick: from, personalities, span: None };
            history.step(&mut reader, &mut recorder);
            drop(reader.take_events());
            if let Some(span) = recorder.span {
                self.add(span);
            } else if let Some(last) = self.spans.last() {
                // A creature that is gone logs nothing.
                let personality = Rc::clone(&last.personality);
                self.add(DecisionLogSpan { from, personality, log: Vec::new(), leaf: None });
            }
        }
        self.reader = Some(reader);
    }

    fn add(&mut self, span: DecisionLogSpan) {
        if let Some(last) = self.spans.last()
            && Rc::ptr_eq(&last.personality, &span.personality)
            && (&last.log, &last.leaf) == (&span.log, &span.leaf)
        {
            return;
        }
        let earlier = |role| {
            let (personality, trace) = self.trace(span.from - 1, role)?;
            Rc::ptr_eq(personality, &span.personality).then_some(trace)
        };
        let found = decisions(span.from, &span.personality, &span.log, earlier);
        self.decisions.extend(found);
        self.spans.push(span);
    }

    /// The last tick that has been read.
    pub fn read_to(&self) -> u64 {
        self.reader.as_ref().map_or(0, World::now)
    }

    /// Up to and including this tick, the latest first.
    pub fn decisions(&self, tick: u64) -> impl Iterator<Item = &ExplainedDecision> {
        self.decisions[..self.decisions.partition_point(|decision| decision.tick <= tick)].iter().rev()
    }

    /// The name of the running leaf, from each of these ticks on.
    pub fn running_leaves(&self) -> impl Iterator<Item = (u64, Option<&Rc<str>>)> {
        self.spans.chunk_by(|a, b| a.leaf == b.leaf).map(|run| (run[0].from, run[0].leaf.as_ref()))
    }

    /// The last tick, up to this one, on which a tree ran.
    pub fn last_turn(&self, tick: u64, role: MindTreeRole) -> Option<u64> {
        let begun = &self.spans[..self.spans.partition_point(|span| span.from <= tick)];
        let index = begun.iter().rposition(|span| span.log.contains(&DecisionEntry::Turn(role)))?;
        Some(begun.get(index + 1).map_or(tick, |next| next.from - 1))
    }

    /// Of the last tick, up to this one, on which a tree ran, and the version of the personality that ran it.
    pub(super) fn trace(&self, tick: u64, role: MindTreeRole) -> Option<(&Rc<Personality>, TreeTrace<'_>)> {
        let mut spans = self.spans[..self.spans.partition_point(|span| span.from <= tick)].iter().rev();
        let span = spans.find(|span| of_role(&span.log, role).next().is_some())?;
        Some((&span.personality, TreeTrace::new(&span.personality, role, &span.log)))
    }
}
