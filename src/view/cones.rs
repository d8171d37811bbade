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
/// A wider field than this fills much of the screen, where an outline would be stray lines. It is only tinted.
const WIDE_FOV: f32 = 200.0;
const WIDE_NEAR_ALPHA: f32 = 0.17;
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
    let is_wide = fov > WIDE_FOV;
    let near_alpha = if is_wide { WIDE_NEAR_ALPHA } else { NEAR_ALPHA };
    let corner = |at: Vec2| (at, fill.faded(lerp(near_alpha, FAR_ALPHA, at.distance(eye) / range.max(0.01))));
    mesh.triangle_fan([eye].into_iter().chain(rim.iter().copied()).map(corner));
    if is_wide {
        return;
    }
    let mut outline = simplified(rim, TOLERANCE);
    outline.insert(0, eye);
    outline.push(eye);
    // The dark edge keeps it plain in the lamplight.
    mesh.polyline(&outline, LINE_WIDTH * 2.4, fill.shaded(0.0).faded(LINE_ALPHA * 0.4));
    mesh.polyline(&outline, LINE_WIDTH, fill.faded(LINE_ALPHA));
}
