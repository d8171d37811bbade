//! Paints a creature from its look and its rig: the trunk and tail here, and the rest in order.

use std::f32::consts::PI;

use glam::{Affine2, Vec2, Vec3, vec2};

use super::CreatureRig;
use super::creature::Skeleton;
use super::head::{paint_face, paint_head};
use super::limbs::{paint_limbs, paint_wing};
use crate::view::draw::{
    ArtSeed, DANGER, Fill, LAMPLIGHT, Mesh, PALE, SolidAndGlowMeshes, circle, lerp, point_along, rgb,
};
use crate::view::snapshot::CreatureView;
use crate::view::state::InterpolatedFrame;

/// One creature at one instant.
pub(super) struct PosedCreature<'a> {
    pub rig: &'a CreatureRig,
    pub creature: &'a CreatureView,
    pub bones: Skeleton,
    pub skin: Fill,
    pub accent: Fill,
}

impl CreatureRig {
    /// `rim` is the colour of its lit edge where the lamp does not reach.
    pub fn paint(
        &self,
        creature: &CreatureView,
        frame: InterpolatedFrame,
        rim: Vec3,
        meshes: &mut SolidAndGlowMeshes,
    ) {
        let transform = self.placement(frame.blend).transform();
        let (first_solid, first_glow) = (meshes.solid.vertices.len(), meshes.glow.vertices.len());
        let eye = transform.inverse().transform_point2(frame.eye());
        self.paint_upright(self.upright.as_ref().unwrap_or(creature), frame, eye, rim, meshes);
        if transform != Affine2::IDENTITY {
            meshes.solid.transform_from(first_solid, transform);
            meshes.glow.transform_from(first_glow, transform);
        }
    }

    fn paint_upright(
        &self,
        creature: &CreatureView,
        frame: InterpolatedFrame,
        eye: Vec2,
        rim: Vec3,
        meshes: &mut SolidAndGlowMeshes,
    ) {
        let look = &self.look;
        let fill = |colour: Vec3| Fill::new(colour * 0.6, colour * (LAMPLIGHT * 0.5 + 0.55));
        let flash = |fill: Fill| fill.lerp(Fill::plain(Vec3::ONE), self.pose.flash);
        let accent = fill(rgb(look.accent)).lerp(Fill::plain(rgb(look.accent)), look.glow);
        let (skin, accent) = (flash(fill(rgb(look.colour))), flash(accent));
        let posed = PosedCreature { rig: self, creature, bones: self.skeleton(frame.blend), skin, accent };

        let mut mesh = Mesh::default();
        paint_wing(&posed, false, &mut mesh);
        paint_limbs(&posed, false, &mut mesh);
        paint_spines(&posed, &mut mesh);
        paint_tail(&posed, &mut mesh);
        paint_trunk(&posed, &mut mesh);
        paint_limbs(&posed, true, &mut mesh);
        paint_wing(&posed, true, &mut mesh);
        paint_head(&posed, &mut mesh);

        let middle = point_along(&posed.bones.spine, 0.5).0;
        let toward_lamp = ((eye - middle).normalize_or_zero() + vec2(0.0, -0.7)).normalize_or_zero();
        // In a crowd an outline would cost too much, and the lit edge is red instead.
        let is_crowded = !frame.state.crowd.is_empty();
        let lit_edge = if is_crowded && creature.is_harmful {
            Fill::plain(DANGER)
        } else {
            Fill::new(rim, LAMPLIGHT * 0.9)
        };
        meshes.solid.append_silhouette(&mesh, toward_lamp * 0.045, lit_edge);
        if self.pose.warning > 0.1 {
            for side in circle(6).skip(1) {
                meshes.solid.append_silhouette(&mesh, side * 0.045 * self.pose.warning, Fill::plain(DANGER));
            }
        }
        if (creature.is_harmful || creature.phases) && !is_crowded {
            let edge = if creature.is_harmful {
                DANGER * (0.85 + 0.15 * (self.clock * 5.0).sin())
            } else {
                PALE * 0.7
            };
            for side in circle(4).skip(1) {
                meshes.solid.append_silhouette(&mesh, side * 0.03, Fill::plain(edge));
            }
            meshes.glow.halo(middle, self.scale * (look.length / 2.0 + 0.8), Fill::glow(edge * 0.16));
        }
        meshes.solid.append(&mesh);
        paint_face(&posed, meshes);
        if look.glow > 0.0 {
            let reach = self.scale * (look.length / 2.0 + look.wings + 0.7);
            let colour = rgb(look.accent) * look.glow * 0.4 * (1.0 - self.pose.sink);
            meshes.glow.halo(middle, reach, Fill::glow(colour));
        }
    }
}

