//! Off screen, a creature is a place, a destination and a timer. It crosses a room in the time that the
//! route would take, and is found part of the way along that route if the player walks in.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Creature, CreatureBody, Creatures, ScreenPresence, ties};
use crate::content::Content;
use crate::creature::{CreatureId, Subject, WorldPoint};
use crate::geometry::{Aabb, Cell, Facing, Vec2};

use crate::locomotion::{Journey, JourneyStatus, RouteGoal};
use crate::nav::{FlowField, LinkTravelTime, NavGraph, NavLink, NavPlaceKind, RoomGraphs};
use crate::physics::fits;
use crate::world::Event;
use crate::world::context::TickContext;
use crate::world::rooms::Rooms;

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
    /// The flow field that has this leg. Few legs end anywhere else, and those take a search.
    fn flow_field<'a>(&self, graph: &'a NavGraph) -> Option<&'a FlowField> {
        match self.exit {
            Some(exit) => Some(graph.field_to_exit(exit)),
            None => graph.field_to_spot(self.to),
        }
    }
}

type NavLinkIter<'a, 'graph> = &'a mut dyn Iterator<Item = &'graph NavLink>;

/// Moves on the creatures whose legs have ended.
pub fn finish_legs(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    while let Some(&Reverse((due, id))) = creatures.leg_timers.peek()
        && due <= ctx.now
    {
        creatures.leg_timers.pop();
        let Some(index) = creatures.index_of(id) else { continue };
        let Creature { kind, room, presence, .. } = &mut creatures[index];
        // A timer is not removed when plans change; it is ignored when it comes up.
        let ScreenPresence::OffScreen(state) = presence else { continue };
        let Some(leg) = state.leg.take_if(|leg| leg.ends == due) else { continue };
        if let Some(place) = rooms.graphs(&ctx.content, *kind).graph(*room).place_at(leg.to) {
            state.feet = place.feet;
        }
        state.facing = state.facing.toward((leg.to.col - leg.from.col) as f32);
        if let Some(to) = leg.exit.and_then(|exit| creatures[index].arrival(&ctx.content, exit)) {
            enter_room(ctx, creatures, index, to);
        }
        resume(ctx, rooms, creatures, index);
    }
}

/// Puts a creature in another room. A body, if it has one, is left for the caller to move.
pub fn enter_room(ctx: &mut TickContext, creatures: &mut Creatures, index: usize, to: WorldPoint) {
    let Creature { id, kind, room, .. } = creatures[index];
    ctx.events.push(Event::Crossed {
        id: Subject::Creature(id),
        from: ctx.room_name(room),
        to: ctx.room_name(to.room),
    });
    creatures.refile(index, to.room, kind);
    if let ScreenPresence::OffScreen(state) = &mut creatures[index].presence {
        (state.feet, state.leg) = (to.at, None);
    }
}

/// For a creature without a body: gives it one if its room is on screen, or else begins the next leg of its
/// journey if it is on none.
pub fn resume(ctx: &TickContext, rooms: &mut Rooms, creatures: &mut Creatures, index: usize) {
    let ScreenPresence::OffScreen(mut state) = creatures[index].presence else { return };
    let is_leashed = ties::leash_of(&ctx.content, creatures, &creatures[index]).is_some();
    let creature = &mut creatures[index];
    if rooms.on_screen(creature.room).is_some() {
        creature.presence = ScreenPresence::OnScreen(Box::new(make_body(ctx, rooms, creature, state)));
    } else if state.leg.is_none() && state.journey.is_some() && !is_leashed {
        state.leg = plan_leg(ctx, rooms, creature, &mut state);
        creature.presence = ScreenPresence::OffScreen(state);
        if let Some(leg) = state.leg {
            let id = creature.id;
            creatures.leg_timers.push(Reverse((leg.ends, id)));
        }
    }
}

pub fn resume_all(ctx: &TickContext, rooms: &mut Rooms, creatures: &mut Creatures, ids: Vec<CreatureId>) {
    for id in ids {
        if let Some(index) = creatures.index_of(id) {
            resume(ctx, rooms, creatures, index);
        }
    }
}

/// Stops a creature that is off screen as far along as it has got, until it is resumed.
pub fn interrupt(ctx: &TickContext, rooms: &mut Rooms, creature: &mut Creature) {
    if let ScreenPresence::OffScreen(state) = creature.presence {
        let next =
            read_rest_of_leg(ctx, rooms, creature, state, |links| links.next().map(|link| link.from.feet));
        let feet = next.flatten().unwrap_or(state.feet);
        creature.presence = ScreenPresence::OffScreen(OffScreenState { feet, leg: None, ..state });
    }
}

