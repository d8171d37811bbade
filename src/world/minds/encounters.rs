//! Off screen nobody has senses, so the world makes up what they would have noticed, and how hunts end.

use std::rc::Rc;

use crate::creature::{CreatureLookup, KnownPosition, Subject, WishKind};
use crate::level::RoomId;
use crate::locomotion::JourneyStatus;
use crate::nav::RoomGraphs;
use crate::rng::index_below;
use crate::world::Creature;
use crate::world::context::TickContext;
use crate::world::creatures::{Creatures, lifecycle};
use crate::world::rooms::Rooms;

/// However crowded a room is, a creature has a chance to notice only this many at a time.
const MAX_NOTICED: usize = 6;

/// Returns whether the creature has eaten another, which may have changed its index.
pub fn simulate(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, index: usize) -> bool {
    let (room, wish) = (creatures[index].room, creatures[index].mind.wish());
    let relations = &ctx.personality(creatures[index].kind).relations;
    if relations.prey.kinds.is_empty() && relations.threats.kinds.is_empty() {
        return false;
    }
    let (chance, exits) = (ctx.content.tuning.world.notice_chance, ctx.content.room(room).exits.len());
    notice_in(ctx, creatures, index, room, chance);
    let exit = (exits > 0).then(|| ctx.rng.draw(|rng| index_below(rng, exits)));
    if let Some((next_room, _)) = exit.and_then(|exit| ctx.content.exit_target(room, exit)) {
        notice_in(ctx, creatures, index, next_room, chance / 2.0);
    }
    if wish.is_some_and(|wish| wish.kind == WishKind::Hunt && wish.progress == JourneyStatus::Arrived) {
        return end_hunt(ctx, rooms, creatures, index);
    }
    false
}

/// Prey is heard from the next room too. Threats and rivals are only met.
fn notice_in(ctx: &mut TickContext, creatures: &mut Creatures, index: usize, room: RoomId, chance: f32) {
    let (personalities, now) = (Rc::clone(&ctx.content.personalities), ctx.now as u32);
    let Creature { id, kind, room: own_room, .. } = creatures[index];
    let (own, met, count) =
        (&personalities.get(kind).relations, own_room == room, creatures.residents(room).len());
    let first = ctx.rng.draw(|rng| index_below(rng, count + 1));
    for turn in first..first + count.min(MAX_NOTICED) {
        if ctx.rng.draw(fastrand::Rng::f32) >= chance {
            continue;
        }
        let (other, kind) = creatures.residents(room)[turn % count];
        let is_sought = own.prey.includes(Some(kind)) || (met && own.threats.includes(Some(kind)));
        let their_prey = &personalities.get(kind).relations.prey.kinds;
        let is_rival =
            || !own.pack.includes(Some(kind)) && own.prey.kinds.iter().any(|prey| their_prey.contains(prey));
        if other != id
            && (is_sought || (met && is_rival()))
            && let Some(other) = creatures.by_id(other).filter(|other| can_be_met(ctx, other))
        {
            let (position, mind) = (position_of(ctx, other), &mut creatures[index].mind);
            if is_sought { mind.learn(position, now) } else { mind.meet_rival(now) }
        }
    }
}

/// The hunter has got to where its prey was. What is still in the room and within reach may be caught.
fn end_hunt(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, index: usize) -> bool {
    let hunter @ &Creature { id, kind, room, .. } = &creatures[index];
    let (position, graph) = (position_of(ctx, hunter), rooms.graphs(&ctx.content, kind).graph(room));
    let within_reach = |prey: &Creature| {
        let ends = graph.place_near(position.point.at).zip(graph.place_near(prey.feet()));
        ends.is_some_and(|(from, to)| graph.same_region(from.cell, to.cell))
    };
    let hunted = &ctx.personality(kind).relations.prey;
    let others =
        creatures.residents(room).iter().filter(|&&(other, kind)| other != id && hunted.includes(Some(kind)));
    let mut others = others.filter_map(|&(other, _)| creatures.by_id(other));
    let Some(&Creature { id: prey, .. }) = others.find(|prey| can_be_met(ctx, prey) && within_reach(prey))
    else {
        return false;
    };
    let is_caught = ctx.rng.draw(fastrand::Rng::f32) < ctx.content.tuning.world.catch_chance;
    if is_caught {
        lifecycle::record_meal(ctx, creatures, id, prey);
        lifecycle::remove(ctx, rooms, creatures, prey);
    } else if let Some(prey) = creatures.by_id_mut(prey) {
        prey.mind.learn(position, ctx.now as u32);
    }
    is_caught
}

/// Alive, not intangible, and not in its den.
fn can_be_met(ctx: &TickContext, creature: &Creature) -> bool {
    let wants_home = creature.mind.wish().is_some_and(|wish| wish.kind == WishKind::Home);
    creature.vitals.health > 0
        && !ctx.personality(creature.kind).is_intangible()
        && !(wants_home && lifecycle::is_in_its_den(ctx, creature))
}

fn position_of(ctx: &TickContext, creature: &Creature) -> KnownPosition {
    let (who, height) = (Some(Subject::Creature(creature.id)), ctx.personality(creature.kind).gait.height);
    KnownPosition { who, kind: Some(creature.kind), point: creature.footing(), height }
}
