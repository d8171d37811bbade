//! The meshes that are built anew for every frame, sorted by whether sight may hide them.

use std::f32::consts::TAU;

use super::camera::CameraView;
use super::chance::mix;
use super::effects::VENOM;
use super::figure::paint_creature;
use super::ground::{RoomArt, paint_beacon, paint_machines, paint_place_lights};
use super::ink::{DANGER, EMBER, FLAME, Fill, LAMPLIGHT, PALE};
use super::mesh::{BodyMeshes, Mesh, bezier};
use super::scene::CreatureView;
use super::stage::{AnimatedCreature, FrameState};
use super::weather::paint_weather;
use crate::creature::AlertLevel;
use crate::geometry::{Cell, Vec2, vec2};
use crate::locomotion::AnimState;

/// Tiles from a creature's crown to the top of the mark that shows how alert it is.
pub const MARK_HEIGHT: f32 = 0.8;
/// Seconds for which a blow leaves a streak.
const SWIPE_TIME: f32 = 0.14;

#[derive(Default)]
pub struct DynamicMeshes {
    pub machines: Mesh,
    /// Creatures, embers and missiles: drawn only through the fan.
    pub in_sight: BodyMeshes,
    /// The player, the weather, and marks over creatures that are seen.
    pub always: BodyMeshes,
}

impl DynamicMeshes {
    pub fn paint(site: &RoomArt, moment: FrameState, lens: CameraView) -> Self {
        let mut this = Self::default();
        let (stage, scene, blend, time) = (moment.stage, moment.scene, moment.blend, moment.time());
        let area = lens.cells(3);
        paint_machines(site, moment, area, &mut this.machines);
        if let Some(beacon) = site.room.beacon {
            paint_beacon(site, beacon, moment, &mut this.machines, &mut this.always.glow);
        }
        paint_place_lights(site, area, time, &mut this.machines, &mut this.always.glow);

        for &ember in scene.embers.iter().filter(|&&ember| area.contains(Cell::containing(ember))) {
            paint_ember(ember + Vec2::Y * 0.08 * (time * 2.0 + ember.x).sin(), 1.0, time, &mut this.in_sight);
        }
        for (figure, member) in moment.visible_creatures() {
            paint_creature(
                &member.rig,
                figure,
                blend,
                moment.eye(),
                site.theme.haze.lerp(LAMPLIGHT, 0.25),
                &mut this.in_sight,
            );
            if figure.carries_ember {
                let jaws = member.rig.head(blend) + vec2(figure.actor.facing.sign() * 0.25, 0.0);
                paint_ember(jaws, 0.7, time, &mut this.in_sight);
            }
            paint_status_marks(figure, member, moment, &mut this.always.glow);
        }
        for stone in &scene.stones {
            let at = moment.position_of(stone);
            this.always.glow.spike(at, at - stone.velocity * 0.06, 0.12, Fill::translucent(PALE, 0.25));
            let corner = |side: u8| {
                Vec2::from_angle(at.x * 3.0 + f32::from(side) * TAU / 5.0)
                    * (0.11 + 0.03 * f32::from(side % 2))
            };
            this.always
                .solid
                .polygon((0..5).map(|side| at + corner(side)), Fill::new(PALE * 0.55, LAMPLIGHT * 0.9));
        }
        for shot in &scene.shots {
            let at = moment.position_of(shot);
            this.in_sight.solid.capsule(
                at,
                0.14,
                at - shot.velocity.clamp_length_max(14.0) * 0.035,
                0.03,
                Fill::plain(VENOM),
            );
            this.in_sight.glow.halo(at, 0.8, Fill::glow(VENOM * 0.45));
        }
        if scene.player.actor.anim != AnimState::Pipe {
            let flash = if scene.player.shielded { 0.3 + 0.3 * (time * 18.0).sin() } else { 0.0 };
            stage.wanderer.paint(blend, moment.lamp_openness(), flash, &mut this.always);
        }
        let is_seen = |id: u32| stage.cast.get(&id).is_some_and(|member| member.seen);
        stage.effects.paint(blend, is_seen, &mut this.always.glow);
        paint_weather(&site.theme, moment, lens, &mut this.always.glow);
        this
    }
}

fn paint_ember(at: Vec2, size: f32, time: f32, canvas: &mut BodyMeshes) {
    let lick = |pace: f32| (time * pace + at.x * 3.0).sin();
    for (radius, height, colour) in [(0.17, 0.46, EMBER), (0.1, 0.24, FLAME)] {
        let tip = at + vec2(0.06 * lick(6.0), -height * (1.0 + 0.12 * lick(9.0))) * size;
        canvas.solid.capsule(at, radius * size, tip, 0.01, Fill::plain(colour));
    }
    canvas.glow.halo(at, 1.2 * size, Fill::glow(EMBER * (0.5 + 0.06 * lick(5.0))));
    for spark in 0..3 {
        let risen = (time * 0.6 + spark as f32 / 3.0).fract();
        let place = at + vec2(0.2 * (risen * 5.0 + spark as f32 * 2.0).sin(), -0.3 - risen) * size;
        canvas.glow.disc(place, 0.035, Fill::glow(EMBER * (1.0 - risen)));
    }
}

/// What a creature is about to do, told by shape as well as by colour.
fn paint_status_marks(figure: &CreatureView, member: &AnimatedCreature, moment: FrameState, mesh: &mut Mesh) {
    let (rig, time) = (&member.rig, moment.time());
    let (head, crown) = (rig.head(moment.blend), rig.above_head(moment.blend));
    match figure.pose.as_deref() {
        Some("dead") => return,
        Some("stunned") => {
            for star in 0..3 {
                let orbit = Vec2::from_angle(time * 6.0 + star as f32 * TAU / 3.0);
                glint(crown + orbit * vec2(0.36, 0.1), 0.13 + 0.04 * orbit.y, Fill::plain(FLAME), mesh);
            }
            return;
        }
        Some("windup") => {
            let closing = (-rig.pose_age * 6.0).exp();
            mesh.ring(
                head,
                mix(0.3, 1.6, closing),
                0.06,
                Fill::translucent(DANGER, 3.6 * closing * (1.0 - closing)),
            );
            glint(head, 0.55 * closing, Fill::glow(PALE * 0.8), mesh);
        }
        Some("strike") if rig.pose_age < SWIPE_TIME => {
            let (spent, forward) = (rig.pose_age / SWIPE_TIME, figure.actor.facing.sign());
            let at = |x: f32, y: f32| head + vec2(forward * (x + 0.3 * spent), y);
            let arc = bezier(at(0.05, -0.6), at(1.1, -0.15), at(0.2, 0.55), 8);
            mesh.ribbon(
                &arc,
                |share| 0.8 * share * (1.0 - share) * (1.0 - spent),
                Fill::translucent(PALE, 0.85),
            );
        }
        _ => {}
    }

    let pop = 1.0 + 0.7 * (-rig.alert_age * 9.0).exp();
    let at = |x: f32, y: f32| crown + vec2(x, -y - 0.03 * (time * 5.0).sin()) * pop;
    let mut mark = Mesh::default();
    match figure.alert {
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

fn glint(at: Vec2, radius: f32, ink: Fill, mesh: &mut Mesh) {
    for arm in [Vec2::X, Vec2::Y] {
        mesh.polygon(
            [arm, arm.perp() * 0.14, -arm, -arm.perp() * 0.14].map(|corner| at + corner * radius),
            ink,
        );
    }
}
