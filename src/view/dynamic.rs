//! The meshes that are built anew for every frame, sorted by whether sight may hide them.

use std::f32::consts::TAU;

use super::draw::{BodyMeshes, DANGER, EMBER, FLAME, Fill, LAMPLIGHT, Mesh, PALE, bezier, lerp};
use super::ground::{RoomArt, paint_beacon, paint_landmark_lights, paint_machines};
use super::particles::VENOM;
use super::rig::CreatureRig;
use super::snapshot::CreatureView;
use super::state::FrameState;
use super::weather::paint_weather;
use crate::creature::AlertLevel;
use crate::geometry::{Cell, Vec2, vec2};
use crate::locomotion::AnimState;

/// Tiles from a creature's `above_head` to the top of the mark that shows how alert it is.
pub const MARK_HEIGHT: f32 = 0.8;
/// Seconds for which a strike leaves a streak.
const SWIPE_TIME: f32 = 0.14;

#[derive(Default)]
pub struct DynamicMeshes {
    pub machines: Mesh,
    /// Creatures, embers and shots: drawn only where the player sees.
    pub in_sight: BodyMeshes,
    /// The player, the weather, and marks over creatures that are seen.
    pub always: BodyMeshes,
}

impl DynamicMeshes {
    pub fn paint(art: &RoomArt, frame: FrameState) -> Self {
        let Self { mut machines, mut in_sight, mut always } = Self::default();
        let FrameState { state, snapshot, blend, view } = frame;
        let (area, time) = (view.cells(3), frame.time());
        paint_machines(art, frame, area, &mut machines);
        if let Some(beacon) = art.room.beacon {
            paint_beacon(art, beacon, frame, &mut machines, &mut always.glow);
        }
        paint_landmark_lights(art, area, time, &mut machines, &mut always.glow);

        for &ember in snapshot.embers.iter().filter(|&&ember| area.contains(Cell::containing(ember))) {
            paint_ember(ember + Vec2::Y * 0.08 * (time * 2.0 + ember.x).sin(), 1.0, time, &mut in_sight);
        }
        let rim_colour = art.theme.haze.lerp(LAMPLIGHT, 0.25);
        for (creature, animated) in frame.visible_creatures() {
            animated.rig.paint(creature, frame, rim_colour, &mut in_sight);
            if creature.carries_ember {
                let jaws = animated.rig.head(blend) + vec2(creature.actor.facing.sign() * 0.25, 0.0);
                paint_ember(jaws, 0.7, time, &mut in_sight);
            }
            paint_status_marks(creature, &animated.rig, frame, &mut always.glow);
        }
        for stone in &snapshot.stones {
            let at = frame.position_of(stone);
            always.glow.spike(at, at - stone.velocity * 0.06, 0.12, Fill::translucent(PALE, 0.25));
            let corners = (0..5u8).map(|side| {
                let radius = 0.11 + 0.03 * f32::from(side % 2);
                at + Vec2::from_angle(at.x * 3.0 + f32::from(side) * TAU / 5.0) * radius
            });
            always.solid.polygon(corners, Fill::new(PALE * 0.55, LAMPLIGHT * 0.9));
        }
        for shot in &snapshot.shots {
            let (at, tail) = (frame.position_of(shot), shot.velocity.clamp_length_max(14.0) * 0.035);
            in_sight.solid.capsule(at, 0.14, at - tail, 0.03, Fill::plain(VENOM));
            in_sight.glow.halo(at, 0.8, Fill::glow(VENOM * 0.45));
        }
        if snapshot.player.actor.anim != AnimState::Pipe {
            let flash = if snapshot.player.is_invulnerable { 0.3 + 0.3 * (time * 18.0).sin() } else { 0.0 };
            state.player_rig.paint(blend, frame.lamp_openness(), flash, &mut always);
        }
        let is_visible = |id: u32| state.creatures.get(&id).is_some_and(|animated| animated.is_visible);
        state.particles.paint(blend, is_visible, &mut always.glow);
        paint_weather(&art.theme, frame, &mut always.glow);
        Self { machines, in_sight, always }
    }
}

