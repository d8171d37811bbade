//! Short-lived things: dust, sparks and the rings that noises draw.

use glam::{Vec3, vec3};

use super::chance::{ArtSeed, mix};
use super::ink::{DANGER, EMBER, FLAME, Fill, PALE};
use super::mesh::Mesh;
use super::scene::{VisualEvent, VisualEventKind};
use crate::geometry::{DT, Vec2, vec2};

const DUST: Vec3 = vec3(0.62, 0.53, 0.43);
pub const VENOM: Vec3 = vec3(0.62, 1.0, 0.35);

#[derive(Clone, Copy)]
enum ParticleShape {
    Puff { radius: f32 },
    Spark { colour: Vec3, gravity: f32 },
    Ring { radius: f32 },
}

/// Its whole path follows from how it began.
struct Particle {
    from: Vec2,
    velocity: Vec2,
    age: f32,
    life: f32,
    shape: ParticleShape,
    owner: Option<u32>,
}

#[derive(Default)]
pub struct Particles(Vec<Particle>);

impl Particles {
    pub fn advance(&mut self) {
        self.0.retain_mut(|particle| {
            particle.age += DT;
            particle.age < particle.life
        });
    }

    pub fn spawn(&mut self, cue: &VisualEvent, seed: ArtSeed) {
        let mut sparks = |count: u32, colour: Vec3, speed: f32, gravity: f32| {
            let mut dice = seed.at(cue.at).with(count as i32).dice();
            self.0.extend((0..count).map(|_| Particle {
                from: cue.at,
                velocity: Vec2::from_angle(dice.signed(3.2)) * speed * dice.range(0.3, 1.0)
                    - Vec2::Y * speed * 0.25,
                age: 0.0,
                life: dice.range(0.3, 0.75),
                shape: ParticleShape::Spark { colour, gravity },
                owner: cue.owner,
            }));
        };
        match cue.kind {
            VisualEventKind::Hit => {
                sparks(14, DANGER, 11.0, 14.0);
                sparks(7, FLAME, 15.0, 4.0);
            }
            VisualEventKind::Splash => sparks(10, VENOM, 6.0, 16.0),
            VisualEventKind::EmberTaken => sparks(20, EMBER.lerp(FLAME, 0.3), 7.0, -5.0),
            VisualEventKind::Sheltered => sparks(24, PALE, 6.0, -9.0),
            VisualEventKind::Rubble => {
                sparks(6, DUST, 6.0, 20.0);
                self.spawn_dust(cue.at, 0.6, cue.owner, seed);
            }
            VisualEventKind::Noise { radius } => {
                let (shape, life) = (ParticleShape::Ring { radius }, 0.35 + radius.min(30.0) * 0.03);
                self.0.push(Particle {
                    from: cue.at,
                    velocity: Vec2::ZERO,
                    age: 0.0,
                    life,
                    shape,
                    owner: cue.owner,
                });
            }
            VisualEventKind::Speech(_) => {}
        }
    }

    /// `force` is about 1 for a hard landing.
    pub fn spawn_dust(&mut self, at: Vec2, force: f32, owner: Option<u32>, seed: ArtSeed) {
        let mut dice = seed.at(at).dice();
        self.0.extend((0..(force * 10.0) as u32 + 1).map(|_| Particle {
            from: at + vec2(dice.signed(0.2), -0.08),
            velocity: vec2(dice.signed(5.5) * force, -dice.range(0.3, 1.5)),
            age: 0.0,
            life: dice.range(0.3, 0.6),
            shape: ParticleShape::Puff { radius: dice.range(0.08, 0.14 + 0.12 * force) },
            owner,
        }));
    }

    /// Leaves out whatever belongs to a creature that `is_seen` denies.
    pub fn paint(&self, blend: f32, is_seen: impl Fn(u32) -> bool, mesh: &mut Mesh) {
        for particle in self.0.iter().filter(|particle| particle.owner.is_none_or(&is_seen)) {
            let age = (particle.age + DT * blend).min(particle.life);
            let spent = age / particle.life;
            let drift = |age: f32| particle.from + particle.velocity * (1.0 - (-age * 5.0).exp()) / 5.0;
            match particle.shape {
                ParticleShape::Puff { radius } => {
                    mesh.disc(
                        drift(age),
                        radius * mix(0.7, 1.6, spent),
                        Fill::translucent(DUST, 0.4 * (1.0 - spent)),
                    );
                }
                ParticleShape::Spark { colour, gravity } => {
                    let at = |age: f32| drift(age) + Vec2::Y * gravity * age * age / 2.0;
                    let radius = 0.055 * (1.0 - spent * spent);
                    mesh.capsule(
                        at(age),
                        radius,
                        at((age - 0.04).max(0.0)),
                        radius * 0.3,
                        Fill::plain(colour),
                    );
                }
                ParticleShape::Ring { radius } => {
                    let (reach, strength) =
                        (radius * (1.0 - (1.0 - spent).powi(3)), (radius * 0.05).clamp(0.16, 0.42));
                    let ink = Fill::translucent(PALE, strength * (1.0 - spent * spent));
                    mesh.ring(particle.from, reach, mix(0.07, 0.035, spent), ink);
                    mesh.ring(particle.from, reach * 0.82, 0.03, ink.faded(0.4));
                }
            }
        }
    }
}
