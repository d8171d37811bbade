//! Off screen nobody has senses, so the world makes up what they would have noticed, and how hunts end.

use std::rc::Rc;

use super::{Creature, World};
use crate::creature::{KnownPosition, Subject, WishKind};
use crate::level::RoomId;
use crate::locomotion::JourneyStatus;
use crate::nav::RoomGraphs;

/// However crowded a room is, a creature has a chance to notice only this many at a time.
const MOST_NOTICED: usize = 6;

impl World {
    /// Returns whether the creature has eaten another, which may have moved it among the rest.
    pub(super) fn make_up_events(&mut self, index: usize) -> bool {
        let creature = &self.creatures[index];
        let (room, wish, chance) =
            (creature.room, creature.mind.wish(), self.content.tuning.world.notice_chance);
        let relations = &self.content.personalities.get(creature.kind).relations;
        if relations.prey.kinds.is_empty() && relations.threats.kinds.is_empty() {
            return false;
        }
        self.notice_in(index, room, chance);
        let exits = self.content.room(room).exits.len();
        let exit = self.dice.draw(|rng| rng.choice(0..exits));
        if let Some((next_room, _)) = exit.and_then(|exit| self.content.exit_target(room, exit)) {
            self.notice_in(index, next_room, chance / 2.0);
        }
        wish.is_some_and(|wish| wish.kind == WishKind::Hunt && wish.progress == JourneyStatus::Arrived)
            && self.end_hunt(index)
    }

    /// Prey is heard from the next room too. Threats and rivals are only met.
    fn notice_in(&mut self, index: usize, room: RoomId, chance: f32) {
        let (cast, now) = (Rc::clone(&self.content.personalities), self.tick as u32);
        let Creature { id, kind, room: own_room, .. } = self.creatures[index];
        let (own, met, count) =
            (&cast.get(kind).relations, own_room == room, self.rooms[room.index()].residents.len());
        let first = self.dice.draw(|rng| rng.usize(..=count));
        for turn in first..first + count.min(MOST_NOTICED) {
            if self.dice.draw(fastrand::Rng::f32) >= chance {
                continue;
            }
            let (other, kind) = self.rooms[room.index()].residents[turn % count];
            let is_sought = own.prey.includes(Some(kind)) || (met && own.threats.includes(Some(kind)));
            let shares_prey =
                || own.prey.kinds.iter().any(|prey| cast.get(kind).relations.prey.kinds.contains(prey));
            if other == id || !(is_sought || (met && !own.pack.includes(Some(kind)) && shares_prey())) {
                continue;
            }
            let Some(news) =
                self.creature(other).filter(|other| self.is_abroad(other)).map(|other| self.news_of(other))
            else {
                continue;
            };
            let mind = &mut self.creatures[index].mind;
            if is_sought { mind.learn(news, now) } else { mind.meet_rival(now) }
        }
    }

    /// The hunter has got to where its prey was. What is still in the room and within reach may be caught.
    fn end_hunt(&mut self, index: usize) -> bool {
        let hunter @ &Creature { id, kind, room, .. } = &self.creatures[index];
        let (news, now) = (self.news_of(hunter), self.tick as u32);
        let (graph, relations) =
            (self.charts(kind).graph(room), &self.content.personalities.get(kind).relations);
        let within_reach = |prey: &Creature| {
            let ends = graph.place_near(news.point.at).zip(graph.place_near(prey.feet()));
            ends.is_some_and(|(from, to)| graph.same_region(from.cell, to.cell))
        };
        let residents = self.rooms[room.index()].residents.iter();
        let mut prey = residents
            .filter(|&&(other, kind)| other != id && relations.prey.includes(Some(kind)))
            .filter_map(|&(other, _)| self.creature(other));
        let Some(prey) = prey.find(|prey| self.is_abroad(prey) && within_reach(prey)).map(|prey| prey.id)
        else {
            return false;
        };
        let is_caught = self.dice.draw(fastrand::Rng::f32) < self.content.tuning.world.catch_chance;
        if is_caught {
            self.note_meal(id, prey);
            self.drop_ember(prey);
            self.remove_creature(prey);
        } else if let Some(index) = self.index_of(prey) {
            self.creatures[index].mind.learn(news, now);
        }
        is_caught
    }

    /// Alive, and not hidden in its den.
    fn is_abroad(&self, creature: &Creature) -> bool {
        creature.vitals.health > 0
            && !(creature.wish_name() == Some(WishKind::Home.name()) && self.is_in_its_den(creature))
    }

    fn news_of(&self, creature: &Creature) -> KnownPosition {
        let height = self.content.personalities.get(creature.kind).gait.height;
        KnownPosition {
            who: Subject::Creature(creature.id),
            kind: Some(creature.kind),
            point: creature.footing(),
            height,
        }
    }
}
