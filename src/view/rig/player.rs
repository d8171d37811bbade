//! The player: a hooded figure with a lantern on a crook.

use std::f32::consts::TAU;

use glam::vec3;

use super::motion::{self, WalkCycle, drag_chain, foot_target, ground_at, lerp_points, two_bone_ik};
use crate::geometry::{DT, Vec2, vec2};
use crate::level::Terrain;
use crate::locomotion::AnimState;
use crate::view::draw::{EMBER, FLAME, Fill, LAMPLIGHT, Mesh, PALE, SolidAndGlowMeshes, bezier, lerp};
use crate::view::snapshot::ActorView;

/// The figure is drawn for this height, and scaled to the body's.
const DRAWN_HEIGHT: f32 = 1.4;
const LEG: f32 = 0.52;
const CLOAK: Fill = Fill::plain(vec3(0.09, 0.12, 0.17));
const SCARF: Fill = Fill::plain(vec3(0.8, 0.2, 0.14));
const STAFF: Fill = Fill::plain(vec3(0.16, 0.1, 0.07));

/// Where each single point is in the list that is blended between ticks.
mod joint {
    pub const HIPS: usize = 0;
    pub const NECK: usize = 1;
    pub const HEAD: usize = 2;
    pub const HAND: usize = 3;
    pub const CROOK: usize = 4;
    pub const LANTERN: usize = 5;
    pub const HEM: usize = 6;
    pub const FEET: std::ops::Range<usize> = 7..9;
    pub const HOOD: std::ops::Range<usize> = 9..14;
    pub const SCARF: std::ops::Range<usize> = 14..22;
}

#[derive(Default)]
pub struct PlayerRig {
    before: Vec<Vec2>,
    now: Vec<Vec2>,
    last_feet: Vec2,
    scale: f32,
    facing: f32,
    /// 0 upright, 1 crawling.
    crouch: f32,
    /// Above 0 stretched, below 0 squashed.
    stretch: f32,
    falling: f32,
    lantern_velocity: Vec2,
    walk: WalkCycle,
    clock: f32,
    pub is_swinging: bool,
}

impl PlayerRig {
    pub fn new(actor: &ActorView, terrain: &Terrain) -> Self {
        let (now, facing) = (vec![actor.body.centre(); joint::SCARF.end], actor.facing.sign());
        let mut rig = Self { now, last_feet: actor.body.feet, facing, ..Self::default() };
        // So that the cloth has come to rest.
        for _ in 0..60 {
            rig.advance(actor, terrain);
        }
        rig
    }

