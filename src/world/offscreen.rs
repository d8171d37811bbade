//! Off screen, a creature is a place, a destination and a timer. It crosses a room in the time that the
//! route would take, and is found part of the way along that route if the player walks in.

use std::cmp::Reverse;
use std::rc::Rc;

use serde::Serialize;

use super::{CreatureBody, Event, Presence, World};
use crate::geometry::{Aabb, Cell, Facing, Vec2};
use crate::level::{Room, RoomId};
use crate::locomotion::{Journey, JourneyStatus, RouteGoal};
use crate::nav::{BodySupport, FlowField, NavGraph, NavLink, RoomGraphs, TravelTime};
use crate::physics::fits;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct OffScreenState {
    /// Where it rests, or where its present leg began.
    pub feet: Vec2,
    pub facing: Facing,
    pub journey: Option<Journey>,
    pub leg: Option<JourneyLeg>,
}

/// The part of a journey that lies in one room.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JourneyLeg {
    pub from: Cell,
    pub to: Cell,
    pub exit: Option<usize>,
    pub began: u64,
    pub ends: u64,
}

impl JourneyLeg {
    /// The table that has this leg. Few legs end anywhere else, and those take a search.
    fn course<'a>(&self, graph: &'a NavGraph, room: &Room) -> Option<&'a FlowField> {
        self.exit
            .map_or_else(|| graph.field_to_spot(room, self.to), |exit| Some(graph.field_to_exit(room, exit)))
    }
}

type Links<'a, 'graph> = &'a mut dyn Iterator<Item = &'graph NavLink>;

impl OffScreenState {
    pub(super) fn resting(feet: Vec2, facing: Facing) -> Self {
        Self { feet, facing, journey: None, leg: None }
    }
}

impl World {
    /// Moves on the creatures whose legs have ended.
    pub(super) fn end_legs(&mut self) {
        while let Some(&Reverse((due, id))) = self.timers.peek().filter(|Reverse((due, _))| *due <= self.tick)
        {
            self.timers.pop();
            // A timer is not removed when plans change; it is ignored when it comes up.
            if let Some(index) = self.index_of(id)
                && let Some(offscreen @ OffScreenState { leg: Some(leg), .. }) = self.offscreen(index)
                && leg.ends == due
            {
                self.finish_leg(index, offscreen, leg);
                self.settle_in(index);
            }
        }
    }

    /// For a creature without a body: gives it one if its room is realized, else sets it on its way.
    pub(super) fn settle_in(&mut self, index: usize) {
        let Some(offscreen) = self.offscreen(index) else { return };
        if self.on_screen_room(self.creatures[index].room).is_some() {
            self.embody(index, offscreen);
        } else {
            self.carry_on(index);
        }
    }

    /// Takes away a creature's body. It is filed under the place that it was at or was about to land on.
    pub(super) fn disembody(&mut self, index: usize) {
        let creature = &mut self.creatures[index];
        let Some(CreatureBody { body, locomotion: legs, graph }) = creature.on_screen() else { return };
        let standing = legs.report().has_footing && legs.links().next().is_none();
        let place = legs
            .origin()
            .filter(|place| place.support != BodySupport::MidairExit)
            .or_else(|| graph.place_near(body.feet));
        let feet = place.filter(|_| !standing).map_or(body.feet, |place| place.feet);
        creature.presence = Presence::OffScreen(OffScreenState {
            journey: legs.journey(),
            ..OffScreenState::resting(feet, legs.facing)
        });
    }

    /// Puts a creature without a body on the far side of an exit.
    pub(super) fn arrive(&mut self, index: usize, room: RoomId, door: Cell) {
        let creature = &mut self.creatures[index];
        let [from, to] = [creature.room, room].map(|room| Rc::clone(&self.content.room(room).name));
        self.events.push(Event::Crossed { id: Some(creature.id), from, to });
        self.rooms[creature.room.index()].residents.remove(creature);
        self.rooms[room.index()].residents.add(creature);
        creature.room = room;
        if let Presence::OffScreen(offscreen) = &mut creature.presence {
            (offscreen.feet, offscreen.leg) = (door.feet(), None);
        }
    }

    /// Stops those of the creatures that are off screen, each as far along as it has got. Returns them, to be
    /// set on their way again afterwards.
    pub(super) fn interrupt_legs(&mut self, mut ids: Vec<u32>) -> Vec<u32> {
        ids.retain(|&id| self.index_of(id).is_some_and(|index| self.interrupt_leg(index)));
        ids
    }

    /// Returns whether it is off screen.
    pub(super) fn interrupt_leg(&mut self, index: usize) -> bool {
        let Some(offscreen) = self.offscreen(index) else { return false };
        let next = self.rest_of_leg(index, offscreen, |links| links.next().map(|link| link.from.feet));
        let feet = next.flatten().unwrap_or(offscreen.feet);
        self.creatures[index].presence = Presence::OffScreen(OffScreenState { feet, leg: None, ..offscreen });
        true
    }

    /// One that has been off screen is found standing, not dropping in from its glyph or from an exit.
    pub(super) fn come_to_rest(&mut self, index: usize) {
        let (kind, room) = (self.creatures[index].kind, self.creatures[index].room);
        let graph = self.charts(kind).graph(room);
        if let Presence::OffScreen(OffScreenState { feet, .. }) = &mut self.creatures[index].presence {
            *feet = graph
                .place_near(*feet)
                .filter(|place| place.feet.y != feet.y)
                .map_or(*feet, |place| place.feet);
        }
    }

    pub(super) fn resume_legs(&mut self, ids: impl IntoIterator<Item = u32>) {
        for id in ids {
            if let Some(index) = self.index_of(id) {
                self.settle_in(index);
            }
        }
    }

