//! The neck, the skull and all that is on it.

use glam::vec3;

use super::body::PosedCreature;
use crate::creature::AlertLevel;
use crate::geometry::{Vec2, vec2};
use crate::view::chance::mix;
use crate::view::ink::{DANGER, Fill, PALE, rgb};
use crate::view::mesh::{BodyMeshes, Mesh, bezier, point_along};

const MOUTH: Fill = Fill::new(vec3(0.25, 0.04, 0.06), vec3(0.55, 0.1, 0.1));
const TEETH: Fill = Fill::new(vec3(0.6, 0.64, 0.68), PALE);

/// The head's own axes: x toward the muzzle and y toward the crown, both in skull radii.
#[derive(Clone, Copy)]
struct HeadSpace {
    centre: Vec2,
    forward: Vec2,
    up: Vec2,
    radius: f32,
}

impl HeadSpace {
    fn of(model: &PosedCreature) -> Self {
        let rig = model.rig;
        let (radius, pitch) = (rig.look.head * rig.scale / 2.0, Vec2::from_angle(rig.pitch));
        let (forward, up) = (vec2(rig.turn * pitch.x, pitch.y), vec2(rig.turn * pitch.y, -pitch.x));
        Self { centre: model.bones.head, forward: forward * radius, up: up * radius, radius }
    }

    fn at(self, x: f32, y: f32) -> Vec2 {
        self.centre + self.forward * x + self.up * y
    }
}

pub(super) fn paint_head(model: &PosedCreature, mesh: &mut Mesh) {
    let (rig, skull) = (model.rig, HeadSpace::of(model));
    let look = &rig.look;
    let shoulders = point_along(&model.bones.spine, 1.0).0;
    mesh.capsule(
        shoulders,
        (model.radius(1.0) * 0.85).min(skull.radius * 1.3),
        skull.centre,
        skull.radius * 0.62,
        model.hide,
    );
    if look.sac > 0.0 {
        let (at, radius) = sac(model, skull);
        mesh.disc(at, radius, model.accent.shaded(0.7));
        mesh.disc(at - radius * 0.12, radius * 0.72, Fill::plain(rgb(look.accent)));
    }
    paint_crest(model, skull, 0.45, model.hide.shaded(0.6), mesh);
    paint_jaws(model, skull, mesh);
    mesh.disc(skull.centre, skull.radius * 0.92, model.hide);
    for tuft in [-0.7, -0.2, 0.3].into_iter().filter(|_| look.fur > 0.0) {
        let length = 1.0 + look.fur / look.head * 2.2;
        mesh.spike(
            skull.at(0.0, tuft * 0.6),
            skull.at(-length, tuft * 1.4 - 0.3),
            skull.radius * 0.8,
            model.hide,
        );
    }
    paint_crest(model, skull, 0.0, model.hide, mesh);
}

fn sac(model: &PosedCreature, skull: HeadSpace) -> (Vec2, f32) {
    let rig = model.rig;
    let swell = 1.0 + 0.45 * rig.pose.bristle + 0.06 * (rig.clock * 4.0).sin();
    let radius = rig.look.sac * rig.scale / 2.0 * swell;
    (skull.at(-0.1, -0.6) + Vec2::Y * radius * 0.55, radius)
}

fn paint_jaws(model: &PosedCreature, skull: HeadSpace, mesh: &mut Mesh) {
    let (look, open) = (&model.rig.look, model.rig.pose.jaw.max(0.0));
    let length = 0.85 + look.snout / look.head * 2.0;
    let hinge = vec2(-0.1, -0.25);
    let jaw = |angle: f32| {
        move |(x, y): (f32, f32)| {
            let point = hinge + Vec2::from_angle(angle).rotate(vec2(x, y) - hinge);
            skull.at(point.x, point.y)
        }
    };
    let (upper, lower) = (jaw(open * 0.25), jaw(-open * 0.6));
    if open > 0.1 {
        mesh.polygon([upper(hinge.into()), upper((length * 0.72, -0.2)), lower((length * 0.6, -0.3))], MOUTH);
        for tooth in 0..3 {
            let x = length * (0.88 - 0.17 * tooth as f32);
            let size = if tooth == 0 { 0.5 } else { 0.32 };
            mesh.spike(upper((x, -0.2)), upper((x, -0.25 - size)), skull.radius * 0.26, TEETH);
            mesh.spike(
                lower((x - 0.2, -0.3)),
                lower((x - 0.2, size * 0.8 - 0.3)),
                skull.radius * 0.24,
                TEETH,
            );
        }
    }
    let chin = [(0.0, -0.25), (length * 0.9, -0.25), (length * 0.84, -0.5), (0.1, -0.9), (-0.5, -0.6)];
    mesh.polygon(chin.map(lower), model.hide.mix(model.accent, 0.2));
    let muzzle = [
        (0.0, -0.27),
        (0.2, 0.88),
        (0.95, 0.5),
        (length * 0.94, 0.26),
        (length + 0.06, 0.02),
        (length * 0.96, -0.27),
    ];
    mesh.polygon(muzzle.map(upper), model.hide);
}

