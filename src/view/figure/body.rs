//! Paints a creature from its look and its rig: the trunk and tail here, and the rest in order.

use std::f32::consts::PI;

use glam::Vec3;

use super::CreatureRig;
use super::head::{paint_face, paint_head};
use super::limbs::{paint_limbs, paint_wing};
use super::rig::Skeleton;
use crate::geometry::{Vec2, vec2};
use crate::view::chance::{ArtSeed, mix};
use crate::view::ink::{DANGER, Fill, LAMPLIGHT, rgb};
use crate::view::mesh::{BodyMeshes, Mesh, circle, point_along};
use crate::view::scene::CreatureView;

/// One creature at one instant.
pub(super) struct PosedCreature<'a> {
    pub rig: &'a CreatureRig,
    pub figure: &'a CreatureView,
    pub bones: Skeleton,
    pub hide: Fill,
    pub accent: Fill,
}

/// `lamp` is where the light comes from, and `air` the colour that edges catch without it.
pub fn paint_creature(
    rig: &CreatureRig,
    figure: &CreatureView,
    blend: f32,
    lamp: Vec2,
    air: Vec3,
    canvas: &mut BodyMeshes,
) {
    let look = &rig.look;
    let ink = |colour: Vec3| Fill::new(colour * 0.6, colour * (LAMPLIGHT * 0.5 + 0.55));
    let flash = |ink: Fill| ink.mix(Fill::plain(Vec3::ONE), rig.pose.flash);
    let accent = ink(rgb(look.accent)).mix(Fill::plain(rgb(look.accent)), look.glow);
    let model = PosedCreature {
        rig,
        figure,
        bones: rig.skeleton(blend),
        hide: flash(ink(rgb(look.colour))),
        accent: flash(accent),
    };

    let mut mesh = Mesh::default();
    paint_wing(&model, false, &mut mesh);
    paint_limbs(&model, false, &mut mesh);
    paint_spines(&model, &mut mesh);
    paint_tail(&model, &mut mesh);
    paint_trunk(&model, &mut mesh);
    paint_limbs(&model, true, &mut mesh);
    paint_wing(&model, true, &mut mesh);
    paint_head(&model, &mut mesh);

    let middle = point_along(&model.bones.spine, 0.5).0;
    let toward_lamp = ((lamp - middle).normalize_or_zero() + vec2(0.0, -0.7)).normalize_or_zero();
    canvas.solid.append_silhouette(&mesh, toward_lamp * 0.045, Fill::new(air, LAMPLIGHT * 0.9));
    if rig.pose.menace > 0.1 {
        for side in circle(6).skip(1) {
            canvas.solid.append_silhouette(&mesh, side * 0.045 * rig.pose.menace, Fill::plain(DANGER));
        }
    }
    canvas.solid.append(&mesh);
    paint_face(&model, canvas);
    if look.glow > 0.0 {
        let reach = rig.scale * (look.length / 2.0 + look.wings + 0.7);
        canvas.glow.halo(
            middle,
            reach,
            Fill::glow(rgb(look.accent) * look.glow * 0.4 * (1.0 - rig.pose.sink)),
        );
    }
}

impl PosedCreature<'_> {
    /// Half the trunk's thickness, from the hips at 0 to the shoulders at 1.
    pub fn radius(&self, share: f32) -> f32 {
        let look = &self.rig.look;
        let waist = 1.0 - 0.14 * (share * PI * 1.4).sin();
        look.girth * self.rig.scale / 2.0 * mix(look.hips, 1.0, share) * waist
    }

    /// A point on the spine, the heading there, and the way that the back faces.
    fn back(&self, share: f32) -> (Vec2, Vec2, Vec2) {
        let (at, heading) = point_along(&self.bones.spine, share);
        let out = -heading.perp() * self.rig.turn.signum();
        (at, heading, out.lerp(Vec2::NEG_Y, 1.0 - self.rig.turn.abs()))
    }
}

