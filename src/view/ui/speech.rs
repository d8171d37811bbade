//! Bubbles of words, over signs and over the creatures that the player sees.

use glam::{Vec3, vec3};

use super::KeyNames;
use super::page::{FontStyle, UiDrawList, wrap};
use crate::creature::AlertLevel;
use crate::diagnostic::printable;
use crate::geometry::{Vec2, vec2};
use crate::physics::Key;
use crate::view::camera::CameraView;
use crate::view::chance::smooth;
use crate::view::foreground::MARK_HEIGHT;
use crate::view::ink::{LAMPLIGHT, PALE};
use crate::view::stage::FrameState;

const COLUMNS: usize = 34;
const MOST_LINES: usize = 5;
const LINE_HEIGHT: f32 = 19.0;
/// A sign can be read from this many tiles away.
const READING_DISTANCE: f32 = 3.5;

pub fn paint_speech(page: &mut UiDrawList, moment: FrameState, lens: CameraView) {
    for (figure, member) in moment.visible_creatures() {
        let Some((text, left)) = &member.speech else { continue };
        let clearance = if figure.alert == AlertLevel::Calm { 0.0 } else { MARK_HEIGHT };
        let tip = member.rig.above_head(moment.blend) - Vec2::Y * clearance;
        paint_bubble(page, text, lens.to_pixels(tip), smooth(left * 4.0), PALE);
    }
}

/// `names` has the name of the real key for each of the player's.
pub fn paint_signs(page: &mut UiDrawList, moment: FrameState, lens: CameraView, names: &KeyNames) {
    for sign in &moment.scene.room.signs {
        let alpha = smooth(READING_DISTANCE - sign.cell.centre().distance(moment.eye()));
        if alpha > 0.0 {
            let spell =
                |text: String, key: Key| text.replace(&format!("{{{}}}", key.name()), &names[key as usize]);
            let text = Key::ALL.into_iter().fold(sign.name.to_string(), spell);
            paint_bubble(page, &text, lens.to_pixels(sign.cell.feet() - Vec2::Y * 2.0), alpha, LAMPLIGHT);
        }
    }
}

/// `tip` is in pixels.
fn paint_bubble(page: &mut UiDrawList, text: &str, tip: Vec2, alpha: f32, edge: Vec3) {
    let tip = tip / page.scale;
    if tip.cmplt(Vec2::ZERO).any() || tip.cmpgt(page.size).any() {
        return;
    }
    let start: String = text.chars().take(COLUMNS * (MOST_LINES + 1)).collect();
    let mut lines = wrap(&printable(&start), COLUMNS);
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].push('…');
    }
    let widest = lines.iter().map(|line| page.width(line, FontStyle::Small)).fold(8.0, f32::max);
    let size = vec2(widest + 20.0, lines.len() as f32 * LINE_HEIGHT + 10.0);
    let min = (tip - vec2(size.x / 2.0, size.y + 7.0)).min(page.size - size).max(Vec2::ZERO).round();
    let paper = vec3(0.03, 0.04, 0.06);
    page.rounded_rect(min - 1.0, min + size + 1.0, 10.0, edge, 0.45 * alpha);
    page.shape([tip + vec2(-7.0, -7.0), tip + vec2(7.0, -7.0), tip + Vec2::Y * 2.0], edge, 0.45 * alpha);
    page.rounded_rect(min, min + size, 9.0, paper, alpha);
    page.shape([tip + vec2(-6.5, -8.5), tip + vec2(6.5, -8.5), tip], paper, alpha);
    for (row, line) in lines.iter().enumerate() {
        let indent = (size.x - page.width(line, FontStyle::Small)) / 2.0;
        page.text(
            line,
            min + vec2(indent, 20.0 + row as f32 * LINE_HEIGHT),
            FontStyle::Small,
            Vec3::ONE,
            alpha,
        );
    }
}
