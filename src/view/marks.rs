//! What is drawn on and over a body to tell its state: alertness, blows, stuns, shields and what it carries.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::draw::{
    DANGER, FLAME, Fill, LAMPLIGHT, Mesh, PALE, STEEL, SolidAndGlowMeshes, WARNING, bezier, lerp, rgb,
};
use super::rig::CreatureRig;
use super::snapshot::CreatureView;
use super::state::InterpolatedFrame;
use crate::creature::AlertLevel;
use crate::geometry::{Vec2, vec2};
use crate::locomotion::Leash;
use crate::physics::Body;
use crate::world::Player;

/// Tiles from a creature's `above_head` to the top of the mark that shows how alert it is.
pub const MARK_HEIGHT: f32 = 0.8;
/// Seconds for which a strike leaves a streak.
const SWIPE_TIME: f32 = 0.14;
const SUSPICION_RADIUS: f32 = 0.46;
const LINK_LENGTH: f32 = 0.2;
const MAX_LINKS: f32 = 128.0;
const DECK: Fill = Fill::new(vec3(0.3, 0.34, 0.4), vec3(0.66, 0.55, 0.42));

/// Its deck, its shields and its light.
pub fn paint_gear(creature: &CreatureView, rig: &CreatureRig, blend: f32, meshes: &mut SolidAndGlowMeshes) {
    let (centre, half) = (rig.centre(blend), creature.actor.body.size / 2.0);
    if creature.is_platform {
        paint_deck(centre - Vec2::Y * half.y, half.x, &mut meshes.solid);
    }
    let forward = Vec2::X * creature.actor.facing.sign();
    for (raised, side) in rig.shield.into_iter().zip([forward, -forward, Vec2::NEG_Y]) {
        if raised > 0.0 {
            paint_shield(centre, half, side, raised, meshes);
        }
    }
    if let Some(colour) = creature.light.map(rgb) {
        let mut at = centre;
        if let Some(hand) = rig.hand(blend) {
            at = hand + forward * 0.08 + Vec2::Y * 0.12;
            meshes.solid.capsule(at - Vec2::Y * 0.1, 0.1, at + Vec2::Y * 0.06, 0.13, DECK.shaded(0.4));
            meshes.solid.capsule(
                at - Vec2::Y * 0.03,
                0.07,
                at + Vec2::Y * 0.05,
                0.09,
                Fill::plain(colour.lerp(Vec3::ONE, 0.5)),
            );
        }
        meshes.glow.halo(at, 1.3, Fill::glow(colour * 0.45));
    }
}

/// Links from a low stake to the body's middle. They sag by what is slack, but not below either end.
pub fn paint_leash(leash: Leash, centre: Vec2, mesh: &mut Mesh) {
    let stake = leash.anchor - Vec2::Y * 0.15;
    let slack = (leash.length - stake.distance(centre)).max(0.0);
    let lowest = stake.y.max(centre.y);
    let middle = (stake + centre) / 2.0;
    let sag = vec2(middle.x, (middle.y + slack).min(lowest));
    let links = ((stake.distance(sag) + sag.distance(centre)) / LINK_LENGTH).clamp(2.0, MAX_LINKS) as usize;
    for at in bezier(stake, sag, centre, links) {
        mesh.ring(at, 0.09, 0.05, DECK);
    }
    mesh.disc(stake, 0.15, DECK);
}

/// Strands that hang from a slowed body and trail behind it.
fn paint_strands(body: &Body, centre: Vec2, time: f32, mesh: &mut Mesh) {
    let (half, trail) = (body.size / 2.0, -(body.velocity.x * 0.12).clamp(-0.5, 0.5));
    for side in [-1.0, -0.3, 0.4, 1.0] {
        let (top, end) =
            (centre + half * vec2(side * 0.6, -0.1), centre + half * vec2(side * 1.5, 1.0) + Vec2::X * trail);
        let sway = 0.05 * (time * 3.0 + side * 4.0).sin();
        let strand = bezier(top, vec2(top.x + sway, end.y - 0.1), end, 5);
        mesh.ribbon(&strand, |t| 0.03 + 0.04 * t, Fill::translucent(PALE, 0.6));
    }
}

