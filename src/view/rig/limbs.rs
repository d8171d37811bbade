//! Legs, arms and wings.

use super::body::PosedCreature;
use super::motion::two_bone_ik;
use crate::geometry::{Vec2, vec2};
use crate::locomotion::AnimState;
use crate::view::draw::{Mesh, lerp, point_along};

/// The limbs on one side of the body. The far ones are in its shadow.
pub(super) fn paint_limbs(posed: &PosedCreature, near: bool, mesh: &mut Mesh) {
    let (rig, bones) = (posed.rig, &posed.bones);
    let (look, forward) = (&rig.look, Vec2::X * rig.facing);
    let fill = if near { posed.skin.lerp(posed.accent, 0.06) } else { posed.skin.shaded(0.55) };
    let side = if near { 1 } else { 0 };
    let radius = look.leg_width * rig.scale / 2.0;
    for (leg, &foot) in bones.feet.iter().enumerate().skip(side).step_by(2) {
        let (t, spread) = rig.leg_root(leg);
        let (hip, is_hind) = (point_along(&bones.spine, t).0, t < 0.4);
        let hock = if is_hind { 0.26 * (1.0 - look.sprawl) * (1.0 - rig.pose.sink) } else { 0.0 };
        let ankle = foot + vec2(-rig.facing * 0.45, -1.0) * hock * rig.leg;
        let under = forward * if is_hind { 1.0 } else { -1.0 };
        let bend = if look.sprawl > 0.6 { vec2(rig.facing * spread.signum() * 0.6, -1.0) } else { under };
        let joint = two_bone_ik(hip, ankle, rig.leg_length(t) - rig.leg * hock * 0.9, bend);
        let haunch = lerp((posed.radius(t) * 0.8).min(radius * 2.6), radius, look.sprawl).max(radius);
        let sole = foot - Vec2::Y * radius * 0.5;
        mesh.capsule(hip, haunch, joint, radius * 0.9, fill);
        mesh.capsule(joint, radius * 0.9, ankle.lerp(sole, 0.1), radius * 0.55, fill);
        mesh.capsule(ankle, radius * 0.55, sole, radius * 0.55, fill);
        if look.sprawl <= 0.6 {
            let toe = sole + forward * radius * 1.5 + Vec2::Y * radius * 0.1;
            mesh.capsule(sole, radius * 0.65, toe, radius * 0.45, fill);
        }
    }
    if look.arms > 0.0 {
        let (shoulder, hand) = (point_along(&bones.spine, 0.88).0, bones.hands[side]);
        let elbow = two_bone_ik(shoulder, hand, look.arms * rig.scale, vec2(-rig.facing, 0.7));
        mesh.capsule(shoulder, radius * 1.3, elbow, radius * 0.7, fill);
        mesh.capsule(elbow, radius * 0.7, hand, radius * 0.75, fill);
        for finger in [-0.45, 0.0, 0.45] {
            let dir = Vec2::from_angle(finger).rotate((hand - elbow).normalize_or_zero());
            let claw = posed.accent.shaded(if near { 1.0 } else { 0.55 });
            mesh.spike(hand, hand + dir * rig.scale * 0.22, radius * 0.9, claw);
        }
    }
}

pub(super) fn paint_wing(posed: &PosedCreature, near: bool, mesh: &mut Mesh) {
    let rig = posed.rig;
    let span = rig.look.wings * rig.scale;
    if span == 0.0 {
        return;
    }
    let actor = &posed.creature.actor;
    let aloft = (actor.anim == AnimState::Fly || !actor.body.grounded) && rig.pose.squint < 0.6;
    let beat = rig.clock * 20.0 + if near { 0.0 } else { 0.6 };
    let lift = if aloft { lerp(-0.45, 1.0, (0.5 + 0.5 * beat.sin()).sqrt()) } else { 0.4 };
    let root = point_along(&posed.bones.spine, 0.7).0;
    let fill = posed.accent.shaded(if near { 1.0 } else { 0.6 });
    let sweep = if near { 0.0 } else { 0.4 };
    let at = |(x, y): (f32, f32)| root + vec2(rig.facing * (x + sweep * y), -y * lift) * span;
    let hind = [(0.0, 0.0), (-0.3, 0.5), (-0.62, 0.55), (-0.82, 0.36), (-0.98, 0.08), (-0.62, 0.08)];
    let fore =
        [(0.0, 0.0), (0.16, 0.5), (0.1, 0.88), (-0.08, 1.1), (-0.38, 0.92), (-0.55, 0.6), (-0.36, 0.26)];
    mesh.polygon(hind.map(at), fill.shaded(0.72));
    mesh.polygon(fore.map(at), fill);
    mesh.polygon(fore.map(|(x, y)| at((x * 0.42, y * 0.42))), fill.lerp(posed.skin, 0.55));
    let spot = at((-0.16, 0.72));
    mesh.ellipse(spot, Vec2::X * span * 0.12, Vec2::Y * span * 0.13 * lift, posed.skin);
    mesh.ellipse(spot, Vec2::X * span * 0.05, Vec2::Y * span * 0.06 * lift, fill);
}
