//! Short-lived things: dust, sparks and the rings that noises draw.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::draw::{ArtSeed, DANGER, EMBER, FLAME, Fill, MAGIC, Mesh, PALE, STEEL, lerp};
use super::features::WATER_DEPTH;
use super::snapshot::ViewSnapshot;
use crate::creature::Subject;
use crate::geometry::{DT, Vec2, vec2};
use crate::physics::Body;
use crate::world::Event;

const DUST: Vec3 = vec3(0.62, 0.53, 0.43);
const SPRAY: Vec3 = vec3(0.66, 0.84, 0.95);
const CHAFF: Vec3 = vec3(0.72, 0.72, 0.5);
const HEALING: Vec3 = vec3(0.45, 1.0, 0.65);
/// Past this, the oldest are dropped.
const MAX_PARTICLES: usize = 1500;
/// This many shots leave a trail at once.
const MAX_TRAILS: usize = 48;
pub const VENOM: Vec3 = vec3(0.62, 1.0, 0.35);

#[derive(Clone, Copy)]
enum ParticleShape {
    Puff {
        radius: f32,
    },
    Spark {
        colour: Vec3,
        gravity: f32,
    },
    Ring {
        radius: f32,
    },
    /// A bright ring that grows or shrinks from one radius to the other.
    Pulse {
        colour: Vec3,
        from: f32,
        to: f32,
    },
    /// A cross, for healing.
    Plus,
    /// A piece of a shot's path, which reaches this far back.
    Trail {
        back: Vec2,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum ParticleRadialDirection {
    Inward,
    Outward,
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

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn drop_oldest(&mut self) {
        self.0.drain(..self.0.len().saturating_sub(MAX_PARTICLES));
    }

    fn add(&mut self, from: Vec2, velocity: Vec2, life: f32, shape: ParticleShape, owner: Option<u32>) {
        self.0.push(Particle { from, velocity, age: 0.0, life, shape, owner });
    }

    /// The particles for an event, unless it is in another room or would give away a hidden creature.
    pub fn spawn(
        &mut self,
        event: &Event,
        before: &ViewSnapshot,
        snapshot: &ViewSnapshot,
        is_visible: impl Fn(u32) -> bool,
    ) {
        self.spawn_for_body(event, before, snapshot, &is_visible);
        let here = &snapshot.room.name;
        let (room, at, owner) = match *event {
            Event::Call { id, .. } => {
                let Some(caller) = snapshot.creature(id) else { return };
                (here, caller.actor.body.eye(), Some(id))
            }
            Event::Noise { ref room, at, by, .. } => (room, at, by.and_then(Subject::id)),
            Event::Hit { id, ref room, at, .. } => (room, at, id.id()),
            Event::Splashed { id, ref room, at } => (room, at - Vec2::Y * WATER_DEPTH, id.id()),
            Event::Rustled { id, ref room, at } => (room, at - Vec2::Y * 1.3, id.id()),
            Event::EmberTaken { id, ref room, at } => (room, at, id.id()),
            // It may be the last of the creature, so its sparks are nobody's.
            Event::Stomped { ref room, at, .. } => (room, at, None),
            Event::Blocked { id, ref room, at } => (room, at, Some(id)),
            Event::Won if snapshot.room.beacon.is_none() => (here, snapshot.player.actor.body.centre(), None),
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
            Event::Splashed { .. } => self.spawn_spray(at, owner, snapshot.tick),
            Event::MissileLanded { .. } if snapshot.room.patches.wets(at) => {
                self.spawn_spray(at, owner, snapshot.tick)
            }
            Event::Rustled { .. } => sparks(6, CHAFF, 3.5, 3.0),
            Event::Won => sparks(60, FLAME, 16.0, -3.0),
            Event::Blocked { .. } => {
                sparks(12, STEEL, 12.0, 10.0);
                self.add(
                    at,
                    Vec2::ZERO,
                    0.2,
                    ParticleShape::Pulse { colour: Vec3::ONE, from: 0.15, to: 0.7 },
                    owner,
                );
            }
            Event::Stomped { .. } => {
                for side in [-1.0, 1.0] {
                    for (speed, rise) in [(9.0, 0.5), (7.5, 2.5), (5.5, 4.0)] {
                        self.add(
                            at,
                            vec2(side * speed, -rise),
                            0.35,
                            ParticleShape::Spark { colour: FLAME, gravity: 4.0 },
                            owner,
                        );
                    }
                }
                self.add(
                    at,
                    Vec2::ZERO,
                    0.22,
                    ParticleShape::Pulse { colour: FLAME, from: 0.2, to: 0.9 },
                    owner,
                );
                self.spawn_dust(at, 0.7, owner, snapshot.tick);
            }
            // A stone or a block.
            _ => {
                sparks(6, DUST, 6.0, 20.0);
                self.spawn_dust(at, 0.6, owner, snapshot.tick);
            }
        }
    }

    /// For the events that have no place of their own, but a body's or a gate's.
    fn spawn_for_body(
        &mut self,
        event: &Event,
        before: &ViewSnapshot,
        snapshot: &ViewSnapshot,
        is_visible: impl Fn(u32) -> bool,
    ) {
        let seen = |id| Some(snapshot.creature(id).filter(|_| is_visible(id))?.actor.body);
        let last_seen = |id| Some(before.creature(id).filter(|creature| before.shows(creature))?.actor.body);
        match *event {
            Event::Summoned { id, .. } => {
                self.spawn_burst(seen(id), MAGIC, ParticleRadialDirection::Inward, Some(id))
            }
            Event::Became { id, .. } => {
                self.spawn_burst(seen(id), PALE, ParticleRadialDirection::Outward, Some(id))
            }
            Event::Vanished { id, .. } => {
                self.spawn_burst(last_seen(id), MAGIC, ParticleRadialDirection::Outward, None)
            }
            Event::Teleported { id: Subject::Creature(id), .. } => {
                self.spawn_burst(last_seen(id), STEEL, ParticleRadialDirection::Outward, None);
                self.spawn_burst(seen(id), STEEL, ParticleRadialDirection::Inward, Some(id));
            }
            Event::Teleported { id: Subject::Player, .. } => {
                let [left, arrived] = [before, snapshot].map(|it| Some(it.player.actor.body));
                self.spawn_burst(left, STEEL, ParticleRadialDirection::Outward, None);
                self.spawn_burst(arrived, STEEL, ParticleRadialDirection::Inward, None);
            }
            Event::Healed { id, .. } => {
                let Some(body) = id.id().map_or(Some(snapshot.player.actor.body), seen) else { return };
                let mut rng = seed(snapshot.tick, body.feet).rng();
                for across in [-0.6, -0.2, 0.2, 0.6] {
                    let from = body.centre() + body.size * vec2(across, rng.signed(0.3));
                    self.add(
                        from,
                        Vec2::NEG_Y * rng.range(4.0, 7.0),
                        rng.range(0.6, 0.9),
                        ParticleShape::Plus,
                        id.id(),
                    );
                }
            }
            // A lever shows why its own gates move.
            Event::Gate { ref name, .. } if snapshot.room.levers.iter().all(|lever| lever.name != *name) => {
                for gate in snapshot.room.gates.iter().filter(|gate| gate.name == *name).take(16) {
                    self.spawn_dust(gate.cell.feet(), 0.5, None, snapshot.tick);
                }
            }
            _ => {}
        }
    }

    /// A ring and sparks round a body, if there is one to be seen.
    fn spawn_burst(
        &mut self,
        body: Option<Body>,
        colour: Vec3,
        flow: ParticleRadialDirection,
        owner: Option<u32>,
    ) {
        let Some(body) = body else { return };
        let (centre, inner) = (body.centre(), body.size.max_element() * 0.3);
        let (from, to) = if flow == ParticleRadialDirection::Inward {
            (inner * 2.0 + 0.7, inner)
        } else {
            (inner, inner * 2.0 + 0.7)
        };
        self.add(centre, Vec2::ZERO, 0.4, ParticleShape::Pulse { colour, from, to }, owner);
        for spark in 0..10 {
            let outward = Vec2::from_angle(spark as f32 * TAU / 10.0);
            let reach = 1.0 + 0.35 * (spark % 2) as f32;
            let shape = ParticleShape::Spark { colour, gravity: -3.0 };
            self.add(centre + outward * from * reach, outward * (to - from) * reach * 5.0, 0.5, shape, owner);
        }
    }

    /// Behind shots that arc or bounce, where the player sees them.
    pub fn spawn_trails(&mut self, snapshot: &ViewSnapshot) {
        let seen = snapshot.shots.iter().filter(|shot| shot.has_trail && snapshot.sight.sees_point(shot.at));
        for shot in seen.take(MAX_TRAILS) {
            self.add(shot.at, Vec2::ZERO, 0.3, ParticleShape::Trail { back: -shot.velocity * DT }, None);
        }
    }

    /// Drops that rise from water, and are gone as they fall back to it.
    fn spawn_spray(&mut self, at: Vec2, owner: Option<u32>, tick: u64) {
        let mut rng = seed(tick, at).rng();
        for _ in 0..14 {
            let (velocity, life) = (vec2(rng.signed(5.0), -rng.range(5.0, 11.0)), rng.range(0.3, 0.45));
            self.add(at, velocity, life, ParticleShape::Spark { colour: SPRAY, gravity: 12.0 }, owner);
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
                ParticleShape::Pulse { colour, from, to } => {
                    let (radius, left) = (lerp(to, from, (1.0 - progress).powi(2)), 1.0 - progress);
                    mesh.ring(particle.from, radius, 0.1 * left, Fill::translucent(colour, left.sqrt()));
                    mesh.halo(particle.from, from.max(to) * 1.3, Fill::glow(colour * 0.7 * left * left));
                }
                ParticleShape::Plus => {
                    let (at, size) = (drift(age), 0.15 * (1.0 - progress.powi(3)));
                    for arm in [Vec2::X, Vec2::Y] {
                        mesh.line(at - arm * size, at + arm * size, size * 0.6, Fill::plain(HEALING));
                    }
                }
                ParticleShape::Trail { back } => {
                    let left = 1.0 - progress;
                    mesh.line(
                        particle.from,
                        particle.from + back,
                        0.16 * left,
                        Fill::translucent(VENOM, 0.6 * left),
                    );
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