/// A slab whose upper edge is exactly what is stood on.
fn paint_deck(top: Vec2, half_width: f32, mesh: &mut Mesh) {
    let at = |side: f32, inset: f32, down: f32| top + vec2(side * (half_width - inset).max(0.0), down);
    mesh.polygon(
        [at(-1.0, 0.0, 0.0), at(1.0, 0.0, 0.0), at(1.0, 0.12, 0.26), at(-1.0, 0.12, 0.26)],
        DECK.shaded(0.5),
    );
    mesh.rect(at(-1.0, 0.0, 0.0), at(1.0, 0.0, 0.14), DECK);
    mesh.rect(at(-1.0, 0.0, -0.01), at(1.0, 0.0, 0.045), Fill::new(PALE * 0.65, LAMPLIGHT));
    for side in [-1.0, 1.0] {
        mesh.disc(at(side, 0.16, 0.1), 0.03, DECK.shaded(0.35));
    }
}

/// A curved plate just outside one side of the box. Those of neighbouring sides nearly meet.
fn paint_shield(centre: Vec2, half: Vec2, side: Vec2, raised: f32, meshes: &mut SolidAndGlowMeshes) {
    let radii = half * 1.15 + 0.2;
    let point = |t: f32| centre + Vec2::from_angle((t - 0.5) * PI * 0.54 * raised).rotate(side) * radii;
    let arc: Vec<Vec2> = (0..=10).map(|step| point(step as f32 / 10.0)).collect();
    let width = |t: f32| (0.35 + 0.65 * (t * PI).sin()) * raised;
    meshes.solid.ribbon(&arc, |t| 0.22 * width(t), Fill::plain(STEEL * 0.3));
    meshes.solid.ribbon(&arc, |t| 0.13 * width(t), Fill::plain(STEEL));
    meshes.solid.disc(point(0.5), 0.07 * raised, Fill::plain(PALE));
    meshes.glow.halo(point(0.5), 0.5 + half.min_element(), Fill::glow(STEEL * 0.25 * raised));
}

/// One of a crowd too large for every creature to have a rig.
pub fn paint_plain_body(creature: &CreatureView, frame: InterpolatedFrame, mesh: &mut Mesh) {
    let (body, look) = (&creature.actor.body, &creature.look);
    let (centre, half) = (body.centre() - body.velocity * frame.lag(), body.size / 2.0);
    let corners = [(-1.0, 1.0), (-1.0, -0.3), (-0.4, -1.0), (0.4, -1.0), (1.0, -0.3), (1.0, 1.0)];
    let edge = if creature.is_harmful { DANGER } else { rgb(look.accent) };
    mesh.polygon(corners.map(|corner| centre + Vec2::from(corner) * half), Fill::plain(edge));
    let skin = Fill::new(rgb(look.colour) * 0.6, rgb(look.colour));
    mesh.polygon(corners.map(|corner| centre + Vec2::from(corner) * (half - 0.03)), skin);
    let eye = centre + half * vec2(creature.actor.facing.sign() * 0.5, -0.3);
    mesh.rect(eye - 0.04, eye + 0.04, Fill::plain(rgb(look.eye_colour)));
}

/// The player's stun and slow, and the streak of a blow, as far as it reaches.
pub fn paint_player_marks(frame: InterpolatedFrame, mesh: &mut Mesh) {
    let (player, head) = (&frame.snapshot.player, frame.state.player_rig.head(frame.blend));
    if player.is_stunned {
        paint_stars(head - Vec2::Y * 0.45, frame.time(), mesh);
    }
    if player.is_slowed {
        let body = &player.actor.body;
        paint_strands(body, frame.eye() + (body.centre() - body.eye()), frame.time(), mesh);
    }
    if let Some(swing) = player.swing {
        let (body, progress) = (&player.actor.body, swing + frame.blend / Player::SWING_TICKS as f32);
        let reach =
            (body.size.x / 2.0 + frame.snapshot.tuning.player.strike_reach) * player.actor.facing.sign();
        let centre = frame.eye() + (body.centre() - body.eye());
        let point = |t: f32| {
            centre
                + Vec2::from_angle(lerp(-1.3, lerp(0.2, 1.0, progress), t)) * vec2(reach, body.size.y * 0.6)
        };
        let arc: Vec<Vec2> = (0..=12).map(|step| point(step as f32 / 12.0)).collect();
        mesh.ribbon(&arc, |t| 1.7 * t * t * (1.0 - t), Fill::translucent(FLAME, 1.0 - progress * progress));
    }
}