/// One ear, horn and feeler. The far ones stand `ahead` of the near ones.
fn paint_crest(model: &PosedCreature, skull: HeadSpace, ahead: f32, hide: Fill, mesh: &mut Mesh) {
    let (look, pose) = (&model.rig.look, model.rig.pose);
    let radii = |length: f32| length / look.head * 2.0;
    let accent = model.accent.shaded(1.0 - ahead * 0.8);
    let from = |base: Vec2, angle: f32, length: f32| {
        let point = base + Vec2::from_angle(angle) * length;
        skull.at(point.x, point.y)
    };
    if look.ears > 0.0 {
        let (base, angle) = (vec2(-0.4 + ahead, 0.4), 2.0 - pose.ears * 0.45 - ahead * (0.5 + look.ears));
        let (length, width) =
            (radii(look.ears) + 0.4, (look.ears * model.rig.scale * 0.5).max(skull.radius * 0.8));
        mesh.leaf(from(base, angle, -0.3), from(base, angle, length), width, hide);
        mesh.leaf(
            from(base, angle, length * 0.18),
            from(base, angle, length * 0.82),
            width * 0.5,
            accent.shaded(0.8),
        );
    }
    if look.horns > 0.0 {
        let (base, length) = (vec2(ahead - 0.1, 0.6), radii(look.horns));
        let path = bezier(
            from(base, 0.0, 0.0),
            from(base, 2.5 - ahead * 2.2, length * 0.75),
            from(base, 1.85 - ahead, length),
            6,
        );
        mesh.ribbon(&path, |share| mix(skull.radius * 0.5, 0.01, share), accent);
    }
    if look.antennae > 0.0 {
        let (base, length) = (vec2(0.4, 0.6), radii(look.antennae));
        let wave = (model.rig.clock * 5.0 + ahead * 5.0).sin() * 0.14 + pose.ears * 0.2;
        let tip = from(base, 0.95 - ahead + wave, length);
        mesh.ribbon(
            &bezier(from(base, 0.0, 0.0), from(base, 1.6 - ahead, length * 0.7), tip, 6),
            |_| 0.028,
            accent,
        );
        mesh.disc(tip, 0.04, accent);
    }
}

/// What shines: the eyes and the sac.
pub(super) fn paint_face(model: &PosedCreature, canvas: &mut BodyMeshes) {
    let (rig, skull) = (model.rig, HeadSpace::of(model));
    let look = &rig.look;
    if look.sac > 0.0 {
        let (at, radius) = sac(model, skull);
        canvas.glow.halo(at, radius * 3.0, Fill::glow(rgb(look.accent) * 0.5 * (1.0 - rig.pose.sink)));
    }
    let blinking = rig.clock % 4.3 < 0.1 && model.figure.alert == AlertLevel::Calm;
    let open = if blinking { 0.1 } else { 1.0 - rig.pose.squint };
    if open < 0.05 {
        return;
    }
    let angry = f32::from(model.figure.alert == AlertLevel::Hunting);
    let colour = rgb(look.eye_colour).lerp(DANGER, 0.55 * angry);
    let glance = model.figure.gaze.map_or(Vec2::ZERO, |point| (point - skull.centre).normalize_or_zero());
    let size = look.eye_size / look.head;
    for eye in 0..look.eyes {
        // In pairs, each smaller and farther back than the last.
        let (pair, far) = (f32::from(eye / 2), f32::from(eye % 2));
        let size = size * (1.0 - 0.2 * far) * 0.78f32.powf(pair);
        let x = if look.eyes == 1 { 0.35 } else { 0.12 - pair * 0.3 + far * (0.2 + size * 2.2) };
        let y = 0.28 + [0.0, 0.48, -0.45, 0.8][usize::from(eye / 2)];
        let centre = skull.at(x, y) + glance * skull.radius * 0.12;
        let wide = (skull.forward - skull.up * 0.45 * angry).normalize_or_zero() * skull.radius * size;
        canvas.solid.ellipse(
            centre,
            wide * (1.0 + 0.2 * angry),
            wide.perp() * open * (1.0 - 0.3 * angry),
            Fill::plain(colour),
        );
        canvas.glow.halo(
            centre,
            skull.radius * size * 3.5 + 0.12,
            Fill::glow(colour * open * (0.4 + 0.3 * angry) / f32::from(look.eyes).sqrt()),
        );
    }
}
