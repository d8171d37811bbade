//! Who a blow hits, and what becomes of a creature's health.

use serde::Serialize;
use smallvec::SmallVec;

use super::embers;
use crate::creature::{
    Attack, CreatureId, CreatureLookup, KindId, PlaceIndex, Subject, TreeRole, WorldPoint,
};
use crate::geometry::{Aabb, Vec2, to_ticks, vec2};
use crate::level::RoomId;
use crate::locomotion::AnimState;
use crate::physics::{Body, launch_speed, touches_spikes};
use crate::sight::clear_line;
use crate::tuning::Tuning;
use crate::world::context::TickContext;
use crate::world::creatures::{Creatures, lifecycle};
use crate::world::player::status;
use crate::world::rooms::Rooms;
use crate::world::{Event, Player};

/// How long a creature that is hit or pushed cannot move.
const STAGGER_TICKS: u32 = 15;
/// A stone shoves with this share of a blow's force.
const STONE_KNOCK: f32 = 0.4;
/// A `dying` reaction may keep a body for this many times as long as it would have lain.
const LONGEST_DEATH: u64 = 5;

/// A creature and its attack, which may land after the creature is gone.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attacker {
    pub id: CreatureId,
    pub kind: KindId,
    pub attack: Attack,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub damage: u32,
    /// The victim's velocity afterwards.
    pub knock: Vec2,
    pub from: WorldPoint,
    /// Whom a kill feeds.
    pub by: Option<CreatureId>,
}

impl Attacker {
    /// Whether its attack harms someone, or passes by.
    pub fn harms(&self, ctx: &TickContext, who: Subject, kind: Option<KindId>) -> bool {
        let relations = &ctx.personality(self.kind).relations;
        who != Subject::Creature(self.id)
            && (self.attack.aimed_at == Some(who)
                || relations.prey.includes(kind)
                || relations.threats.includes(kind))
    }

    /// `away` is the direction in which the victim is knocked.
    pub fn hit(&self, ctx: &TickContext, away: f32, from: WorldPoint) -> Hit {
        Hit {
            damage: self.attack.damage,
            knock: knock_back(&ctx.content.tuning, away),
            from,
            by: Some(self.id),
        }
    }
}

fn knock_back(Tuning { combat, physics, .. }: &Tuning, away: f32) -> Vec2 {
    vec2(away * combat.knock, -launch_speed(physics, combat.knock_height))
}

/// The living bodies in a room that are `wanted`, overlap `area` and can be touched.
pub fn bodies_in(
    player: &Player,
    creatures: &Creatures,
    room: RoomId,
    area: Aabb,
    wanted: impl Fn(Subject, Option<KindId>) -> bool,
) -> impl Iterator<Item = (Subject, Body)> {
    let has_player = player.room == room && player.is_exposed() && wanted(Subject::Player, None);
    let residents = creatures
        .residents(room)
        .iter()
        .filter(move |&&(id, kind)| wanted(Subject::Creature(id), Some(kind)));
    let bodies = residents.filter_map(|&(id, _)| {
        let creature = creatures.by_id(id).filter(|creature| creature.vitals.health > 0)?;
        let own = creature.on_screen().filter(|own| !own.locomotion.is_in_pipe())?;
        Some((Subject::Creature(id), own.body))
    });
    let player = has_player.then_some((Subject::Player, player.body));
    player.into_iter().chain(bodies).filter(move |(_, body)| body.bounds().overlaps(area))
}

/// A blow at everything in `area` that no wall shields.
pub fn strike(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    area: Aabb,
    attack: Attack,
) {
    let Some(creature) = creatures.by_id(id) else { return };
    let (room, attacker) = (creature.room, Attacker { id, kind: creature.kind, attack });
    let Some((own, facing)) = creature.on_screen().map(|own| (own.body, own.locomotion.facing)) else {
        return;
    };
    let victims = bodies_in(player, creatures, room, area, |who, kind| attacker.harms(ctx, who, kind));
    let victims = victims.filter(|(_, body)| clear_line(&rooms[room].terrain, own.centre(), body.centre()));
    for (who, body) in victims.collect::<SmallVec<[_; 4]>>() {
        let hit = attacker.hit(
            ctx,
            facing.toward(body.feet.x - own.feet.x).sign(),
            WorldPoint { room, at: own.feet },
        );
        hurt(ctx, player, rooms, creatures, who, hit);
    }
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
        Subject::Player => status::hurt(ctx, player, hit.damage, hit.knock),
        Subject::Creature(id) => hurt_creature(ctx, rooms, creatures, id, hit),
    }
}

