//! The neck, the skull and all that is on it.

use glam::{Vec2, vec2, vec3};

use super::body::PosedCreature;
use crate::creature::AlertLevel;
use crate::view::draw::{DANGER, Fill, Mesh, PALE, SolidAndGlowMeshes, bezier, lerp, point_along, rgb};

const MOUTH: Fill = Fill::new(vec3(0.25, 0.04, 0.06), vec3(0.55, 0.1, 0.1));
const TEETH: Fill = Fill::new(vec3(0.6, 0.64, 0.68), PALE);

/// The head's own axes: x toward the muzzle and y toward the crown, both in skull radii.
#[derive(Clone, Copy)]
struct HeadAxes {
    centre: Vec2,
    forward: Vec2,
    up: Vec2,
    radius: f32,
}

impl HeadAxes {
    fn of(posed: &PosedCreature) -> Self {
        let rig = posed.rig;
        let (radius, pitch) = (rig.look.head * rig.scale / 2.0, Vec2::from_angle(rig.pitch));
        let (forward, up) = (vec2(rig.facing * pitch.x, pitch.y), vec2(rig.facing * pitch.y, -pitch.x));
        Self { centre: posed.bones.head, forward: forward * radius, up: up * radius, radius }
    }

    fn at(self, x: f32, y: f32) -> Vec2 {
        self.centre + self.forward * x + self.up * y
    }
}

pub(super) fn paint_head(posed: &PosedCreature, mesh: &mut Mesh) {
    let (rig, head) = (posed.rig, HeadAxes::of(posed));
    let look = &rig.look;
    let shoulders = point_along(&posed.bones.spine, 1.0).0;
    let neck_radius = (posed.radius(1.0) * 0.85).min(head.radius * 1.3);
    mesh.capsule(shoulders, neck_radius, head.centre, head.radius * 0.62, posed.skin);
    if look.sac > 0.0 {
        let (at, radius) = sac(posed, head);
        mesh.disc(at, radius, posed.accent.shaded(0.7));
        mesh.disc(at - radius * 0.12, radius * 0.72, Fill::plain(rgb(look.accent)));
    }
    paint_ears_and_horns(posed, head, 0.45, posed.skin.shaded(0.6), mesh);
    paint_jaws(posed, head, mesh);
    mesh.disc(head.centre, head.radius * 0.92, posed.skin);
    if look.fur > 0.0 {
        let length = 1.0 + look.fur / look.head * 2.2;
        for tuft in [-0.7, -0.2, 0.3] {
            let tip = head.at(-length, tuft * 1.4 - 0.3);
            mesh.spike(head.at(0.0, tuft * 0.6), tip, head.radius * 0.8, posed.skin);
        }
    }
    paint_ears_and_horns(posed, head, 0.0, posed.skin, mesh);
}

fn sac(posed: &PosedCreature, head: HeadAxes) -> (Vec2, f32) {
    let rig = posed.rig;
    let swell = 1.0 + 0.45 * rig.pose.bristle + 0.06 * (rig.clock * 4.0).sin();
    let radius = rig.look.sac * rig.scale / 2.0 * swell;
    (head.at(-0.1, -0.6) + Vec2::Y * radius * 0.55, radius)
}

fn paint_jaws(posed: &PosedCreature, head: HeadAxes, mesh: &mut Mesh) {
    let (look, open) = (&posed.rig.look, posed.rig.pose.jaw.max(0.0));
    let length = 0.85 + look.snout / look.head * 2.0;
    let hinge = vec2(-0.1, -0.25);
    let jaw = |angle: f32| {
        move |(x, y): (f32, f32)| {
            let point = hinge + Vec2::from_angle(angle).rotate(vec2(x, y) - hinge);
            head.at(point.x, point.y)
        }
    };
    let (upper, lower) = (jaw(open * 0.25), jaw(-open * 0.6));
    if open > 0.1 {
        mesh.polygon([upper(hinge.into()), upper((length * 0.72, -0.2)), lower((length * 0.6, -0.3))], MOUTH);
        for tooth in 0..3 {
            let x = length * (0.88 - 0.17 * tooth as f32);
            let size = if tooth == 0 { 0.5 } else { 0.32 };
            mesh.spike(upper((x, -0.2)), upper((x, -0.25 - size)), head.radius * 0.26, TEETH);
            mesh.spike(lower((x - 0.2, -0.3)), lower((x - 0.2, size * 0.8 - 0.3)), head.radius * 0.24, TEETH);
        }
    }
    let chin = [(0.0, -0.25), (length * 0.9, -0.25), (length * 0.84, -0.5), (0.1, -0.9), (-0.5, -0.6)];
    mesh.polygon(chin.map(lower), posed.skin.lerp(posed.accent, 0.2));
    let skull = [(0.0, -0.27), (0.2, 0.88), (0.95, 0.5)];
    let nose = [(length * 0.94, 0.26), (length + 0.06, 0.02), (length * 0.96, -0.27)];
    mesh.polygon(skull.into_iter().chain(nose).map(upper), posed.skin);
}

