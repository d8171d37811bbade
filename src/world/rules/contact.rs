//! What comes of bodies overlapping: harm, stomps, and the `touched` and `used` reactions.

use std::mem::take;
use std::rc::Rc;

use smallvec::SmallVec;

use super::body_index::BodyIndex;
use super::combat::{self, LandedAttack};
use super::health::{self, Hit};
use crate::creature::{
    CreatureId, CreatureLookup, KindId, MindTreeRole, Personality, PlayerVisibility, ReactionCause, Subject,
};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::level::RoomId;
use crate::physics::{Body, fits, launch_speed};
use crate::sight::clear_line;
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::rooms::Rooms;
use crate::world::{Creature, CreatureBody, Event, Player};

/// Feet that were within this share of a creature's height of its top have come down on it.
const STOMP_DEPTH: f32 = 0.35;
/// After a stomp the player is clear of the body before contact hurts again.
const STOMP_GRACE_TICKS: u32 = 10;
/// After `become`, so that a kicked thing is clear of the kicker before it hurts.
const CHANGE_GRACE_TICKS: u64 = 15;
/// The widest gap between the player and a creature that is used.
const USE_REACH: f32 = 1.0;
/// In a heap, a creature touches only this many others at once.
const MAX_TOUCHED: usize = 8;

/// Stomps come first, so that landing on one of two creatures that overlap is safe from both.
pub fn update(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    index: &mut BodyIndex,
) {
    let personalities = Rc::clone(&ctx.content.personalities);
    if !personalities.all.iter().any(|personality| personality.has_contact()) {
        return;
    }
    stomp(ctx, player, rooms, creatures);
    for shown in 0..rooms.on_screen.len() {
        let room = rooms.on_screen[shown].room;
        let sought = sought_kinds(ctx, creatures, room);
        let residents = creatures.residents(room).iter().filter(|(_, kind)| sought.contains(kind));
        index.rebuild(residents.filter_map(|&(id, _)| creatures.by_id(id)));
        for position in 0..creatures.residents(room).len() {
            let (id, kind) = creatures.residents(room)[position];
            let personality = personalities.get(kind);
            if !personality.has_contact() {
                continue;
            }
            let Some(creature) = creatures.by_id(id) else { continue };
            let Some(own) = creature.tangible() else { continue };
            let mut touched = overlapping(player, index, personality, id, room, own);
            if passes_by(player, creature, personality) {
                touched.retain(|touch| touch.who != Subject::Player);
            }
            if !(touched.is_empty() && own.touching.is_empty()) {
                touch(ctx, player, rooms, creatures, id, &touched);
            }
        }
    }
}

/// Whether cover keeps it from touching the player. What is harmless and senses nothing, such as a coin, is
/// touched anyway.
fn passes_by(player: &Player, creature: &Creature, personality: &Personality) -> bool {
    let is_hidden = |since| PlayerVisibility::InCover { since }.is_hidden_from(creature.mind.memory());
    player.cover_since.is_some_and(is_hidden)
        && (personality.contact.damage > 0 || creature.mind.shows_alert())
}

/// The tangible kinds that anyone with contact in the room hunts or fears.
fn sought_kinds(ctx: &TickContext, creatures: &Creatures, room: RoomId) -> SmallVec<[KindId; 8]> {
    let (mut sought, mut last) = (SmallVec::new(), None);
    for &(_, kind) in creatures.residents(room) {
        let personality = ctx.personality(kind);
        if last.replace(kind) != Some(kind) && personality.has_contact() {
            for &other in personality.relations.prey.kinds.iter().chain(&personality.relations.threats.kinds)
            {
                if !sought.contains(&other) && !ctx.personality(other).is_intangible() {
                    sought.push(other);
                }
            }
        }
    }
    sought
}

struct TouchedBody {
    who: Subject,
    body: Body,
    /// It is prey, and inside the body, not just standing on it.
    is_harmed: bool,
}

fn overlapping(
    player: &Player,
    index: &BodyIndex,
    personality: &Personality,
    id: CreatureId,
    room: RoomId,
    own: &CreatureBody,
) -> SmallVec<[TouchedBody; 2]> {
    let (swept, relations, mut touched) = (own.swept(), &personality.relations, SmallVec::new());
    if player.room == room && player.is_exposed() {
        let (body, is_inside) = (player.body, swept.overlaps(player.body.bounds()));
        let is_riding = personality.traits.platform && is_on_top(&body, &own.body);
        if is_inside || is_riding {
            touched.push(TouchedBody {
                who: Subject::Player,
                body,
                is_harmed: !is_riding && relations.prey.player && player.stomp_grace == 0,
            });
        }
    }
    if !(relations.prey.kinds.is_empty() && relations.threats.kinds.is_empty()) {
        let near = index.near(swept.centre().x, (swept.max.x - swept.min.x) / 2.0 + BodyIndex::HALF_WIDTH);
        let others = near.filter(|it| {
            it.id != id
                && (relations.prey.includes(Some(it.kind)) || relations.threats.includes(Some(it.kind)))
        });
        for other in others.filter(|it| it.body.bounds().overlaps(swept)).take(MAX_TOUCHED) {
            touched.push(TouchedBody {
                who: Subject::Creature(other.id),
                body: other.body,
                is_harmed: relations.prey.includes(Some(other.kind)),
            });
        }
    }
    touched
}

fn is_on_top(rider: &Body, under: &Body) -> bool {
    rider.grounded
        && rider.feet.y == under.bounds().min.y
        && (rider.feet.x - under.feet.x).abs() < (rider.size.x + under.size.x) / 2.0
}

