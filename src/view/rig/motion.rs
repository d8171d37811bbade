//! What every rig is made of: a walk cycle, two-bone IK and trailing chains.

use std::f32::consts::PI;

use crate::geometry::{Aabb, DT, Vec2, vec2};
use crate::level::Terrain;
use crate::locomotion::AnimState;
use crate::physics::{Body, floor_between};
use crate::view::draw::{lerp, smoothstep};
use crate::view::snapshot::ActorView;

/// A body that moves farther than this in a tick was put there, and its rig starts afresh.
pub const TELEPORT_DISTANCE: f32 = 2.5;

/// The height of the ground at `x` beside a body, if it is standing. On a slope the box rests on its corner,
/// so this is not the height of its feet.
pub fn ground_at(terrain: &Terrain, body: &Body, x: f32) -> Option<f32> {
    if !body.grounded {
        return None;
    }
    let reach = body.size.x / 2.0 + (x - body.feet.x).abs() + 0.05;
    let probe = Aabb::standing(vec2(x, body.feet.y - reach), Vec2::splat(0.01));
    floor_between(terrain, probe, body.feet.y + reach, body.feet.y - 0.01)
}

/// Where a foot that reaches for `x` finds ground: there, or nearer the body if `x` is over an edge.
pub fn foot_target(terrain: &Terrain, body: &Body, x: f32) -> Vec2 {
    let tries = [0.0, 0.35, 0.7].into_iter().map(|t| lerp(x, body.feet.x, t));
    let mut found = tries.filter_map(|x| Some(vec2(x, ground_at(terrain, body, x)?)));
    found.next().unwrap_or(vec2(x, body.feet.y))
}

/// What a creature's rig stands on.
#[derive(Clone, Copy)]
pub enum RigGround<'a> {
    Terrain(&'a Terrain),
    /// Level with its feet, as a wall or a ceiling is to a body that clings.
    Flat,
}

impl RigGround<'_> {
    pub fn at(self, body: &Body, x: f32) -> Option<f32> {
        match self {
            Self::Terrain(terrain) => ground_at(terrain, body, x),
            Self::Flat => Some(body.feet.y),
        }
    }

    pub fn foot_target(self, body: &Body, x: f32) -> Vec2 {
        match self {
            Self::Terrain(terrain) => foot_target(terrain, body, x),
            Self::Flat => vec2(x, body.feet.y),
        }
    }
}

/// A walk cycle that is driven by distance, so that a planted foot never slides.
#[derive(Clone, Copy, Default)]
pub struct WalkCycle {
    /// In cycles.
    pub phase: f32,
    /// 0 standing, 1 in full stride.
    pub swing: f32,
    /// How far a foot goes ahead of its hip, and how much of a cycle it spends down.
    reach: f32,
    planted: f32,
    heading: f32,
}

impl WalkCycle {
    pub fn advance(&mut self, actor: &ActorView, leg: f32) {
        let velocity = actor.body.velocity;
        let speed = if actor.anim == AnimState::Climb { velocity.length() } else { velocity.x.abs() };
        let cycle = leg * 1.7 + speed * 0.21;
        self.phase = (self.phase + speed * DT / cycle).fract();
        self.swing = lerp(self.swing, if speed > 0.2 { 1.0 } else { 0.0 }, 0.3);
        self.reach = (leg * 0.55).min(cycle * 0.28);
        self.planted = 2.0 * self.reach / cycle;
        self.heading = if speed > 0.2 { velocity.x.signum() } else { self.heading };
    }

    /// How far from its rest a foot is along the ground, and how high it is lifted.
    pub fn foot(&self, offset: f32) -> (f32, f32) {
        let phase = (self.phase + offset).fract();
        let (ahead, lift) = if phase < self.planted {
            (1.0 - 2.0 * phase / self.planted, 0.0)
        } else {
            let t = (phase - self.planted) / (1.0 - self.planted);
            (smoothstep(t) * 2.0 - 1.0, (t * PI).sin())
        };
        (ahead * self.reach * self.swing * self.heading, lift * self.reach * 0.75 * self.swing)
    }
}

/// The joint of a limb of two equal bones, bent toward `toward`.
pub fn two_bone_ik(hip: Vec2, foot: Vec2, length: f32, toward: Vec2) -> Vec2 {
    let span = foot - hip;
    let bend = (length * length - span.length_squared()).max(0.0).sqrt() / 2.0;
    let side = span.normalize_or_zero().perp();
    hip + span / 2.0 + side * bend * (side.dot(toward) * 4.0).clamp(-1.0, 1.0)
}

/// Moves a chain by `shift`, and drags it after its root. Each link also turns `stiffness` of the way toward
/// its `rest` heading.
pub fn drag_chain(
    chain: &mut [Vec2],
    root: Vec2,
    shift: Vec2,
    length: f32,
    stiffness: f32,
    rest: impl Fn(f32) -> Vec2,
) {
    let links = (chain.len() - 1) as f32;
    chain[0] = root;
    for index in 1..chain.len() {
        let (before, rest) = (chain[index - 1], rest(index as f32 / links).normalize_or_zero());
        let link = (chain[index] + shift - before).clamp_length_max(length / links);
        chain[index] = before + link.lerp(rest * length / links, stiffness);
    }
}

pub fn lerp_points(before: &[Vec2], now: &[Vec2], blend: f32) -> Vec<Vec2> {
    before.iter().zip(now).map(|(before, &now)| before.lerp(now, blend)).collect()
}
