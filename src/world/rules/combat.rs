//! Blows: whom they reach, and what shields stop.

use serde::Serialize;
use smallvec::SmallVec;

use super::health::{self, Hit};
use crate::creature::{
    Attack, CreatureId, CreatureLookup, KindId, MindTreeRole, ReactionCause, Subject, WorldPoint,
};
use crate::geometry::{Aabb, Facing, Vec2, to_ticks, vec2};
use crate::level::RoomId;
use crate::physics::{Body, launch_speed};
use crate::sight::clear_line;
use crate::tuning::Tuning;
use crate::world::context::TickContext;
use crate::world::creatures::{Creatures, Vitals};
use crate::world::rooms::Rooms;
use crate::world::{Event, Player};

/// A stone shoves with this share of a blow's force.
const STONE_KNOCK: f32 = 0.4;
/// One blow lasts several ticks, and sets off `blocked` once.
const BLOCK_TICKS: u64 = 12;
/// In a crowd, this many attackers set off `blocked` for each cause in that time.
const MAX_BLOCKED: usize = 8;

/// Whoever makes an attack, which may land after they are gone.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Attacker {
    pub who: Subject,
    /// The player has none.
    pub kind: Option<KindId>,
    pub attack: Attack,
}

/// A blow that has reached its victim.
#[derive(Clone, Copy)]
pub struct LandedAttack {
    pub by: Subject,
    pub cause: ReactionCause,
    pub damage: u32,
    pub from: WorldPoint,
    /// The sign of x toward which it knocks.
    pub away: f32,
    pub is_from_above: bool,
    pub ignores_grace: bool,
}

impl Attacker {
    /// Whether its attack harms someone, or passes by. The player's harms anyone.
    pub fn harms(&self, ctx: &TickContext, who: Subject, kind: Option<KindId>) -> bool {
        let is_foe = |own| {
            let relations = &ctx.personality(own).relations;
            relations.prey.includes(kind) || relations.threats.includes(kind)
        };
        let Attack { harms_everyone, aimed_at, .. } = self.attack;
        who != self.who && (harms_everyone || aimed_at == Some(who) || self.kind.is_none_or(is_foe))
    }
}

impl LandedAttack {
    /// From a body that faces this way.
    pub fn between(
        by: Subject,
        cause: ReactionCause,
        damage: u32,
        room: RoomId,
        own: &Body,
        facing: Facing,
        victim: &Body,
    ) -> Self {
        let (from, away) =
            (WorldPoint { room, at: own.feet }, facing.toward(victim.feet.x - own.feet.x).sign());
        let is_over = (own.feet.x - victim.feet.x).abs() < (own.size.x + victim.size.x) / 2.0;
        Self {
            by,
            cause,
            damage,
            from,
            away,
            is_from_above: is_over && own.feet.y < victim.centre().y,
            ignores_grace: false,
        }
    }

    fn to_hit(self, Tuning { combat, physics, .. }: &Tuning) -> Hit {
        let knock = vec2(self.away * combat.knock, -launch_speed(physics, combat.knock_height));
        Hit {
            damage: self.damage,
            knock: Some(knock),
            from: Some(self.from),
            by: Some(self.by),
            cause: self.cause,
            ignores_grace: self.ignores_grace,
        }
    }
}

/// The bodies in a room that are `wanted`, overlap `area` and can be touched.
pub fn bodies_in(
    ctx: &TickContext,
    player: &Player,
    creatures: &Creatures,
    room: RoomId,
    area: Aabb,
    wanted: impl Fn(Subject, Option<KindId>) -> bool,
) -> impl Iterator<Item = (Subject, Body)> {
    let has_player = player.room == room && player.is_exposed() && wanted(Subject::Player, None);
    let is_wanted = move |&&(id, kind): &&(CreatureId, KindId)| {
        wanted(Subject::Creature(id), Some(kind)) && !ctx.personality(kind).is_intangible()
    };
    let residents = creatures.residents(room).iter().filter(is_wanted);
    let bodies =
        residents.filter_map(|&(id, _)| Some((Subject::Creature(id), creatures.by_id(id)?.tangible()?.body)));
    let player = has_player.then_some((Subject::Player, player.body));
    player.into_iter().chain(bodies).filter(move |(_, body)| body.bounds().overlaps(area))
}

