//! Stones and shots in flight.

use serde::Serialize;

use super::combat::{self, Attacker};
use super::noise;
use crate::creature::{Attack, CreatureId, Subject, WorldPoint};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::physics::{Body, StepOptions, step};
use crate::tuning::Tuning;
use crate::world::context::TickContext;
use crate::world::creatures::Creatures;
use crate::world::rooms::Rooms;
use crate::world::{Event, Player};

const SIZE: f32 = 0.25;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Projectile {
    pub body: Body,
    /// A stone has none.
    pub shooter: Option<Attacker>,
    /// Where it was shot or thrown from. It stays in that room.
    pub from: WorldPoint,
}

impl Projectile {
    fn new(centre: Vec2, velocity: Vec2, from: WorldPoint, shooter: Option<Attacker>) -> Self {
        let body = Body { velocity, ..Body::new(centre + vec2(0.0, SIZE / 2.0), Vec2::splat(SIZE)) };
        Self { body, shooter, from }
    }

    pub(in crate::world) fn stone(Tuning { stones, .. }: &Tuning, player: &Player, lobbed: bool) -> Self {
        let (speed, angle) =
            if lobbed { (stones.lob_speed, stones.lob_angle) } else { (stones.speed, stones.angle) };
        let (rise, run) = angle.to_radians().sin_cos();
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
    attack: Attack,
) {
    let Some(creature) = creatures.by_id(id) else { return };
    let Some(body) = creature.on_screen().map(|own| own.body) else { return };
    // A short body's eyes are so near its top that a shot there could start inside the ceiling.
    let mouth = body.eye().max(vec2(f32::MIN, body.bounds().min.y + SIZE / 2.0));
    let from = WorldPoint { room: creature.room, at: body.feet };
    projectiles.push(Projectile::new(
        mouth,
        velocity,
        from,
        Some(Attacker { id, kind: creature.kind, attack }),
    ));
    ctx.events.push(Event::Shot { id });
}

pub fn update(
    ctx: &mut TickContext,
    player: &mut Player,
    rooms: &mut Rooms,
    creatures: &mut Creatures,
    projectiles: &mut Vec<Projectile>,
) {
    let mut kept = 0;
    for index in 0..projectiles.len() {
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
    &mut Projectile { ref mut body, shooter, from }: &mut Projectile,
) -> bool {
    let (room, before, away) = (from.room, body.bounds(), 1f32.copysign(body.velocity.x));
    let options = match shooter {
        None => StepOptions { gravity: ctx.content.tuning.stones.weight, ..StepOptions::NORMAL },
        Some(_) => StepOptions::WEIGHTLESS,
    };
    let contacts = step(body, rooms.physics(&ctx.content, room), options);
    let swept = Aabb { min: before.min.min(body.bounds().min), max: before.max.max(body.bounds().max) };
    let is_foe = |who, kind| shooter.map_or(who != Subject::Player, |shooter| shooter.harms(ctx, who, kind));
    let victim = combat::bodies_in(player, creatures, room, swept, is_foe).next();
    match (victim, shooter) {
        (Some((who, _)), Some(shooter)) => {
            let hit = shooter.hit(ctx, away, from);
            combat::hurt(ctx, player, rooms, creatures, who, hit);
        }
        (Some((Subject::Creature(id), _)), None) => combat::stone_hit(ctx, rooms, creatures, id, away, from),
        _ if !(contacts.wall || contacts.ceiling || body.grounded) => return true,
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