fn paint_ember(at: Vec2, size: f32, time: f32, meshes: &mut BodyMeshes) {
    let flicker = |pace: f32| (time * pace + at.x * 3.0).sin();
    for (radius, height, colour) in [(0.17, 0.46, EMBER), (0.1, 0.24, FLAME)] {
        let tip = at + vec2(0.06 * flicker(6.0), -height * (1.0 + 0.12 * flicker(9.0))) * size;
        meshes.solid.capsule(at, radius * size, tip, 0.01, Fill::plain(colour));
    }
    meshes.glow.halo(at, 1.2 * size, Fill::glow(EMBER * (0.5 + 0.06 * flicker(5.0))));
    for spark in 0..3 {
        let risen = (time * 0.6 + spark as f32 / 3.0).fract();
        let place = at + vec2(0.2 * (risen * 5.0 + spark as f32 * 2.0).sin(), -0.3 - risen) * size;
        meshes.glow.disc(place, 0.035, Fill::glow(EMBER * (1.0 - risen)));
    }
}

/// What a creature is about to do, told by shape as well as by colour.
fn paint_status_marks(creature: &CreatureView, rig: &CreatureRig, frame: FrameState, mesh: &mut Mesh) {
    let (head, above_head, time) = (rig.head(frame.blend), rig.above_head(frame.blend), frame.time());
    match creature.pose.as_deref() {
        Some("dead") => return,
        Some("stunned") => {
            for star in 0..3 {
                let orbit = Vec2::from_angle(time * 6.0 + star as f32 * TAU / 3.0);
                glint(above_head + orbit * vec2(0.36, 0.1), 0.13 + 0.04 * orbit.y, Fill::plain(FLAME), mesh);
            }
            return;
        }
        Some("windup") => {
            let closing = (-rig.pose_age * 6.0).exp();
            let fill = Fill::translucent(DANGER, 3.6 * closing * (1.0 - closing));
            mesh.ring(head, lerp(0.3, 1.6, closing), 0.06, fill);
            glint(head, 0.55 * closing, Fill::glow(PALE * 0.8), mesh);
        }
        Some("strike") if rig.pose_age < SWIPE_TIME => {
            let (progress, forward) = (rig.pose_age / SWIPE_TIME, creature.actor.facing.sign());
            let at = |x: f32, y: f32| head + vec2(forward * (x + 0.3 * progress), y);
            let arc = bezier(at(0.05, -0.6), at(1.1, -0.15), at(0.2, 0.55), 8);
            mesh.ribbon(&arc, |t| 0.8 * t * (1.0 - t) * (1.0 - progress), Fill::translucent(PALE, 0.85));
        }
        _ => {}
    }

    let pop = 1.0 + 0.7 * (-rig.alert_age * 9.0).exp();
    let at = |x: f32, y: f32| above_head + vec2(x, -y - 0.03 * (time * 5.0).sin()) * pop;
    let mut mark = Mesh::default();
    match creature.alert {
        AlertLevel::Calm => return,
        AlertLevel::Suspicious => {
            let mut hook = bezier(at(-0.15, 0.47), at(-0.13, 0.64), at(0.01, 0.64), 3);
            hook.extend(&bezier(at(0.01, 0.64), at(0.27, 0.58), at(0.08, 0.39), 5)[1..]);
            hook.extend(&bezier(at(0.08, 0.39), at(-0.01, 0.32), at(0.0, 0.2), 3)[1..]);
            mark.ribbon(&hook, |_| 0.09 * pop, Fill::plain(FLAME));
            mark.disc(at(0.0, 0.05), 0.06 * pop, Fill::plain(FLAME));
        }
        AlertLevel::Hunting => {
            mark.polygon([at(-0.1, 0.68), at(0.1, 0.68), at(0.04, 0.2), at(-0.04, 0.2)], Fill::plain(DANGER));
            mark.disc(at(0.0, 0.05), 0.075 * pop, Fill::plain(DANGER));
        }
    }
    mesh.append_silhouette(&mark, vec2(-0.025, 0.035), Fill::plain(glam::Vec3::ZERO));
    mesh.append(&mark);
}

fn glint(at: Vec2, radius: f32, fill: Fill, mesh: &mut Mesh) {
    for arm in [Vec2::X, Vec2::Y] {
        let diamond = [arm, arm.perp() * 0.14, -arm, -arm.perp() * 0.14];
        mesh.polygon(diamond.map(|corner| at + corner * radius), fill);
    }
}