fn touch(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    id: CreatureId,
    touched: &[TouchedBody],
) {
    let Some(creature) = creatures.by_id_mut(id) else { return };
    let is_new = creature.vitals.changed_at.is_some_and(|at| ctx.now <= at + CHANGE_GRACE_TICKS);
    let (room, damage) = (creature.room, ctx.personality(creature.kind).contact.damage);
    let Some(own) = creature.on_screen_mut() else { return };
    let (body, facing, mut before) = (own.body, own.locomotion.facing, take(&mut own.touching));
    for new in touched.iter().filter(|touch| !before.contains(&touch.who)) {
        creature.mind.react(MindTreeRole::Touched, Some(new.who), ReactionCause::Touch);
    }
    before.clear();
    before.extend(touched.iter().map(|touch| touch.who));
    if let Some(own) = creature.on_screen_mut() {
        own.touching = before;
    }
    for victim in touched.iter().filter(|touch| touch.is_harmed && damage > 0) {
        if is_new && victim.who == Subject::Player {
            continue;
        }
        let blow = LandedAttack::between(
            Subject::Creature(id),
            ReactionCause::Touch,
            damage,
            room,
            &body,
            facing,
            &victim.body,
        );
        combat::land(ctx, player, rooms, creatures, victim.who, blow);
    }
}

fn stomp(ctx: &mut TickContext, player: &mut Player, rooms: &mut Rooms, creatures: &mut Creatures) {
    let (room, before, now) = (player.room, player.previous_body, player.body);
    let is_held = creatures.ties.holder_of(Subject::Player).is_some();
    if !player.is_exposed() || is_held || player.is_knocked_back || (before.grounded && now.grounded) {
        return;
    }
    let (reach, mut bounce, mut top) =
        (Aabb::swept(before.feet, now.feet, now.size), None::<f32>, f32::INFINITY);
    for position in 0..creatures.residents(room).len() {
        let (id, kind) = creatures.residents(room)[position];
        let personality = ctx.personality(kind);
        if !personality.contact.stomp || personality.is_intangible() {
            continue;
        }
        let Some(own) = creatures.by_id(id).and_then(|creature| creature.tangible()) else { continue };
        let (bounds, own_fall) = (own.body.bounds(), own.body.feet.y - own.previous_feet.y);
        let was_above = before.feet.y <= bounds.min.y - own_fall.min(0.0) + STOMP_DEPTH * own.body.size.y;
        let is_met = reach.overlaps(own.swept()) || is_on_top(&now, &own.body);
        if !(is_met && was_above && now.feet.y - before.feet.y > own_fall) {
            continue;
        }
        (bounce, top) = (Some(personality.contact.bounce.max(bounce.unwrap_or(0.0))), top.min(bounds.min.y));
        let has_reaction = personality.has(MindTreeRole::Stomped);
        let blow = LandedAttack {
            by: Subject::Player,
            cause: ReactionCause::Stomp,
            damage: 1,
            from: player.point(),
            away: 1.0,
            is_from_above: true,
            ignores_grace: true,
        };
        let is_blocked = combat::is_blocked(ctx, creatures, id, blow);
        let Some(creature) = creatures.by_id_mut(id) else { continue };
        // A stomp is not also a touch.
        if let Some(own) = creature.on_screen_mut() {
            own.touching.push(Subject::Player);
        }
        if is_blocked {
            continue;
        }
        ctx.events.push(Event::Stomped {
            id,
            room: ctx.room_name(room),
            at: vec2(bounds.centre().x, bounds.min.y),
        });
        if has_reaction {
            creature.mind.react(MindTreeRole::Stomped, Some(Subject::Player), ReactionCause::Stomp);
        } else {
            let hit = Hit {
                damage: 1,
                knock: None,
                from: Some(blow.from),
                by: Some(blow.by),
                cause: blow.cause,
                ignores_grace: blow.ignores_grace,
            };
            health::hurt_creature(ctx, rooms, creatures, id, hit);
        }
    }
    if let Some(bounce) = bounce {
        let on_top = vec2(now.feet.x, top.min(now.feet.y));
        if fits(&rooms[room].terrain, Aabb::swept(now.feet, on_top, now.size)) {
            player.body.feet = on_top;
        }
        let speed = launch_speed(&ctx.content.tuning.physics, bounce);
        player.controls.knock(&mut player.body, vec2(now.velocity.x, -speed));
        player.stomp_grace = STOMP_GRACE_TICKS;
    }
}

/// The player has pressed `use`: the nearest creature within reach that has a `used` reaction runs it.
pub fn use_nearest(ctx: &TickContext, player: &Player, rooms: &Rooms, creatures: &mut Creatures) {
    if let Some(creature) =
        nearest_usable(ctx, player, rooms, creatures).and_then(|id| creatures.by_id_mut(id))
    {
        creature.mind.react(MindTreeRole::Used, Some(Subject::Player), ReactionCause::Use);
    }
}

pub fn nearest_usable(
    ctx: &TickContext,
    player: &Player,
    rooms: &Rooms,
    creatures: &Creatures,
) -> Option<CreatureId> {
    let Aabb { min, max } = player.body.bounds();
    let (area, centre) = (Aabb { min: min - USE_REACH, max: max + USE_REACH }, player.body.centre());
    let is_usable =
        |_, kind: Option<KindId>| kind.is_some_and(|kind| ctx.personality(kind).has(MindTreeRole::Used));
    let near = combat::bodies_in(ctx, player, creatures, player.room, area, is_usable);
    let near = near.filter(|(_, body)| clear_line(&rooms[player.room].terrain, centre, body.centre()));
    let distance = |(_, body): &(Subject, Body)| Vec2::distance(body.centre(), centre);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.0.id()
}
