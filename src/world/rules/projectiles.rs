//! Stones and shots in flight.

use serde::Serialize;

use super::combat::{self, Attacker, LandedAttack};
use super::noise;
use crate::creature::{CreatureId, ReactionCause, Shot, Subject, WorldPoint};
use crate::geometry::{Aabb, DT, Vec2, vec2};
use crate::maths;
use crate::physics::{Body, StepOptions, fits, step};
use crate::tuning::Tuning;
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::rooms::Rooms;
use crate::world::{CreatureBody, Event, Player};

const SIZE: f32 = 0.25;
/// Creatures' shots in flight at once. Past this, the oldest is dropped for each new one.
const MAX_IN_FLIGHT: usize = 4_000;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Projectile {
    pub body: Body,
    /// A stone has none.
    pub shooter: Option<Attacker>,
    /// Where it was shot or thrown from. It stays in that room.
    pub from: WorldPoint,
    /// For a shot: times the world's gravity, and the bounces that it has left.
    gravity: f32,
    bounces: u32,
    /// It was shot to arc or to bounce.
    pub is_curved: bool,
}

impl Projectile {
    fn new(centre: Vec2, velocity: Vec2, from: WorldPoint, shooter: Option<Attacker>) -> Self {
        let body = Body { velocity, ..Body::new(centre + vec2(0.0, SIZE / 2.0), Vec2::splat(SIZE)) };
        Self { body, shooter, from, gravity: 0.0, bounces: 0, is_curved: false }
    }

    pub(in crate::world) fn stone(Tuning { stones, .. }: &Tuning, player: &Player, lobbed: bool) -> Self {
        let (speed, angle) =
            if lobbed { (stones.lob_speed, stones.lob_angle) } else { (stones.speed, stones.angle) };
        let [run, rise] = maths::direction(angle.to_radians()).to_array();
        let velocity = vec2(run * player.controls.facing.sign(), -rise) * speed;
        Self::new(player.body.centre(), velocity, player.point(), None)
    }
}

pub fn shoot(
    ctx: &mut TickContext,
    creatures: &Creatures,
    projectiles: &mut Vec<Projectile>,
    id: CreatureId,
    velocity: Vec2,
    shot: Shot,
) {
    let Some(creature) = creatures.by_id(id) else { return };
    let Some(&CreatureBody { body, ref graph, .. }) = creature.on_screen() else { return };
    // A short body's eyes are so near its top that a shot there could start inside the ceiling.
    let mouth = body.eye().max(vec2(f32::MIN, body.bounds().min.y + SIZE / 2.0));
    let from = WorldPoint { room: creature.room, at: body.feet };
    let shooter = Attacker { who: Subject::Creature(id), kind: Some(creature.kind), attack: shot.attack };

    let projectile = Projectile::new(mouth, velocity, from, Some(shooter));
    if graph.agent.gait.phases && !fits(graph.terrain(), projectile.body.bounds()) {
        return;
    }
    let Shot { gravity, bounces, .. } = shot;
    projectiles.push(Projectile { gravity, bounces, is_curved: gravity > 0.0 || bounces > 0, ..projectile });
    // A fan is one shot.
    if ctx.events.last() != Some(&Event::Shot { id }) {
        ctx.events.push(Event::Shot { id });
    }
}

pub fn update(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    projectiles: &mut Vec<Projectile>,
) {
    let mut kept = 0;
    for index in projectiles.len().saturating_sub(MAX_IN_FLIGHT)..projectiles.len() {
        let mut projectile = projectiles[index];
        if rooms.on_screen(projectile.from.room).is_some()
            && fly(ctx, player, rooms, creatures, &mut projectile)
        {
            projectiles[kept] = projectile;
            kept += 1;
        }
    }
    projectiles.truncate(kept);
}

/// Returns whether it is still in flight.
fn fly(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    &mut Projectile { ref mut body, shooter, from, gravity, ref mut bounces, .. }: &mut Projectile,
) -> bool {
    let (room, before, away) = (from.room, body.bounds(), 1f32.copysign(body.velocity.x));
    let (stones, half_pull) =
        (ctx.content.tuning.stones, gravity * ctx.content.tuning.physics.gravity * DT / 2.0);
    let options = match shooter {
        None => StepOptions { gravity: stones.weight, ..StepOptions::NORMAL },
        Some(_) if gravity > 0.0 && *bounces > 0 => StepOptions { gravity: 0.0, ..StepOptions::NORMAL },
        Some(_) => StepOptions::WEIGHTLESS,
    };
    // A shot is pulled here and not by the step, whose cap on a fall would spoil its aim.
    body.velocity.y += half_pull;
    let velocity = body.velocity;
    let contacts = step(body, rooms.physics(&ctx.content, room), options);
    body.velocity.y += half_pull;
    let is_from_above = velocity.y > velocity.x.abs();
    let swept = Aabb { min: before.min.min(body.bounds().min), max: before.max.max(body.bounds().max) };
    let is_foe = |who, kind| shooter.map_or(who != Subject::Player, |shooter| shooter.harms(ctx, who, kind));
    let victim = combat::bodies_in(ctx, player, creatures, room, swept, is_foe).next();
    match (victim, shooter) {
        (Some((who, _)), Some(Attacker { who: by, attack, .. })) => combat::land(
            ctx,
            player,
            rooms,
            creatures,
            who,
            LandedAttack {
                by,
                cause: ReactionCause::Shot,
                damage: attack.damage,
                from,
                away,
                is_from_above,
                ignores_grace: attack.ignores_grace,
            },
        ),
        (Some((Subject::Creature(id), _)), None) => {
            let blow = LandedAttack {
                by: Subject::Player,
                cause: ReactionCause::Stone,
                damage: stones.damage,
                from,
                away,
                is_from_above,
                ignores_grace: false,
            };
            combat::stone_hit(ctx, rooms, creatures, id, blow);
        }
        _ if !(contacts.wall || contacts.ceiling || body.grounded) => return true,
        _ if *bounces > 0 => {
            let flip = |is_met: bool| if is_met { -1.0 } else { 1.0 };
            body.velocity = velocity * vec2(flip(contacts.wall), flip(contacts.ceiling || body.grounded));
            (body.grounded, *bounces) = (false, *bounces - 1);
            return true;
        }
        (_, None) => {
            // Noises are heard from just above where they are made, which for a ceiling would be inside it.
            let at = if contacts.ceiling { body.feet + vec2(0.0, SIZE) } else { body.feet };
            noise::make(ctx, rooms, WorldPoint { room, at }, ctx.content.tuning.noise.stone, None);
        }
        (_, Some(_)) => {}
    }
    ctx.events.push(Event::MissileLanded {
        room: ctx.room_name(room),
        at: body.centre(),
        stone: shooter.is_none(),
    });
    false
}