/// A blow at everything in `area` that no wall is in front of.
pub fn strike(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    (by, cause): (Subject, ReactionCause),
    area: Aabb,
    attack: Attack,
) {
    let (room, own) = match by.id().map(|id| creatures.by_id(id).filter(|it| it.on_screen().is_some())) {
        None => (player.room, player.actor()),
        Some(Some(creature)) => (creature.room, creature.actor(&ctx.content.personalities)),
        Some(None) => return,
    };
    let attacker = Attacker { who: by, kind: own.kind, attack };
    let victims = bodies_in(ctx, player, creatures, room, area, |who, kind| attacker.harms(ctx, who, kind));
    let victims =
        victims.filter(|(_, body)| clear_line(&rooms[room].terrain, own.body.centre(), body.centre()));
    for (who, body) in victims.collect::<SmallVec<[_; 4]>>() {
        let blow = LandedAttack::between(by, cause, attack.damage, room, &own.body, own.facing, &body);
        land(
            ctx,
            player,
            rooms,
            creatures,
            who,
            LandedAttack { ignores_grace: attack.ignores_grace, ..blow },
        );
        player.has_hit |= by == Subject::Player;
    }
}

/// Hurts the victim, unless its shield is in the way.
pub fn land(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    who: Subject,
    blow: LandedAttack,
) {
    if who.id().is_some_and(|id| is_blocked(ctx, creatures, id, blow)) {
        return;
    }
    let hit = blow.to_hit(&ctx.content.tuning);
    health::hurt(ctx, player, rooms, creatures, who, hit);
}

/// If its shield stops the blow, this sets off its `blocked` reaction too.
pub fn is_blocked(
    ctx: &mut TickContext,
    creatures: &mut Creatures,
    id: CreatureId,
    blow: LandedAttack,
) -> bool {
    let Some(creature) = creatures.by_id_mut(id) else { return false };
    let Some(own) = creature.on_screen() else { return false };
    let is_in_front = blow.away != own.locomotion.facing.sign();
    let (is_shielded, side) = match (blow.is_from_above, is_in_front) {
        (true, _) => (own.shield.top, -Vec2::Y),
        (false, true) => (own.shield.front, -Vec2::X * blow.away),
        (false, false) => (own.shield.back, -Vec2::X * blow.away),
    };
    let at = own.body.centre() + side * own.body.size / 2.0;
    if is_shielded && note_block(&mut creature.vitals, blow, ctx.now) {
        ctx.events.push(Event::Blocked { id, room: ctx.room_name(creature.room), at });

        creature.mind.react(MindTreeRole::Blocked, Some(blow.by), blow.cause);
    }
    is_shielded
}

/// Returns whether the blow is a new one, and not more of one that was just stopped.
fn note_block(vitals: &mut Vitals, blow: LandedAttack, now: u64) -> bool {
    vitals.blocked.retain(|&(.., tick)| now <= tick + BLOCK_TICKS);
    let mut alike = vitals.blocked.iter().filter(|&&(_, cause, _)| cause == blow.cause);
    let is_new = alike.clone().count() < MAX_BLOCKED && alike.all(|&(by, ..)| by != blow.by);
    if is_new {
        vitals.blocked.push((blow.by, blow.cause, now));
    }
    is_new
}

/// A stone stuns. It only hurts one that stones do not stun, or that was stunned a moment ago.
pub fn stone_hit(
    ctx: &mut TickContext,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    blow: LandedAttack,
) {
    if is_blocked(ctx, creatures, id, blow) {
        return;
    }
    let Some(creature) = creatures.by_id(id) else { return };
    let (stones, hit) = (ctx.content.tuning.stones, blow.to_hit(&ctx.content.tuning));
    let hit = Hit { knock: hit.knock.map(|knock| knock * STONE_KNOCK), ..hit };
    let is_wary = creature
        .vitals
        .stunned_until
        .is_some_and(|until| ctx.now <= until + u64::from(to_ticks(stones.wary)));
    let stuns = ctx.personality(creature.kind).traits.stuns && !is_wary;
    if !stuns || blow.damage > 0 {
        health::hurt_creature(ctx, rooms, creatures, id, hit);
    }
    if stuns {
        health::stun_creature(ctx, rooms, creatures, id, to_ticks(stones.stun), hit);
    }
}
