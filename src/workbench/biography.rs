//! What one creature thought on every tick of the history. Nothing of this is kept while the game is played:
//! it is had afterwards, by replaying the history with the creature's diary open.

use std::rc::Rc;

use super::Decision;
use super::decision::{TreeTrace, decisions, of_role};
use crate::creature::{DecisionEntry, KindId, Personality, TreeRole};
use crate::timeline::Timeline;
use crate::world::{Creature, TickObserver, World};

/// A run of ticks with the same thoughts.
struct ThoughtSpan {
    from: u64,
    personality: Rc<Personality>,
    thoughts: Vec<DecisionEntry>,
    /// The running leaf's name.
    doing: Option<Rc<str>>,
}

pub struct DecisionHistory {
    pub id: u32,
    edition: usize,
    /// At the last tick that has been read.
    reader: Option<World>,
    pages: Vec<ThoughtSpan>,
    decisions: Vec<Decision>,
}

struct ThoughtRecorder<'a> {
    id: u32,
    cast: &'a [Rc<Personality>],
    heard: Option<(KindId, Vec<DecisionEntry>, Option<Rc<str>>)>,
}

impl TickObserver for ThoughtRecorder<'_> {
    fn follows(&self, creature: &Creature) -> bool {
        creature.id == self.id
    }

    fn hear(&mut self, creature: &Creature, thoughts: Vec<DecisionEntry>) {
        let doing = creature.mind.node(&self.cast[creature.kind.0 as usize]).map(Rc::from);
        self.heard = Some((creature.kind, thoughts, doing));
    }
}

impl DecisionHistory {
    pub fn new(id: u32, timeline: &Timeline) -> Self {
        Self { id, edition: timeline.revision(), reader: None, pages: Vec::new(), decisions: Vec::new() }
    }

    /// Reads toward the end of the history, for as long as there is time.
    pub fn read(&mut self, timeline: &Timeline, has_time: impl Fn() -> bool) {
        let Some(history) = timeline.history() else { return };
        let rewritten = timeline.rewritten_since(std::mem::replace(&mut self.edition, timeline.revision()));
        let stands = rewritten.filter(|&tick| tick <= self.read_to());
        let mut reader = match (self.reader.take(), stands) {
            (Some(reader), None) if reader.now() >= history.first() => reader,
            _ => history.world_at(stands.unwrap_or(0)),
        };
        self.pages.truncate(self.pages.partition_point(|page| page.from <= reader.now()));
        self.pages.drain(..self.pages.partition_point(|page| page.from <= history.first()).saturating_sub(1));
        self.decisions.retain(|decision| (history.first()..=reader.now()).contains(&decision.tick));
        while reader.now() < history.last() && has_time() {
            let cast = Rc::clone(&reader.content().personalities);
            let mut ear = ThoughtRecorder { id: self.id, cast: &cast.all, heard: None };
            history.step(&mut reader, &mut ear);
            reader.take_events().for_each(drop);
            let from = reader.now();
            // One that is gone has blank pages.
            let blank = || Some((Rc::clone(&self.pages.last()?.personality), Vec::new(), None));
            let heard = ear.heard.map(|(kind, thoughts, doing)| (Rc::clone(cast.get(kind)), thoughts, doing));
            if let Some((personality, thoughts, doing)) = heard.or_else(blank) {
                self.add(ThoughtSpan { from, personality, thoughts, doing });
            }
        }
        self.reader = Some(reader);
    }

    fn add(&mut self, page: ThoughtSpan) {
        let is_alike = |other: &&ThoughtSpan| Rc::ptr_eq(&other.personality, &page.personality);
        if self
            .pages
            .last()
            .filter(is_alike)
            .is_some_and(|last| last.thoughts == page.thoughts && last.doing == page.doing)
        {
            return;
        }
        let earlier = |role| {
            let (personality, account) = self.account(page.from - 1, role)?;
            Rc::ptr_eq(personality, &page.personality).then_some(account)
        };
        let found = decisions(page.from, &page.personality, &page.thoughts, earlier);
        self.decisions.extend(found);
        self.pages.push(page);
    }

    /// The last tick that has been read.
    pub fn read_to(&self) -> u64 {
        self.reader.as_ref().map_or(0, World::now)
    }

    /// Up to and including this tick, the latest first.
    pub fn decisions(&self, tick: u64) -> impl Iterator<Item = &Decision> {
        self.decisions[..self.decisions.partition_point(|decision| decision.tick <= tick)].iter().rev()
    }

    /// The name of the running leaf, from each of these ticks on.
    pub fn running_leaves(&self) -> impl Iterator<Item = (u64, Option<&Rc<str>>)> {
        self.pages.chunk_by(|a, b| a.doing == b.doing).map(|run| (run[0].from, run[0].doing.as_ref()))
    }

    /// Of the last tick, up to this one, on which a tree ran, and the version of the personality that ran it.
    pub(super) fn account(&self, tick: u64, role: TreeRole) -> Option<(&Rc<Personality>, TreeTrace<'_>)> {
        let mut pages = self.pages[..self.pages.partition_point(|page| page.from <= tick)].iter().rev();
        let page = pages.find(|page| of_role(&page.thoughts, role).next().is_some())?;
        Some((&page.personality, TreeTrace::new(&page.personality, role, &page.thoughts)))
    }
}