/// One ear, horn and feeler. The far ones stand `ahead` of the near ones.
fn paint_ears_and_horns(posed: &PosedCreature, head: HeadAxes, ahead: f32, skin: Fill, mesh: &mut Mesh) {
    let (look, pose) = (&posed.rig.look, posed.rig.pose);
    let radii = |length: f32| length / look.head * 2.0;
    let accent = posed.accent.shaded(1.0 - ahead * 0.8);
    let from = |base: Vec2, angle: f32, length: f32| {
        let point = base + Vec2::from_angle(angle) * length;
        head.at(point.x, point.y)
    };
    if look.ears > 0.0 {
        let (base, angle) = (vec2(-0.4 + ahead, 0.4), 2.0 - pose.ears * 0.45 - ahead * (0.5 + look.ears));
        let length = radii(look.ears) + 0.4;
        let width = (look.ears * posed.rig.scale * 0.5).max(head.radius * 0.8);
        mesh.leaf(from(base, angle, -0.3), from(base, angle, length), width, skin);
        let [stem, tip] = [0.18, 0.82].map(|t| from(base, angle, length * t));
        mesh.leaf(stem, tip, width * 0.5, accent.shaded(0.8));
    }
    if look.horns > 0.0 {
        let (base, length) = (vec2(ahead - 0.1, 0.6), radii(look.horns));
        let tip = from(base, 1.85 - ahead, length);
        let path = bezier(from(base, 0.0, 0.0), from(base, 2.5 - ahead * 2.2, length * 0.75), tip, 6);
        mesh.ribbon(&path, |t| lerp(head.radius * 0.5, 0.01, t), accent);
    }
    if look.antennae > 0.0 {
        let (base, length) = (vec2(0.4, 0.6), radii(look.antennae));
        let wave = (posed.rig.clock * 5.0 + ahead * 5.0).sin() * 0.14 + pose.ears * 0.2;
        let tip = from(base, 0.95 - ahead + wave, length);
        let path = bezier(from(base, 0.0, 0.0), from(base, 1.6 - ahead, length * 0.7), tip, 6);
        mesh.ribbon(&path, |_| 0.028, accent);
        mesh.disc(tip, 0.04, accent);
    }
}

/// What shines: the eyes and the sac.
pub(super) fn paint_face(posed: &PosedCreature, meshes: &mut SolidAndGlowMeshes) {
    let (rig, head) = (posed.rig, HeadAxes::of(posed));
    let look = &rig.look;
    if look.sac > 0.0 {
        let (at, radius) = sac(posed, head);
        meshes.glow.halo(at, radius * 3.0, Fill::glow(rgb(look.accent) * 0.5 * (1.0 - rig.pose.sink)));
    }
    let blinking = rig.clock % 4.3 < 0.1 && posed.creature.alert == AlertLevel::Calm;
    let open = if blinking { 0.1 } else { 1.0 - rig.pose.squint };
    if open < 0.05 {
        return;
    }
    let angry = if posed.creature.alert == AlertLevel::Hunting { 1.0 } else { 0.0 };
    let colour = rgb(look.eye_colour).lerp(DANGER, 0.55 * angry);
    let glance = posed.creature.gaze.map_or(Vec2::ZERO, |point| (point - head.centre).normalize_or_zero());
    let size = look.eye_size / look.head;
    for eye in 0..look.eyes {
        // In pairs, each smaller and farther back than the last.
        let (pair, far) = (f32::from(eye / 2), f32::from(eye % 2));
        let size = size * (1.0 - 0.2 * far) * 0.78f32.powf(pair);
        let x = if look.eyes == 1 { 0.35 } else { 0.12 - pair * 0.3 + far * (0.2 + size * 2.2) };
        let y = 0.28 + [0.0, 0.48, -0.45, 0.8][usize::from(eye / 2)];
        let centre = head.at(x, y) + glance * head.radius * 0.12;
        let wide = (head.forward - head.up * 0.45 * angry).normalize_or_zero() * head.radius * size;
        let tall = wide.perp() * open * (1.0 - 0.3 * angry);
        meshes.solid.ellipse(centre, wide * (1.0 + 0.2 * angry), tall, Fill::plain(colour));
        let glow = Fill::glow(colour * open * (0.4 + 0.3 * angry) / f32::from(look.eyes).sqrt());
        meshes.glow.halo(centre, head.radius * size * 3.5 + 0.12, glow);
    }
}
