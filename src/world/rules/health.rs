//! Losing and regaining health, stuns and pushes, for the player and creatures alike.

use super::embers;
use crate::creature::{
    BodyTraits, CreatureId, CreatureLookup, MarkerAndDenIndex, MindTreeRole, ReactionCause, Subject,
    WorldPoint,
};
use crate::geometry::{Vec2, to_ticks};
use crate::locomotion::AnimState;
use crate::physics::{Body, MAX_SPEED, touches_spikes};
use crate::world::context::TickContext;
use crate::world::creatures::{Creatures, lifecycle};
use crate::world::player::status;
use crate::world::rooms::Rooms;
use crate::world::{Creature, Event, Player};

/// How long a creature that is hit or pushed cannot move. A heavy one recovers sooner.
pub const STAGGER_TICKS: u32 = 15;
/// A `dying` reaction may keep a body for this many times as long as it would have lain.
const LONGEST_DEATH: u64 = 5;
/// A body that phases vanishes this far outside its room.
const OUT_OF_ROOM: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub damage: u32,
    /// The velocity afterwards of a victim that weighs 1.
    pub knock: Option<Vec2>,
    /// Where the victim will look for the cause.
    pub from: Option<WorldPoint>,
    pub by: Option<Subject>,
    pub cause: ReactionCause,
    /// It lands even on one that has just been hit, and gives the player no grace.
    pub ignores_grace: bool,
}

pub fn hurt(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    who: Subject,
    hit: Hit,
) {
    match who {
        Subject::Player => status::hurt(ctx, player, hit),
        Subject::Creature(id) => hurt_creature(ctx, rooms, creatures, id, hit),
    }
}

/// Off screen it has no reactions, and leaves no corpse.
pub fn hurt_creature(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    hit: Hit,
) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    let (now, grace, who) =
        (ctx.now, u64::from(to_ticks(ctx.content.tuning.combat.creature_grace)), Subject::Creature(id));
    let vitals = &mut creature.vitals;
    if vitals.health == 0 || (!hit.ignores_grace && vitals.hit_at.is_some_and(|hit_at| now <= hit_at + grace))
    {
        return;
    }
    let health = vitals.health.saturating_sub(hit.damage);
    (vitals.health, vitals.hit_at) = (health, Some(now));
    if let Some(from) = hit.from {
        creature.mind.suspect(from, now as u32);
    }
    let at = creature.actor(&ctx.content.personalities).body.centre();
    ctx.events.push(Event::Hit {
        id: who,
        room: ctx.room_name(creature.room),
        at,
        health,
        by: hit.by.and_then(Subject::id),
    });
    if health == 0 {
        return kill(ctx, rooms, creatures, id, hit);
    }
    if creature.on_screen().is_some() {
        creature.mind.react(MindTreeRole::Hurt, hit.by, hit.cause);
    }
    if let Some(knock) = hit.knock {
        let hovers = ctx.personality(creature.kind).traits.hovers;
        knock_back(ctx, creature, if hovers { knock.with_y(0.0) } else { knock }, 0);
    }
    creatures.ties.count_hit(id, hit.cause);
    embers::drop_carried(ctx, rooms, creatures, id);
}

/// For a creature that is alive, or that `hit` has just left with no health.
pub fn kill(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures, id: CreatureId, hit: Hit) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    (creature.vitals.health, creature.vitals.hit_at) = (0, Some(ctx.now));
    creature.mind.react(MindTreeRole::Dying, hit.by, hit.cause);
    let (weight, is_on_screen) =
        (ctx.personality(creature.kind).traits.weight, creature.on_screen().is_some());
    if let Some(own) = creature.on_screen_mut() {
        let velocity = hit.knock.map_or(own.body.velocity, |knock| weighed(knock, weight));
        own.locomotion.knock(&mut own.body, velocity, u32::MAX);
    }
    ctx.events.push(Event::Died { id: Subject::Creature(id) });
    embers::drop_carried(ctx, rooms, creatures, id);
    if let Some(killer) = hit.by.and_then(Subject::id).filter(|&killer| killer != id) {
        lifecycle::record_meal(ctx, creatures, killer, id);
    }
    if !is_on_screen {
        creatures.remove(id);
    }
}

pub fn heal(ctx: &mut TickContext, player: &mut Player, creatures: &mut Creatures, who: Subject, hits: u32) {
    let (health, full) = match who.id().map(|id| creatures.by_id_mut(id)) {
        None => (&mut player.health, ctx.content.tuning.combat.player_health),
        Some(Some(creature)) => (&mut creature.vitals.health, ctx.personality(creature.kind).health),
        Some(None) => return,
    };
    if (1..full).contains(health) && hits > 0 {
        *health = (*health + hits).min(full);
        ctx.events.push(Event::Healed { id: who, health: *health });
    }
}

pub fn push(ctx: &TickContext, player: &mut Player, creatures: &mut Creatures, who: Subject, velocity: Vec2) {
    match who.id().map(|id| creatures.by_id_mut(id)) {
        None if player.pipe.is_none() => player.controls.knock(&mut player.body, velocity),
        Some(Some(creature)) if creature.tangible().is_some() => knock_back(ctx, creature, velocity, 0),
        _ => {}
    }
}