    pub fn advance(&mut self, actor: &ActorView, terrain: &Terrain) {
        let body = &actor.body;
        let shift = body.feet - std::mem::replace(&mut self.last_feet, body.feet);
        if shift.length() > motion::TELEPORT_DISTANCE {
            *self = Self::new(actor, terrain);
            return;
        }
        self.before.clone_from(&self.now);
        self.clock += DT;
        self.scale = actor.standing_height / DRAWN_HEIGHT;
        self.facing = lerp(self.facing, actor.facing.sign(), 0.35);
        let is_low = body.size.y < actor.standing_height - 0.01 || actor.anim == AnimState::Tumble;
        self.crouch = lerp(self.crouch, if is_low { 1.0 } else { 0.0 }, 0.35);
        let climbing = actor.anim == AnimState::Climb;
        let flight = if body.grounded || climbing { 0.0 } else { (body.velocity.y.abs() * 0.009).min(0.16) };
        let impact = if body.grounded { (self.falling * 0.017).min(0.36) } else { 0.0 };
        self.stretch = lerp(self.stretch, flight, 0.2) - impact;
        self.falling = body.velocity.y.max(0.0);
        self.walk.advance(actor, LEG * self.scale);

        let floor = ground_at(terrain, body, body.feet.x).unwrap_or(body.feet.y);
        let bob =
            (self.walk.phase * TAU * 2.0).sin() * 0.035 * self.walk.swing + (self.clock * 2.2).sin() * 0.01;
        let lean = (body.velocity.x * 0.022).clamp(-0.25, 0.25);
        let (facing, scale, crouch, stretch) = (self.facing, self.scale, self.crouch, 1.0 + self.stretch);
        let place = |upright: (f32, f32), crawling: (f32, f32)| {
            let local = Vec2::from(upright).lerp(crawling.into(), crouch);
            vec2(body.feet.x, floor)
                + vec2(local.x * facing + lean * (local.y - 0.4), -local.y * stretch - bob) * scale
        };
        let now = &mut self.now;
        now[joint::HIPS] = place((0.0, 0.47), (-0.25, 0.3));
        now[joint::NECK] = place((0.0, 0.93), (0.08, 0.44));
        now[joint::HEAD] = place((0.03, 1.14), (0.22, 0.5));
        let (hand, crook) = if self.is_swinging {
            (place((0.5, 0.72), (0.55, 0.3)), place((1.35, 0.8), (1.35, 0.5)))
        } else {
            (place((0.3, 0.74), (0.42, 0.2)), place((0.62, 1.5), (0.88, 0.68)))
        };
        now[joint::HAND] = hand;
        now[joint::CROOK] = (now[joint::CROOK] + shift).lerp(crook, 0.5);
        let billow = (-body.velocity * vec2(0.028, 0.012)).clamp_length_max(0.3) * scale;
        now[joint::HEM] = (now[joint::HEM] + shift).lerp(place((0.0, 0.3), (-0.34, 0.14)) + billow, 0.3);

        for (index, foot) in joint::FEET.enumerate() {
            let (side, hips) = (index as f32 * 2.0 - 1.0, now[joint::HIPS]);
            let (ahead, lift) = self.walk.foot(index as f32 * 0.5);
            let rest = side * 0.09 * scale * (1.0 - self.walk.swing);
            now[foot] = if body.grounded {
                foot_target(terrain, body, hips.x + rest + ahead) - Vec2::Y * lift
            } else {
                let dangle = (body.velocity.y * 0.01).clamp(-0.05, 0.1);
                let tucked = vec2(facing * side * 0.17, 0.36 - side * 0.08 + dangle);
                let reach = if climbing { vec2(side * 0.13, 0.4 + ahead * 0.5) } else { tucked };
                (now[foot] + shift).lerp(hips + reach * scale, 0.4)
            };
        }
        self.swing_lantern(shift);
        let (clock, speed) = (self.clock, body.velocity.length().min(8.0) / 8.0);
        let (head, neck) = (self.now[joint::HEAD], self.now[joint::NECK]);
        let droop = |t: f32| vec2(-facing, t * 2.4 - 1.5 + crouch * 0.5);
        drag_chain(&mut self.now[joint::HOOD], head, shift * 0.8, 0.62 * scale, 0.4, droop);
        let flutter = |t: f32| (clock * 3.0 - t * 5.0).sin() * 0.3 + (clock * 17.0 - t * 8.0).sin() * speed;
        let hang = |t: f32| vec2(-facing, flutter(t) + (1.0 - speed) * (1.0 - crouch) * 0.9);
        drag_chain(&mut self.now[joint::SCARF], neck, shift * 0.35, 0.95 * scale, 0.22, hang);
    }

    pub fn head(&self, blend: f32) -> Vec2 {
        self.before[joint::HEAD].lerp(self.now[joint::HEAD], blend)
    }

    /// A damped pendulum under the crook.
    fn swing_lantern(&mut self, shift: Vec2) {
        let (crook, from) = (self.now[joint::CROOK], self.now[joint::LANTERN] + shift * 0.8);
        let free = from + self.lantern_velocity * 0.88 + Vec2::Y * 0.022;
        let hang = (free - crook).normalize_or_zero();
        let lantern = crook + vec2(hang.x, hang.y.max(0.45)).normalize() * 0.33 * self.scale;
        (self.now[joint::LANTERN], self.lantern_velocity) = (lantern, lantern - from);
    }