    pub(super) fn offscreen(&self, index: usize) -> Option<OffScreenState> {
        if let Presence::OffScreen(offscreen) = self.creatures[index].presence {
            Some(offscreen)
        } else {
            None
        }
    }

    /// Begins the next leg of its journey, if it is on none.
    pub(super) fn carry_on(&mut self, index: usize) {
        if let Presence::OffScreen(mut offscreen @ OffScreenState { leg: None, journey: Some(journey), .. }) =
            self.creatures[index].presence
        {
            offscreen.leg = self.plan_leg(index, &mut offscreen, &journey);
            let creature = &mut self.creatures[index];
            self.timers.extend(offscreen.leg.map(|leg| Reverse((leg.ends, creature.id))));
            creature.presence = Presence::OffScreen(offscreen);
        }
    }

    /// The next leg. With none the journey is over, unless the way is shut and there is no small brain to
    /// think of anything better than waiting.
    fn plan_leg(
        &mut self,
        index: usize,
        offscreen: &mut OffScreenState,
        journey: &Journey,
    ) -> Option<JourneyLeg> {
        let (kind, room, began) = (self.creatures[index].kind, self.creatures[index].room, self.tick);
        let taste = self.content.personalities.get(kind).routes;
        let mut charts = self.charts(kind);
        let graph = charts.graph(room);
        let from = graph.place_near(offscreen.feet)?.cell;
        let aim = RouteGoal::choose(&mut charts, room, from, journey, &taste);
        if aim.exit.is_none() && aim.place == from {
            let waits = !aim.arrives && !self.content.personalities.get(kind).has_small_brain();
            offscreen.journey = offscreen.journey.filter(|_| waits);
            self.creatures[index].journey_ended(
                journey,
                if aim.arrives { JourneyStatus::Arrived } else { JourneyStatus::Unreachable },
            );
            return None;
        }
        let leg = JourneyLeg { from, to: aim.place, exit: aim.exit, began, ends: began };
        let tabled = leg.course(&graph, self.content.room(room)).and_then(|course| course.end(&graph, from));
        let span: TravelTime =
            tabled.map_or_else(|| self.along(index, leg, |links| links.sum()), |(_, span)| span);
        Some(JourneyLeg { ends: began + (span.ticks_at(journey.pace).ceil() as u64).max(1), ..leg })
    }

    fn finish_leg(&mut self, index: usize, offscreen: OffScreenState, leg: JourneyLeg) {
        let room = self.creatures[index].room;
        let place = self.charts(self.creatures[index].kind).graph(room).place_at(leg.to);
        self.creatures[index].presence = Presence::OffScreen(OffScreenState {
            feet: place.map_or(offscreen.feet, |place| place.feet),
            facing: offscreen.facing.toward((leg.to.col - leg.from.col) as f32),
            leg: None,
            ..offscreen
        });
        if let Some((room, door)) = leg.exit.and_then(|exit| self.passage(index, exit)) {
            self.arrive(index, room, door);
        }
    }

    /// Reads the links of a leg.
    fn along<T>(&mut self, index: usize, leg: JourneyLeg, read: impl FnOnce(Links) -> T) -> T {
        let (kind, room) = (self.creatures[index].kind, self.creatures[index].room);
        let (graph, taste) = (self.charts(kind).graph(room), &self.content.personalities.get(kind).routes);
        match leg.course(&graph, self.content.room(room)) {
            Some(course) => read(&mut course.links(&graph, leg.from)),
            None => read(&mut self.spare.search.route(&graph, leg.from, leg.to, taste).into_iter().flatten()),
        }
    }

    /// Reads the links that a traveller has not finished, going by its timer. That is at least the last.
    fn rest_of_leg<T>(
        &mut self,
        index: usize,
        offscreen: OffScreenState,
        read: impl FnOnce(Links) -> T,
    ) -> Option<T> {
        let (leg, journey) = offscreen.leg.zip(offscreen.journey)?;
        let mut elapsed = (self.tick - leg.began) as f32;
        let is_passed = |link: &&NavLink| {
            elapsed -= link.ticks_at(journey.pace);
            elapsed >= 0.0 && link.to.cell != leg.to
        };
        Some(self.along(index, leg, |links| read(&mut links.skip_while(is_passed))))
    }

    fn embody(&mut self, index: usize, offscreen: OffScreenState) {
        let route: Vec<NavLink> =
            self.rest_of_leg(index, offscreen, |links| links.copied().collect()).unwrap_or_default();
        let (id, room) = (self.creatures[index].id, self.creatures[index].room);
        let graph = self.charts(self.creatures[index].kind).graph(room);
        let held = graph
            .place_covering(offscreen.feet)
            .filter(|place| place.support != BodySupport::Floor && place.feet == offscreen.feet);
        // A body too big for the doorway comes out on the place that routes between rooms count on.
        let is_cramped = !fits(graph.terrain(), Aabb::standing(offscreen.feet, graph.agent.gait.size(false)));
        let held = held.or_else(|| graph.place_near(offscreen.feet).filter(|_| is_cramped));
        let mut figure = CreatureBody::loose(graph, offscreen.feet, offscreen.facing);
        if let Some(place) = route.first().map(|link| link.from).or(held) {
            figure.locomotion.place_at(&mut figure.body, &figure.graph, place, route);
        }
        if let Some(journey) = offscreen.journey {
            figure.locomotion.resume(journey);
        }
        self.creatures[index].presence = Presence::OnScreen(figure);
        for stage in self.stages.iter_mut().filter(|stage| stage.room == room) {
            stage.ids.insert(stage.ids.partition_point(|&other| other < id), id);
        }
    }
}