/// With no next leg the journey is over, unless the way may yet open and there is no small brain to think
/// of anything better than waiting.
fn plan_leg(
    ctx: &TickContext,
    rooms: &mut Rooms,
    creature: &mut Creature,
    state: &mut OffScreenState,
) -> Option<JourneyLeg> {
    let (journey, room, personality) = (state.journey?, creature.room, ctx.personality(creature.kind));
    let mut graphs = rooms.graphs(&ctx.content, creature.kind);
    let graph = graphs.graph(room);
    let from = graph.place_near(state.feet)?.cell;
    let goal = RouteGoal::choose(&mut graphs, room, from, &journey, &personality.routes);
    // A body that barely fits at a place has its feet in the next cell, which is another place.
    let is_there =
        goal.place == from || graph.place_at(goal.place).is_some_and(|place| place.feet == state.feet);
    if goal.exit.is_none() && is_there {
        let end = WorldPoint { room: journey.room, at: journey.point };
        if goal.arrives || personality.has_small_brain() || !graphs.way_may_open((room, from), end) {
            state.journey = None;
        }
        let status = if goal.arrives { JourneyStatus::Arrived } else { JourneyStatus::Unreachable };
        creature.mind.end_journey(&journey, status, room);
        return None;
    }
    let leg = JourneyLeg { from, to: goal.place, exit: goal.exit, began: ctx.now, ends: ctx.now };
    let time: LinkTravelTime = match leg.flow_field(&graph).and_then(|field| field.end(&graph, from)) {
        Some((_, time)) => time,
        None => read_leg(&ctx.content, rooms, creature, leg, |links| links.sum()),
    };
    Some(JourneyLeg { ends: ctx.now + (time.ticks_at(journey.pace).ceil() as u64).max(1), ..leg })
}

fn read_leg<T>(
    content: &Content,
    rooms: &mut Rooms,
    &Creature { kind, room, .. }: &Creature,
    leg: JourneyLeg,
    read: impl FnOnce(NavLinkIter) -> T,
) -> T {
    let (graph, routes) = (rooms.graphs(content, kind).graph(room), &content.personalities.get(kind).routes);
    match leg.flow_field(&graph) {
        Some(field) => read(&mut field.links(&graph, leg.from)),
        None => read(&mut rooms.search.route(&graph, leg.from, leg.to, routes).into_iter().flatten()),
    }
}

/// Reads the links that a traveller has not finished, going by its timer. That is at least the last.
fn read_rest_of_leg<T>(
    ctx: &TickContext,
    rooms: &mut Rooms,
    creature: &Creature,
    state: OffScreenState,
    read: impl FnOnce(NavLinkIter) -> T,
) -> Option<T> {
    let (leg, journey) = state.leg.zip(state.journey)?;
    Some(read_leg(&ctx.content, rooms, creature, leg, |links| {
        let (mut links, mut elapsed) = (links.peekable(), (ctx.now - leg.began) as f32);
        while let Some(link) =
            links.next_if(|link| elapsed >= link.ticks_at(journey.pace) && link.to.cell != leg.to)
        {
            elapsed -= link.ticks_at(journey.pace);
        }
        read(&mut links)
    }))
}

fn make_body(
    ctx: &TickContext,
    rooms: &mut Rooms,
    creature: &Creature,
    state: OffScreenState,
) -> CreatureBody {
    let route: Vec<NavLink> =
        read_rest_of_leg(ctx, rooms, creature, state, |links| links.copied().collect()).unwrap_or_default();
    let (graph, feet) = (rooms.graphs(&ctx.content, creature.kind).graph(creature.room), state.feet);
    let hanging =
        graph.place_covering(feet).filter(|place| place.support != NavPlaceKind::Floor && place.feet == feet);
    let mut place = route.first().map(|link| link.from).or(hanging);
    if place.is_none()
        && !graph.agent.gait.phases
        && !fits(graph.terrain(), Aabb::standing(feet, graph.agent.gait.size(false)))
    {
        // A body too big for the doorway comes out on the place that routes between rooms count on.
        place = graph.place_near(feet);
    }
    let mut own = CreatureBody::new(graph, feet, state.facing);
    if let Some(place) = place {
        own.locomotion.place_at(&mut own.body, &own.graph, place, route);
    }
    own.previous_feet = own.body.feet;
    if let Some(journey) = state.journey {
        own.locomotion.resume(journey);
    }
    own
}