fn paint_stars(centre: Vec2, time: f32, mesh: &mut Mesh) {
    for star in 0..3 {
        let orbit = Vec2::from_angle(time * 6.0 + star as f32 * TAU / 3.0);
        glint(centre + orbit * vec2(0.36, 0.1), 0.13 + 0.04 * orbit.y, Fill::plain(FLAME), mesh);
    }
}

/// What a creature is about to do, told by shape as well as by colour.
pub fn paint_status_marks(
    creature: &CreatureView,
    rig: &CreatureRig,
    frame: InterpolatedFrame,
    mesh: &mut Mesh,
) {
    let (head, above_head, time) = (rig.head(frame.blend), rig.above_head(frame.blend), frame.time());
    if creature.is_slowed {
        paint_strands(&creature.actor.body, rig.centre(frame.blend), time, mesh);
    }
    match creature.pose.as_deref() {
        Some("dead") => return,
        Some("stunned") => return paint_stars(above_head, time, mesh),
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
    if let Some(certainty) = shown_suspicion(creature, frame) {
        paint_suspicion(above_head - Vec2::Y * SUSPICION_RADIUS * 0.8, certainty, mesh);
    }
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
            // On a dark disc, or it would be lost in its own red cone.
            mesh.disc(at(0.0, 0.34), SUSPICION_RADIUS * pop, Fill::translucent(Vec3::ZERO, 0.75));
            let red = Fill::plain(DANGER.lerp(Vec3::ONE, 0.15));
            mark.polygon([at(-0.12, 0.68), at(0.12, 0.68), at(0.055, 0.22), at(-0.055, 0.22)], red);
            mark.disc(at(0.0, 0.06), 0.085 * pop, red);
        }
    }
    mesh.append_silhouette(&mark, vec2(-0.025, 0.035), Fill::plain(Vec3::ZERO));
    mesh.append(&mark);
}

/// How sure it is of the player, while that is worth a ring.
fn shown_suspicion(creature: &CreatureView, frame: InterpolatedFrame) -> Option<f32> {
    let certainty = creature.watcher?.certainty;
    let is_shown = frame.snapshot.tuning.hints.suspicion > 0 && creature.alert != AlertLevel::Hunting;
    (is_shown && certainty > 0.0).then_some(certainty)
}

/// A ring that fills clockwise from the top, and reddens as it does.
fn paint_suspicion(centre: Vec2, certainty: f32, mesh: &mut Mesh) {
    let opacity = (certainty * 12.0).min(1.0);
    mesh.disc(centre, SUSPICION_RADIUS + 0.1, Fill::translucent(Vec3::ZERO, 0.7 * opacity));
    mesh.ring(centre, SUSPICION_RADIUS, 0.11, Fill::translucent(PALE, 0.2 * opacity));
    let point =
        |t: f32| centre + Vec2::from_angle(t * certainty * TAU).rotate(Vec2::NEG_Y) * SUSPICION_RADIUS;
    let arc: Vec<Vec2> = (0..=24).map(|step| point(step as f32 / 24.0)).collect();
    mesh.ribbon(&arc, |_| 0.12, Fill::translucent(WARNING.lerp(DANGER, certainty.powi(3)), opacity));
}

fn glint(at: Vec2, radius: f32, fill: Fill, mesh: &mut Mesh) {
    for arm in [Vec2::X, Vec2::Y] {
        let diamond = [arm, arm.perp() * 0.14, -arm, -arm.perp() * 0.14];
        mesh.polygon(diamond.map(|corner| at + corner * radius), fill);
    }
}