pub fn push(player: &mut Player, creatures: &mut Creatures, who: Subject, velocity: Vec2) {
    match who {
        Subject::Player => player.controls.knock(&mut player.body, velocity),
        Subject::Creature(id) => {
            if let Some(own) = creatures.body_mut(id) {
                own.locomotion.knock(&mut own.body, velocity, STAGGER_TICKS);
            }
        }
    }
}

fn hurt_creature(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    hit: Hit,
) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    let (now, grace) = (ctx.now, u64::from(to_ticks(ctx.content.tuning.combat.creature_grace)));
    let (room, vitals) = (creature.room, &mut creature.vitals);
    if vitals.health == 0 || vitals.hit_at.is_some_and(|hit_at| now <= hit_at + grace) {
        return;
    }
    let health = vitals.health.saturating_sub(hit.damage);
    (vitals.health, vitals.hit_at) = (health, Some(now));
    let stun = vitals.stunned_until.map_or(0, |until| until.saturating_sub(now) as u32);
    creature.mind.react(if health == 0 { TreeRole::Dying } else { TreeRole::Hurt }, hit.from, now as u32);
    let Some(own) = creature.on_screen_mut() else { return };
    own.locomotion.knock(
        &mut own.body,
        hit.knock,
        if health == 0 { u32::MAX } else { STAGGER_TICKS.max(stun) },
    );
    let who = Subject::Creature(id);
    ctx.events.push(Event::Hit { id: who, room: ctx.room_name(room), at: own.body.centre(), health });
    if health == 0 {
        ctx.events.push(Event::Died { id: who });
    }
    embers::drop_carried(ctx, rooms, creatures, id);
    if let (0, Some(killer)) = (health, hit.by) {
        lifecycle::record_meal(ctx, creatures, killer, id);
    }
}

/// A stone stuns, but one that comes too soon after a stun only hurts.
pub fn stone_hit(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    away: f32,
    from: WorldPoint,
) {
    let Some(index) = creatures.index_of(id) else { return };
    let (stones, knock) = (ctx.content.tuning.stones, knock_back(&ctx.content.tuning, away) * STONE_KNOCK);
    let stunned_until = creatures[index].vitals.stunned_until;
    let is_wary = stunned_until.is_some_and(|until| ctx.now <= until + u64::from(to_ticks(stones.wary)));
    if is_wary || stones.damage > 0 {
        hurt_creature(ctx, rooms, creatures, id, Hit { damage: stones.damage, knock, from, by: None });
    }
    let (creature, ticks) = (&mut creatures[index], to_ticks(stones.stun));
    if is_wary || creature.vitals.health == 0 {
        return;
    }
    creature.vitals.stunned_until = Some(ctx.now + u64::from(ticks));
    creature.mind.react(TreeRole::Stunned, from, ctx.now as u32);
    if let Some(own) = creature.on_screen_mut() {
        own.locomotion.knock(&mut own.body, knock, ticks);
    }
    ctx.events.push(Event::Stunned { id });
    embers::drop_carried(ctx, rooms, creatures, id);
}

/// On screen, corpses go, spikes hurt whoever is knocked into them, and dens heal.
pub fn update_health(ctx: &mut TickContext, rooms: &mut Rooms, creatures: &mut Creatures) {
    let combat = ctx.content.tuning.combat;
    let (healing, corpse) = (u64::from(to_ticks(combat.den_healing)), u64::from(to_ticks(combat.corpse)));
    let heals_now = healing > 0 && ctx.now.is_multiple_of(healing);
    for shown in 0..rooms.on_screen.len() {
        let room = rooms.on_screen[shown].room;
        // From the last, since a corpse may be taken out of the list.
        for position in (0..creatures.residents(room).len()).rev() {
            let (id, kind) = creatures.residents(room)[position];
            let Some(creature) = creatures.by_id_mut(id) else { continue };
            let (Some(own), personality) = (creature.on_screen(), ctx.personality(kind)) else { continue };
            let Body { feet, velocity, .. } = own.body;
            if creature.vitals.health == 0 {
                let longest =
                    if creature.mind.node(personality).is_some() { corpse * LONGEST_DEATH } else { corpse };
                if ctx.now - creature.vitals.hit_at.unwrap_or(0) > longest {
                    creatures.remove(id);
                }
            } else if own.locomotion.anim() == AnimState::Tumble
                && touches_spikes(&rooms[room].terrain, own.body.bounds())
            {
                let hit = Hit { damage: 1, knock: velocity, from: WorldPoint { room, at: feet }, by: None };
                hurt_creature(ctx, rooms, creatures, id, hit);
            } else if heals_now && creature.vitals.health < personality.health {
                let mut dens = ctx.content.places.dens_of(kind, room, &ctx.content.personalities);
                if dens.any(|den| den.distance(feet) <= PlaceIndex::DEN_RADIUS) {
                    creature.vitals.health += 1;
                }
            }
        }
    }
}
