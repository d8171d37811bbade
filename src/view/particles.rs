//! Short-lived things: dust, sparks and the rings that noises draw.

use glam::{Vec3, vec3};

use super::draw::{ArtSeed, DANGER, EMBER, FLAME, Fill, Mesh, PALE, lerp};
use super::snapshot::ViewSnapshot;
use crate::creature::Subject;
use crate::geometry::{DT, Vec2, vec2};
use crate::world::Event;

const DUST: Vec3 = vec3(0.62, 0.53, 0.43);
pub const VENOM: Vec3 = vec3(0.62, 1.0, 0.35);

#[derive(Clone, Copy)]
enum ParticleShape {
    Puff { radius: f32 },
    Spark { colour: Vec3, gravity: f32 },
    Ring { radius: f32 },
}

/// Its position is a function of its age.
struct Particle {
    from: Vec2,
    velocity: Vec2,
    age: f32,
    life: f32,
    shape: ParticleShape,
    /// The creature that it would give away.
    owner: Option<u32>,
}

#[derive(Default)]
pub struct Particles(Vec<Particle>);

fn seed(tick: u64, at: Vec2) -> ArtSeed {
    ArtSeed::named("effects").with(tick as i32).at(at)
}

impl Particles {
    pub fn advance(&mut self) {
        for particle in &mut self.0 {
            particle.age += DT;
        }
        self.0.retain(|particle| particle.age < particle.life);
    }

    fn add(&mut self, from: Vec2, velocity: Vec2, life: f32, shape: ParticleShape, owner: Option<u32>) {
        self.0.push(Particle { from, velocity, age: 0.0, life, shape, owner });
    }

    /// The particles for an event, unless it is in another room or would give away a hidden creature.
    pub fn spawn(&mut self, event: &Event, snapshot: &ViewSnapshot, is_visible: impl Fn(u32) -> bool) {
        let here = &snapshot.room.name;
        let (room, at, owner) = match *event {
            Event::Call { id, .. } => {
                let Some(caller) = snapshot.creature(id) else { return };
                (here, caller.actor.body.eye(), Some(id))
            }
            Event::Noise { ref room, at, by, .. } => (room, at, by.and_then(Subject::id)),
            Event::Hit { id, ref room, at, .. } => (room, at, id.id()),
            Event::EmberTaken { id, ref room, at } => (room, at, id.id()),
            Event::Sheltered { ref room, at }
            | Event::MissileLanded { ref room, at, .. }
            | Event::BlockFell { ref room, at }
            | Event::BlockLanded { ref room, at } => (room, at, None),
            _ => return,
        };
        if room != here || !owner.is_none_or(is_visible) {
            return;
        }
        let mut sparks = |count: i32, colour: Vec3, speed: f32, gravity: f32| {
            let mut rng = seed(snapshot.tick, at).with(count).rng();
            for _ in 0..count {
                let outward = Vec2::from_angle(rng.signed(3.2)) * speed * rng.range(0.3, 1.0);
                let shape = ParticleShape::Spark { colour, gravity };
                self.add(at, outward - Vec2::Y * speed * 0.25, rng.range(0.3, 0.75), shape, owner);
            }
        };
        match *event {
            Event::Call { radius, .. } | Event::Noise { radius, .. } => {
                let life = 0.35 + radius.min(30.0) * 0.03;
                self.add(at, Vec2::ZERO, life, ParticleShape::Ring { radius }, owner);
            }
            Event::Hit { .. } => {
                sparks(14, DANGER, 11.0, 14.0);
                sparks(7, FLAME, 15.0, 4.0);
            }
            Event::EmberTaken { .. } => sparks(20, EMBER.lerp(FLAME, 0.3), 7.0, -5.0),
            Event::Sheltered { .. } => sparks(24, PALE, 6.0, -9.0),
            Event::MissileLanded { stone: false, .. } => sparks(10, VENOM, 6.0, 16.0),
            // A stone or a block.
            _ => {
                sparks(6, DUST, 6.0, 20.0);
                self.spawn_dust(at, 0.6, owner, snapshot.tick);
            }
        }
    }

    /// `force` is about 1 for a hard landing.
    pub fn spawn_dust(&mut self, at: Vec2, force: f32, owner: Option<u32>, tick: u64) {
        let mut rng = seed(tick, at).rng();
        for _ in 0..=(force * 10.0) as u32 {
            let from = at + vec2(rng.signed(0.2), -0.08);
            let (velocity, life) = (vec2(rng.signed(5.5) * force, -rng.range(0.3, 1.5)), rng.range(0.3, 0.6));
            let radius = rng.range(0.08, 0.14 + 0.12 * force);
            self.add(from, velocity, life, ParticleShape::Puff { radius }, owner);
        }
    }

    /// Leaves out whatever belongs to a creature that `is_visible` denies.
    pub fn paint(&self, blend: f32, is_visible: impl Fn(u32) -> bool, mesh: &mut Mesh) {
        for particle in self.0.iter().filter(|particle| particle.owner.is_none_or(&is_visible)) {
            let age = (particle.age + DT * blend).min(particle.life);
            let progress = age / particle.life;
            let drift = |age: f32| particle.from + particle.velocity * (1.0 - (-age * 5.0).exp()) / 5.0;
            match particle.shape {
                ParticleShape::Puff { radius } => {
                    let fill = Fill::translucent(DUST, 0.4 * (1.0 - progress));
                    mesh.disc(drift(age), radius * lerp(0.7, 1.6, progress), fill);
                }
                ParticleShape::Spark { colour, gravity } => {
                    let at = |age: f32| drift(age) + Vec2::Y * gravity * age * age / 2.0;
                    let radius = 0.055 * (1.0 - progress * progress);
                    let tail = at((age - 0.04).max(0.0));
                    mesh.capsule(at(age), radius, tail, radius * 0.3, Fill::plain(colour));
                }
                ParticleShape::Ring { radius } => {
                    let reach = radius * (1.0 - (1.0 - progress).powi(3));
                    let strength = (radius * 0.05).clamp(0.16, 0.42);
                    let fill = Fill::translucent(PALE, strength * (1.0 - progress * progress));
                    mesh.ring(particle.from, reach, lerp(0.07, 0.035, progress), fill);
                    mesh.ring(particle.from, reach * 0.82, 0.03, fill.faded(0.4));
                }
            }
        }
    }
}
