//! Stones and shots in flight.

use serde::Serialize;

use super::Maker;
use crate::creature::{Actor, Attack, KindId, ReloadMap, Subject, WorldPoint};
use crate::geometry::{Aabb, Vec2, vec2};
use crate::level::RoomId;
use crate::physics::{Body, Input, Key, PhysicsScene, StepOptions, step};
use crate::world::{Event, World};

const SIZE: f32 = 0.25;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Projectile {
    pub room: RoomId,
    pub body: Body,
    /// The creature that shot it, with its kind and its blow. A stone has none.
    pub thrower: Option<(u32, KindId, Attack)>,
    /// Where its thrower stood.
    from: Vec2,
}

impl Projectile {
    fn new(
        room: RoomId,
        centre: Vec2,
        velocity: Vec2,
        from: Vec2,
        thrower: Option<(u32, KindId, Attack)>,
    ) -> Self {
        let body = Body { velocity, ..Body::new(centre + vec2(0.0, SIZE / 2.0), Vec2::splat(SIZE)) };
        Self { room, body, thrower, from }
    }

    /// Says whether its thrower's kind still exists.
    pub(super) fn renumber(&mut self, succession: &ReloadMap) -> bool {
        self.thrower
            .as_mut()
            .is_none_or(|(_, kind, _)| succession.kind(*kind).map(|new| *kind = new).is_some())
    }
}

impl World {
    pub fn projectiles(&self) -> &[Projectile] {
        &self.rules.missiles
    }

    pub(super) fn throw_stone(&mut self, input: Input) {
        let (stones, player) = (&self.content.tuning.stones, &self.player);
        let (speed, angle) = if input.is_held(Key::Up) {
            (stones.lob_speed, stones.lob_angle)
        } else {
            (stones.speed, stones.angle)
        };
        let (rise, run) = angle.to_radians().sin_cos();
        let velocity = vec2(run * player.controls.facing.sign(), -rise) * speed;
        let WorldPoint { room, at } = self.player_point();
        self.rules.missiles.push(Projectile::new(room, player.body.centre(), velocity, at, None));
        self.events.push(Event::Threw);
    }

    pub(in crate::world) fn shoot(
        &mut self,
        id: u32,
        room: RoomId,
        shooter: &Actor,
        velocity: Vec2,
        blow: Attack,
    ) {
        // A short body's eyes are so near its top that a shot there could start inside the ceiling.
        let mouth = shooter.body.eye().max(vec2(f32::MIN, shooter.body.bounds().min.y + SIZE / 2.0));
        let thrower = shooter.kind.map(|kind| (id, kind, blow));
        self.rules.missiles.push(Projectile::new(room, mouth, velocity, shooter.body.feet, thrower));
        self.events.push(Event::Shot { id });
    }

    pub(super) fn fly_missiles(&mut self) {
        let mut missiles = std::mem::take(&mut self.rules.missiles);
        missiles.retain_mut(|missile| self.fly(missile));
        self.rules.missiles = missiles;
    }

    /// Says whether it is still in flight.
    fn fly(&mut self, missile: &mut Projectile) -> bool {
        let (room, tuning) = (missile.room, &self.content.tuning);
        let Some(stage) = self.on_screen_room(room) else { return false };
        let (before, away) = (missile.body.bounds(), 1f32.copysign(missile.body.velocity.x));
        let motion = match missile.thrower {
            None => StepOptions { gravity: tuning.stones.weight, ..StepOptions::NORMAL },
            Some(_) => StepOptions::WEIGHTLESS,
        };
        let contacts = step(
            &mut missile.body,
            PhysicsScene { terrain: self.terrain(room), lifts: &stage.decks, physics: &tuning.physics },
            motion,
        );
        let after = missile.body.bounds();
        let swept = Aabb { min: before.min.min(after.min), max: before.max.max(after.max) };
        let is_foe = |who, kind| match missile.thrower {
            None => who != Subject::Player,
            Some((id, own_kind, blow)) => {
                who != Subject::Creature(id) && self.harms(own_kind, blow, who, kind)
            }
        };
        let victim = self.bodies_in(room, swept, is_foe).next();
        let (from, loudness) = (WorldPoint { room, at: missile.from }, tuning.noise.stone);
        match (victim.map(|(who, ..)| who), missile.thrower) {
            (Some(who), Some((id, _, blow))) => self.wound(id, who, blow.damage, away, from),
            (Some(Subject::Creature(id)), None) => self.stun(id, away, from),
            _ if !(contacts.wall || contacts.ceiling || missile.body.grounded) => return true,
            // Noises are heard from just above where they are made, which for a ceiling would be inside it.
            (_, None) => self.make_noise(
                room,
                missile.body.feet + vec2(0.0, SIZE) * f32::from(contacts.ceiling),
                loudness,
                Maker::Stone,
            ),
            (_, Some(_)) => {}
        }
        let (at, stone) = (missile.body.centre(), missile.thrower.is_none());
        self.events.push(Event::MissileLanded { room: self.room_name(room), at, stone });
        false
    }
}