fn paint_trunk(model: &PosedCreature, mesh: &mut Mesh) {
    let (look, scale, spine) = (&model.rig.look, model.rig.scale, &model.bones.spine);
    let share = |index: usize| index as f32 / (spine.len() - 1) as f32;
    let tufts = if look.fur > 0.0 { (look.length * 14.0) as i32 + 6 } else { 0 };
    for tuft in 0..tufts {
        let mut dice = ArtSeed::named("fur").with(tuft).dice();
        let share = tuft as f32 / (tufts - 1) as f32;
        let (at, heading, out) = model.back(share);
        let length = look.fur * scale * mix(0.7, 1.25, share);
        for (side, raised) in [(1.0, 0.45 + model.rig.pose.bristle * 0.7), (-1.0, 0.6)] {
            let stir = (model.rig.clock * 3.0 + share * 9.0).sin() * 0.1;
            let way = (out * side * (raised + stir) - heading * 0.8 + Vec2::Y * 0.15).normalize_or_zero();
            let base = at + out * side * model.radius(share) * 0.72;
            mesh.spike(
                base,
                base + way * (length * dice.range(0.6, 1.2) + model.radius(share) * 0.4),
                scale * 0.15,
                model.hide,
            );
        }
    }
    for (index, pair) in spine.windows(2).enumerate() {
        mesh.capsule(
            pair[0],
            model.radius(share(index)),
            pair[1],
            model.radius(share(index + 1)),
            model.hide,
        );
    }
    let belly = model.hide.mix(model.accent, 0.22);
    mesh.strip((0..=10).map(|step| {
        let share = step as f32 / 10.0;
        let (at, _, out) = model.back(share);
        [0.96, 0.96 - 0.5 * (share * PI).sin().max(0.0).sqrt()]
            .map(|depth| (at - out * model.radius(share) * depth, belly))
    }));
    for stripe in 0..look.stripes {
        let share = (f32::from(stripe) + 0.4) / f32::from(look.stripes);
        let (at, heading, out) = model.back(share);
        let (radius, half) =
            (model.radius(share), heading * look.length * scale / f32::from(look.stripes) * 0.24);
        mesh.polygon(
            [at + out * radius - half, at + out * radius + half, at - out * radius * 0.35 - half],
            model.accent,
        );
    }
}

fn paint_spines(model: &PosedCreature, mesh: &mut Mesh) {
    let (look, scale) = (&model.rig.look, model.rig.scale);
    let count = if look.spines > 0.0 { (look.length * 6.0) as u32 + 3 } else { 0 };
    for index in 0..count {
        let share = index as f32 / (count - 1) as f32;
        let (at, heading, out) = model.back(share);
        let bristle = model.rig.pose.bristle;
        let length = look.spines * scale * (0.55 + 0.45 * (share * 2.4).sin()) * (1.0 + 0.35 * bristle);
        let base = at + out * model.radius(share) * 0.8;
        let tip = base
            + (out - heading * (0.75 - 0.6 * bristle)).normalize_or_zero()
                * (length + model.radius(share) * 0.2);
        mesh.spike(base, tip, scale * 0.14, model.accent.shaded(if index % 2 == 0 { 1.0 } else { 0.75 }));
    }
}

fn paint_tail(model: &PosedCreature, mesh: &mut Mesh) {
    let (look, tail) = (&model.rig.look, &model.bones.tail);
    if look.tail == 0.0 {
        return;
    }
    let root = model.radius(0.0) * 2.0;
    let width = |share: f32| {
        let (whip, brush) = (
            (1.0 - share).powf(1.5) * 0.9,
            (share.powf(0.8) * PI).sin().max(0.0) * 0.6 + 0.3 * (1.0 - share),
        );
        mix(whip, brush, look.brush) * root + 0.015
    };
    mesh.ribbon(tail, width, model.hide);
    let tip = tail.len() - 4;
    let from = tip as f32 / (tail.len() - 1) as f32;
    mesh.ribbon(&tail[tip..], |share| width(mix(from, 1.0, share)), model.hide.mix(model.accent, 0.6));
    for tuft in (2..9).filter(|_| look.fur > 0.0) {
        let share = tuft as f32 / 10.0;
        let (at, heading) = point_along(tail, share);
        let side = heading.perp() * if tuft % 2 == 0 { 1.0 } else { -1.0 };
        mesh.spike(at, at + side * width(share) * 0.7 + heading * root * 0.6, width(share) * 0.8, model.hide);
    }
}
