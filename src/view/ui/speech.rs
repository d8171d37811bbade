//! Bubbles of words, over signs and over the creatures that the player sees.

use glam::{Vec2, Vec3, vec2, vec3};

use super::BoundKeyNames;
use super::draw_list::{FontStyle, UiDrawList, wrap};
use crate::creature::AlertLevel;
use crate::diagnostic::printable;
use crate::physics::Key;
use crate::view::draw::{LAMPLIGHT, PALE, smoothstep};
use crate::view::marks::MARK_HEIGHT;
use crate::view::state::InterpolatedFrame;

const COLUMNS: usize = 34;
const MAX_LINES: usize = 5;
/// The health, the pickups and the eye are above and to the left of this.
const HUD_CORNER: Vec2 = vec2(200.0, 92.0);
const LINE_HEIGHT: f32 = 19.0;
/// A sign can be read from this many tiles away.
const READING_DISTANCE: f32 = 3.5;

pub fn paint_speech(ui: &mut UiDrawList, frame: InterpolatedFrame) {
    for (creature, animated) in frame.visible_creatures() {
        let Some((text, left)) = &animated.speech else { continue };
        let clearance = if creature.alert == AlertLevel::Calm { 0.0 } else { MARK_HEIGHT };
        let tip = animated.rig.above_head(frame.blend) - Vec2::Y * clearance;
        paint_bubble(ui, text, frame.view.to_pixels(tip), smoothstep(left * 4.0), PALE);
    }
}

/// `names` has the name of the real key for each of the player's.
pub fn paint_signs(ui: &mut UiDrawList, frame: InterpolatedFrame, names: &BoundKeyNames) {
    for sign in &frame.snapshot.room.signs {
        let alpha = smoothstep(READING_DISTANCE - sign.cell.centre().distance(frame.eye()));
        if alpha > 0.0 {
            let mut text = sign.name.to_string();
            for key in Key::ALL {
                text = text.replace(&format!("{{{}}}", key.name()), &names[key as usize]);
            }
            paint_bubble(ui, &text, frame.view.to_pixels(sign.cell.feet() - Vec2::Y * 2.0), alpha, LAMPLIGHT);
        }
    }
}

/// `tip` is in pixels.
fn paint_bubble(ui: &mut UiDrawList, text: &str, tip: Vec2, alpha: f32, edge: Vec3) {
    let tip = tip / ui.scale;
    if tip.cmplt(Vec2::ZERO).any() || tip.cmpgt(ui.size).any() {
        return;
    }
    let start: String = text.chars().take(COLUMNS * (MAX_LINES + 1)).collect();
    let mut lines = wrap(&printable(&start), COLUMNS);
    if lines.len() > MAX_LINES {
        lines.truncate(MAX_LINES);
        lines[MAX_LINES - 1].push('…');
    }
    let widest = lines.iter().map(|line| ui.width(line, FontStyle::Small)).fold(8.0, f32::max);
    let size = vec2(widest + 20.0, lines.len() as f32 * LINE_HEIGHT + 10.0);
    let mut min = (tip - vec2(size.x / 2.0, size.y + 7.0)).min(ui.size - size).max(Vec2::ZERO).round();
    if min.cmplt(HUD_CORNER).all() {
        min.x = HUD_CORNER.x;
    }
    let tip = vec2(tip.x.max(min.x + 12.0).min(min.x + size.x - 12.0), tip.y);
    let background = vec3(0.03, 0.04, 0.06);
    ui.rounded_rect(min - 1.0, min + size + 1.0, 10.0, edge, 0.45 * alpha);
    ui.shape([tip + vec2(-7.0, -7.0), tip + vec2(7.0, -7.0), tip + Vec2::Y * 2.0], edge, 0.45 * alpha);
    ui.rounded_rect(min, min + size, 9.0, background, alpha);
    ui.shape([tip + vec2(-6.5, -8.5), tip + vec2(6.5, -8.5), tip], background, alpha);
    for (row, line) in lines.iter().enumerate() {
        let indent = (size.x - ui.width(line, FontStyle::Small)) / 2.0;
        let at = min + vec2(indent, 20.0 + row as f32 * LINE_HEIGHT);
        ui.text(line, at, FontStyle::Small, Vec3::ONE, alpha);
    }
}