/// Off screen, and on a player who cannot be hit, it does nothing.
pub fn slow(player: &mut Player, creatures: &mut Creatures, who: Subject, pace: f32, ticks: u32) {
    match who.id().map(|id| creatures.body_mut(id)) {
        None if player.is_exposed() => player.slow.add(pace, ticks),
        Some(Some(own)) => own.locomotion.slow.add(pace, ticks),
        _ => {}
    }
}

/// The hit's `knock` is none for a script's stun, which only drops the body.
pub fn stun_creature(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    ticks: u32,
    hit: Hit,
) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    let Some(falling) = creature.tangible().map(|own| own.body.velocity.y.max(0.0)) else { return };
    creature.vitals.stunned_until = creature.vitals.stunned_until.max(Some(ctx.now + u64::from(ticks)));
    creature.mind.react(MindTreeRole::Stunned, hit.by, hit.cause);
    if let Some(from) = hit.from {
        creature.mind.suspect(from, ctx.now as u32);
    }
    let weight = ctx.personality(creature.kind).traits.weight;
    knock_back(ctx, creature, hit.knock.unwrap_or(Vec2::Y * falling * weight), ticks.max(1));
    ctx.events.push(Event::Stunned { id: Subject::Creature(id) });
    embers::drop_carried(ctx, rooms, creatures, id);
}

/// It is helpless for `ticks` or, if that is 0, while it staggers; and in any case while it is stunned.
fn knock_back(ctx: &TickContext, creature: &mut Creature, velocity: Vec2, ticks: u32) {
    let BodyTraits { weight, hovers, .. } = ctx.personality(creature.kind).traits;
    let ticks = if ticks > 0 { ticks } else { (STAGGER_TICKS as f32 / weight.max(1.0)).round() as u32 };
    if !hovers || creature.is_stunned(ctx.now) {
        throw(ctx, creature, weighed(velocity, weight), ticks);
    } else if let (Some(own), 1..) = (creature.on_screen_mut(), ticks) {
        own.locomotion.knock_level(&mut own.body, weighed(velocity, weight), ticks);
    }
}

/// Whatever it weighs. It is helpless for `ticks`, and in any case while it is stunned.
pub fn throw(ctx: &TickContext, creature: &mut Creature, velocity: Vec2, ticks: u32) {
    let stun = creature
        .vitals
        .stunned_until
        .map_or(0, |until| until.saturating_sub(ctx.now).min(u32::MAX.into()) as u32);
    let ticks = stun.max(ticks);
    if let (Some(own), 1..) = (creature.on_screen_mut(), ticks) {
        own.locomotion.knock(&mut own.body, velocity, ticks);
    }
}

fn weighed(velocity: Vec2, weight: f32) -> Vec2 {
    let limit = velocity.abs().max(Vec2::splat(MAX_SPEED));
    (velocity / weight).clamp(-limit, limit)
}

/// On screen, slows wear off, corpses go, spikes hurt whoever is knocked into them or trapped among them,
/// dens heal, and what has phased out of its room vanishes.
pub fn update(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    let combat = ctx.content.tuning.combat;
    let (healing, corpse) = (u64::from(to_ticks(combat.den_healing)), u64::from(to_ticks(combat.corpse)));
    let heals_now = healing > 0 && ctx.now.is_multiple_of(healing);
    for shown in 0..rooms.on_screen.len() {
        let room = rooms.on_screen[shown].room;
        let size = rooms[room].terrain.bounds().max.bounds().max;
        // From the last, since a corpse may be taken out of the list.
        for position in (0..creatures.residents(room).len()).rev() {
            let (id, kind) = creatures.residents(room)[position];
            let Some(creature) = creatures.by_id_mut(id) else { continue };
            let (Some(own), personality) = (creature.on_screen_mut(), ctx.personality(kind)) else {
                continue;
            };
            own.locomotion.slow.count_tick();
            let is_helpless = own.locomotion.anim() == AnimState::Tumble || own.locomotion.is_trapped();
            let (body @ Body { feet, velocity, .. }, phases) = (own.body, personality.gait.phases);
            if creature.vitals.health == 0 {
                let longest =
                    if creature.mind.node(personality).is_some() { corpse * LONGEST_DEATH } else { corpse };
                if ctx.now - creature.vitals.hit_at.unwrap_or(0) > longest {
                    creatures.remove(id);
                }
            } else if phases && (feet - feet.clamp(Vec2::ZERO, size)).abs().max_element() > OUT_OF_ROOM {
                if ctx.content.room_beyond_edge(room, feet).is_none() {
                    lifecycle::vanish(ctx, rooms, creatures, id);
                }
            } else if is_helpless && !phases && touches_spikes(&rooms[room].terrain, body.bounds()) {
                let (knock, from) =
                    (Some(velocity * personality.traits.weight), Some(WorldPoint { room, at: feet }));
                hurt_creature(
                    ctx,
                    rooms,
                    creatures,
                    id,
                    Hit { damage: 1, knock, from, cause: ReactionCause::Spikes, ..Hit::default() },
                );
            } else if heals_now && creature.vitals.health < personality.health {
                let mut dens = ctx.content.places.dens_of(kind, room, &ctx.content.personalities);
                if dens.any(|den| den.distance(feet) <= MarkerAndDenIndex::DEN_RADIUS) {
                    creature.vitals.health += 1;
                }
            }
        }
    }
}
