//! Where the creatures in sight are looking.

use super::draw::{Fill, Mesh, alert_colour, lerp, simplified};
use super::state::InterpolatedFrame;
use crate::geometry::Vec2;
use crate::sight::visibility_cone;

/// More than this could not be told apart. The nearest to the player are drawn.
const MAX_CONES: usize = 4;
/// An outline is simplified by up to this many tiles.
const TOLERANCE: f32 = 0.02;
const LINE_WIDTH: f32 = 0.05;
/// The opacity of a cone beside the eye, at the end of its range, and of its outline.
const NEAR_ALPHA: f32 = 0.32;
const FAR_ALPHA: f32 = 0.07;
const LINE_ALPHA: f32 = 0.6;
/// For a creature that only fears the player.
const HARMLESS_ALPHA: f32 = 0.4;

pub fn paint_cones(frame: InterpolatedFrame, mesh: &mut Mesh) {
    let (snapshot, strength) = (frame.snapshot, frame.snapshot.tuning.hints.cones);
    if strength == 0.0 {
        return;
    }
    let mut watchers = Vec::new();
    for (creature, animated) in frame.visible_creatures() {
        if let Some(watcher) = creature.watcher.filter(|watcher| watcher.range > 0.0) {
            let body = &creature.actor.body;
            watchers.push((creature, watcher, animated.rig.centre(frame.blend) + body.eye() - body.centre()));
        }
    }
    watchers.sort_by(|a, b| a.2.distance(frame.eye()).total_cmp(&b.2.distance(frame.eye())));
    for (creature, watcher, eye) in watchers.into_iter().take(MAX_CONES) {
        let range = watcher.range * frame.state.visibility;
        let field = (Vec2::X * creature.actor.facing.sign(), watcher.fov.to_radians());
        let rim = visibility_cone(&snapshot.terrain, eye, range, field, &snapshot.tuning.sight);
        let opacity = if watcher.hunts_player { strength } else { strength * HARMLESS_ALPHA };
        let fill = Fill::translucent(alert_colour(creature.alert), opacity);
        paint_cone(eye, range, &rim, watcher.fov, fill, mesh);
    }
}

fn paint_cone(eye: Vec2, range: f32, rim: &[Vec2], fov: f32, fill: Fill, mesh: &mut Mesh) {
    // A field wider than this would flood the screen, so it is tinted only near the eye.
    let (reach, far_alpha) = if fov > 200.0 { (range / 4.0, 0.0) } else { (range, FAR_ALPHA) };
    let corner = |at: Vec2| {
        let offset = (at - eye).clamp_length_max(reach);
        (eye + offset, fill.faded(lerp(NEAR_ALPHA, far_alpha, offset.length() / reach.max(0.01))))
    };
    mesh.triangle_fan([eye].into_iter().chain(rim.iter().copied()).map(corner));
    let mut outline = simplified(rim, TOLERANCE);
    if fov < 360.0 {
        outline.insert(0, eye);
        outline.push(eye);
    }
    // The dark edge keeps it plain in the lamplight.
    mesh.polyline(&outline, LINE_WIDTH * 2.4, fill.shaded(0.0).faded(LINE_ALPHA * 0.4));
    mesh.polyline(&outline, LINE_WIDTH, fill.faded(LINE_ALPHA));
}