impl PosedCreature<'_> {
    /// Half the trunk's thickness, from the hips at 0 to the shoulders at 1.
    pub fn radius(&self, t: f32) -> f32 {
        let look = &self.rig.look;
        let waist = 1.0 - 0.14 * (t * PI * 1.4).sin();
        look.girth * self.rig.scale / 2.0 * lerp(look.hips, 1.0, t) * waist
    }

    /// A point on the spine, the heading there, and the way that the back faces.
    fn back(&self, t: f32) -> (Vec2, Vec2, Vec2) {
        let (at, heading) = point_along(&self.bones.spine, t);
        let out = -heading.perp() * self.rig.facing.signum();
        (at, heading, out.lerp(Vec2::NEG_Y, 1.0 - self.rig.facing.abs()))
    }
}

fn paint_trunk(posed: &PosedCreature, mesh: &mut Mesh) {
    let (look, scale, spine) = (&posed.rig.look, posed.rig.scale, &posed.bones.spine);
    let t = |index: usize| index as f32 / (spine.len() - 1) as f32;
    let tufts = if look.fur > 0.0 { (look.length * 14.0) as i32 + 6 } else { 0 };
    for tuft in 0..tufts {
        let mut rng = ArtSeed::named("fur").with(tuft).rng();
        let t = tuft as f32 / (tufts - 1) as f32;
        let (at, heading, out) = posed.back(t);
        let length = look.fur * scale * lerp(0.7, 1.25, t);
        for (side, raised) in [(1.0, 0.45 + posed.rig.pose.bristle * 0.7), (-1.0, 0.6)] {
            let stir = (posed.rig.clock * 3.0 + t * 9.0).sin() * 0.1;
            let dir = (out * side * (raised + stir) - heading * 0.8 + Vec2::Y * 0.15).normalize_or_zero();
            let base = at + out * side * posed.radius(t) * 0.72;
            let tip = base + dir * (length * rng.range(0.6, 1.2) + posed.radius(t) * 0.4);
            mesh.spike(base, tip, scale * 0.15, posed.skin);
        }
    }
    for (index, pair) in spine.windows(2).enumerate() {
        mesh.capsule(pair[0], posed.radius(t(index)), pair[1], posed.radius(t(index + 1)), posed.skin);
    }
    let belly = posed.skin.lerp(posed.accent, 0.22);
    mesh.strip((0..=10).map(|step| {
        let t = step as f32 / 10.0;
        let (at, _, out) = posed.back(t);
        let depths = [0.96, 0.96 - 0.5 * (t * PI).sin().max(0.0).sqrt()];
        depths.map(|depth| (at - out * posed.radius(t) * depth, belly))
    }));
    for stripe in 0..look.stripes {
        let t = (f32::from(stripe) + 0.4) / f32::from(look.stripes);
        let (at, heading, out) = posed.back(t);
        let up = out * posed.radius(t);
        let half = heading * look.length * scale / f32::from(look.stripes) * 0.24;
        mesh.polygon([at + up - half, at + up + half, at - up * 0.35 - half], posed.accent);
    }
}

fn paint_spines(posed: &PosedCreature, mesh: &mut Mesh) {
    let (look, scale) = (&posed.rig.look, posed.rig.scale);
    let count = if look.spines > 0.0 { (look.length * 6.0) as u32 + 3 } else { 0 };
    for index in 0..count {
        let t = index as f32 / (count - 1) as f32;
        let (at, heading, out) = posed.back(t);
        let bristle = posed.rig.pose.bristle;
        let length = look.spines * scale * (0.55 + 0.45 * (t * 2.4).sin()) * (1.0 + 0.35 * bristle);
        let base = at + out * posed.radius(t) * 0.8;
        let tip = base
            + (out - heading * (0.75 - 0.6 * bristle)).normalize_or_zero() * (length + posed.radius(t) * 0.2);
        mesh.spike(base, tip, scale * 0.14, posed.accent.shaded(if index % 2 == 0 { 1.0 } else { 0.75 }));
    }
}

fn paint_tail(posed: &PosedCreature, mesh: &mut Mesh) {
    let (look, tail) = (&posed.rig.look, &posed.bones.tail);
    if look.tail == 0.0 {
        return;
    }
    let root = posed.radius(0.0) * 2.0;
    let width = |t: f32| {
        let whip = (1.0 - t).powf(1.5) * 0.9;
        let brush = (t.powf(0.8) * PI).sin().max(0.0) * 0.6 + 0.3 * (1.0 - t);
        lerp(whip, brush, look.brush) * root + 0.015
    };
    mesh.ribbon(tail, width, posed.skin);
    let tip = tail.len() - 4;
    let from = tip as f32 / (tail.len() - 1) as f32;
    mesh.ribbon(&tail[tip..], |t| width(lerp(from, 1.0, t)), posed.skin.lerp(posed.accent, 0.6));
    if look.fur == 0.0 {
        return;
    }
    for tuft in 2..9 {
        let t = tuft as f32 / 10.0;
        let (at, heading) = point_along(tail, t);
        let side = heading.perp() * if tuft % 2 == 0 { 1.0 } else { -1.0 };
        mesh.spike(at, at + side * width(t) * 0.7 + heading * root * 0.6, width(t) * 0.8, posed.skin);
    }
}
