//! Off screen nobody has senses, so the world makes up what they would have noticed, and how hunts end.

use std::rc::Rc;

use super::{Creature, World};
use crate::creature::{News, Subject, Want};
use crate::level::RoomId;
use crate::locomotion::Progress;
use crate::nav::Atlas;

/// However crowded a room is, a creature has a chance to notice only this many at a time.
const MOST_NOTICED: usize = 6;

impl World {
    pub(super) fn make_up_events(&mut self, id: u32) {
        let Some(creature) = self.creature(id) else { return };
        let (room, wish, chance) =
            (creature.room, creature.mind.wish(), self.content.tuning.world.notice_chance);
        if wish.is_some_and(|wish| wish.want == Want::Hunt && wish.progress == Progress::Arrived) {
            self.end_hunt(id, room);
        }
        self.notice_in(id, room, chance);
        let exits = self.content.room(room).exits.len();
        let exit = self.roll(|rng| rng.choice(0..exits));
        if let Some((next_room, _)) = exit.and_then(|exit| self.content.beyond(room, exit)) {
            self.notice_in(id, next_room, chance / 2.0);
        }
    }

    /// Prey is heard from the next room too. Threats and rivals are only met.
    fn notice_in(&mut self, id: u32, room: RoomId, chance: f32) {
        let (cast, now) = (Rc::clone(&self.content.cast), self.tick as u32);
        for other in self.some_residents(room).into_iter().flatten().filter(|&other| other != id) {
            if self.roll(fastrand::Rng::f32) >= chance {
                continue;
            }
            let Some((index, other)) =
                self.index_of(id).zip(self.creature(other)).filter(|(_, other)| self.is_abroad(other))
            else {
                continue;
            };
            let (news, theirs) = (self.news_of(other), &cast.get(other.kind).relations);
            let creature = &mut self.creatures[index];
            let (own, met) = (&cast.get(creature.kind).relations, creature.room == room);
            let shares_prey = own.prey.kinds.iter().any(|kind| theirs.prey.kinds.contains(kind));
            if own.prey.includes(news.kind) || (met && own.threats.includes(news.kind)) {
                creature.mind.learn(news, now);
            } else if met && shares_prey && !own.pack.includes(news.kind) {
                creature.mind.meet_rival(now);
            }
        }
    }

    /// The hunter has got to where its prey was. What is still in the room and within reach may be caught.
    fn end_hunt(&mut self, id: u32, room: RoomId) {
        let Some(hunter) = self.creature(id) else { return };
        let (kind, news, now) = (hunter.kind, self.news_of(hunter), self.tick as u32);
        let (graph, cast) = (self.charts(kind).graph(room), Rc::clone(&self.content.cast));
        let within_reach = |prey: &Creature| {
            let ends = graph.place_near(news.point.at).zip(graph.place_near(prey.feet()));
            ends.is_some_and(|(from, to)| graph.round_trip(from.cell, to.cell))
        };
        let mut residents =
            self.rooms[room.index()].residents.iter().filter_map(|&other| self.creature(other));
        let is_prey =
            |other: &&Creature| other.id != id && cast.get(kind).relations.prey.includes(Some(other.kind));
        let Some(prey) = residents
            .find(|other| is_prey(other) && self.is_abroad(other) && within_reach(other))
            .map(|prey| prey.id)
        else {
            return;
        };
        if self.roll(fastrand::Rng::f32) < self.content.tuning.world.catch_chance {
            self.note_meal(id, prey);
            self.drop_ember(prey);
            self.remove_creature(prey);
        } else if let Some(index) = self.index_of(prey) {
            self.creatures[index].mind.learn(news, now);
        }
    }

    /// A run of a room's residents, from a random one on.
    fn some_residents(&mut self, room: RoomId) -> [Option<u32>; MOST_NOTICED] {
        let first = self.roll(|rng| rng.u32(..)) % (self.last_id + 1);
        let residents = &self.rooms[room.index()].residents;
        let mut run = residents.range(first..).chain(residents.range(..first)).copied();
        std::array::from_fn(|_| run.next())
    }

    /// Alive, and not hidden in its den.
    fn is_abroad(&self, creature: &Creature) -> bool {
        creature.vitals.health > 0
            && !(creature.wish_name() == Some(Want::Home.name()) && self.is_in_its_den(creature))
    }

    fn news_of(&self, creature: &Creature) -> News {
        let height = self.content.cast.get(creature.kind).gait.height;
        News {
            who: Subject::Creature(creature.id),
            kind: Some(creature.kind),
            point: creature.footing(),
            height,
        }
    }
}