    /// `lamp`, if there is one, is 1 for a bare flame and nears 0 as the shutter closes. `flash` whitens the figure.
    pub fn paint(&self, blend: f32, lamp: Option<f32>, flash: f32, meshes: &mut SolidAndGlowMeshes) {
        let open = lamp.unwrap_or(1.0);
        let points = lerp_points(&self.before, &self.now, blend);
        let (scale, forward) = (self.scale, Vec2::X * self.facing * self.scale);
        let [hips, neck, head, hand, crook, lantern, hem] = std::array::from_fn(|index| points[index]);
        let cloak = CLOAK.lerp(Fill::plain(PALE), flash);
        let mut mesh = Mesh::default();
        for (foot, shade) in points[joint::FEET].iter().zip([0.45, 0.75]) {
            let (ankle, fill) = (*foot - Vec2::Y * 0.05 * scale, cloak.shaded(shade));
            let joint = two_bone_ik(hips, ankle, LEG * 0.9 * scale, forward);
            mesh.capsule(hips, 0.075 * scale, joint, 0.055 * scale, fill);
            mesh.capsule(joint, 0.055 * scale, ankle, 0.045 * scale, fill);
            mesh.capsule(ankle, 0.055 * scale, ankle + forward * 0.09, 0.04 * scale, fill);
        }
        mesh.ribbon(&points[joint::SCARF], |t| lerp(0.15, 0.09, t) * scale, SCARF.shaded(0.82));
        let side = (neck - hem).normalize_or_zero().perp();
        let across = side * scale * (1.0 - self.stretch) * (1.0 - 0.3 * self.crouch);
        let skirt = (0..=6).map(|step| {
            let ripple = (self.clock * 11.0 + step as f32 * 1.9).sin() * 0.03 * self.walk.swing;
            hem + across * (step as f32 - 3.0) * 0.11
                + (neck - hem) * (ripple + if step % 2 == 0 { -0.04 } else { 0.08 })
        });
        let shoulder = |side: f32| neck.lerp(hem, 0.25) + across * side * 0.22;
        let outline = [neck, neck - across * 0.13, shoulder(-1.0)].into_iter().chain(skirt);
        mesh.polygon(outline.chain([shoulder(1.0), neck + across * 0.13]), cloak);
        let fold = [neck, hem + across * self.facing * 0.1, hem + across * self.facing * 0.3];
        mesh.polygon(fold, cloak.shaded(1.7));
        mesh.ribbon(&points[joint::HOOD], |t| 0.46 * (1.0 - t).powf(1.3) * scale, cloak);
        mesh.disc(head, 0.245 * scale, cloak);
        let rim = Fill::plain(LAMPLIGHT * lerp(0.35, 0.85, open));
        meshes.solid.append_silhouette(&mesh, (forward + vec2(0.0, -0.7)) * 0.028, rim);
        meshes.solid.append(&mesh);

        let mesh = &mut meshes.solid;
        let face = head + forward * 0.085 + Vec2::Y * 0.015 * scale;
        let skin = Fill::plain(vec3(0.78, 0.72, 0.6) * lerp(0.7, 1.0, open));
        mesh.ellipse(face, Vec2::X * 0.145 * scale, Vec2::Y * 0.165 * scale, skin);
        let lids = if self.clock % 3.7 < 0.1 { 0.01 } else { 0.05 };
        for eye in [-0.03, 0.08].map(|x| face + forward * x) {
            mesh.ellipse(eye, Vec2::X * 0.026 * scale, Vec2::Y * lids * scale, CLOAK.shaded(0.4));
        }
        mesh.capsule(neck - across * 0.15, 0.065 * scale, neck + across * 0.15, 0.065 * scale, SCARF);
        let butt = hand + (hand - crook) * 0.42 + forward * 0.04;
        let bend = crook - forward * 0.22 - Vec2::Y * 0.2 * scale;
        let top = bend + (crook - bend) * vec2(0.3, 0.7);
        mesh.ribbon(&bezier(butt, bend.lerp(hand, 0.35), top, 4), |_| 0.05 * scale, STAFF);
        let hook = bezier(top, bend.lerp(crook, 0.5) - Vec2::Y * 0.1 * scale, crook, 3);
        mesh.ribbon(&hook, |_| 0.045 * scale, STAFF);
        mesh.capsule(neck.lerp(hem, 0.22), 0.07 * scale, hand, 0.05 * scale, cloak.shaded(1.5));
        if let Some(open) = lamp {
            paint_lantern(crook, lantern, scale, open, meshes);
        }
    }
}

fn paint_lantern(crook: Vec2, centre: Vec2, scale: f32, open: f32, meshes: &mut SolidAndGlowMeshes) {
    let down = (centre - crook).normalize_or_zero() * scale;
    let at = |(x, y): (f32, f32)| centre - down.perp() * x + down * y;
    let mesh = &mut meshes.solid;
    mesh.line(crook, centre, 0.025 * scale, STAFF);
    let glass = [(-0.09, -0.12), (0.09, -0.12), (0.12, 0.03), (0.08, 0.13), (-0.08, 0.13), (-0.12, 0.03)];
    mesh.polygon(glass.map(at), Fill::plain(FLAME));
    let shutter = lerp(0.06, -0.11, open);
    let cover = [(0.0, -0.22), (0.13, -0.12), (0.13, shutter), (-0.13, shutter), (-0.13, -0.12)];
    mesh.polygon(cover.map(at), STAFF);
    mesh.line(at((-0.1, 0.14)), at((0.1, 0.14)), 0.045 * scale, STAFF);
    meshes.glow.halo(centre, lerp(0.6, 2.6, open), Fill::glow(EMBER * 0.3));
    meshes.glow.halo(centre, lerp(0.25, 0.6, open), Fill::glow(FLAME * 0.55));
}
