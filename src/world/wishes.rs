//! The world's side of the small brain: it runs each one slowly, finds where a wish leads, and says how
//! that is going.

use std::rc::Rc;

use super::{Creature, Presence, World};
use crate::creature::{Point, Want, Wish};
use crate::geometry::{Cell, to_ticks};
use crate::level::RoomId;
use crate::locomotion::{Journey, Progress};
use crate::nav::{Atlas, Explored, Hold, Onward, explore, find_passages};

/// A wish that leads nowhere fails at once, so that a selector can try this many in one thought.
const SECOND_THOUGHTS: usize = 3;
const ROAM_TRIES: usize = 4;
/// A creature this close to its den is in it.
const DEN_REACH: f32 = 2.0;

impl Creature {
    /// What its small brain wants.
    pub fn wish_name(&self) -> Option<&str> {
        self.mind.wish().map(|wish| wish.want.name())
    }

    /// Tells the small brain how a journey ended, if it was the one that it wished for.
    pub(super) fn journey_ended(&mut self, journey: &Journey, progress: Progress) {
        if let Some(wish) = self
            .mind
            .wish_mut()
            .filter(|wish| journey_for(wish).is_some_and(|wished| wished.ends_like(journey)))
        {
            // Prey that is out of reach is still found; the hunt is over either way.
            let is_hunting_here = wish.want == Want::Hunt && journey.room == self.room;
            wish.progress = if is_hunting_here { Progress::Arrived } else { progress };
        }
    }
}

fn journey_for(wish: &Wish) -> Option<Journey> {
    let point = wish.destination.filter(|_| wish.progress == Progress::Underway)?;
    Some(Journey { pace: wish.pace, ..Journey::to(point.room, point.at) })
}

impl World {
    fn thought_period(&self) -> u64 {
        u64::from(to_ticks(self.content.tuning.world.ponder).max(1))
    }

    /// The first tick after this one on which a creature's small brain thinks. Ids spread the work out.
    pub(super) fn next_thought(&self, creature: &Creature) -> u64 {
        let period = self.thought_period();
        self.tick + period - (self.tick + u64::from(creature.id)) % period
    }

    pub(super) fn is_time_to_muse(&self, creature: &Creature) -> bool {
        let period = self.thought_period();
        (self.tick == 1 || (self.tick + u64::from(creature.id)).is_multiple_of(period))
            && self.content.cast.get(creature.kind).has_small_brain()
            && creature.vitals.health > 0
    }

    pub(super) fn muse_on_stage(&mut self, stage: usize) {
        for position in 0..self.stages[stage].ids.len() {
            let due = self
                .index_of(self.stages[stage].ids[position])
                .filter(|&index| self.is_time_to_muse(&self.creatures[index]));
            due.into_iter().for_each(|index| self.muse(index));
        }
    }

    /// Off screen there is no full tree to work out how, so the wish itself becomes the journey. A journey
    /// that the full tree began is finished first.
    pub(super) fn muse_off_screen(&mut self, id: u32) {
        let wished = |world: &Self| journey_for(&world.creature(id)?.mind.wish()?);
        if self.drown_if_stranded(id) {
            return;
        }
        let before = wished(self);
        self.make_up_events(id);
        let Some((index, offscreen)) =
            self.index_of(id).and_then(|index| Some((index, self.offscreen(index)?)))
        else {
            return;
        };
        self.muse(index);
        let now = wished(self);
        let is_free =
            offscreen.journey.is_none_or(|journey| before.is_some_and(|before| before.ends_like(&journey)));
        if is_free && now != offscreen.journey {
            self.interrupt_legs(vec![id]);
            if let Presence::Abstract(offscreen) = &mut self.creatures[index].presence {
                offscreen.journey = now;
            }
        }
    }

    pub(super) fn is_in_its_den(&self, creature: &Creature) -> bool {
        let mut dens = self.content.landmarks.dens_of(creature.kind, creature.room, &self.content.cast);
        creature.destination().is_none_or(|(room, _)| room == creature.room)
            && dens.any(|den| den.distance(self.whereabouts(creature)) <= DEN_REACH)
    }

    fn muse(&mut self, index: usize) {
        let creature = &mut self.creatures[index];
        let here = creature.footing();
        let is_at = |point: Point| point.room == here.room && point.at.distance(here.at) <= DEN_REACH;
        if let Some(wish) = creature.mind.wish_mut()
            && wish.want == Want::Home
            && wish.progress == Progress::Arrived
            && !wish.destination.is_some_and(is_at)
        {
            wish.progress = Progress::Underway;
        }
        for _ in 0..SECOND_THOUGHTS {
            self.ponder(index);
            let Some(Wish { want, destination: None, progress: Progress::Underway, .. }) =
                self.creatures[index].mind.wish()
            else {
                return;
            };
            let destination = match want {
                Want::Roam { rooms } => self.somewhere_to_roam(index, here, rooms),
                _ => self.nearest_den(self.creatures[index].kind, here),
            };
            if let Some(wish) = self.creatures[index].mind.wish_mut() {
                (wish.destination, wish.progress) = (
                    destination,
                    if destination.is_some() { Progress::Underway } else { Progress::Thwarted },
                );
            }
            if destination.is_some() {
                return;
            }
        }
    }

    /// A place within so many exits of home, that it can get to and come back from.
    fn somewhere_to_roam(&mut self, index: usize, here: Point, exits: u32) -> Option<Point> {
        let (kind, home, content) =
            (self.creatures[index].kind, self.creatures[index].mind.home(), Rc::clone(&self.content));
        let mut rng = self.roll(fastrand::Rng::fork);
        let mut charts = self.charts(kind);
        let mut stop_at =
            |point: Point| Some((point.room, charts.graph(point.room).place_near(point.at)?.cell));
        let (here, home) = (stop_at(here)?, stop_at(home));
        let joined = |charts: &mut dyn Atlas, a, b| {
            find_passages(charts, a, b).and_then(|_| find_passages(charts, b, a)).is_some()
        };
        // Cut off from home, it makes the best of where it is.
        let centre = home.filter(|&home| joined(&mut charts, here, home)).unwrap_or(here);
        let mut stops: Vec<(RoomId, Cell)> = Vec::new();
        explore(&mut charts, centre, |Explored { room, cell, exits_taken, .. }| {
            if stops.iter().all(|&(known, _)| known != room) {
                stops.push((room, cell));
            }
            if exits_taken < exits { Onward::Yes } else { Onward::NotFromHere }
        });
        (0..ROAM_TRIES).find_map(|_| {
            let (room, door) = stops
                .swap_remove(Some(stops.len()).filter(|&count| count > 0).map(|count| rng.usize(..count))?);
            let graph = charts.graph(room);
            let restful = graph
                .places()
                .filter(|place| place.hold != Hold::Grip && content.room(room).exit_at(place.cell).is_none());
            let place =
                rng.choice(restful.filter(|place| graph.round_trip(door, place.cell)).collect::<Vec<_>>())?;
            joined(&mut charts, here, (room, place.cell)).then_some(Point { room, at: place.cell.feet() })
        })
    }
}
