//! The world's side of the small brain: it runs each one slowly, finds where a wish leads, and says how
//! that is going.

use std::rc::Rc;

use super::{Creature, Presence, World};
use crate::creature::{PlaceIndex, Scene, Wish, WishKind, WorldPoint};
use crate::geometry::to_ticks;
use crate::locomotion::{Journey, JourneyStatus};
use crate::nav::RoomGraphs;

/// A wish that leads nowhere fails at once, so that a selector can try this many in one thought.
const SECOND_THOUGHTS: usize = 3;
const ROAM_TRIES: usize = 4;

impl Creature {
    /// What its small brain wants.
    pub fn wish_name(&self) -> Option<&str> {
        self.mind.wish().map(|wish| wish.kind.name())
    }

    /// Tells the small brain how a journey ended, if it was the one that it wished for.
    pub(super) fn journey_ended(&mut self, journey: &Journey, progress: JourneyStatus) {
        if let Some(wish) = self
            .mind
            .wish_mut()
            .filter(|wish| journey_for(wish).is_some_and(|wished| wished.has_same_end(journey)))
        {
            // Prey that is out of reach is still found; the hunt is over either way.
            let is_hunting_here = wish.kind == WishKind::Hunt && journey.room == self.room;
            wish.progress = if is_hunting_here { JourneyStatus::Arrived } else { progress };
        }
    }
}

fn journey_for(wish: &Wish) -> Option<Journey> {
    let point = wish.destination.filter(|_| wish.progress == JourneyStatus::Underway)?;
    Some(Journey { pace: wish.pace, ..Journey::to(point.room, point.at) })
}

impl World {
    /// Gives the next few creatures their turn, so that each has one in every `world.ponder` seconds.
    pub(super) fn run_small_brains(&mut self) {
        let mut scene = self.bare_scene(self.player.room);
        self.rules.ledger.reset(self.content.tuning.script.budget);
        if self.tick == 1 {
            // Those on screen would be seen to wait.
            for index in 0..self.creatures.len() {
                if self.creatures[index].on_screen().is_some() {
                    self.take_turn(index, &mut scene);
                }
            }
        } else {
            let period = u64::from(to_ticks(self.content.tuning.world.ponder).max(1));
            let ticks_in = (self.tick - 1) % period + 1;
            while (self.next_thinker as u64 + 1) * period <= self.creatures.len() as u64 * ticks_in {
                self.take_turn(self.next_thinker, &mut scene);
                self.next_thinker += 1;
            }
            self.next_thinker *= usize::from(ticks_in < period);
        }
        self.spare.scene = Some(scene);
    }

    fn take_turn(&mut self, index: usize, scene: &mut Rc<Scene>) {
        let creature = &self.creatures[index];
        let thinks =
            self.content.personalities.get(creature.kind).has_small_brain() && creature.vitals.health > 0;
        match (thinks, creature.on_screen().is_some()) {
            (true, true) => self.muse(index, scene),
            (true, false) => self.muse_off_screen(index, scene),
            (false, false) if self.drown_if_stranded(index) => {}
            // Its way may have opened.
            (false, false) => self.carry_on(index),
            (false, true) => {}
        }
    }

    /// Off screen there is no full tree to work out how, so the wish itself becomes the journey. A journey
    /// that the full tree began is finished first.
    fn muse_off_screen(&mut self, index: usize, scene: &mut Rc<Scene>) {
        let wished = |creature: &Creature| journey_for(&creature.mind.wish()?);
        let (id, before) = (self.creatures[index].id, wished(&self.creatures[index]));
        if self.drown_if_stranded(index) {
            return;
        }
        let has_eaten = self.make_up_events(index);
        let Some(index) = (if has_eaten { self.index_of(id) } else { Some(index) }) else { return };
        if !self.creatures[index].mind.is_sleeping(scene.now, scene.rain_near) {
            self.muse(index, scene);
        }
        let (now, journey) = (wished(&self.creatures[index]), self.creatures[index].journey());
        let is_free =
            journey.is_none_or(|journey| before.is_some_and(|before| before.has_same_end(&journey)));
        if is_free && now != journey {
            self.interrupt_leg(index);
            if let Presence::OffScreen(offscreen) = &mut self.creatures[index].presence {
                offscreen.journey = now;
            }
        }
        self.carry_on(index);
    }

    pub(super) fn is_in_its_den(&self, creature: &Creature) -> bool {
        let mut dens = self.content.places.dens_of(creature.kind, creature.room, &self.content.personalities);
        creature.destination().is_none_or(|(room, _)| room == creature.room)
            && dens.any(|den| den.distance(self.map_position(creature)) <= PlaceIndex::DEN_RADIUS)
    }

    fn muse(&mut self, index: usize, scene: &mut Rc<Scene>) {
        let creature = &mut self.creatures[index];
        let here = creature.footing();
        let is_at = |point: WorldPoint| {
            point.room == here.room && point.at.distance(here.at) <= PlaceIndex::DEN_RADIUS
        };
        let has_strayed = |wish: Wish| {
            wish.kind == WishKind::Home
                && wish.progress == JourneyStatus::Arrived
                && !wish.destination.is_some_and(is_at)
        };
        if creature.mind.wish().is_some_and(has_strayed) {
            creature.mind.wish_mut().into_iter().for_each(|wish| wish.progress = JourneyStatus::Underway);
        }
        for _ in 0..SECOND_THOUGHTS {
            self.ponder(index, scene);
            let Some(Wish { kind: want, destination: None, progress: JourneyStatus::Underway, .. }) =
                self.creatures[index].mind.wish()
            else {
                return;
            };
            let destination = match want {
                WishKind::Roam { rooms } => self.somewhere_to_roam(index, here, rooms),
                _ => self.nearest_den(self.creatures[index].kind, here),
            };
            if let Some(wish) = self.creatures[index].mind.wish_mut() {
                (wish.destination, wish.progress) = (
                    destination,
                    if destination.is_some() { JourneyStatus::Underway } else { JourneyStatus::Unreachable },
                );
            }
            if destination.is_some() {
                return;
            }
        }
    }

    /// A place within so many exits of home, that it can get to and come back from.
    fn somewhere_to_roam(&mut self, index: usize, here: WorldPoint, exits: u32) -> Option<WorldPoint> {
        let (kind, home, content) =
            (self.creatures[index].kind, self.creatures[index].mind.home(), Rc::clone(&self.content));
        let mut rng = self.dice.draw(fastrand::Rng::fork);
        let mut charts = self.charts(kind);
        let mut zone_at = |point: WorldPoint| charts.stop_at(point).and_then(|stop| charts.zone_of(stop));
        let (here, home) = (zone_at(here)?, zone_at(home));
        // Cut off from home, it makes the best of where it is.
        let centre = home.filter(|&home| charts.are_joined(here, home)).unwrap_or(here);
        let territory = charts.territory(centre, exits);
        (0..ROAM_TRIES).find_map(|_| {
            let &(room, region) = rng.choice(&territory[..])?;
            let spot = *rng.choice(charts.graph(room).roam_spots(content.room(room), region))?;
            Some(WorldPoint { room, at: spot.feet() })
        })
    }
}
